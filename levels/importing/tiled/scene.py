"""A Tiled map with its groups flattened, and everything measured in tiles from its top left corner."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from behaviours.assets.problems import Report, quoted
from levels.importing.sources import check_size, refusal
from levels.importing.tiled.cells import CellReader, Patch, is_blank
from levels.importing.tiled.fields import LayerFields, MapFields, Raw, TilesetFields, read_fields
from levels.importing.tiled.files import read_file
from levels.importing.tiled.properties import Classes
from levels.importing.tiled.shapes import Points
from levels.importing.tiled.tilesets import MapObject, References, Tileset

_MOST_GROUPS = 100


class Layer(NamedTuple):
    """One layer of a map's tiles or objects, taken out of its groups."""

    name: str  # After those of its groups, with slashes between.
    kind: str  # Its class, and those of its groups.
    values: Raw
    patch: Patch | None
    objects: list[MapObject]


class TiledScene:
    """The contents of a Tiled map, with its groups flattened and everything measured in tiles."""

    def __init__(self, path: Path) -> None:
        self.path, self.notes = path, Report()
        raw = read_file(path, "map")
        if (orientation := raw.get("orientation", "orthogonal")) != "orthogonal":
            word = "staggered isometric" if orientation == "staggered" else quoted(orientation).strip('"')
            raise refusal(path, "orientation", f"the map is {word}; only orthogonal maps can be imported")
        self._fields = fields = read_fields(raw, MapFields, path, "")
        if not fields.infinite:
            check_size(fields.width, fields.height, path)
        self.tile_size: Points = np.array((fields.tilewidth, fields.tileheight), float)
        self._classes = Classes(path, self.notes)
        self._references, self._cells = References(self.notes, self._classes), CellReader(path)
        self.tilesets: list[Tileset] = [
            self._references.tileset(read_fields(one, TilesetFields, path, f"tileset {number}"), path)
            for number, one in enumerate(fields.tilesets, 1)
        ]
        self.layers = list(self._flattened(fields.layers, Layer("", "", {}, None, []), np.zeros(2), 0))
        self.columns, self.rows = self._cropped() if fields.infinite else (fields.width, fields.height)
        if fields.tilewidth != fields.tileheight:
            self._note("", f"its tiles of {fields.tilewidth} × {fields.tileheight} pixels became squares")

    def _flattened(self, layers: list[Raw], group: Layer, shift: Points, depth: int) -> Iterator[Layer]:
        for raw in layers:
            name = f"{group.name}/{raw.get('name') or 'unnamed'}".removeprefix("/")
            place = f"layer {quoted(name)}"
            if depth > _MOST_GROUPS:
                raise refusal(self.path, place, f"it is inside more than the limit of {_MOST_GROUPS} groups")
            fields = read_fields(raw, LayerFields, self.path, place)
            offset = shift + np.array((fields.offsetx, fields.offsety))
            layer = Layer(
                name,
                f"{group.kind} {fields.class_}",
                group.values | self._classes.defaults(fields.class_) | self._classes.values(fields),
                None,
                [],
            )
            if fields.type == "group":
                yield from self._flattened(fields.layers, layer, offset, depth + 1)
            elif fields.type == "objectgroup":
                found = (
                    self._references.object(one, self.path, place, self.tilesets) for one in fields.objects
                )
                yield layer._replace(objects=[one.placed(offset, self.tile_size) for one in found])
            elif fields.type == "tilelayer":
                yield layer._replace(patch=self._patch(fields, offset / self.tile_size, place))
            else:
                self._note(place, "it holds neither tiles nor objects, and is left out")

    def _patch(self, fields: LayerFields, offset: Points, place: str) -> Patch:
        fields.width, fields.height = fields.width or self._fields.width, fields.height or self._fields.height
        if self._fields.infinite and is_blank(fields.data):
            fields.chunks = fields.chunks or []
        patch = self._cells.patch(fields, place)
        x, y = (math.floor(part + 0.5) for part in offset)
        if (x, y) != tuple(offset):
            self._note(place, "its offset was rounded to whole tiles")
        return Patch(patch.left + x, patch.top + y, patch.gids)

    def _cropped(self) -> tuple[int, int]:
        """An infinite map reaches as far as its tiles and objects do."""
        corners: list[Points] = []
        for layer in self.layers:
            if layer.patch and layer.patch.gids.size:
                corners.append(np.array([(0, 0), layer.patch.gids.shape[::-1]]) + layer.patch[:2])
            for shape in (one.shape for one in layer.objects):
                is_thin = shape.kind in ("point", "line")  # On a grid line, it is in the tile beyond.
                corners += [shape.points, *([shape.points + 1e-3] if is_thin else [])]
        if not corners:
            raise refusal(self.path, "", "the map is infinite and empty, so it has no size")
        points = np.vstack(corners)
        left, top = map(math.floor, points.min(0))
        right, bottom = map(math.ceil, points.max(0))
        check_size(right - left, bottom - top, self.path)
        shift, one_to_one = np.array((-left, -top), float), np.ones(2)
        self.layers = [
            layer._replace(
                patch=layer.patch and Patch(layer.patch.left - left, layer.patch.top - top, layer.patch.gids),
                objects=[one.placed(shift, one_to_one) for one in layer.objects],
            )
            for layer in self.layers
        ]
        if left or top:
            self._note("", f"the map is infinite; its tile {left}, {top} is the level's top left corner")
        return right - left, bottom - top

    def _note(self, place: str, message: str) -> None:
        self.notes.warn(str(self.path), (place,) if place else (), message)
