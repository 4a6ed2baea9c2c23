"""The ground beneath a level's tiles: painted layers, hills, and what grows on them."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import hex_colour, labelled, number, only_if
from levels.noise import Field, speckle, swell
from levels.vectors import lengths

KEPT_CLEAR = "x"  # In the rows of the mask; "." is everywhere else.
_SLOPE_DRAG = 0.6  # A slope of 1 makes a walk take this much longer.


def _share(what: str) -> Meta:
    return number(f"The share of its tiles that have {what}.", "×", 0, 1)


class Ground(msgspec.Struct, frozen=True):
    """A kind of ground, such as grass: its look, its effect on walkers, and what grows on it."""

    name: Annotated[str, Meta(description="What the palette calls it.")] = ""
    colour: Annotated[str, hex_colour()] = "#6b6b5e"
    speed: Annotated[
        float,
        number("A walker's speed on it, as a multiple.", "×", 0.05, 4),
        labelled("Walking speed"),
        only_if(is_cliff=False),
    ] = 1.0
    cost: Annotated[
        float,
        number("How much paths avoid it: a metre of it counts as this many.", "×", 1, 100),
        labelled("Path cost"),
        only_if(is_cliff=False),
    ] = 1.0
    noise: Annotated[
        float,
        number("How far a walker's footsteps carry.", "m", 0, 4096),
        labelled("Footsteps heard from"),
        only_if(is_cliff=False),
    ] = 0.0
    trees: Annotated[
        float, _share("a tree"), labelled(section="What grows on it"), only_if(is_cliff=False)
    ] = 0.0
    bushes: Annotated[
        float, _share("a bush"), labelled(section="What grows on it"), only_if(is_cliff=False)
    ] = 0.0
    tufts: Annotated[
        float,
        _share("a tuft, which is only drawn"),
        labelled("Grass tufts", "What grows on it"),
        only_if(is_cliff=False),
    ] = 0.0
    rock: (
        Annotated[str, hex_colour("Walls on it are rock of this colour."), labelled("Colour of walls")] | None
    ) = None
    is_cliff: Annotated[
        bool, Meta(description="Nothing walks, sees or shoots through it."), labelled("Is a cliff")
    ] = False


GROUNDS = {
    "g": Ground("grass", "#4f7a3d", noise=2, trees=0.008, bushes=0.02, tufts=0.35),
    "d": Ground("soil", "#7a6142", speed=1.05, noise=3, tufts=0.04),
    "r": Ground("gravel", "#85837c", speed=0.9, cost=1.25, noise=9),
    "s": Ground("snow", "#d5dee6", speed=0.6, cost=2.5, noise=4, trees=0.015),
    "f": Ground("forest floor", "#3b5230", speed=0.8, cost=1.5, noise=5, trees=0.1, bushes=0.1, tufts=0.25),
    "c": Ground("cliff", "#5c5852", is_cliff=True),
}


HighGround = Annotated[
    bool,
    Meta(description="Hills stop sight and shots, and from above one sees and fires over low cover."),
    labelled("High ground counts"),
]


class Hills(msgspec.Struct, frozen=True):
    """The height and width of a level's generated hills, and the slope that makes a cliff."""

    height: Annotated[float, number("From the lowest to the highest.", "m", 0, 1000)] = 12.0
    width: Annotated[float, number("From one hill to the next.", "m", 2, 4096)] = 20.0
    cliff_slope: Annotated[
        float,
        Meta(gt=0, le=100, description="Ground that rises more than this in a metre is cliff."),
        labelled("Cliff if steeper than"),
    ] = 0.7
    high_ground: HighGround = False


class TerrainFields(msgspec.Struct, frozen=True):
    """The ground beneath a level's tiles: its hills, and the layers painted on it."""

    seed: Annotated[int, Meta(ge=0, le=10**9, description="Chooses the hills and where foliage grows.")] = 0
    hills: Hills | None = None
    layers: dict[str, Ground] = {}
    ground: list[str] = []  # A layer's character for each tile. With no rows, all is grass.
    clear: list[str] = []


def grounds_with(layers: Mapping[str, Mapping[str, Any]]) -> dict[str, Ground]:
    """A level's own layers are added to the built-in ones, or change them field by field."""
    return GROUNDS | {
        symbol: msgspec.convert(msgspec.to_builtins(GROUNDS.get(symbol, Ground())) | dict(fields), Ground)
        for symbol, fields in layers.items()
    }


class Terrain:
    """A level's compiled ground, with arrays of its elevation, walking costs and foliage.

    Its arrays are indexed [row, column]. `layer` indexes `kinds`.
    """

    def __init__(
        self,
        fields: TerrainFields,
        grounds: Mapping[str, Ground],
        layer: NDArray[np.uint16],
        clear: NDArray[np.bool_],
    ) -> None:
        self.grounds, self.kinds = grounds, list(grounds.values())
        self.layer, self.clear = layer, clear
        hills, shape = fields.hills or Hills(height=0), (layer.shape[0], layer.shape[1])
        self.elevation: Field = swell(fields.seed, shape, hills.width) * np.float32(hills.height)
        self.high_ground = hills.high_ground
        down, across = np.gradient(np.pad(self.elevation, 1, "reflect", reflect_type="odd"))
        self.slope: Field = lengths(down, across)[1:-1, 1:-1].astype(np.float32)
        drag: Field = np.asarray(1 + _SLOPE_DRAG * np.minimum(self.slope, 1))
        self.pace: Field = self._of("speed") / drag
        self.cost: Field = self._of("cost") * drag
        self.noise = self._of("noise")
        self.cliffs = (self._of("is_cliff") > 0) | ((self.slope > hills.cliff_slope) & ~clear)
        luck, is_free = speckle(-1 - fields.seed, shape), ~clear & ~self.cliffs
        self.trees = is_free & (luck < self._of("trees"))
        self.bushes = is_free & ~self.trees & (luck < self._of("trees") + self._of("bushes"))
        self.tufts = is_free & (1 - luck < self._of("tufts"))

    def ground_at(self, x: float, y: float) -> Ground:
        return self.kinds[int(self.layer[int(y), int(x)])]

    def _of(self, field: str) -> Field:
        return np.array([getattr(kind, field) for kind in self.kinds], np.float32)[self.layer]
