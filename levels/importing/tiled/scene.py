"""A Tiled map with its groups flattened, and everything measured in tiles from its top left corner."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from behaviours.assets.problems import Report, quoted
from levels.importing.sources import check_size, refusal
from levels.importing.tiled.cells import CellReader, Patch, is_blank
from levels.importing.tiled.fields import LayerFields, MapFields, Raw, read_fields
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


class DrawnLayer(NamedTuple):
    """One layer of any kind, as it is drawn."""

    name: str
    kind: str
    values: Raw
    raws: tuple[Raw, ...]  # The fields of its groups, and then its own.
    offset: Points  # In pixels, with those of its groups.
    patch: Patch | None = None  # Not moved by the offset.
    objects: Sequence[MapObject] = ()


class TiledScene:
    """The contents of a Tiled map, with its groups flattened and everything measured in tiles."""

    def __init__(self, path: Path) -> None:
        self.path, self.notes = path, Report()
        self.raw = raw = read_file(path, "map")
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
            self._references.tileset(one, path, f"tileset {number}")
            for number, one in enumerate(fields.tilesets, 1)
        ]
        self.drawn = list(self._flattened(fields.layers, DrawnLayer("", "", {}, (), np.zeros(2))))
        self.origin: Points = np.zeros(2)  # The map's tile that is the level's top left corner.
        self.columns, self.rows = self._cropped() if fields.infinite else (fields.width, fields.height)
        self.layers = [self._on_tiles(one) for one in self.drawn if one.raws[-1].get("type") != "imagelayer"]
        if fields.tilewidth != fields.tileheight:
            self._note("", f"its tiles of {fields.tilewidth} × {fields.tileheight} pixels became squares")

    def _flattened(self, layers: list[Raw], group: DrawnLayer) -> Iterator[DrawnLayer]:
        for raw in layers:
            name = f"{group.name}/{raw.get('name') or 'unnamed'}".removeprefix("/")
            place = f"layer {quoted(name)}"
            if len(group.raws) > _MOST_GROUPS:
                raise refusal(self.path, place, f"it is inside more than the limit of {_MOST_GROUPS} groups")
            fields = read_fields(raw, LayerFields, self.path, place)
            offset = group.offset + np.array((fields.offsetx, fields.offsety))
            layer = DrawnLayer(
                name,
                f"{group.kind} {fields.class_}",
                group.values | self._classes.defaults(fields.class_) | self._classes.values(fields),
                (*group.raws, raw),
                offset,
            )
            if fields.type == "group":
                yield from self._flattened(fields.layers, layer)
            elif fields.type == "objectgroup":
                found = (
                    self._references.object(one, self.path, place, self.tilesets) for one in fields.objects
                )
                yield layer._replace(objects=[one.placed(offset, self.tile_size) for one in found])
            elif fields.type == "tilelayer":
                yield layer._replace(patch=self._patch(fields, offset / self.tile_size, place))
            elif fields.type == "imagelayer":
                yield layer
            else:
                self._note(place, "it holds neither tiles nor objects, and is left out")

    def _patch(self, fields: LayerFields, offset: Points, place: str) -> Patch:
        fields.width, fields.height = fields.width or self._fields.width, fields.height or self._fields.height
        if self._fields.infinite and is_blank(fields.data):
            fields.chunks = fields.chunks or []
        patch = self._cells.patch(fields, place)
        if (offset % 1).any():
            self._note(place, "for walls, its offset was rounded to whole tiles")
        return patch

    def _on_tiles(self, layer: DrawnLayer) -> Layer:
        if patch := layer.patch:
            x, y = (np.floor(layer.offset / self.tile_size + 0.5) - self.origin).astype(int).tolist()
            patch = Patch(patch.left + x, patch.top + y, patch.gids)
        return Layer(layer.name, layer.kind, layer.values, patch, list(layer.objects))

    def _cropped(self) -> tuple[int, int]:
        """An infinite map reaches as far as its tiles and objects do."""
        corners: list[Points] = []
        for layer in map(self._on_tiles, self.drawn):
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
        self.origin, one_to_one = np.array((left, top), float), np.ones(2)
        self.drawn = [
            layer._replace(objects=[one.placed(-self.origin, one_to_one) for one in layer.objects])
            for layer in self.drawn
        ]
        if left or top:
            self._note("", f"the map is infinite; its tile {left}, {top} is the level's top left corner")
        return right - left, bottom - top

    def _note(self, place: str, message: str) -> None:
        self.notes.warn(str(self.path), (place,) if place else (), message)
