"""The fields of Tiled's files that matter here, by their names in its JSON. Others are passed over."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, field

from levels.importing.sources import refusal

T = TypeVar("T")
Raw = dict[str, Any]
Pixels = Annotated[float, Meta(ge=-1e9, le=1e9)]
Count = Annotated[int, Meta(ge=0, le=2**32 - 1)]
Cell = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Side = Annotated[int, Meta(ge=1, le=10**6)]


class Property(msgspec.Struct):
    """A custom property in a Tiled file."""

    name: str
    type: str = "string"
    value: Any = ""
    propertytype: str = ""  # Its class or enum.
    project_type: str = field(default="", name="propertyType")  # The same, as a project file spells it.


class Described(msgspec.Struct, kw_only=True):
    """The name, class and custom properties that Tiled's objects, layers and tiles all have."""

    name: str = ""
    type: str = ""
    class_: str = field(default="", name="class")  # Tiled 1.9 alone calls an object's or a tile's type so.
    properties: list[Property] | Raw | None = None  # An object, before Tiled 1.2.


class Corner(msgspec.Struct):
    """A point in pixels: a polygon's or a line's vertex, or a tileset's offset."""

    x: Pixels = 0
    y: Pixels = 0


class ObjectFields(Described):
    """An object as a Tiled file stores it."""

    id: int = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    gid: Count = 0
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Corner] | None = None
    polyline: list[Corner] | None = None
    text: Any = None
    template: str = ""


class ChunkFields(msgspec.Struct):
    """One block of the tiles in a layer of an infinite map."""

    width: Count
    height: Count
    data: Any
    x: Cell = 0
    y: Cell = 0


class LayerFields(Described):
    """A layer of tiles or objects, or a group of layers, as a Tiled file stores it."""

    width: Count = 0
    height: Count = 0
    offsetx: Pixels = 0
    offsety: Pixels = 0
    compression: str = ""
    data: Any = None
    chunks: list[ChunkFields] | None = None
    objects: list[Raw] = []
    layers: list[Raw] = []


class TileFields(Described):
    """A tileset's entry for one tile, with its size and collision shapes."""

    id: Count = 0
    imagewidth: Pixels = 0
    imageheight: Pixels = 0
    width: Pixels = 0  # Of the part of its image that it shows.
    height: Pixels = 0
    objectgroup: LayerFields | None = None


class TilesetFields(msgspec.Struct):
    """A tileset as a Tiled file stores it, or a reference to one in another file."""

    firstgid: Count = 1
    source: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    tileoffset: Corner = field(default_factory=Corner)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    tiles: list[Raw] | dict[str, Raw] = []  # By id, before Tiled 1.2.
    tileproperties: dict[str, Raw] = {}  # Likewise.


class TemplateFields(msgspec.Struct):
    """An object template's file."""

    object: Raw
    tileset: Raw | None = None


class MapFields(msgspec.Struct):
    """The top level of a Tiled map's file."""

    tilewidth: Side
    tileheight: Side
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    tilesets: list[Raw] = []
    layers: list[Raw] = []


class ClassFields(msgspec.Struct):
    """A custom class in a Tiled project, with its members' defaults."""

    name: str
    members: list[Property] = []


class ProjectFields(msgspec.Struct):
    """A Tiled project's file: its folders and its custom types."""

    folders: list[str] = []
    types: list[ClassFields] = field(default_factory=list, name="propertyTypes")


def read_fields(raw: Raw, kind: type[T], path: Path, place: str) -> T:
    """Numbers may be text, as all of XML's are."""
    try:
        return msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).replace("`", "").partition(" - at $.")
        cause = cause.replace("Object missing required field", "it has no").replace(
            "got str", "got other text"
        )
        raise refusal(path, ", ".join(filter(None, (place, where))), cause[0].lower() + cause[1:]) from None
