"""Makes a level's tilesets of a map's, and has their pictures taken into the project."""

import base64
import binascii
import os
from pathlib import Path
from typing import TypeVar

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import BadInput, Report, quoted
from levels.art.cells import ACROSS, DIAGONAL, DOWN, KEYS, Cell
from levels.art.fields import CELLS
from levels.importing.sources import PictureStore
from levels.importing.tiled import tilesets
from levels.importing.tiled.art_fields import ImageFields, TileArt, TilesetArt, hex_of
from levels.importing.tiled.fields import Raw, read_fields
from levels.importing.tiled.scene import TiledScene

T = TypeVar("T")
_FLIPS = {tilesets.ACROSS: ACROSS, tilesets.DOWN: DOWN, tilesets.DIAGONAL: DIAGONAL}
_FOR_EVER = 10**9  # Milliseconds. Tiled stops at a frame that has no duration.


class ArtTilesets:
    """The tilesets of a level that is being made of a map, by their keys."""

    def __init__(self, scene: TiledScene, store: PictureStore, notes: Report) -> None:
        self._scene, self._store, self._notes = scene, store, notes
        self._tile_size = [int(side) for side in scene.tile_size]
        self._keys: dict[int, str] = {}  # By the identity of a tileset's fields; "" for one with no pictures.
        self.made: dict[str, Document] = {}

    def read(self, raw: Raw, kind: type[T], path: Path, place: str) -> T:
        """With defaults, and a note, if it has a fault."""
        try:
            return read_fields(raw, kind, path, place)
        except BadInput as error:
            fault = error.problems[0]
            self._notes.warn(fault.file, fault.place, f"{fault.message}, so it is not drawn as in Tiled")
            return kind()

    def key_of(self, tileset: tilesets.Tileset) -> str:
        if id(tileset.fields) not in self._keys:
            self._keys[id(tileset.fields)] = self._add(self._tileset(tileset))
        return self._keys[id(tileset.fields)]

    def cell_of(self, gid: int, tileset: tilesets.Tileset | None) -> Cell | None:
        if tileset is None or not gid & tilesets.TILE_BITS or not (key := self.key_of(tileset)):
            return None
        if (number := (gid & tilesets.TILE_BITS) - tileset.first) >= CELLS:
            self._notes.warn(str(self._scene.path), (), f"tiles numbered {CELLS:,} or more are not drawn")
            return None
        return Cell(key, number, sum(flip for flag, flip in _FLIPS.items() if gid & flag))

    def of_image_layer(self, name: str, image: ImageFields) -> str:
        """The key of a tileset whose one cell is the whole picture."""
        picture, size = self._picture(image, self._scene.path)
        own = {"name": name, "picture": picture, "cell_size": size, "tile_size": self._tile_size}
        return self._add(own | _transparency(image) if picture else {})

    def _add(self, tileset: Document) -> str:
        if not tileset:
            return ""
        if len(self.made) == len(KEYS):
            self._notes.warn(str(self._scene.path), (), f"only the first {len(KEYS)} tilesets are drawn")
            return ""
        self.made[key := KEYS[len(self.made)]] = tileset
        return key

    def _tileset(self, tileset: tilesets.Tileset) -> Document:
        if (path := tileset.path) is None:
            return {}
        place = f"tileset {quoted(tileset.raw.get('name', ''))}"
        fields = self.read(tileset.raw, TilesetArt, path, place)
        listed = fields.tiles
        if isinstance(listed, dict):
            listed = [raw | {"id": number} for number, raw in listed.items()]
        tiles = [self.read(raw, TileArt, path, f"{place}, tile {quoted(raw.get('id'))}") for raw in listed]
        tiles = [tile for tile in tiles if tile.id < CELLS]
        picture, whole = self._picture(fields, path)
        pictures = {str(tile.id): own for tile in tiles if (own := self._own_picture(tile, path))}
        if not picture and not pictures:
            return {}
        size = [fields.tilewidth or self._tile_size[0], fields.tileheight or self._tile_size[1]]
        if picture and fields.imagewidth not in (0, whole[0]):
            message = (
                f"its picture is {whole[0]} pixels wide, but was {fields.imagewidth} when Tiled saved it"
            )
            self._notes.warn(str(path), (place,), f"{message}, so its tiles may be out of place")
        fit = "inside" if fields.fillmode == "preserve-aspect-fit" else "stretch"
        animations = {
            str(tile.id): [
                [min(one.tileid, CELLS - 1), min(one.duration or _FOR_EVER, _FOR_EVER)] for one in frames
            ]
            for tile in tiles
            if (frames := tile.animation)
        }
        made = {
            "name": fields.name,
            "picture": picture,
            "cell_size": size,
            "margin": fields.margin,
            "spacing": fields.spacing,
            "tile_size": size != self._tile_size and self._tile_size,
            "offset": any(offset := [*map(tidy, msgspec.structs.astuple(fields.tileoffset))]) and offset,
            "fit": fields.tilerendersize == "grid" and fit,
            "pictures": pictures,
            "animations": animations,
        }
        return {name: value for name, value in made.items() if value} | _transparency(fields)

    def _own_picture(self, tile: TileArt, path: Path) -> Document:
        picture, size = self._picture(tile, path)
        if not picture:
            return {}
        own: Document = {"picture": picture, "size": [tile.width or size[0], tile.height or size[1]]}
        return own | ({"corner": [tile.x, tile.y]} if tile.x or tile.y else {}) | _transparency(tile)

    def _picture(self, image: ImageFields, path: Path) -> tuple[str, list[int]]:
        """Its path in the project, or "" if none is named; and its size."""
        if image.image:
            taken = self._store.take(Path(os.path.normpath(path.parent / image.image.replace("\\", "/"))))
        elif image.imagedata:
            try:
                data = base64.b64decode(image.imagedata.encode())
            except binascii.Error:
                data = b""
            taken = self._store.take(data)
        else:
            return "", []
        if taken.fault:
            name = quoted(image.image) if image.image else "inside it"
            remedy = f"a placeholder is drawn until the project has {taken.path}"
            self._notes.warn(
                str(path),
                (),
                f"the picture {name} {taken.fault}; {remedy}",
            )
        claimed = image.imagewidth or self._tile_size[0], image.imageheight or self._tile_size[1]
        return taken.path, list(taken.size or claimed)


def tidy(number: float) -> float:
    """To six places, and whole if it can be."""
    near = round(float(number), 6)
    return int(near) if near.is_integer() else near


def _transparency(image: ImageFields) -> Document:
    return {"transparent": hex_of(image.transparentcolor)} if image.transparentcolor else {}
