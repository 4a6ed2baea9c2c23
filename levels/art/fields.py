"""The fields of a level's "art"."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import PICTURES, hex_colour, labelled, media, number, tileset_picture

CELLS = 1 << 19  # In one tileset.

Picture = Annotated[str, tileset_picture("The picture that it is cut from.")]
Number = Annotated[int, Meta(ge=0, lt=CELLS)]
Numeral = Annotated[str, Meta(pattern="^(0|[1-9][0-9]{0,5})$")]  # A cell's number, as a key.
Pixels = Annotated[int, Meta(ge=0, le=10**6)]
Side = Annotated[int, Meta(ge=1, le=10**6)]
Shift = Annotated[float, Meta(ge=-1e6, le=1e6)]
Metres = Annotated[float, Meta(gt=0, le=1e6)]
Opacity = Annotated[float, number("0 is clear and 1 is solid.", "", 0, 1)]
Milliseconds = Annotated[int, Meta(ge=1, le=10**9)]
Colour = Annotated[str, hex_colour()]


class OwnPicture(msgspec.Struct, frozen=True):
    """A cell of a tileset that has a picture file to itself."""

    picture: Picture
    size: Annotated[tuple[Side, Side], Meta(description="In pixels.")]
    corner: Annotated[tuple[Pixels, Pixels], Meta(description="Where in the file it starts.")] = (0, 0)
    transparent: Annotated[
        Colour | None, Meta(description="A colour that is drawn as clear."), labelled("Clear colour")
    ] = None


class Tileset(msgspec.Struct, frozen=True):
    """Numbered cells: those of a picture cut on a grid, row by row from 0, or a picture each."""

    name: Annotated[str, Meta(description="What the studio calls it.")] = ""
    picture: Picture = ""
    cell_size: Annotated[tuple[Side, Side], Meta(description="In pixels.")] = (16, 16)
    margin: Annotated[Pixels, Meta(description="Pixels round the picture's edge.")] = 0
    spacing: Annotated[Pixels, Meta(description="Pixels between cells.")] = 0
    transparent: Annotated[
        Colour | None, Meta(description="A colour that is drawn as clear."), labelled("Clear colour")
    ] = None
    tile_size: Annotated[
        tuple[Side, Side] | None,
        Meta(description="The pixels that make one tile, if not a cell's."),
        labelled("Pixels to a tile"),
    ] = None
    offset: Annotated[tuple[Shift, Shift], Meta(description="Pixels by which cells are moved.")] = (0, 0)
    fit: Annotated[
        Literal["none", "stretch", "inside"], Meta(description="How a cell is scaled to its tile.")
    ] = "none"
    pictures: dict[Numeral, OwnPicture] = {}
    animations: Annotated[
        dict[Numeral, Annotated[list[tuple[Number, Milliseconds]], Meta(min_length=1)]],
        Meta(description="For a cell, the cells shown in its place, each with its milliseconds."),
    ] = {}

    @property
    def metre(self) -> tuple[int, int]:
        """In pixels, across and down."""
        return self.tile_size or self.cell_size

    def cells_in(self, width: int, height: int) -> tuple[int, int]:
        """The columns and rows that a picture of that size is cut into."""
        across, down = (
            max(0, (side - self.margin + self.spacing) // (cell + self.spacing))
            for side, cell in zip((width, height), self.cell_size, strict=True)
        )
        return across, down

    def size_of(self, cell: int) -> tuple[int, int]:
        return own.size if (own := self.pictures.get(str(cell))) else self.cell_size


class Decal(msgspec.Struct, frozen=True):
    """A cell that lies anywhere in a picture layer, at any size and angle."""

    cell: str
    at: Annotated[tuple[Shift, Shift], Meta(description="Its middle.")]
    size: tuple[Metres, Metres] = (1, 1)
    angle: Annotated[Shift, Meta(description="Degrees clockwise.")] = 0.0
    opacity: Opacity = 1.0
    repeat: Literal["none", "across", "down", "both"] = "none"


class PictureLayer(msgspec.Struct, frozen=True):
    """Rows of cells, and decals over them."""

    name: Annotated[str, Meta(description="What it is called. No two layers have the same name.")]
    visible: Annotated[bool, Meta(description="Whether it is drawn, in the game too.")] = True
    above: Annotated[
        bool, Meta(description="It is drawn over the agents, as a roof is."), labelled("Over the agents")
    ] = False
    opacity: Opacity = 1.0
    tint: Annotated[Colour | None, Meta(description="Its colours are multiplied by this.")] = None
    offset: Annotated[tuple[Shift, Shift], Meta(description="Metres by which it is moved.")] = (0, 0)
    order: Annotated[
        Literal["right-down", "right-up", "left-down", "left-up"],
        Meta(description="The order in which cells are drawn, where they overlap."),
        labelled("Drawing order"),
    ] = "right-down"
    cells: list[str] = []
    decals: list[Decal] = []


class TileLook(msgspec.Struct, frozen=True):
    """What a kind of tile is drawn as: a whole picture, or a cell of a tileset."""

    picture: Annotated[str, media("A picture that fills each such tile.", PICTURES)] = ""
    cell: Annotated[
        str,
        Meta(description="A cell of one of the level's tilesets, in place of a picture."),
        labelled("Or a cell"),
    ] = ""


class ArtFields(msgspec.Struct, frozen=True):
    """A level's pictures."""

    background: Annotated[Colour | None, Meta(description="What shows through the layers.")] = None
    tilesets: dict[str, Tileset] = {}
    looks: Annotated[dict[str, TileLook], Meta(description="By a kind of tile's character.")] = {}
    layers: Annotated[list[PictureLayer], Meta(description="From the bottom up.")] = []
    drawn_for: Annotated[
        list[str], Meta(description="The tiles that the layers depict. Any other is drawn in their place.")
    ] = []
