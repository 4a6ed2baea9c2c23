"""The fields of Tiled's files that say how a map is drawn. A fault in one costs a picture, not the import."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

from levels.importing.tiled.fields import Corner, Count, Pixels, Raw

# With any opacity first.
Colour = Annotated[str, Meta(pattern="^(#?([0-9a-fA-F]{2})?[0-9a-fA-F]{6})?$")]
Size = Annotated[int, Meta(ge=0, le=10**6)]


class ImageFields(msgspec.Struct):
    """The picture of a tileset, a tile or an image layer."""

    image: str = ""
    imagedata: str = ""  # In base64, if it is inside the file.
    imagewidth: Size = 0
    imageheight: Size = 0
    transparentcolor: Colour = ""


class FrameFields(msgspec.Struct):
    """One frame of an animated tile."""

    tileid: Count
    duration: Count


class TileArt(ImageFields):
    """A tile's animation, and in a collection its picture and the part of that which it shows."""

    id: Count = 0
    x: Size = 0
    y: Size = 0
    width: Size = 0
    height: Size = 0
    animation: list[FrameFields] = []


class TilesetArt(ImageFields):
    """How a tileset is cut and drawn."""

    name: str = ""
    tilewidth: Size = 0
    tileheight: Size = 0
    margin: Size = 0
    spacing: Size = 0
    tileoffset: Corner = field(default_factory=Corner)
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Raw] | dict[str, Raw] = []


class LayerArt(ImageFields):
    """How a layer, or a group of them, is drawn."""

    visible: bool = True
    opacity: Pixels = 1
    tintcolor: Colour = ""
    parallaxx: float = 1
    parallaxy: float = 1
    mode: str = "normal"
    draworder: str = "topdown"
    repeatx: bool = False
    repeaty: bool = False
    x: Pixels = 0  # An image layer's offset, before Tiled 0.15.
    y: Pixels = 0


class ObjectArt(msgspec.Struct):
    """How a tile object is drawn."""

    visible: bool = True
    opacity: Pixels = 1


class MapArt(msgspec.Struct):
    """How a whole map is drawn."""

    backgroundcolor: Colour = ""
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"


def channels_of(colour: str) -> list[float]:
    """Opacity, red, green and blue, from 0 to 1. No colour is white."""
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#").rjust(8, "f"))]


def hex_of(colour: str) -> str:
    """As #rrggbb, or "" for none."""
    return colour and f"#{colour[-6:].lower()}"
