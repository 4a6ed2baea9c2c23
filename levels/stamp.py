"""The fields of a stamp: a piece of a level, kept in the project or on the clipboard."""

from collections.abc import Collection
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from behaviours.assets import limits
from behaviours.assets.fields import read_struct
from behaviours.assets.files import Document
from behaviours.assets.problems import Report
from behaviours.projects.placements import PatrolFields, Placement
from levels.art.fields import ArtFields
from levels.document import LevelFile, Thing, Zone
from levels.grid_reading import check_rows, read_grid
from levels.terrain import TerrainFields
from levels.tiles import TileKind

TAKEN, LEFT_OUT = "x", "."  # In the rows of the mask.

_Corner = Annotated[int, Meta(ge=0, le=limits.LEVEL_SIDE)]
_Side = Annotated[int, Meta(ge=1, le=limits.LEVEL_SIDE)]


class ArtClip(ArtFields, frozen=True, kw_only=True):
    """The pictures of a stamp's tiles."""

    size: tuple[_Side, _Side]


class StampFile(msgspec.Struct, frozen=True):
    """A stamp: tiles, and all that stands on them, to be placed in any level."""

    size: Annotated[tuple[_Side, _Side], Meta(description="Its columns and rows.")]
    format: float = 1
    description: str = ""
    at: Annotated[
        tuple[_Corner, _Corner], Meta(description="Its top left corner, among the positions in this file.")
    ] = (0, 0)
    tiles: list[str] = []
    mask: Annotated[list[str], Meta(description="Rows with x for each tile to place. By default, all.")] = []
    legend: dict[str, TileKind] = {}
    terrain: TerrainFields | None = None
    art: ArtClip | None = None
    patrols: dict[str, PatrolFields] = {}
    agents: list[dict[str, Any]] = []
    things: list[Thing] = []
    zones: list[Zone] = []


def read_stamp(
    document: Document, file: str, report: Report, overridable: Collection[str]
) -> StampFile | None:
    """The stamp, or None after an error."""
    found = Report()
    if fields := read_struct(document, StampFile, file, (), found):
        _check_tiles(fields, document, file, found)
        _check_placed(fields, file, found, overridable)
    report.add(*found.problems)
    return None if found.errors else fields


def _check_tiles(fields: StampFile, document: Document, file: str, report: Report) -> None:
    columns, rows = fields.size
    for name, own in (("tiles", fields.tiles), ("mask", fields.mask)):
        if own and (len(own[0]), len(own)) != fields.size:
            report.error(
                file, (name,), f"it is {len(own[0])} × {len(own)}, but the size is {columns} × {rows}"
            )
    if fields.art and fields.art.size != fields.size:
        report.error(file, ("art", "size"), f"it is not the stamp's size, which is {columns} × {rows}")
    if not report.errors:
        check_rows(fields.mask, columns, TAKEN + LEFT_OUT, "mark", file, ("mask",), report)
    if fields.tiles and not report.errors:
        read_grid(
            LevelFile(fields.tiles, legend=fields.legend, terrain=fields.terrain), document, file, report
        )


def _check_placed(fields: StampFile, file: str, report: Report, overridable: Collection[str]) -> None:
    agents = [
        read_struct(raw, Placement, file, ("agents", index), report, overridable)
        for index, raw in enumerate(fields.agents)
    ]
    for group, listed in (("agents", agents), ("things", fields.things)):
        for index, one in enumerate(listed):
            offsets = zip(one.at if one else fields.at, fields.at, fields.size, strict=True)
            if not all(0 <= own - start <= side for own, start, side in offsets):
                report.error(file, (group, index, "at"), 'it lies outside the stamp; see "at" and "size"')
