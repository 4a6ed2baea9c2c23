"""Reads the grids of the Moving AI path-finding benchmarks."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import Problem, quoted
from levels.importing.sources import Converted, Option, PictureStore, check_size, read_source, refusal

_TILES = {".": ".", "G": ".", "@": "#", "O": "#", "T": "T", "S": "s", "W": "~"}
# Not mud, whose cost would change the benchmarks' path lengths.
_SWAMP = {"s": {"name": "swamp"}}
_HEADER_LINES = 20


class MovingAiMap:
    """A Moving AI benchmark map, opened for import.

    Its characters say what blocks, and it has no objects, so there is nothing to choose.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = read_source(path).decode("utf-8-sig", "replace").rstrip().splitlines()
        start, width, height = _header(lines, path)
        rows = [line.rstrip() for line in lines[start:]]
        if len(rows) != height:
            raise refusal(path, "", f"the header gives a height of {height}, but {len(rows)} rows follow")
        for number, row in enumerate(rows, start + 1):
            if len(row) != width:
                raise refusal(path, f"line {number}", f"the row has {len(row)} tiles, not {width}")
            if strange := set(row) - _TILES.keys():
                column = min(map(row.index, strange))
                cause = f"unknown tile {quoted(row[column])}; known: {' '.join(_TILES)}"
                raise refusal(path, f"line {number}, column {column + 1}", cause)
        table = str.maketrans(_TILES)
        self._rows = [row.translate(table) for row in rows]

    def wall_options(self) -> list[Option]:
        return []

    def agent_options(self, archetypes: Collection[str]) -> list[Option]:
        return []

    def convert(
        self, walls: Sequence[str], agents: Sequence[str], archetypes: Collection[str], pictures: PictureStore
    ) -> Converted:
        used = set("".join(self._rows))
        level: Document = {"format": FORMAT, "tiles": self._rows} | (
            {"legend": _SWAMP} if "s" in used else {}
        )
        notes = ["the map has no walls"] if used <= set(".s") else []
        notes += ["its water blocks all movement, also from other water"] if "~" in used else []
        return Converted(level, {}, [Problem(str(self._path), (), note, "warning") for note in notes])


def _header(lines: list[str], path: Path) -> tuple[int, int, int]:
    """The index of the first row, the width and the height."""
    sizes: dict[str, int] = {}
    for number, line in enumerate((line.strip().lower() for line in lines[:_HEADER_LINES]), 1):
        if line == "map" and len(sizes) == 2:
            check_size(sizes["width"], sizes["height"], path)
            return number, sizes["width"], sizes["height"]
        if size := re.fullmatch(r"(width|height)\s+(-?\d{1,18})", line):
            sizes[size[1]] = int(size[2])
        elif line.split() == ["type", "hex"]:
            raise refusal(path, f"line {number}", "the map is hexagonal; only square grids can be imported")
        elif line and not line.startswith("type"):
            break
    cause = 'expected a Moving AI header: "type octile", "height N", "width N" and "map", a line each'
    raise refusal(path, f"line {number}" if lines else "", cause)
