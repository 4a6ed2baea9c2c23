"""A match on one screen: a pane for each seat, with each input sent to the seat that holds it."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QCursor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from behaviours.keys.types import Point
from runtime.features.match.game_fields import MatchState
from runtime.features.match.player.actions import SECOND
from runtime.features.match.player.match_hud import MatchHud, add_names
from runtime.features.match.player.pane import Pane, card_and_radar
from runtime.features.match.player.scoreboard import Fighter, fighters_of
from runtime.features.match.player.seating import Holder, Seating
from runtime.features.match.scores import is_deciding
from runtime.player.drawing.panels import BACK
from runtime.player.drawing.zooming import in_pixels, resized, zoom_for, zoomed
from runtime.player.inputs.actions import DIRECT
from runtime.player.inputs.bindings import Device, Keyset, device_of
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.running.game import Game
from runtime.player.screens.screen import Screen
from runtime.player.storage.options import Options
from runtime.view.colours import DARK, tinted
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport

_GAP, _FRAME = 8, 3  # Pixels between panes, and of the frame in its player's colour inside each.
COUNTDOWN = 3.0  # Seconds before each round.
_FADE = 0.4  # The first of them, in which it comes out of the dark.
_PATCHES, _PATCHES_IN_THE_DARK = 1, 4  # Of terrain, that may be painted for one picture.


def split(size: QSize, count: int) -> list[QRect]:
    """One, two or four boxes of the same size. Two stand side by side."""
    across, down = 1 + (count > 1), 1 + (count > 2)
    width, height = (
        (size.width() - _GAP * (across - 1)) // across,
        (size.height() - _GAP * (down - 1)) // down,
    )
    lefts, tops = (0, size.width() - width)[:across], (0, size.height() - height)[:down]
    return [QRect(left, top, width, height) for top in tops for left in lefts]


class SplitScreen(Screen):
    """The screen on which a match is played, with a pane for each seat."""

    counted = Signal(int)  # The seconds until a round starts, down to 0.

    def __init__(self, game: Game, options: Options, seating: Seating, window: QWidget | None = None) -> None:
        super().__init__(game, options, window)
        self._seating, self._scene, self._hud = seating, Scene(), MatchHud()
        teams = [fighter.team for fighter in fighters_of(game.world) if fighter.is_player]
        tips = options.chosen.tips
        self.panes = [Pane(game, team, tips) for team in teams] or [Pane(game, None, tips)]
        self._device: Device = "pad" if seating.seats and isinstance(seating.seats[0], Pad) else "keys"
        self._frame, self._round, self._count = game.world.frame, 0, 0
        self._begin_round()
        game.advanced.connect(self._on_advance)
        game.eased.connect(self._count_down)
        self.counted.connect(lambda seconds: self.sounded.emit("move" if seconds else "choose"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self._lay_out()

    @property
    def device(self) -> Device:
        return self._device

    @property
    def ears(self) -> Sequence[Point]:
        return [(pane.camera.x, pane.camera.y) for pane in self.panes]

    def cover(self, is_covered: bool) -> None:
        super().cover(is_covered)
        self._let_go()

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad], seconds: float) -> None:
        for event in events:
            if event.input:
                self._take(event.pad, event.input, event.kind == "pressed")
        for pad in pads:
            if not self.is_covered and (pane := self._pane_of(pad)):
                pane.direct.tilt(pad.left, pad.right)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            event.ignore()
        else:
            self._take_key(event, True)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._take_key(event, False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.is_covered and (pane := self._pane_of("keys")):
            held = pane.point_at(event.position())
            if held != event.position() and len(self.panes) > 1 and self.isActiveWindow():
                QCursor.setPos(self.mapToGlobal(held.toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._take("keys", input_of(event), True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._take("keys", input_of(event), False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        world, boxes = self.game.world, split(self.size(), len(self.panes))
        dark, patches = 0.0, None
        if self.game.playing:
            dark = max(0.0, 1 - (COUNTDOWN - self.game.countdown) / _FADE)
            patches = _PATCHES_IN_THE_DARK if dark else _PATCHES
        self._scene.terrain.ration(patches)
        fighters = fighters_of(world)
        with QPainter(self) as painter, self.game.between_steps():
            first, last, rule = boxes[0], boxes[-1], QColor("black")
            if last.left():
                painter.fillRect(first.width(), 0, last.left() - first.width(), self.height(), rule)
            if last.top():
                painter.fillRect(0, first.height(), self.width(), last.top() - first.height(), rule)
            for seat in range(len(self.panes)):
                self._paint_pane(painter, seat, fighters, dark)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            with zoomed(painter, self._zoom):
                self._paint_shared(painter, boxes[len(self.panes) :], fighters)

    @property
    def _zoom(self) -> float:
        return zoom_for(self.width(), self.height())

    def _paint_shared(self, painter: QPainter, spare: list[QRect], fighters: tuple[Fighter, ...]) -> None:
        world, to_units = self.game.snapshot, QTransform.fromScale(1 / self._zoom, 1 / self._zoom)
        view = to_units.mapRect(QRectF(self.rect()))
        for box in spare:
            self._hud.paint_overview(painter, to_units.mapRect(QRectF(box)), world, fighters, self.is_covered)
        if not self.is_covered:
            self._hud.paint(painter, view, world, fighters, self._announces)
        elif world.outcome:
            self._hud.paint_result(painter, view, fighters)

    @property
    def _announces(self) -> bool:
        """Whether a round's start has a banner. Panes give up room only for a decider's, which has a rule."""
        return self.game.countdown > 0 and (len(self.panes) == 1 or is_deciding(self.game.world))

    def _paint_pane(self, painter: QPainter, seat: int, fighters: tuple[Fighter, ...], dark: float) -> None:
        pane, world = self.panes[seat], self.game.snapshot
        camera = pane.camera_now()
        painter.save()
        painter.setClipRect(pane.box)
        painter.translate(pane.box.topLeft())
        on_top = None if self.is_covered else partial(self._add_names, pane, fighters)
        self._scene.paint(painter, world, camera, DARK, self.detail, on_top=on_top)
        if dark:
            painter.fillRect(0, 0, camera.width, camera.height, tinted(BACK, 255 * dark**0.5))
        if len(self.panes) > 1:
            _draw_frame(painter, pane.box.size(), QColor(fighters[seat].colour))
        if not self.is_covered:
            with zoomed(painter, self._zoom):
                camera = resized(camera, 1 / self._zoom)
                pane.paint_hud(painter, camera, fighters, self._keys_of(seat))
        painter.restore()

    def _add_names(self, pane: Pane, fighters: tuple[Fighter, ...], view: Viewport) -> None:
        zoom = self._zoom
        whole = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        shared = self._hud.areas(whole, view.world, len(fighters), self._announces)
        view.labels.keep_clear(box.translated(-pane.box.topLeft()) for box in in_pixels(shared, zoom))
        view.labels.keep_clear(in_pixels(card_and_radar(resized(view.camera, 1 / zoom)), zoom))
        add_names(view, fighters, zoom)

    def _keys_of(self, seat: int) -> Keyset:
        if not self._seating.seats:
            return Keyset(self.options.bindings, DIRECT.name, self._device)
        holder = self._seating.seats[seat]
        device: Device = "pad" if isinstance(holder, Pad) else "keys"
        is_sharing = holder == "keys" and "arrows" in self._seating.seats
        return Keyset(self.options.bindings, _scheme_of(holder), device, SECOND.name if is_sharing else "")

    def _pane_of(self, holder: Holder) -> Pane | None:
        """With no seats, anything works the one pane."""
        seat = self._seating.seat_of(holder) if self._seating.seats else 0
        return None if seat is None else self.panes[seat]

    def _take_key(self, event: QKeyEvent, is_down: bool) -> None:
        name = input_of(event)
        is_second = "arrows" in self._seating.seats and self.options.bindings.action(SECOND.name, name)
        if not event.isAutoRepeat():
            self._take("arrows" if is_second else "keys", name, is_down)

    def _take(self, holder: Holder, name: str, is_down: bool) -> None:
        if self.is_covered:
            return
        pane, action = self._pane_of(holder), self.options.bindings.action(_scheme_of(holder), name)
        if not is_down:
            if pane:
                pane.direct.release(name)
            return
        self._device = device_of(name)
        if not self.ask_window("pause" if name == "Esc" else action) and pane and action:
            pane.press(name, action)

    def _let_go(self) -> None:
        for pane in self.panes:
            pane.direct.let_go()

    def _lay_out(self) -> None:
        for pane, box in zip(self.panes, split(self.size(), len(self.panes)), strict=False):
            pane.place(box)
            pane.catch_up()

    def _on_advance(self) -> None:
        if self._frame != self.game.world.frame:  # A game also says so after each command.
            self._frame = self.game.world.frame
            if self._round != self.game.world.game_state.round:
                self._begin_round()
            if MatchState.of(self.game.world.game_state).round_ended is not None:
                self.game.pace = 1
            for pane in self.panes:
                pane.catch_up()
        self.update()

    def _begin_round(self) -> None:
        game_state = self.game.world.game_state
        self._round = game_state.round
        self.game.countdown = COUNTDOWN if MatchState.of(game_state).round_ended is None else 0.0

    def _count_down(self) -> None:
        if self._count != (count := math.ceil(self.game.countdown)):
            self._count = count
            self.counted.emit(count)


def _draw_frame(painter: QPainter, size: QSize, colour: QColor) -> None:
    width, height = size.width(), size.height()
    for edge in (0, height - _FRAME):
        painter.fillRect(0, edge, width, _FRAME, colour)
    for edge in (0, width - _FRAME):
        painter.fillRect(edge, 0, _FRAME, height, colour)


def _scheme_of(holder: Holder | None) -> str:
    return SECOND.name if holder == "arrows" else DIRECT.name
