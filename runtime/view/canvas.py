"""What a project's overlay draws with. It imports no Qt."""

from collections.abc import Iterable
from typing import Protocol

from behaviours.keys.types import Point


class Canvas(Protocol):
    """A surface whose places and sizes are in metres. Only a line's width and a text's size are in pixels.

    A colour is "#rrggbb" or a name in the theme, such as "alarmed". Opacity is from 0 to 1.
    """

    @property
    def visible(self) -> tuple[Point, Point]:
        """The top left and bottom right corners of what is in view."""

    def circle(
        self, at: Point, radius: float, colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None: ...

    def rectangle(
        self, at: Point, size: Point, colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None:
        """`at` is its top left corner."""

    def polygon(
        self, points: Iterable[Point], colour: str = "text", *, opacity: float = 1, fill: bool = False
    ) -> None: ...

    def line(
        self, points: Iterable[Point], colour: str = "text", *, opacity: float = 1, width: float = 1
    ) -> None:
        """Through each of the points in turn."""

    def text(self, at: Point, text: str, colour: str = "text", *, opacity: float = 1, size: int = 11) -> None:
        """One line of plain text, centred on a point. It moves aside for other text, or is left out."""
