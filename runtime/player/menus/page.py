"""What a page of a menu holds. A page is made anew after each change, so it keeps no state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

Tone = Literal["plain", "good", "bad"]


class TableRow(NamedTuple):
    """A line of a page's table, such as a figure at the end of a level."""

    label: str
    value: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class Field:
    """A line to type in. A page has at most one, and typing goes to it whichever row is current."""

    text: str
    longest: int
    edited: Callable[[str], object]


@dataclass(frozen=True)
class MenuItem:
    """One row of a menu page, such as a command, a switch or a slider."""

    title: str
    icon: str = ""
    run: Callable[[], object] | None = None
    note: str = ""  # Shown below the list while it is the current one.
    value: str = ""
    adjust: Callable[[int], object] | None = None  # For left and right, with -1 or 1.
    is_on: bool | None = None  # A switch.
    notches: tuple[int, int] | None = None  # A slider, at so many of so many.
    keys: tuple[str, ...] | None = None
    preview: Callable[[], object] | None = None  # Called once it has been the current one for a moment.
    field: Field | None = None
    art: Callable[[QPainter, QRectF], object] | None = None  # Draws beside the list while it is current.


@dataclass(frozen=True)
class Page:
    """One page of a menu, as data: its title, text and items."""

    title: str
    items: list[MenuItem]
    above: str = ""  # A few words over the title.
    text: str = ""
    tone: Tone = "plain"
    back: Callable[[], object] | None = None  # What Escape does on a page that has none before it.
    closed_by: Sequence[str] = ()  # More inputs that go back.
    is_grand: bool = False
    is_dense: bool = False
    table: Sequence[TableRow] = ()  # Under the text.
    shortcuts: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # By input.


PageMaker = Callable[[], Page]
