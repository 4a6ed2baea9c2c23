"""The fields of a look's file."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import PICTURES, SHEETS, labelled, media, number

LONGEST_SIDE = 4096  # Pixels, of one frame.
_Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
_Pixel = Annotated[float, Meta(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
_Frames = Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1)]
_Speed = Annotated[float, number("How many frames it shows in a second.", "fps", 0.1, 60)]


class LookFile(msgspec.Struct, frozen=True):
    """A look: a picture or a sprite sheet, with its size in the world and its frames for each pose."""

    format: float = 1
    description: str = ""
    picture: Annotated[str, media("A picture, or the JSON of a sheet from Aseprite.", PICTURES, SHEETS)] = ""
    view: Annotated[
        Literal["auto", "upright", "top_down"],
        Meta(description="An upright picture stands. A top-down one lies flat, and turns with the facing."),
        labelled("Drawn as"),
    ] = "auto"
    height: (
        Annotated[float, number("Of a whole frame. With none, it is fitted to the body.", "m", 0.01, 200)]
        | None
    ) = None
    anchor: (
        Annotated[
            tuple[_Pixel, _Pixel],
            Meta(description="The pixel of a frame that it stands on, or that it turns about."),
            labelled("Anchor pixel"),
        ]
        | None
    ) = None
    faces: Annotated[
        Literal["right", "down", "left", "up"],
        Meta(description="Which way it looks in frames that have no direction."),
        labelled("Drawn facing"),
    ] = "right"
    mirror: Annotated[
        bool,
        Meta(description="Whether a missing side is the other side, mirrored."),
        labelled("Mirrors missing sides"),
    ] = True
    scaling: Annotated[
        Literal["auto", "crisp", "smooth"],
        Meta(description="Crisp keeps the pixels of pixel art square, as auto does for small frames."),
    ] = "auto"
    shadow: Annotated[bool, Meta(description="Whether an agent has a shadow under it.")] = True
    ring: Annotated[
        bool,
        Meta(description="Whether an agent stands in a ring of its team's colour."),
        labelled("Team ring"),
    ] = True
    frame_size: (
        Annotated[
            tuple[_Side, _Side],
            Meta(description="The pixels across and down a frame, to cut the picture on a grid."),
        ]
        | None
    ) = None
    margin: Annotated[int, Meta(ge=0, le=LONGEST_SIDE, description="Pixels before the first frame.")] = 0
    spacing: Annotated[int, Meta(ge=0, le=LONGEST_SIDE, description="Pixels between frames.")] = 0
    speed: _Speed = 8.0
    poses: Annotated[
        dict[str, _Frames | str],
        Meta(description="By a name such as walk_down: its frames, from 0; or another animation's name."),
    ] = {}
    speeds: Annotated[dict[str, _Speed], Meta(description="For the poses that have their own.")] = {}
