"""Checks a level document and compiles it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from behaviours.assets import limits
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import DUPLICATE_ID, Place, Problem, Report, quoted, unknown
from behaviours.projects.placements import Patrol, PlacedAgent, Placement, check_patrol_names, checked_patrol
from levels.art.reading import Art, read_art
from levels.daylight import Daylight
from levels.document import LevelFile, Objective, Thing, Zone, fault_on
from levels.generators.kinds import read_generator
from levels.grid import Grid
from levels.grid_reading import GRID_FIELDS, read_grid
from levels.lighting import Lighting
from levels.match import GENERATED, Match, with_map, with_round
from levels.missions import Mission, check_order
from levels.rounds import RoundSeed
from levels.weather import Weather

_NOT_KEPT = ("agents", "patrols")
_NO_OVERRIDES: Document = {}


class Staging(NamedTuple):
    """What the round of a match is set up from."""

    round_seed: RoundSeed
    weapons: dict[str, int]  # With the rounds that a pickup of each gives.

    @classmethod
    def of(cls, round_seed: RoundSeed, rows_of: Callable[[str], dict[str, Document]]) -> "Staging":
        """`rows_of` gives the rows of one of the project's tables."""
        return cls(
            round_seed, {name: row.get("pickup_rounds", 0) for name, row in rows_of("weapons").items()}
        )


class Level(msgspec.Struct, frozen=True):
    """A checked and compiled level: its grid, and all that is placed on it."""

    file: str
    document: Document
    grid: Grid
    patrols: dict[str, Patrol]
    agents: dict[str, PlacedAgent]
    things: dict[str, Thing]
    zones: dict[str, Zone]
    objective: Objective | None
    daylight: Daylight | None
    missions: dict[str, Mission]
    match: Match | None
    staging: Staging | None
    floor: int  # How deep it is, in an RPG.
    # With any generator's map written out, less the agents and patrols. Without one, it is `document`.
    baked: Document
    art: Art | None = None
    lighting: Lighting | None = None
    weather: Weather | None = None

    @property
    def is_generated(self) -> bool:
        return self.baked is not self.document

    def wholly_baked(self) -> Document:
        """With the generator's agents and patrols too. A crowd's take too much memory to be kept."""
        generator = self.is_generated and read_generator(self.document["generator"], self.file, Report())
        if not generator:
            return self.document
        return with_map(self.document, generator, self.staging and self.staging.round_seed)


def read_level(
    document: Document,
    file: str,
    report: Report,
    overridable: Collection[str],
    like: Level | None = None,
    staging: Staging | None = None,
) -> Level | None:
    """The level, or None after an error. If `like` has the same tiles, its grid is used again."""
    found = Report()
    level = _read(document, file, found, overridable, like, staging)
    report.add(*found.problems)
    return None if found.errors else level


def read_agent(
    raw: Document, file: str, place: Place, report: Report, overridable: Collection[str], level: Level
) -> PlacedAgent | None:
    placement = read_struct(raw, Placement, file, place, report, also=overridable)
    if placement is None:
        return None
    if placement.patrol is not None and placement.patrol not in level.patrols:
        report.error(file, (*place, "patrol"), unknown("patrol", placement.patrol, level.patrols))
    overrides = {name: raw[name] for name in raw if name in overridable}
    return PlacedAgent(placement, overrides or _NO_OVERRIDES, place)


def _read(
    document: Document,
    file: str,
    report: Report,
    overridable: Collection[str],
    like: Level | None,
    staging: Staging | None,
) -> Level | None:
    for group in ("agents", "things"):
        if isinstance(placed := document.get(group), list) and len(placed) > limits.AGENTS:
            report.error(file, (group,), f"{len(placed):,} {group} are past the limit of {limits.AGENTS:,}")
            return None
    fields = read_struct(document, LevelFile, file, (), report)
    if fields is None:
        return None
    baked = document
    if fields.generator is not None:
        if (generator := read_generator(fields.generator, file, report)) is None:
            return None
        baked = with_map(document, generator, staging and staging.round_seed)
        _warn_of_what_is_ignored(document, file, report)
        fields = msgspec.convert(baked, LevelFile)
    if not fields.tiles:
        report.error(file, ("tiles",), 'the level needs rows of "tiles", or a "generator"')
        return None
    if fields.match and staging:
        try:
            fields = msgspec.convert(with_round(baked, fields.match, *staging), LevelFile)
        except ValueError as error:
            report.error(file, ("match",), str(error))
            return None
        if baked is not document:  # Its markers have done their work.
            fields = replace(fields, things=[thing for thing in fields.things if thing.kind != "marker"])
    if like and all(like.baked.get(name) == baked.get(name) for name in GRID_FIELDS):
        grid: Grid | None = like.grid
    else:
        grid = read_grid(fields, baked, file, report)
    if grid is None:
        return None
    level = Level(
        file,
        document,
        grid,
        {name: checked_patrol(raw) for name, raw in fields.patrols.items()},
        {},
        {},
        {},
        fields.objective,
        fields.daylight,
        {},
        fields.match,
        staging,
        fields.floor,
        baked if baked is document else {name: baked[name] for name in baked if name not in _NOT_KEPT},
        read_art(fields.art, grid, file, report, like.art if like else None) if fields.art else None,
        fields.lighting,
        fields.weather,
    )
    _fill(level, fields, len(baked.get("agents", ())), report, overridable)
    return level


def _fill(level: Level, fields: LevelFile, placed: int, report: Report, overridable: Collection[str]) -> None:
    """Adds all that has an id. The agents after the first `placed` are a match's."""
    file, grid = level.file, level.grid
    check_patrol_names(fields.patrols, file, report)
    ids = _Ids(file, report)
    for index, raw in enumerate(fields.agents):
        place: Place = ("agents", index) if index < placed else ("match",)
        place = ("generator",) if level.is_generated and place != ("match",) else place
        if agent := read_agent(raw, file, place, report, overridable, level):
            placement = agent.placement
            if fault := fault_on(placement, grid):
                report.error(file, (*agent.place, "at"), fault)
            own = ids.claim(placement.id or f"{placement.archetype or 'agent'} #{index + 1}", agent.place)
            level.agents[own] = replace(agent, placement=replace(placement, id=own))
    for index, thing in enumerate(fields.things):
        own = ids.claim(thing.id or f"{thing.kind} #{index + 1}", ("things", index))
        level.things[own] = replace(thing, id=own)
        if not grid.holds(*thing.at):
            report.error(file, ("things", index, "at"), f"it lies {grid.blocker(*thing.at)}")
    for index, zone in enumerate(fields.zones):
        level.zones[ids.claim(zone.id, ("zones", index))] = zone
    ids = _Ids(file, report)  # A mission is in no place, so it may share a name with its zone.
    for index, mission in enumerate(fields.missions):
        level.missions[ids.claim(mission.id, ("missions", index))] = mission
    check_order(level.missions, file, report)


def _warn_of_what_is_ignored(document: Document, file: str, report: Report) -> None:
    for name in (name for name in GENERATED if document.get(name)):
        report.warn(
            file, (name,), f"the generator makes the map, so the level's own {quoted(name)} is not used"
        )


class _Ids:
    """The ids in use in a level, for reporting duplicates."""

    def __init__(self, file: str, report: Report) -> None:
        self._file = file
        self._report = report
        self._places: dict[str, Place] = {}

    def claim(self, own: str, place: Place) -> str:
        first = self._places.setdefault(own, place)
        if first != place:
            message = f"duplicate id {quoted(own)}; {Problem('', first, '').where} has it too"
            self._report.error(self._file, (*place, "id"), message, DUPLICATE_ID)
        return own
