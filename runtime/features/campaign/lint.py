"""Levels that lead nowhere or in a circle, and keys and items that cannot be carried."""

from collections.abc import Collection, Iterator

from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.keys.declarations import KeySpec, describe
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.features.campaign.order import level_after, levels_from
from runtime.features.campaign.project_fields import CampaignSettings
from runtime.features.missions.loading import plans_of, world_keys
from runtime.lint.base import Lint, lints_of
from runtime.names.finding import world_key_names
from runtime.project import settings
from runtime.project.loading import LoadedLevel, load_level


class CampaignLint(Lint):
    """The checks of the order of levels, and of what is carried between them."""

    def check_level(self, loaded: LoadedLevel) -> None:
        project, level, report = self.project, loaded.level, self.report
        if (following := level.document.get("next_level")) is None:
            return
        name, place = asset_name(level.file), ("next_level",)
        if project.library.follow("levels", following, level.file, place, report) is None:
            return
        onward = levels_from(project, name)
        if level_after(project, onward[-1]) == name:
            circle = " leads to ".join(map(quoted, [*onward, name]))
            report.error(level.file, place, f"a circle, so the game never ends: {circle}")
        elif name not in self._played():
            report.warn(level.file, place, "no player comes here: the start level does not lead to this one")
        if not (level.missions or (level.objective and level.objective.defeat) or project.code.classes):
            report.warn(
                level.file, place, "the level has no missions and no team to defeat, so it is never won"
            )
        to_be_had = {*self._found_in(level), *self.items_in(level)}
        for index, item in enumerate(level.document.get("leaves_behind", ())):
            if item not in to_be_had:
                report.warn(level.file, ("leaves_behind", index), unknown("item", item, sorted(to_be_had)))

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        names = CampaignSettings.of(self.project.settings(Report())).carried_keys
        levels = [
            load_level(self.project, own, Report()) for own in self.project.library.names("levels") if names
        ]
        if None in levels:
            return
        keys = [
            (one.level, world_keys(self.project, one.level, plans_of(one))) for one in filter(None, levels)
        ]
        for index, name in enumerate(names):
            found = [(level, own[name]) for level, own in keys if name in own]
            fault = (
                _key_fault(found)
                if found
                else unknown("world key", name, {n for _, own in keys for n in own})
            )
            if fault:
                self.report.warn(settings.FILE, ("carried_keys", index), fault)

    def items_in(self, level: Level) -> Iterator[str]:
        """Those that can be brought."""
        played, name = self._played(), asset_name(level.file)
        items: list[str] = []
        for own in played[: played.index(name)] if name in played else ():
            if earlier := self.project.level(own, Report()):
                left = earlier.document.get("leaves_behind", ())
                items = [item for item in (*items, *self._found_in(earlier)) if item not in left]
        yield from items

    def made(self, kind: str) -> Iterator[str]:
        if kind == "world_keys":
            yield from world_key_names(self.project)

    def _played(self) -> list[str]:
        names, start = self.project.library.names("levels"), self.project.settings(Report()).start_level
        return levels_from(self.project, start or names[0])

    def _found_in(self, level: Level) -> Iterator[str]:
        others = (lint for lint in lints_of(self.project, Report()) if not isinstance(lint, CampaignLint))
        yield from (item for lint in others for item in lint.items_in(level))
        yield from (mission.makes for mission in level.missions.values() if mission.kind == "craft")


def _key_fault(found: list[tuple[Level, KeySpec]]) -> str:
    first, spec = found[0]
    if spec.is_trigger:
        return f"{quoted(spec.name)} is a trigger, which has no value to carry"
    for level, other in found:
        if other.kind != spec.kind:
            return f"it is {describe(spec)} in {first.file}, but {describe(other)} in {level.file}"
    return ""
