"""Checks a level's art and compiles it. A fault in it is a warning, since the level runs without it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.problems import Place, Report, quoted, unknown
from levels.art.cells import KEYS, Cell, Codes, decoded
from levels.art.fields import ArtFields, Decal, PictureLayer
from levels.grid import Grid

UNDEPICTED = " "  # In "drawn_for".


class ArtLayer(NamedTuple):
    """A compiled picture layer."""

    fields: PictureLayer
    codes: Codes  # Of the grid's shape, or with no rows if it has no cells.
    used: frozenset[int]  # The codes among those.
    decals: list[tuple[int, Decal]]  # Each after its code.
    faults: dict[int, str]  # By row.


@dataclass(frozen=True, eq=False)
class Art:
    """A level's compiled art. It is the same object for as long as edits leave it alone."""

    fields: ArtFields
    layers: list[ArtLayer]
    drawn_for: NDArray[np.str_]  # Of the grid's shape.

    @cached_property
    def numbers(self) -> dict[str, set[int]]:
        """Of the cells that are used, by their tileset's key."""
        codes = {code_of(look.cell) for look in self.fields.looks.values()}
        for layer in self.layers:
            codes.update(layer.used, (code for code, _ in layer.decals))
        numbers: dict[str, set[int]] = {}
        for cell in map(Cell.of, codes - {0}):
            numbers.setdefault(cell.tileset, set()).add(cell.number)
        return numbers


def hiding(layer: str) -> str:
    """The scene's switch that hides a picture layer, or all whose names start with this and a slash."""
    return f"hide picture layer {layer}"


def symbols_of(rows: Sequence[str], shape: tuple[int, ...]) -> NDArray[np.str_]:
    """The characters of "tiles" or "drawn_for", cut or padded to the shape."""
    text = "".join(row[: shape[1]].ljust(shape[1], UNDEPICTED) for row in rows[: shape[0]])
    data = text.ljust(shape[0] * shape[1], UNDEPICTED).encode("utf-32-le")
    return np.frombuffer(data, "<U1").reshape(shape).copy()


def read_art(fields: ArtFields, grid: Grid, file: str, report: Report, like: Art | None) -> Art | None:
    shape = grid.tiles.shape
    if 4 * grid.tiles.size * sum(bool(layer.cells) for layer in fields.layers) > limits.UNPACKED_BYTES:
        message = f"the layers unpack to more than the limit of {limits.UNPACKED_BYTES >> 20} MB"
        report.warn(file, ("art", "layers"), f"{message}, so the level's art is not drawn")
        return None
    art = like if like and like.drawn_for.shape == shape else None
    if art is None or art.fields != fields:
        known = {layer.fields.name: layer for layer in art.layers} if art else {}
        layers = [_layer(layer, shape, known.get(layer.name)) for layer in fields.layers]
        art = Art(fields, layers, symbols_of(fields.drawn_for, shape))
    for place, message in _faults(art, grid):
        report.warn(file, ("art", *place), message)
    return art


def _layer(fields: PictureLayer, shape: tuple[int, ...], like: ArtLayer | None) -> ArtLayer:
    decals = [(code, decal) for decal in fields.decals if (code := code_of(decal.cell))]
    if like and like.fields.cells == fields.cells:
        return like._replace(fields=fields, decals=decals)
    faults: dict[int, str] = {}
    codes = decoded(fields.cells, shape if fields.cells else (0, 0), faults)
    return ArtLayer(fields, codes, frozenset(np.unique(codes).tolist()) - {0}, decals, faults)


def code_of(word: str) -> int:
    """0 if it is not a cell."""
    try:
        return Cell.parse(word).code
    except ValueError:
        return 0


def _faults(art: Art, grid: Grid) -> list[tuple[Place, str]]:
    tilesets, names = art.fields.tilesets, set()
    found: list[tuple[Place, str]] = [
        (("tilesets", key), "a tileset's key is one or two small letters")
        for key in tilesets
        if key not in KEYS
    ]
    words: dict[str, Place] = {}  # Each with the first place that has it.
    for symbol, look in art.fields.looks.items():
        if symbol not in grid.legend:
            found.append((("looks", symbol), unknown("tile", symbol, grid.legend)))
        if look.cell:
            words.setdefault(look.cell, ("looks", symbol, "cell"))
    for index, layer in enumerate(art.layers):
        if layer.fields.name in names:
            found.append((("layers", index, "name"), f"two layers are called {quoted(layer.fields.name)}"))
        names.add(layer.fields.name)
        found += [(("layers", index, "cells", row), cause) for row, cause in layer.faults.items()]
        for key in sorted({Cell.of(code).tileset for code in layer.used}):
            words.setdefault(f"{key}0", ("layers", index, "cells"))
        for number, decal in enumerate(layer.fields.decals):
            words.setdefault(decal.cell, ("layers", index, "decals", number, "cell"))
    for word, place in words.items():
        try:
            if (key := Cell.parse(word).tileset) not in tilesets:
                found.append((place, unknown("tileset", key, tilesets)))
        except ValueError as error:
            found.append((place, str(error)))
    return found
