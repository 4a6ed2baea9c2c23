"""What a game can take from a level: its agents, things, patrols and zones."""

from collections.abc import Collection
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Report, quoted, unknown
from behaviours.projects.placements import (
    Area,
    Degrees,
    Patrol,
    PatrolFields,
    PlacedAgent,
    Placement,
    Position,
    check_patrol_names,
    checked_patrol,
)

S = TypeVar("S", bound=msgspec.Struct)


class PlacedThing(msgspec.Struct, frozen=True):
    """Something in a level that has no mind, such as a marker."""

    at: Position
    id: str = ""
    kind: str = "prop"
    facing: Degrees = 0.0
    radius: float = 0.25
    tags: tuple[str, ...] = ()


class _LevelFile(msgspec.Struct, frozen=True):
    tiles: list[str] = []
    patrols: dict[str, PatrolFields] = {}
    agents: list[dict[str, Any]] = []
    things: list[dict[str, Any]] = []
    zones: list[dict[str, Any]] = []


class Level(msgspec.Struct, frozen=True):
    """A designer's level. `document` is its whole file, for whatever else the game wants of it."""

    file: str
    document: Document
    tiles: list[str]
    patrols: dict[str, Patrol]
    placed: dict[str, PlacedAgent]
    things: dict[str, PlacedThing]
    zones: dict[str, Area]

    @property
    def agents(self) -> dict[str, Placement]:
        """By id. Each has its `at`, `facing`, `archetype` and `patrol`."""
        return {own: agent.placement for own, agent in self.placed.items()}


def known_part(raw: Document, kind: type[S], file: str, place: Place, report: Report) -> S | None:
    """The struct, from an object that also has fields for Skulk's world."""
    return read_struct(raw, kind, file, place, report, also=raw)


def read_level(document: Document, file: str, report: Report) -> Level | None:
    for made in ("generator", "match"):
        if document.get(made) is not None:
            report.error(file, (made,), "only Skulk's world can make this level's map and agents")
    if (fields := known_part(document, _LevelFile, file, (), report)) is None:
        return None
    check_patrol_names(fields.patrols, file, report)
    patrols = {name: checked_patrol(raw) for name, raw in fields.patrols.items()}
    level, used = Level(file, document, fields.tiles, patrols, {}, {}, {}), set[str]()

    def claim(own: str, place: Place) -> str:
        if own in used:
            report.error(file, (*place, "id"), f"duplicate id {quoted(own)}")
        used.add(own)
        return own

    for index, raw in enumerate(fields.agents):
        if agent := read_agent(raw, file, ("agents", index), patrols, report):
            placement = agent.placement
            own = claim(placement.id or f"{placement.archetype or 'agent'} #{index + 1}", agent.place)
            level.placed[own] = replace(agent, placement=replace(placement, id=own))
    for index, raw in enumerate(fields.things):
        if thing := known_part(raw, PlacedThing, file, ("things", index), report):
            own = claim(thing.id or f"{thing.kind} #{index + 1}", ("things", index))
            level.things[own] = replace(thing, id=own)
    for index, raw in enumerate(fields.zones):
        if zone := known_part(raw, Area, file, ("zones", index), report):
            level.zones[claim(zone.id, ("zones", index))] = zone
    return level


def read_agent(
    raw: Document, file: str, place: Place, patrols: Collection[str], report: Report
) -> PlacedAgent | None:
    if (placement := known_part(raw, Placement, file, place, report)) is None:
        return None
    if placement.patrol is not None and placement.patrol not in patrols:
        report.error(file, (*place, "patrol"), unknown("patrol", placement.patrol, patrols))
    overrides = {name: value for name, value in raw.items() if name not in Placement.__struct_fields__}
    return PlacedAgent(placement, overrides, place)
