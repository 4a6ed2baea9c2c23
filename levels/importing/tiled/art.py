"""Makes a level's art of a map's layers, so that it is drawn as Tiled draws it."""

import math
from collections.abc import Collection
from typing import NamedTuple

import msgspec
import numpy as np

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.problems import Report, quoted
from levels.art.cells import DIAGONAL, Cell, Codes, encoded
from levels.art.fields import ArtFields
from levels.art.regions import window_of
from levels.importing.names import Names
from levels.importing.sources import Mask, PictureStore
from levels.importing.tiled.art_fields import LayerArt, MapArt, ObjectArt, channels_of, hex_of
from levels.importing.tiled.art_tilesets import ArtTilesets, tidy
from levels.importing.tiled.cells import Patch
from levels.importing.tiled.scene import DrawnLayer, TiledScene
from levels.importing.tiled.shapes import Points, turned
from levels.importing.tiled.tilesets import TileObject, tile_of
from levels.importing.tiled.words import ABOVE, is_on, says

_ROOM = limits.FILE_BYTES // 2  # For the cells' text, so that the level's file stays within its limit.
_REPEATS = {(True, False): "across", (False, True): "down", (True, True): "both"}


class _Made(NamedTuple):
    """A picture layer, with what tells whether it lies over the figures."""

    layer: Document
    source: DrawnLayer
    is_ground: bool  # It has cells on most of the floor.
    follows_agents: bool


class MapArtwork:
    """The maker of one level's art. `agents` are the identities of the objects that became agents."""

    def __init__(
        self, scene: TiledScene, solid: Mask, agents: Collection[int], store: PictureStore, notes: Report
    ) -> None:
        self._scene, self._solid, self._agents, self._notes = scene, solid, agents, notes
        self._tilesets = ArtTilesets(scene, store, notes)
        self._fields = self._tilesets.read(scene.raw, MapArt, scene.path, "")
        self._room = _ROOM
        self._lowest: Codes = np.zeros(solid.shape, np.uint32)  # Of the cells that show on each tile.

    def art(self, tiles: list[str]) -> Document:
        """Empty if the map draws nothing."""
        made, names, follows_agents = [], Names(), False
        for tileset in self._scene.tilesets:
            self._tilesets.key_of(tileset)
        for source in self._scene.drawn:
            layer, is_ground = self._layer(source)
            if layer:
                made.append(
                    _Made({"name": names.claim(source.name)} | layer, source, is_ground, follows_agents)
                )
            follows_agents |= any(id(one) in self._agents for one in source.objects)
        colour = self._fields.backgroundcolor
        background = hex_of(colour) if made and channels_of(colour)[0] else ""
        parts = {
            "background": background,
            "tilesets": self._tilesets.made,
            "looks": self._looks(bool(background)),
            "layers": self._sorted_by_depth(made),
            "drawn_for": made and tiles,
        }
        art = {name: part for name, part in parts.items() if part}
        try:
            msgspec.convert(art, ArtFields)
        except msgspec.ValidationError as error:
            self._note("", f"its pictures are left out, since a size or an offset is out of range: {error}")
            return {}
        return art

    def _layer(self, source: DrawnLayer) -> tuple[Document, bool]:
        place, scene = f"layer {quoted(source.name)}", self._scene
        styles = [self._tilesets.read(raw, LayerArt, scene.path, place) for raw in source.raws]
        style, offset = styles[-1], source.offset / scene.tile_size - scene.origin
        alpha, *tint = np.prod([channels_of(one.tintcolor) for one in styles], 0)
        opacity = _opacity(alpha * math.prod(one.opacity for one in styles))
        is_visible, is_ground = all(one.visible for one in styles), False
        content: Document = {}
        if source.patch:
            codes, rest = self._codes(source.patch, offset, place)
            if codes.any() and (rows := self._rows(codes, place)):
                content = {"offset": [*map(tidy, rest)]} if rest.any() else {}
                if self._fields.renderorder != "right-down":
                    content["order"] = self._fields.renderorder
                content["cells"] = rows
                if is_visible and opacity == 1:
                    is_ground = 2 * int(np.count_nonzero(codes[~self._solid])) > int((~self._solid).sum())
                    if min(tint) == 1:
                        self._lowest = np.where(self._lowest, self._lowest, codes)
        elif decals := self._decals(source, style, offset, place):
            content = {"decals": decals}
        if not content:
            return {}, False
        if any((one.parallaxx, one.parallaxy) != (1, 1) for one in styles):
            self._note(place, "its parallax is not kept; it moves with the map")
        if style.mode != "normal":
            self._note(place, f"its blend mode, {quoted(style.mode)}, is not kept")
        layer: Document = {} if is_visible else {"visible": False}
        if opacity < 1:
            layer["opacity"] = opacity
        if min(tint) < 1:
            layer["tint"] = "#" + bytes(round(255 * channel) for channel in tint).hex()
        return layer | content, is_ground

    def _codes(self, patch: Patch, offset: Points, place: str) -> tuple[Codes, Points]:
        """The cells, moved by whole tiles to line up with the walls; and the offset that is left."""
        gids = np.unique(patch.gids)
        cells = (self._tilesets.cell_of(gid, tile_of(gid, self._scene.tilesets)[0]) for gid in gids.tolist())
        codes = np.array([cell.code if cell else 0 for cell in cells], np.uint32)
        codes, corner = codes[np.searchsorted(gids, patch.gids)], offset + patch[:2]
        shift = np.zeros(2, int)
        for axis, side in enumerate((self._scene.columns, self._scene.rows)):
            filled, at = np.flatnonzero(codes.any(axis)), corner[axis]
            ways = math.floor(at + 0.5), math.floor(at), math.ceil(at)
            shift[axis] = ways[np.argmin([np.count_nonzero((filled + way) // side) for way in ways])]
        kept = window_of(codes, (-shift[0], -shift[1], self._scene.columns, self._scene.rows), 0)
        if lost := np.count_nonzero(codes) - np.count_nonzero(kept):
            self._note(
                place, f"its offset puts {lost:,} of its tiles outside the map, where nothing is drawn"
            )
        return kept, corner - shift

    def _rows(self, codes: Codes, place: str) -> list[str]:
        rows = encoded(codes) if self._room > 0 else []
        self._room -= sum(map(len, rows))
        if self._room > 0:
            return rows
        self._note(place, f"it is not drawn, since the layers take more than {_ROOM >> 20} MB")
        return []

    def _decals(self, source: DrawnLayer, style: LayerArt, offset: Points, place: str) -> list[Document]:
        tile_size = self._scene.tile_size
        if key := self._tilesets.of_image_layer(source.name, style):
            size = self._tilesets.made[key]["cell_size"] / tile_size
            decal = _decal(Cell(key, 0), offset + (style.x, style.y) / tile_size + size / 2, size)
            repeat = _REPEATS.get((style.repeatx, style.repeaty))
            return [decal | {"repeat": repeat} if repeat else decal]
        if source.raws[-1].get("type") == "imagelayer":
            self._note(place, "it has no picture, and is left out")
        pictured = [(id(one), one.picture) for one in source.objects if one.picture]
        if style.draworder == "topdown":
            pictured.sort(key=lambda pair: pair[1].fields.y)
        decals = []
        for identity, picture in pictured:
            own = self._tilesets.read(picture.raw, ObjectArt, self._scene.path, place)
            if (cell := self._tilesets.cell_of(picture.fields.gid, picture.tileset)) is None:
                continue
            if identity in self._agents:
                self._note(place, "the pictures of its agents are left out; give their archetypes a look")
            elif decal := self._object(picture, cell, offset):
                opacity = _opacity(own.opacity * own.visible)
                decals.append(decal | {"opacity": opacity} if opacity < 1 else decal)
        return decals

    def _object(self, picture: TileObject, cell: Cell, offset: Points) -> Document:
        fields, tileset = picture.fields, self._tilesets.made[cell.tileset]
        own = np.array(
            tileset.get("pictures", {}).get(str(cell.number), {}).get("size", tileset["cell_size"])
        )
        box = np.array((fields.width or own[0], fields.height or own[1]))
        scale = box / own
        if picture.tileset.raw.get("fillmode") == "preserve-aspect-fit":
            scale[:] = scale.min()
        middle = box * (0.5 - np.array(picture.tileset.anchor)) + scale * tileset.get("offset", (0, 0))
        size = own * scale
        if cell.flips & DIAGONAL:
            middle, size = middle + (box[1] - box[0]) / 2, size[::-1]
        middle = turned(middle[None], fields.rotation)[0] + (fields.x, fields.y)
        decal = _decal(cell, offset + middle / self._scene.tile_size, size / self._scene.tile_size)
        if min(decal["size"]) <= 0:
            return {}
        return decal | {"angle": tidy(fields.rotation % 360)} if fields.rotation % 360 else decal

    def _sorted_by_depth(self, made: list[_Made]) -> list[Document]:
        """All from some layer up are over the figures, so that the layers keep their order."""
        first = len(made)
        for index, (_, source, is_ground, follows_agents) in reversed(list(enumerate(made))):
            stated = [is_on(value) for name, value in source.values.items() if name.lower() == "above"]
            is_named_so = says(f"{source.name} {source.kind}", ABOVE)
            if stated == [False] or (is_ground and not stated):
                break
            if stated or is_named_so or (follows_agents and source.patch):
                first = index
        above = [{"name": one.layer["name"], "above": True} | one.layer for one in made[first:]]
        if above:
            self._note("", f"drawn over the agents: {', '.join(quoted(layer['name']) for layer in above)}")
        return [one.layer for one in made[:first]] + above

    def _looks(self, has_background: bool) -> Document:
        """Floor that is painted later, or that a door leaves, is drawn as the map's commonest."""
        floor = self._lowest[~self._solid]
        if not floor.any() or not (floor.all() or has_background):
            return {}
        codes, counts = np.unique(floor[floor > 0], return_counts=True)
        cell = Cell.of(int(codes[counts.argmax()]))
        tileset = self._tilesets.made[cell.tileset]
        is_one_tile = "picture" in tileset and not {"tile_size", "offset"} & tileset.keys()
        return {".": {"cell": str(cell)}} if is_one_tile else {}

    def _note(self, place: str, message: str) -> None:
        self._notes.warn(str(self._scene.path), (place,) if place else (), message)


def _decal(cell: Cell, middle: Points, size: Points) -> Document:
    return {"cell": str(cell), "at": [*map(tidy, middle)], "size": [*map(tidy, size)]}


def _opacity(opacity: float) -> float:
    return tidy(min(max(opacity, 0), 1))
