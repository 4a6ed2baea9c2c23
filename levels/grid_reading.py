"""Checks a level's rows of tiles, ground and mask, and makes its grid."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.problems import Place, Report, quoted
from levels.document import LevelFile
from levels.grid import Grid, indices
from levels.terrain import KEPT_CLEAR, Terrain, TerrainFields, grounds_with
from levels.tiles import LEGEND

GRID_FIELDS = ("tiles", "legend", "terrain")
_MOST_KINDS = 1000


def read_grid(fields: LevelFile, document: Document, file: str, report: Report) -> Grid | None:
    rows, side = fields.tiles, limits.LEVEL_SIDE
    widest = max(map(len, rows))
    if len(rows) > side or widest > side:
        report.error(file, ("tiles",), f"{widest} × {len(rows)} tiles are past the limit of {side} × {side}")
        return None
    if not widest:
        report.error(file, ("tiles",), "the rows are empty")
        return None
    if not _check_symbols(fields.legend, "#.", "tile", file, ("legend",), report):
        return None
    legend, width = LEGEND | fields.legend, Counter(map(len, rows)).most_common(1)[0][0]
    check_rows(rows, width, legend, "tile", file, ("tiles",), report)
    terrain = None
    if fields.terrain and not report.errors:
        terrain = _read_terrain(fields.terrain, document["terrain"], (len(rows), width), file, report)
    return None if report.errors else Grid.parse(rows, legend, terrain)


def _read_terrain(
    fields: TerrainFields, raw: Document, shape: tuple[int, int], file: str, report: Report
) -> Terrain | None:
    if not _check_symbols(fields.layers, "", "ground", file, ("terrain", "layers"), report):
        return None
    grounds, marks = grounds_with(raw.get("layers", {})), "." + KEPT_CLEAR
    for name, known, what in (("ground", grounds, "ground"), ("clear", marks, "mark")):
        rows, place = getattr(fields, name), ("terrain", name)
        if len(rows) in (0, shape[0]):
            check_rows(rows, shape[1], known, what, file, place, report)
        else:
            report.error(file, place, f"it has {len(rows)} rows, but the level has {shape[0]}")
    if report.errors:
        return None
    layer = indices(fields.ground, grounds) if fields.ground else np.zeros(shape, np.uint16)
    clear = indices(fields.clear, marks) > 0 if fields.clear else np.zeros(shape, bool)
    return Terrain(fields, grounds, layer, clear)


def _check_symbols(
    symbols: Collection[str], taken: str, what: str, file: str, place: Place, report: Report
) -> bool:
    """Returns whether they are within the limit."""
    if len(symbols) > _MOST_KINDS:
        report.error(file, place, f"past the limit of {_MOST_KINDS:,} kinds of {what}")
        return False
    for symbol in (symbol for symbol in symbols if len(symbol) != 1 or symbol in taken):
        others = f" other than {' and '.join(map(quoted, taken))}" if taken else ""
        report.error(file, (*place, symbol), f"expected one character{others}")
    return True


def check_rows(
    rows: Sequence[str],
    width: int,
    known: Collection[str],
    what: str,
    file: str,
    place: Place,
    report: Report,
) -> None:
    passed = set(known)
    for index, row in enumerate(rows):
        if len(row) != width:
            message = f"ragged rows: this row is {len(row)} tiles long, but the others are {width}"
            report.error(file, (*place, index), message)
        for symbol in sorted(set(row) - passed):
            passed.add(symbol)
            where = f"{quoted(symbol)} in column {row.index(symbol)}"
            report.error(file, (*place, index), f"unknown {what} {where}; known: {' '.join(known)}")
