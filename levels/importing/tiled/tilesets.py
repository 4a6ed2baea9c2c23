"""Reads tilesets and objects, following their references to other files."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from behaviours.assets.problems import Report, quoted
from levels.importing.tiled.fields import (
    ObjectFields,
    Raw,
    TemplateFields,
    TileFields,
    TilesetFields,
    read_fields,
)
from levels.importing.tiled.files import read_file
from levels.importing.tiled.properties import Classes
from levels.importing.tiled.shapes import BOX, Points, Shape, rounded, turned

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_BITS = (1 << 28) - 1  # The fourth flag turns hexagons, and can be left set in any map.
_SHAPES = frozenset({"ellipse", "capsule", "point", "polygon", "polyline"})


class Tile(NamedTuple):
    """One tile of a tileset: its class, properties, size and collision shapes."""

    kind: str
    values: Raw
    size: tuple[float, float]
    shapes: list[Shape]  # Its collision shapes, in pixels from its top left corner.

    def flipped_shapes(self, gid: int, size: tuple[float, float]) -> list[Shape]:
        """As they lie when it is drawn in a box of that size."""

        def flipped(points: Points) -> Points:
            unit = points / self.size
            unit = unit[:, ::-1] if gid & DIAGONAL else unit
            return np.where((bool(gid & ACROSS), bool(gid & DOWN)), 1 - unit, unit) * size

        return [shape.with_points(flipped(shape.points)) for shape in self.shapes]


class Tileset(NamedTuple):
    """A loaded tileset, with the global id of its first tile."""

    first: int
    fields: TilesetFields
    tiles: dict[int, Tile]  # Only those that the file says something about.
    raw: Raw
    path: Path | None = None  # Of the file that holds it, unless that is missing.

    @property
    def anchor(self) -> tuple[float, float]:
        """The point of a tile object that its position gives, as fractions of its size."""
        word = self.fields.objectalignment.replace("unspecified", "bottomleft")
        return (
            0 if "left" in word else 1 if "right" in word else 0.5,
            0 if "top" in word else 1 if "bottom" in word else 0.5,
        )


class TileObject(NamedTuple):
    """What an object that shows a tile is drawn from, in the map's pixels."""

    tileset: Tileset
    fields: ObjectFields
    raw: Raw


class MapObject(NamedTuple):
    """An object of a Tiled map, with its template and its tile resolved."""

    id: int
    name: str
    kind: str  # Its class.
    values: Raw
    rotation: float
    shape: Shape
    is_text: bool = False
    tile: Tile | None = None
    tile_shapes: tuple[Shape, ...] = ()
    picture: TileObject | None = None

    def placed(self, offset: Points, scale: Points) -> "MapObject":
        shape, *others = (
            one.with_points((one.points + offset) / scale) for one in (self.shape, *self.tile_shapes)
        )
        return self._replace(shape=shape, tile_shapes=tuple(others))


def tile_of(gid: int, tilesets: list[Tileset]) -> tuple[Tileset | None, Tile | None]:
    number = gid & TILE_BITS
    tileset = max((one for one in tilesets if one.first <= number), key=lambda one: one.first, default=None)
    return tileset, tileset.tiles.get(number - tileset.first) if tileset else None


class References:
    """A loader of the tilesets and templates that a map refers to.

    Each file is read once. One that is missing gives a note; one that is broken is refused.
    """

    def __init__(self, notes: Report, classes: Classes) -> None:
        self._notes, self._classes = notes, classes
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[Path, tuple[Raw, list[Tileset]]] = {}

    def tileset(self, raw: Raw, path: Path, place: str) -> Tileset:
        fields = read_fields(raw, TilesetFields, path, place)
        if not fields.source:
            return self._own_tileset(raw, fields, path)
        bare = Tileset(fields.firstgid, fields, {}, raw)
        source = self._find(
            fields.source,
            path,
            "tileset",
            "its tiles have no properties or collision shapes, and are not drawn",
        )
        if source is None:
            return bare
        if source not in self._tilesets:
            self._tilesets[source] = bare  # Its own shapes may name a template that names it.
            own = read_file(source, "tileset")
            self._tilesets[source] = self._own_tileset(
                own, read_fields(own, TilesetFields, source, ""), source
            )
        return self._tilesets[source]._replace(first=fields.firstgid)

    def object(self, raw: Raw, path: Path, place: str, tilesets: list[Tileset]) -> MapObject:
        place = f"{place}, object {quoted(raw.get('id', '?')).strip(chr(34))}"
        fields = read_fields(raw, ObjectFields, path, place)
        values = self._classes.values(fields)
        if fields.template:
            base, own_tilesets = self._template(fields.template, path)
            tilesets = tilesets if fields.gid else own_tilesets
            values = self._classes.values(read_fields(base, ObjectFields, path, place)) | values
            if not _SHAPES.isdisjoint(raw):
                base = {name: one for name, one in base.items() if name not in _SHAPES}
            raw = base | raw
            fields = read_fields(raw, ObjectFields, path, place)
        tileset, tile = tile_of(fields.gid, tilesets) if fields.gid else (None, None)
        shape, tile_shapes = _tile_outline(fields, tileset, tile) if fields.gid else (_outline(fields), [])
        shape, *tile_shapes = (
            one.with_points(turned(one.points, fields.rotation) + np.array((fields.x, fields.y)))
            for one in (shape, *tile_shapes)
        )
        kind = fields.class_ or fields.type or (tile.kind if tile else "")
        return MapObject(
            fields.id,
            fields.name,
            kind,
            self._classes.defaults(kind) | (tile.values if tile else {}) | values,
            fields.rotation,
            shape,
            fields.text is not None,
            tile,
            tuple(tile_shapes),
            TileObject(tileset, fields, raw) if tileset else None,
        )

    def _own_tileset(self, whole: Raw, fields: TilesetFields, path: Path) -> Tileset:
        listed = fields.tiles
        if isinstance(listed, dict) or not listed:
            by_id, values = listed if isinstance(listed, dict) else {}, fields.tileproperties
            listed = [
                by_id.get(id_, {}) | {"id": id_, "properties": values.get(id_)} for id_ in by_id | values
            ]
        tiles = {}
        for raw in listed:
            tile = read_fields(raw, TileFields, path, place := f"tile {quoted(raw.get('id'))}")
            objects = tile.objectgroup.objects if tile.objectgroup else []
            shapes = [self.object(one, path, place, []).shape for one in objects]
            size = (
                max(1, tile.width or tile.imagewidth or fields.tilewidth),
                max(1, tile.height or tile.imageheight or fields.tileheight),
            )
            solid = [shape for shape in shapes if shape.kind != "point"]
            kind = tile.class_ or tile.type
            tiles[tile.id] = Tile(
                kind, self._classes.defaults(kind) | self._classes.values(tile), size, solid
            )
        return Tileset(fields.firstgid, fields, tiles, whole, path)

    def _template(self, name: str, path: Path) -> tuple[Raw, list[Tileset]]:
        source = self._find(name, path, "template", "its objects have only their own fields")
        if source is None:
            return {}, []
        if source not in self._templates:
            fields = read_fields(read_file(source, "template"), TemplateFields, source, "")
            read_fields(fields.object, ObjectFields, source, "object")
            self._templates[source] = fields.object, []
            if fields.tileset is not None:
                self._templates[source] = fields.object, [self.tileset(fields.tileset, source, "tileset")]
        return self._templates[source]

    def _find(self, name: str, path: Path, what: str, loss: str) -> Path | None:
        source = os.path.normpath(path.parent / name)
        if os.path.isfile(source):  # noqa: PTH113 - Path.is_file raises for a name that is too long.
            return Path(source)
        self._notes.warn(str(path), (), f"the {what} {quoted(name)} is missing, so {loss}")
        return None


def _outline(fields: ObjectFields) -> Shape:
    if corners := fields.polygon or fields.polyline:
        kind = "point" if len(corners) == 1 else "polygon" if fields.polygon else "line"
        return Shape(kind, np.array([(corner.x, corner.y) for corner in corners], float))
    if not fields.width and not fields.height:
        return Shape("point", np.zeros((1, 2)))
    if fields.ellipse or fields.capsule:
        return rounded(fields.width, fields.height, fields.capsule)
    return Shape("box", BOX * (fields.width, fields.height))


def _tile_outline(
    fields: ObjectFields, tileset: Tileset | None, tile: Tile | None
) -> tuple[Shape, list[Shape]]:
    tileset = tileset or Tileset(1, TilesetFields(), {}, {})
    whole = tile.size if tile else (tileset.fields.tilewidth, tileset.fields.tileheight)
    size = fields.width or whole[0], fields.height or whole[1]
    offset = np.array((tileset.fields.tileoffset.x, tileset.fields.tileoffset.y))
    corner = offset * size / np.maximum(whole, 1) - np.multiply(tileset.anchor, size)
    shapes = tile.flipped_shapes(fields.gid, size) if tile else []
    return Shape("box", BOX * size + corner), [one.with_points(one.points + corner) for one in shapes]
