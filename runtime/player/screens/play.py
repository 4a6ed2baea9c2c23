"""One player's view of a level, with its controls and HUD."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.player.drawing.zooming import held_over
from runtime.player.inputs.bindings import Device
from runtime.player.inputs.pads import Pad, PadEvent
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.running.game import Game
from runtime.player.screens.controls import Controls
from runtime.player.screens.overlays import shown_overlays
from runtime.player.screens.pad_pointer import BUTTONS, PadPointer
from runtime.player.screens.screen import Screen
from runtime.player.storage.options import Options
from runtime.view.camera import Camera
from runtime.view.colours import DARK
from runtime.view.scene import Scene
from runtime.view.viewport import Viewport
from runtime.view.zoom_timer import ZoomTimer

_METRES_HIGH = 23  # What is in view at the start.
_CLOSEST = 90.0  # Pixels to the metre.
_HELP = frames(10)
_PAN = 900  # Pixels a second, with a stick.
_PRESSES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress)


class PlayScreen(Screen):
    """The screen on which one player plays a level."""

    def __init__(self, game: Game, options: Options, window: QWidget | None = None) -> None:
        super().__init__(game, options, window)
        self._scene, self._zoom_ends = Scene(), ZoomTimer(self)
        self._camera: Camera | None = None  # None until it is moved: at the start, at a scale to suit.
        self._start = self._followed = (0.0, 0.0)  # The second is how far the camera went in the latest step.
        self._frame = game.world.frame
        self._inspected = ""
        self._pad: Pad | None = None  # The one last touched.
        self.pointer = PadPointer(self)
        self.controls = Controls(game, self, self, "Quit", options.bindings)
        self.controls.player.scrolls_at_edge = True
        self.controls.player.shows_help = options.chosen.tips
        if self.controls.direct:  # It would hide whoever comes from that side.
            self.controls.player.help_until = game.world.frame + _HELP
        self.controls.player.open_menu = lambda: self.asked_to_pause.emit("")
        self.controls.inspected.connect(self._inspect)
        self.controls.left.connect(self.close)
        game.advanced.connect(self._on_advance)
        game.restarted.connect(self._on_restart)
        game.refused.connect(self.controls.tell)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._on_restart()
        self.controls.set_active(True)
        self.installEventFilter(self)  # After the controls' filter, so that it is asked first.

    @property
    def camera(self) -> Camera:
        """It never leaves the level."""
        grid, width, height = self.game.world.grid, self.width(), self.height()
        camera = self._camera or Camera(width, height, *self._start, height / _METRES_HIGH)
        return held_over(Camera(width, height, camera.x, camera.y, self._limited(camera.scale)), grid)

    @property
    def device(self) -> Device:
        return self.controls.player.device

    @property
    def ears(self) -> Sequence[Point]:
        camera = self.camera
        return [(camera.x, camera.y)]

    def look_through(self, camera: Camera) -> None:
        self._camera = camera
        self.update()

    def cover(self, is_covered: bool) -> None:
        super().cover(is_covered)
        self.pointer.let_go()
        self.controls.let_go()

    def take_pads(self, events: Sequence[PadEvent], pads: Sequence[Pad], seconds: float) -> None:
        """Any pad plays. Losing the one in use pauses the game."""
        for event in events:
            if event.kind == "unplugged" and event.pad is self._pad and self.device == "pad":
                self.asked_to_pause.emit("The gamepad was unplugged. Plug it in again, or use the keys.")
            elif event.input and not self.is_covered:
                self._pad = event.pad
                self._take_button(event.input, event.kind == "pressed")
        self._pad = next((pad for pad in (self._pad, *pads) if pad and any(pad.left + pad.right)), self._pad)
        if (pad := self._pad) is None or self.is_covered:
            return
        if is_tilted := any(pad.left + pad.right):
            self.controls.player.device = "pad"
        if direct := self.controls.direct:
            direct.input.tilt(pad.left, pad.right)
        elif is_tilted:
            self.controls.player.free_camera.pan(QPointF(*pad.right) * -_PAN * seconds)
            self.pointer.move(pad.left, seconds)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self.pointer.at is not None and not self.pointer.is_sending:
            self.pointer.at, self.controls.player.device = None, "keys"
        if self.is_covered or event.type() not in _PRESSES or self.pointer.is_sending:
            return False
        assert isinstance(event, QKeyEvent | QMouseEvent)
        # Escape first cancels whatever the controls are in the middle of.
        is_fresh = not (isinstance(event, QKeyEvent) and event.isAutoRepeat())
        return is_fresh and input_of(event) != "Esc" and self._ask_window(input_of(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.asked_to_pause.emit("")
        else:
            event.ignore()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        camera, controls, left = self.camera, self.controls, 1 - self.game.share
        camera = replace(camera, x=camera.x - left * self._followed[0], y=camera.y - left * self._followed[1])
        on_ground = None if self.is_covered else lambda painter: controls.paint_ground(painter, DARK)
        overlays = (
            *shown_overlays("direct" if controls.direct else "free"),
            *self.detail,
            *self._zoom_ends.switches,
        )
        with QPainter(self) as painter, self.game.between_steps() as world:
            chosen = world.agents.get(self._inspected)
            on_top = None if self.is_covered else self._lay_out
            self._scene.paint(painter, world, camera, DARK, overlays, chosen, on_ground, on_top=on_top)
            if not self.is_covered:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                controls.paint(painter, DARK)
                self.pointer.paint(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        camera = self.camera
        scale = self._limited(camera.scale * 1.0015 ** event.angleDelta().y())
        self.look_through(camera.zoomed(scale / camera.scale, event.position()))
        self._zoom_ends.start()

    def _lay_out(self, view: Viewport) -> None:
        view.labels.keep_clear(QRectF(one.geometry()) for one in self.notices if one.isVisible())
        self.controls.lay_out(view)

    def _take_button(self, name: str, is_down: bool) -> None:
        if is_down:
            self.controls.player.device = "pad"
        if name in BUTTONS and not self.controls.direct:
            self.pointer.hold(name, is_down)
        elif not is_down:
            self.controls.controller.release(name)
        elif not self._ask_window(name):
            self.controls.press(name)

    def _ask_window(self, name: str) -> bool:
        return self.ask_window(self.options.bindings.action(self.controls.controller.scheme, name))

    def _limited(self, scale: float) -> float:
        whole = Camera.fitting(self.game.world.grid, self.width(), self.height() - 2 * 70).scale
        return min(max(scale, whole), _CLOSEST)

    def _on_advance(self) -> None:
        before, steps, self._frame = self.camera, self.game.world.frame - self._frame, self.game.world.frame
        self.controls.catch_up()
        if steps > 0:
            after = self.camera
            self._followed = (after.x - before.x) / steps, (after.y - before.y) / steps
        self.update()

    def _on_restart(self) -> None:
        grid, units = self.game.world.grid, self.controls.player.selection.units
        self._camera, self._inspected = None, ""
        self._start = units[0].at if units else (grid.columns / 2, grid.rows / 2)
        self.controls.reset()

    def _inspect(self, own: str) -> None:
        self._inspected = "" if own == self._inspected else own
