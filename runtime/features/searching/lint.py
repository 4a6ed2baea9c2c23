"""Searches that cannot work as they are set up."""

from collections.abc import Collection

from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import AgentSpec
from behaviours.senses.settings import Senses
from runtime.features.searching.archetype_fields import Searcher
from runtime.features.searching.search_task import SearchTask
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class SearchLint(Lint):
    """The checks of searches."""

    def check_level(self, loaded: LoadedLevel) -> None:
        teams: dict[str, list[AgentSpec]] = {}
        for spec in loaded.specs.values():
            if Searcher.of(spec.archetype).team_search:
                teams.setdefault(spec.archetype.team, []).append(spec)
        for team, members in teams.items():
            if not any(map(_can_start, members)):
                index = next(at for at, spec in enumerate(loaded.specs.values()) if spec is members[0])
                message = f"nothing starts the search of {team}: none starts on losing sight"
                self.report.warn(loaded.level.file, ("agents", index), f"{message} or has a Start Search")

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        runners: dict[TreePlan, list[AgentSpec]] = {}
        for spec in specs:
            if spec.plan:
                runners.setdefault(spec.plan, []).append(spec)
        for plan, own in runners.items():
            if not any(Searcher.of(spec.archetype).team_search for spec in own):
                self._warn_of_no_search(plan, (own[0].lineage or ("its agent",))[0])

    def _warn_of_no_search(self, plan: TreePlan, archetype: str) -> None:
        parts = [part for part in plan.parts.values() if issubclass(part.cls, SearchTask)]
        for part in parts:
            self.report.warn(
                part.file, part.place, f"it always fails for {archetype}, which has no team search"
            )


def _can_start(spec: AgentSpec) -> bool:
    settings, parts = Searcher.of(spec.archetype).team_search, spec.plan.parts.values() if spec.plan else ()
    by_sight = settings and settings.from_sightings and Senses.of(spec.archetype).sight
    return bool(by_sight) or any(
        issubclass(part.cls, SearchTask) and part.cls.starts_a_search for part in parts
    )
