"""Objectives and missions that name what is not there, or that can never be done."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.trees.document import walk
from levels.level import Level
from levels.missions import CONDITIONS, CONTESTS, ONLY_FOR, Mission
from runtime.features.missions.progress import loot_in
from runtime.lint.base import KnownNames, Lint, lints_of
from runtime.names.finding import agents_in, names_in
from runtime.names.naming import ENTITIES, as_object
from runtime.project.loading import LoadedLevel

if TYPE_CHECKING:
    import networkx


class MissionLint(Lint):
    """The checks of a level's objective and missions."""

    def check_level(self, loaded: LoadedLevel) -> None:
        level, teams = loaded.level, sorted({spec.archetype.team for spec in loaded.specs.values()})
        for field in ("defeat", "survive"):
            if level.objective and (team := getattr(level.objective, field)) and team not in teams:
                message = f"{unknown('team', team, teams)}; with no one on it, the game ends at once"
                self.report.warn(level.file, ("objective", field), message)
        if any(getattr(one, field) for one in level.missions.values() for field in CONDITIONS):
            self._check_entities_named(level)
        self._check_attackers(loaded)
        lints = lints_of(self.project, Report()) if level.missions else []
        _lint_missions(loaded, Counter(item for lint in lints for item in lint.items_in(level)), self.report)

    def _check_attackers(self, loaded: LoadedLevel) -> None:
        """They may be spawned, so any team that the project gives an agent will do."""
        level = loaded.level
        players = {spec.archetype.team for spec in loaded.specs.values() if spec.archetype.player}
        for index, mission in enumerate(level.missions.values()):
            if mission.kind != "defend" or not mission.team:
                continue
            place = ("missions", index, "team")
            if mission.team in players:
                self.report.warn(level.file, place, "it names the players' own team as the one to defeat")
            elif mission.team not in (teams := self._teams()):
                self.report.warn(level.file, place, unknown("team", mission.team, teams))

    def _teams(self) -> list[str]:
        found = [agent for pair in self.project.documents.items() for _, agent in agents_in(*pair)]
        trees = (one for file, one in self.project.documents.items() if TREE.holds(file))
        found += (as_object(part.get("params")) for tree in trees for _, part in walk(tree))
        return sorted({team for one in found if isinstance(team := one.get("team"), str)})

    def _check_entities_named(self, level: Level) -> None:
        """A condition about what is not there is never true, which no one would notice in play."""
        known = [*level.agents, *level.things]
        for text, kinds, _ in names_in(self.project):
            is_here = text.file == level.file and text.place[0] == "missions" and text.span
            if is_here and ENTITIES in kinds and text.value not in known:
                self.report.warn(level.file, text.place, unknown("entity", text.value, known))

    def items_in(self, level: Level) -> Iterator[str]:
        return (thing.item for thing in level.things.values() if thing.kind == "pickup")

    def known_names(self, levels: Collection[Level] | None) -> Iterator[KnownNames]:
        if levels is not None:
            yield KnownNames(
                "missions", "mission", [own for one in levels for own in one.missions], "warning"
            )


def _lint_missions(loaded: LoadedLevel, items: Counter[str], report: Report) -> None:
    level, kinds = loaded.level, [spec.archetype for spec in loaded.specs.values()]
    if not level.missions:
        return
    import networkx  # Here, as it is slow to import and most starts need none of it.

    order: networkx.DiGraph[str] = networkx.DiGraph()
    order.add_nodes_from(level.missions)
    order.add_edges_from((before, own) for own, one in level.missions.items() for before in one.after)
    if not any(kind.player for kind in kinds):
        report.warn(level.file, ("missions",), "the level has missions, but no player to do them")
    for index, mission in enumerate(level.missions.values()):
        for field, message in _unknown_names(mission, level):
            report.error(level.file, ("missions", index, field), message)
        for field, message in _dead_ends(mission, level, {kind.team for kind in kinds}, order, items):
            report.warn(level.file, ("missions", index, field), message)


def _unknown_names(mission: Mission, level: Level) -> Iterator[tuple[str, str]]:
    if mission.kind in ONLY_FOR["zone"] and mission.zone is not None and mission.zone not in level.zones:
        yield "zone", unknown("zone", mission.zone, level.zones)
    if mission.lights is not None and mission.lights not in level.things:
        yield "lights", unknown("thing", mission.lights, level.things)
    for target in mission.targets:
        if mission.kind == "defeat" and target not in level.agents:
            yield "targets", unknown("agent", target, level.agents)


def _dead_ends(
    mission: Mission, level: Level, teams: set[str], order: "networkx.DiGraph[str]", items: Counter[str]
) -> Iterator[tuple[str, str]]:
    if mission.kind in ("deliver", "reach", *CONTESTS) and mission.zone is None:
        yield "zone", "it names no zone, so it can never be done"
    if mission.kind == "defeat" and not (mission.targets or mission.team):
        yield "targets", "it names no one, so it is done at once"
    if mission.kind == "defeat" and mission.team and mission.team not in teams:
        yield "team", unknown("team", mission.team, sorted(teams))
    zone = level.zones.get(mission.zone or "") if mission.kind in CONTESTS else None
    if zone and (solid := level.grid.solid[zone.tiles]).size and solid.all():
        yield "zone", "it has no floor, so no one can stand in it"
    if mission.kind == "defend" and not (mission.seconds or mission.team):
        yield "seconds", "it has no time to hold out for and no team to defeat, so it is done at once"
    if mission.kind == "loot" and (most := loot_in(level)) < mission.count:
        yield "count", f"it needs loot worth {mission.count}, but all that is in the level is worth {most}"
    if mission.kind == "condition" and not mission.done_when.strip():
        yield "done_when", "it has no condition, so it can never be done"
    if mission.kind == "avoid" and not mission.fails_when.strip():
        yield "fails_when", "it has no condition, so it can never fail"
    for own in mission.after:
        if level.missions[own].kind == "avoid":
            yield "after", f"{quoted(own)} is done only when the level is won, so this never opens before"
    if mission.kind == "craft" and not mission.makes:
        yield "makes", "it makes nothing"
    if mission.kind in ONLY_FOR["item"] and not mission.item:
        yield "item", "it names no item, so it can never be done"
    elif (
        mission.kind in ONLY_FOR["item"]
        and (most := _most_to_hand(mission, level, order, items)) < mission.count
    ):
        yield (
            "item",
            f"it needs {mission.count} of {quoted(mission.item)}, but only {most} can be had by then",
        )


def _most_to_hand(mission: Mission, level: Level, order: "networkx.DiGraph[str]", items: Counter[str]) -> int:
    """What lies about and what can be made first, less what the missions that it waits for use up."""
    import networkx

    stock = items.copy()
    earlier, later = networkx.ancestors(order, mission.id), networkx.descendants(order, mission.id)
    for own, other in level.missions.items():
        if other.kind == "craft" and own != mission.id and own not in later:
            stock[other.makes] += 1
        if other.kind in ("craft", "deliver") and own in earlier:
            stock[other.item] -= other.count
    return max(0, stock[mission.item])
