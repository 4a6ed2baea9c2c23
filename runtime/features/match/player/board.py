"""Beside the lobby's menu: the map that will be played, and the four seats."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from levels.level import Level
from levels.match import PLAYER_COLOURS
from runtime.features.match.player.chart import MapMarker, MatchMap
from runtime.features.match.player.seating import SEATS, Holder, Seating, describe
from runtime.player.drawing import panels
from runtime.player.drawing.panels import CENTRE, DIM, LINE, TEXT, write
from runtime.player.drawing.zooming import stamp, zoom_for
from runtime.player.menus.menu import Menu
from runtime.project.project import Project
from runtime.view.colours import tinted
from runtime.view.lettering import draw_icon
from runtime.view.level_art import shown_art

_CARD, _GAP, _CAPTION = 132, 10, 30  # Pixels.
_WIDEST_CARD, _NARROWEST_CARD = 190, 112
_DEBOUNCE = 60  # Milliseconds. A slider that is dragged makes no more maps than this allows.


class LobbyPanel(QWidget):
    """The lobby's panel that shows the map and the seats.

    It lies over the menu, and is seen while `is_wanted`.
    """

    def __init__(self, menu: Menu, project: Project, seating: Seating, is_wanted: Callable[[], bool]) -> None:
        super().__init__(menu)
        self._menu, self._seating, self._is_wanted = menu, seating, is_wanted
        self._project = project
        self.level: Level | None = None
        self._make: Callable[[], Level | None] = lambda: None
        self._chart = MatchMap()
        self._debounce = QTimer(self, singleShot=True, interval=_DEBOUNCE)
        self._debounce.timeout.connect(self._make_map)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        menu.installEventFilter(self)
        self.setGeometry(menu.rect())
        self.show()

    def show_map(self, make: Callable[[], Level | None]) -> None:
        self._make = make
        if not self._is_wanted():
            self.level = None
        if not self._debounce.isActive():
            self._debounce.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._menu.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_wanted():
            return
        zoom = zoom_for(self.width(), self.height())
        view, edge = QRectF(0, 0, self.width() / zoom, self.height() / zoom), self._menu.edge / zoom
        room = view.adjusted(edge, 28, -28, -28)
        count = len(self._seating.seats) if self._seating.is_fixed else SEATS
        across = count
        if room.width() < count * (_NARROWEST_CARD + _GAP):
            across = 1 if room.width() < 230 else 2
        down = math.ceil(count / across)
        height = min(_CARD, room.height() / down - _GAP)
        side = min(room.width(), room.height() - down * (height + _GAP) - _CAPTION)
        width = min(_WIDEST_CARD, (room.width() + _GAP) / across - _GAP)
        left = room.center().x() - (across * (width + _GAP) - _GAP) / 2
        with QPainter(self) as painter:
            painter.scale(zoom, zoom)
            shade = QLinearGradient(edge - 40, 0, edge + 60, 0)
            shade.setStops([(0.0, tinted(panels.BACK, 0)), (1.0, tinted(panels.BACK, 205))])
            painter.fillRect(view.adjusted(edge - 40, 0, 0, 0), shade)
            if self.level and side > 80:
                spare = room.height() - down * (height + _GAP) - _CAPTION - side
                room.adjust(0, spare / 2, 0, -spare / 2)
                shape = self.level.grid.rows / self.level.grid.columns
                box = QRectF(0, 0, room.width(), min(side, room.width() * shape))
                box.moveCenter(QPointF(room.center().x(), room.top() + side / 2))
                self._paint_map(painter, self.level, box)
            for seat in range(count):
                top = room.bottom() + _GAP - (down - seat // across) * (height + _GAP)
                card = QRectF(left + seat % across * (width + _GAP), top, width, height)
                holder = self._seating.seats[seat] if seat < len(self._seating.seats) else None
                stamp(painter, card, _draw_seat, seat, *self._words_for(holder))

    def _words_for(self, holder: Holder | None) -> tuple[str, str, str]:
        if holder is None:
            return "Press Start", "", "to join" if "keys" in self._seating.seats else "or Enter, to join"
        return *describe(holder), "Ready" if isinstance(holder, str) else "B leaves"

    def _paint_map(self, painter: QPainter, level: Level, box: QRectF) -> None:
        weapons = [thing.at for thing in level.things.values() if thing.kind == "pickup"]
        starts = [
            MapMarker(one.placement.at, one.overrides.get("colour", TEXT), one.overrides.get("player", False))
            for one in level.agents.values()
        ]
        self._chart.paint(painter, box, level.grid, shown_art(self._project, level), starts, weapons)
        facts = f"{level.grid.columns} × {level.grid.rows} m  ·  ● {len(starts)} fighters"
        caption = QRectF(box.left() - 60, box.bottom() + 4, box.width() + 120, _CAPTION - 4)
        write(painter, caption, f"{facts}  ·  ◆ {len(weapons)} weapons", 13, TEXT, CENTRE)

    def _make_map(self) -> None:
        self.level = self._make()
        self.update()


def _draw_seat(painter: QPainter, box: QRectF, seat: int, name: str, icon: str, hint: str) -> None:
    """An empty one has no icon."""
    colour, tenth = PLAYER_COLOURS[seat], box.height() / 10
    panels.draw_panel(painter, box, colour if icon else LINE)
    if icon:
        panels.draw_panel(painter, box, colour, colour, 46)
    row = QRectF(4, 0.6 * tenth, box.width() - 8, 1.6 * tenth)
    write(painter, row, f"PLAYER {seat + 1}", 12, colour, CENTRE, True)
    middle = QPointF(box.center().x(), 4.3 * tenth)
    draw_icon(painter, middle, 3.4 * tenth, icon or "account-plus-outline", colour if icon else LINE)
    write(painter, row.translated(0, 5.7 * tenth), name, 12, TEXT, CENTRE, True)
    write(painter, row.translated(0, 7.2 * tenth), hint, 11, DIM, CENTRE)
