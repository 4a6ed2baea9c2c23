"""Trails that can never be left, and tracking that can never find one."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from behaviours.assets.problems import Problem, unknown
from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import AgentSpec, Layer, origin
from behaviours.senses.settings import Senses
from levels.terrain import GROUNDS
from levels.tiles import LEGEND
from runtime.features.trails.archetype_fields import SURFACES, TRAILS, TrailFields
from runtime.lint.base import Lint
from runtime.lint.missing_names import is_live
from runtime.names.finding import names_in
from runtime.names.naming import values_at
from runtime.project.loading import LoadedLevel


class TrailLint(Lint):
    """The checks of trails and tracking."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        for path, message in self._faults(spec):
            self.report.warn(*origin(layers, *path), message)

    def check_level(self, loaded: LoadedLevel) -> None:
        for own, agent in loaded.level.agents.items():
            for path, message in self._faults(loaded.specs[own]) if agent.overrides else ():
                if any(values_at(agent.overrides, path)):
                    self.report.warn(loaded.level.file, (*agent.place, *path), message)

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        """A tree may be shared with those who track, so it is enough if one who runs it does."""
        for plan in dict.fromkeys(spec.plan for spec in specs if spec.plan):
            parts = plan.parts_of_type("FollowTrail")
            runners = (spec for spec in specs if spec.plan and spec.plan.name == plan.name)
            if parts and not any(TrailFields.of(spec.archetype).tracking for spec in runners):
                self.report.warn(parts[0].file, parts[0].place, "no one who runs this has tracking")

    def made(self, kind: str) -> Iterable[str]:
        return self._surfaces if kind == SURFACES else ()

    def stale_names(self) -> Iterator[Problem]:
        texts = [name.text for name in names_in(self.project) if TRAILS in name.kinds and name.text.value]
        left = sorted({text.value for text in texts if text.is_field})
        for text in () if self.project.library.broken else texts:
            if text.value not in left and is_live(self.project, text):
                message = f"no one leaves this trail: {unknown('kind', text.value, left)}"
                yield Problem(text.file, text.place, message, "warning")

    @cached_property
    def _surfaces(self) -> list[str]:
        own = (
            name
            for document in self.project.documents.values()
            for path in (("legend", "*", "name"), ("terrain", "layers", "*", "name"))
            for _, name in values_at(document, path)
            if isinstance(name, str)
        )
        return sorted({*own, *(one.name for one in LEGEND.values()), *(one.name for one in GROUNDS.values())})

    def _faults(self, spec: AgentSpec) -> Iterator[tuple[tuple[str, ...], str]]:
        fields, senses = TrailFields.of(spec.archetype), Senses.of(spec.archetype)
        for kind, trail in fields.trails.items():
            if trail is None:
                continue
            for field, names in (("on", trail.on), ("broken_by", trail.broken_by)):
                for name in (name for name in names if name not in self._surfaces):
                    yield ("trails", kind, field), unknown("kind of tile or ground", name, self._surfaces)
            if trail.on and set(trail.on) <= set(trail.broken_by):
                yield ("trails", kind, "on"), "it is never left, since that is also what breaks it"
        if (sense := fields.tracking) is None:
            return
        if not (sense.smells or sense.sees):
            yield ("tracking",), "it finds nothing: give it a kind of trail that it smells or sees"
        if sense.sees and senses.sight is None:
            yield ("tracking", "sees"), "it has no sight"
        if sense.raises_by and senses.suspicion is None:
            yield ("tracking", "raises_by"), "it has no suspicion meter"
        elif senses.suspicion and sense.up_to not in (None, *(levels := senses.suspicion.written_choices())):
            yield ("tracking", "up_to"), unknown("level of alert", str(sense.up_to), levels)
