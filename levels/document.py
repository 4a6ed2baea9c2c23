"""The fields of a level file."""

import math
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import (
    PICTURES,
    SHEETS,
    labelled,
    long_sound,
    media,
    naming,
    number,
    only_if,
)
from behaviours.projects.placements import Area, Degrees, PatrolFields, Placement, Position
from levels.art.fields import ArtFields
from levels.daylight import Daylight
from levels.grid import Grid
from levels.lighting import LONGEST_REACH, SHORTEST_REACH, Ambient, Lighting, Sky
from levels.match import Match
from levels.missions import Mission
from levels.terrain import TerrainFields
from levels.tiles import TileKind
from levels.weather import Weather


class Wire(msgspec.Struct, frozen=True):
    """A link by which a change to one of a thing's keys reaches another thing or a world key, or back."""

    key: Annotated[str, Meta(description="One of this thing's keys."), labelled("Its key")]
    other_key: Annotated[
        str, Meta(description="A key of the other thing, or else a world key."), labelled("Other key")
    ]
    thing: Annotated[
        str, naming("entities", "With none, the other key is a world key."), labelled("Other thing")
    ] = ""
    direction: Annotated[
        Literal["sets", "follows"],
        Meta(description="Which way a change goes."),
        labelled("Which way", choices={"sets": "sets", "follows": "follows"}),
    ] = "sets"
    inverted: Annotated[bool, Meta(description="True arrives as false, and false as true.")] = False


class Thing(msgspec.Struct, frozen=True):
    """A placed entity with no mind. Agents can see it and walk to it; one with a `type` can be used."""

    at: Annotated[Position, Meta(description="Where it lies."), labelled("Position")]
    id: Annotated[str, Meta(description="What trees, missions and scenarios call it.")] = ""
    kind: Annotated[
        Literal["prop", "pickup", "marker"],
        Meta(description="A prop is scenery, a pickup can be taken, and a marker names a place."),
    ] = "prop"
    type: Annotated[
        str | None,
        naming("things", "The kind of usable thing that it is, such as a door."),
        labelled("Usable as"),
        only_if(kind="prop"),
    ] = None
    facing: Annotated[Degrees, Meta(description="0 is to the right and 90 is down.")] = 0.0
    radius: Annotated[
        float,
        Meta(ge=0.05, le=8, extra={"unit": "m"}),
        Meta(description="Its size."),
        only_if({"type": False}, {"kind": ("pickup", "marker")}),
    ] = 0.25
    tags: Annotated[tuple[str, ...], naming("tags", "Words that a sense can filter by.")] = ()
    health: Annotated[
        float,
        Meta(ge=0, le=1e9, description="The health that a pickup gives."),
        labelled("Heals by", "What it gives"),
        only_if(kind="pickup"),
    ] = 0.0
    ability: Annotated[
        str | None,
        naming("abilities", "The weapon or ability that a pickup gives ammunition for."),
        labelled("Ammunition for", "What it gives"),
        only_if(kind="pickup"),
    ] = None
    rounds: Annotated[
        int,
        Meta(ge=1, le=10**9, description="How much ammunition it gives."),
        labelled("Rounds", "What it gives"),
        only_if(ability=True),
    ] = 1
    item: Annotated[
        str,
        naming("mission_items", "What a pickup gives a player to carry, for missions."),
        labelled("Mission item", "What it gives"),
        only_if(kind="pickup"),
    ] = ""
    worth: Annotated[
        int,
        Meta(ge=0, le=10**9, description="The loot that a player gets by taking it, or taking from it."),
        labelled("Worth as loot", "What it gives"),
        only_if({"kind": "pickup"}, {"type": True}),
    ] = 0
    icon: Annotated[
        str, naming("icons", "The icon that a prop is drawn as."), only_if(kind="prop", type=False)
    ] = ""
    look: Annotated[
        str,
        media("A picture, a sprite sheet or a look that it is drawn as.", PICTURES, SHEETS, assets="looks"),
    ] = ""
    keys: dict[str, Any] = {}  # Where its starting values differ from its type's.
    wires: tuple[Wire, ...] = ()
    # By a way in which its type can be amiss: never, even as it is placed, or by a test of its own.
    amiss: dict[str, bool | str] = {}
    light_reach: (
        Annotated[
            float,
            number(
                "How far its light reaches; by default, as its kind's.", "m", SHORTEST_REACH, LONGEST_REACH
            ),
            labelled("Light reaches"),
        ]
        | None
    ) = None

    @property
    def gives(self) -> str:
        """In a word, or "" for nothing."""
        is_loot = self.worth and not self.type
        return self.item or self.ability or ("health" if self.health else "loot" if is_loot else "")


def footprint(at: tuple[float, float], facing: float, deep: int, wide: int) -> list[tuple[int, int]]:
    """The column and row of each tile under a thing whose middle is there. It lies square to the grid."""
    sides = (wide, deep) if round(facing / 90) % 2 else (deep, wide)
    left, top = (math.floor(middle - (side - 1) / 2) for middle, side in zip(at, sides, strict=True))
    return [(left + column, top + row) for row in range(sides[1]) for column in range(sides[0])]


class Zone(Area, frozen=True):
    """A named rectangle of the level, which can also be a door."""

    opened_by: Annotated[
        tuple[str, ...],
        naming("zones", "Its solid tiles open while anyone stands in one of these zones."),
        labelled("Open while anyone is in", "As a door"),
    ] = ()
    unlocked_by: Annotated[
        tuple[str, ...],
        naming("zones", "Its solid tiles open for good once anyone has stood in one of these zones."),
        labelled("Opens for good from", "As a door"),
    ] = ()
    latches_when_alone: Annotated[
        bool,
        Meta(description="It stays open if whoever opens it has no team mate left to hold it."),
        labelled("Stays open for a last survivor", "As a door"),
        only_if(opened_by=True),
    ] = False
    checkpoint: Annotated[
        bool, Meta(description="The game is saved when a player first enters it."), labelled("Checkpoint")
    ] = False
    ambient: Annotated[Ambient, labelled("Ambient light", "In a level with lighting")] | None = None
    sky: Annotated[Sky, labelled("Daylight let in", "In a level with lighting")] | None = None

    @property
    def is_door(self) -> bool:
        return bool(self.opened_by or self.unlocked_by)

    @property
    def tiles(self) -> tuple[slice, slice]:
        """The rows and columns of the tiles whose middles it holds."""
        across, down = (
            slice(max(0, math.ceil(start - 0.5)), max(0, math.ceil(start + side - 0.5)))
            for start, side in zip(self.at, self.size, strict=True)
        )
        return down, across

    def solid_tiles(self, grid: Grid) -> list[tuple[int, int]]:
        """The column and row of each."""
        down, across = self.tiles
        rows, columns = grid.solid[down, across].nonzero()
        return list(zip((columns + across.start).tolist(), (rows + down.start).tolist(), strict=True))


class Objective(msgspec.Struct, frozen=True):
    """The player's goal in a level, and the teams whose defeat wins or loses the game."""

    text: Annotated[
        str, Meta(description="What the player is told to do."), labelled("Told to the player")
    ] = ""
    defeat: Annotated[
        str, naming("teams", "The game is won when this team has no one left."), labelled("Won by defeating")
    ] = ""
    survive: Annotated[
        str, naming("teams", "The game is lost when this team has no one left."), labelled("Lost if defeated")
    ] = ""


class LevelFile(msgspec.Struct, frozen=True):
    """A level: its map, what is placed on it, and what the player must do there."""

    tiles: list[str] = []
    format: float = 1
    description: str = ""
    title: Annotated[str, Meta(description="What players call it. By default, its file's name.")] = ""
    briefing: Annotated[str, Meta(description="What the player reads before it.")] = ""
    epilogue: Annotated[str, Meta(description="What the player reads after winning it.")] = ""
    next_level: Annotated[str | None, naming("levels", "The level that a win leads to.")] = None
    leaves_behind: Annotated[
        tuple[str, ...],
        naming("mission_items", "The items that are not carried on to the next level."),
        only_if(next_level=True),
    ] = ()
    squad_size: Annotated[
        int,
        Meta(
            ge=0, le=1000, description="How many of its player agents the player takes. With 0, all of them."
        ),
        labelled("Places in the squad"),
    ] = 0
    legend: dict[str, TileKind] = {}
    patrols: dict[str, PatrolFields] = {}
    agents: list[dict[str, Any]] = []
    things: list[Thing] = []
    zones: list[Zone] = []
    objective: Objective | None = None
    terrain: TerrainFields | None = None
    daylight: Daylight | None = None
    lighting: Lighting | None = None
    weather: Weather | None = None
    missions: list[Mission] = []
    generator: dict[str, Any] | None = None
    match: Match | None = None
    music: Annotated[
        str | None, long_sound("It loops in place of the project's music."), labelled(section="Music")
    ] = None
    tense_music: Annotated[
        str | None, long_sound("It takes over while there is danger."), labelled(section="Music")
    ] = None
    floor: Annotated[
        int,
        Meta(
            ge=0,
            le=10**6,
            description="In an RPG, how deep it is. It sets the monsters' level as a run starts.",
        ),
        labelled("Dungeon floor"),
    ] = 0
    art: ArtFields | None = None


# For each group that has ids, the fields of groups that hold one of those ids, or a list of them.
NAMED_BY = {
    "missions": (("missions", "after"),),
    "zones": (("missions", "zone"), ("zones", "opened_by"), ("zones", "unlocked_by")),
    "things": (("missions", "lights"),),
    "agents": (("missions", "targets"),),
}


def fault_on(placement: Placement, grid: Grid) -> str:
    """Why an agent cannot start where it is, or ""."""
    blocker = "" if placement.mounted and grid.holds(*placement.at) else grid.blocker(*placement.at)
    return blocker and f"the agent starts {blocker}"
