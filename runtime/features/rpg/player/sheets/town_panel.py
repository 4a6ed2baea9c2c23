"""What the town's panels share: a list with a cursor, which keys, a mouse and a pad all work."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from runtime.features.rpg.player.sheets import icons
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.player.sheets.panel import HEAD, Action, Hotspot, Link, Panel
from runtime.features.rpg.town_rules import Town
from runtime.features.rpg.view.town import COIN, COIN_ICON
from runtime.player.drawing import panels
from runtime.player.drawing.panels import DIM, LINE, RAISED, RIGHT, TEXT, WARM, draw_panel, write
from runtime.player.inputs.bindings import Device
from runtime.view.lettering import draw_icon


class Entry(NamedTuple):
    """One row of a town panel's list."""

    key: str
    title: str
    icon: str
    act: Action
    colour: str = TEXT
    note: str = ""
    price: str = ""
    price_colour: str = COIN
    cards: Callable[[], list[Card]] = list
    verb: str = ""  # What `act` does.
    other: tuple[str, Action] | None = None  # A second thing to do, with its verb.


def ready_made(entry: Entry) -> Callable[[], Entry]:
    return lambda: entry


class TownPanel(Panel):
    """The base of the panels that open at a townsperson or at the stash."""

    WIDTH = 460
    ROW = 34
    ACTS_ON_A_CLICK: ClassVar[bool] = False  # Otherwise a click only moves the cursor.
    sounded = Signal(str)

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link)
        self.subject = ""  # The id of the townsperson or the thing.
        self.device: Device = "keys"
        self.current = 0
        self.rows: list[Callable[[], Entry]] = []  # Only those in view are made, of an inventory's thousands.

    @property
    def town(self) -> Town:
        assert self.rpg.town
        return self.rpg.town

    @property
    def entry(self) -> Entry | None:
        return self.rows[self.current]() if self.rows else None

    def begin(self, subject: str) -> None:
        """Called before it is shown."""
        self.subject = subject
        self.from_the_top()

    def make_rows(self) -> list[Callable[[], Entry]]:
        raise NotImplementedError

    def turn(self, by: int) -> None:
        """Left or right has been pressed."""

    def back(self) -> None:
        self.closed.emit()

    def watched(self) -> tuple[object, ...]:
        return self.rpg.character, self.rpg.inventory, len(self.rpg.inventory)

    def list_rows(self) -> int:
        self.rows = self.make_rows()
        self.current = max(0, min(self.current, len(self.rows) - 1))
        return len(self.rows)

    def from_the_top(self) -> None:
        self.current = 0
        self.list_again()
        self.scroll_bar.setValue(0)

    def take(self, move: str) -> None:
        """One of a menu's moves, "other", "page up" or "page down"."""
        page, entry = self.scroll_bar.pageStep(), self.entry
        if step := {"up": -1, "down": 1, "page up": -page, "page down": page}.get(move):
            self.current, self.refusal = max(0, min(self.current + step, len(self.rows) - 1)), ""
            self.sounded.emit("move")
        elif move in ("left", "right"):
            self._act(partial(self.turn, 1 if move == "right" else -1))
        elif move == "back":
            self._act(self.back)
        elif entry and move == "choose":
            self._act(entry.act)
        elif entry and entry.other and move == "other":
            self._act(entry.other[1])
        self.point_at_cursor()

    def point_at_cursor(self) -> None:
        """Brings its row into view, and shows its tip as the mouse would."""
        first, page = self.scroll_bar.value(), self.scroll_bar.pageStep()
        self.scroll_bar.setValue(min(max(first, self.current - page + 1), self.current))
        down = (self.current - self.scroll_bar.value() + 0.5) * self.ROW
        self.pointer = QPointF(self.LIST.center().x(), self.LIST.top() + down)
        self.redraw()

    def draw_rows(self, painter: QPainter) -> None:
        for box, index in self.in_view(range(len(self.rows))):
            entry = self.rows[index]()
            act = partial(self._choose, index, entry.act)
            spot = Hotspot(box, entry.cards, partial(self._choose, index, None), act, act)
            if self.ACTS_ON_A_CLICK:  # The second click of two would land on whatever the first brought up.
                spot = Hotspot(box, entry.cards, act, double_click=lambda: None)
            is_hovered = self.add(entry.key, spot)
            if index == self.current or is_hovered:
                draw_panel(
                    painter, box.adjusted(0, 1, 0, -1), WARM if index == self.current else LINE, RAISED
                )
            _draw_entry(painter, box, entry)

    def draw_purse(self, painter: QPainter) -> None:
        words = f"{self.rpg.character.ledger.coins:,} {self.town.options.currency}"
        box = QRectF(self.WIDTH - 206, 0, 160, HEAD)
        write(painter, box, words, 13, COIN, RIGHT, True)
        left = max(box.left(), box.right() - panels.width_of(words, 13, True))
        draw_icon(painter, QPointF(left - 11, HEAD / 2), 16, COIN_ICON, COIN)

    def _choose(self, index: int, act: Action | None) -> None:
        self.current, self.device = index, "keys"
        if act:
            act()


def _draw_entry(painter: QPainter, box: QRectF, entry: Entry) -> None:
    icons.draw_tile(painter, QRectF(box.left() + 5, box.top() + 4, 26, 26), entry.icon, entry.colour)
    room = box.adjusted(40, 0, -10, 0)
    if entry.price:
        draw_icon(painter, QPointF(room.right() - 6, room.center().y()), 13, COIN_ICON, entry.price_colour)
        write(painter, room.adjusted(0, 0, -17, 0), entry.price, 13, entry.price_colour, RIGHT, True)
        room.setRight(room.right() - max(66, 27 + panels.width_of(entry.price, 13, True)))
    write(painter, room, entry.note, 11, DIM, RIGHT)
    write(
        painter, room.adjusted(0, 0, -panels.width_of(entry.note, 11) - 4, 0), entry.title, 13, entry.colour
    )
