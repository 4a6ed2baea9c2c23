"""Hilly ground with buildings on it, and places for fighters and weapons that can all reach each other."""

from functools import lru_cache
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import labelled, number, only_if
from behaviours.assets.files import Document
from behaviours.engine.dice import Dice
from levels.generators.areas import flood, spread_over, text_rows
from levels.generators.buildings import CELL, Buildings, Cell
from levels.grid import Grid, indices
from levels.noise import swell
from levels.terrain import GROUNDS, KEPT_CLEAR, HighGround, Hills, Terrain, TerrainFields
from levels.tiles import LEGEND

SPAWNS = 16
_TILES_TO_A_WEAPON = 220
_LEAST_WEAPONS = 6


class Town(msgspec.Struct, frozen=True):
    """The settings that generate hilly ground with buildings on it."""

    seed: Annotated[int, Meta(ge=0, le=10**9, description="Chooses the map.")] = 0
    size: Annotated[
        int,
        Meta(ge=32, le=160, description="Each side that is not set below, in metres."),
        only_if({"width": False}, {"length": False}),
    ] = 64
    width: Annotated[int, Meta(ge=32, le=160, description="From left to right, in metres.")] | None = None
    length: Annotated[int, Meta(ge=32, le=160, description="From top to bottom, in metres.")] | None = None
    density: Annotated[
        float, number("The share of the plots that are built on.", "×", 0, 1), labelled("Building density")
    ] = 0.4
    height: Annotated[float, number("High hills have cliffs.", "m", 0, 40), labelled("Hill height")] = 10.0
    high_ground: HighGround = False
    fences: Annotated[
        float,
        number("The share of the open plots that have a fence or a low wall along one side.", "×", 0, 1),
    ] = 0.0

    @property
    def sides(self) -> tuple[int, int]:
        """Its width and its length."""
        return self.width or self.size, self.length or self.size


@lru_cache(maxsize=4)
def generate(town: Town) -> Document:
    """The `tiles`, `terrain` and `things` of a level. The things are markers, tagged "spawn" or "weapon"."""
    dice, (width, length) = Dice(town.seed, "town"), town.sides
    shape, across, down = (length, width), (width - 1) // CELL, (length - 1) // CELL
    streets = _streets(across, down, dice)
    plots = [(x, y) for y in range(1, down - 1) for x in range(1, across - 1) if (x, y) not in streets]
    busy = swell(town.seed + 1, (down, across), 3)
    built = set(sorted(plots, key=lambda plot: busy[plot[1], plot[0]])[: round(town.density * len(plots))])
    tiles, clear = np.full(shape, "."), np.zeros(shape, bool)
    ground = np.where(swell(town.seed + 2, shape, 14) > 0.66, "f", "g")
    for x, y in streets | built:
        clear[max(0, CELL * y - 1) : CELL * y + CELL + 2, max(0, CELL * x - 1) : CELL * x + CELL + 2] = True
    for cells, symbol in ((streets, "d"), (built, "r")):
        for x, y in cells:
            ground[CELL * y : CELL * y + CELL + 1, CELL * x : CELL * x + CELL + 1] = symbol
    open_plots = [plot for plot in plots if plot not in built]
    _scatter_hurdles(tiles, open_plots, dice)
    _fence(tiles, open_plots, town.fences, Dice(town.seed, "fences"))
    Buildings(built, dice).trace(tiles)
    tiles[[0, -1], :] = tiles[:, [0, -1]] = "#"
    hills, marks = Hills(town.height, 18.0, high_ground=town.high_ground), np.where(clear, KEPT_CLEAR, ".")
    fields = TerrainFields(town.seed, hills, ground=text_rows(ground), clear=text_rows(marks))
    grid = Grid.parse(
        text_rows(tiles), LEGEND, Terrain(fields, GROUNDS, indices(fields.ground, GROUNDS), clear)
    )
    playable = flood(~grid.solid, (CELL * (across // 2) + CELL // 2, CELL * (down // 2) + CELL // 2))
    weapons = max(_LEAST_WEAPONS, int(playable.sum()) // _TILES_TO_A_WEAPON)
    things = [
        {"id": f"{tag} {number}", "kind": "marker", "at": at, "tags": [tag]}
        for index, at in enumerate(spread_over(playable, SPAWNS + weapons, dice))
        for tag, number in [("spawn", index + 1) if index < SPAWNS else ("weapon", index + 1 - SPAWNS)]
    ]
    terrain = {
        "seed": town.seed,
        "hills": msgspec.to_builtins(hills),
        "ground": fields.ground,
        "clear": fields.clear,
    }
    return {"tiles": text_rows(tiles), "terrain": terrain, "things": things}


def _streets(across: int, down: int, dice: Dice) -> set[Cell]:
    """They wind from the middle to each edge, so that no height or density leaves too little to play on."""
    cells = set()
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        x, y = across // 2, down // 2
        while 0 <= x < across and 0 <= y < down:
            cells.add((x, y))
            if (luck := dice.random()) < 0.3:
                side = 1 if luck < 0.15 else -1
                x, y = min(max(x + side * dy, 0), across - 1), min(max(y + side * dx, 0), down - 1)
                cells.add((x, y))
            x, y = x + dx, y + dy
    return cells


def _fence(tiles: NDArray[np.str_], plots: list[Cell], share: float, dice: Dice) -> None:
    """Those of neighbouring plots join up, into lines that are quicker to jump than to walk round."""
    for x, y in plots:
        if dice.random() < share:
            plot = tiles[CELL * y : CELL * y + CELL + 1, CELL * x : CELL * x + CELL + 1]
            side = plot[0] if y % 2 else plot[:, 0]
            side[:] = "=" if dice.random() < 0.25 else "|"


def _scatter_hurdles(tiles: NDArray[np.str_], plots: list[Cell], dice: Dice) -> None:
    for x, y in plots:
        if (luck := dice.random()) < 0.3:
            plot = tiles[CELL * y + 1 : CELL * y + CELL, CELL * x + 1 : CELL * x + CELL]
            line = plot[1] if dice.random() < 0.5 else plot[:, 1]
            line[luck >= 0.1 :] = "|" if luck < 0.1 else "o"
