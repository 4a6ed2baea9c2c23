"""Gives a world widget a controller and the HUD, by taking its mouse and key events."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from runtime.player.controls.controller import Controller, Run
from runtime.player.controls.direct_controller import DirectController, controller_for
from runtime.player.controls.free_camera import FreeCamera, Viewer
from runtime.player.controls.local_player import LocalPlayer
from runtime.player.hud.hud import Hud
from runtime.player.inputs.bindings import Bindings, device_of
from runtime.player.inputs.qt_inputs import has_shift, input_of
from runtime.player.running.game import Playable
from runtime.view.colours import WorldColours
from runtime.view.viewport import Viewport

_NOTCH = 120  # Of a mouse's wheel, in eighths of a degree.
_Type, _Modifier = QEvent.Type, Qt.KeyboardModifier
_MODIFIERS = (
    (_Modifier.ControlModifier, "Control"),
    (_Modifier.AltModifier, "Alt"),
    (_Modifier.MetaModifier, "Meta"),
)


class Controls(QObject):
    """An event filter that makes a world widget playable, and draws the HUD over it.

    The widget calls `paint_ground` from its scene and then `paint`, and says when the game has advanced.

    `leaving` is what the end screen calls the way out.
    """

    inspected = Signal(str)  # An agent that is not the player's was clicked.
    left = Signal()

    def __init__(
        self, game: Playable, widget: QWidget, viewer: Viewer, leaving: str, bindings: Bindings | None = None
    ) -> None:
        super().__init__(widget)
        self._game, self._widget, self._leaving = game, widget, leaving
        self.player = LocalPlayer(game, bindings or Bindings(), viewer, FreeCamera(viewer, self))
        self.player.inspect = self.inspected.emit
        self.is_active = False
        self._hud: Hud | None = None  # With its controller. It is made when it is first needed.
        self._wheel = _NOTCH // 2  # How far it is turned past a notch.
        self._fading = QTimer(self, interval=250)  # Notices go while the game is paused too.
        self._fading.timeout.connect(self._fade)
        widget.setMouseTracking(True)

    @property
    def hud(self) -> Hud:
        """That of the controller which suits the selected agent."""
        roster, selected = self.player.selection.roster, self.player.selection.selected
        own = selected[0].id if selected else next(iter(roster), None)
        kind = controller_for(None if own is None else roster[own])
        old = self._hud.controller if self._hud else None
        if (
            self._hud is None
            or old is None
            or type(old) is not kind
            or old.character not in (None, own or "")
        ):
            if old and old.character is None:
                old.let_go()  # Or a held key would go on pushing the view.
            self._hud = Hud(kind(self.player, own), self._leaving, self.left.emit)
        return self._hud

    @property
    def controller(self) -> Controller:
        return self.hud.controller

    @property
    def direct(self) -> DirectController | None:
        """The controller, if it is of one character."""
        controller = self.controller
        return controller if isinstance(controller, DirectController) else None

    @property
    def is_on_hud(self) -> bool:
        """Whether the pointer is."""
        hud, pointer = self.hud, self.player.pointer
        return hud.layout.is_over or (pointer is not None and hud.covers(pointer))

    def set_active(self, active: bool) -> None:
        self.let_go()
        self.is_active, self.player.pointer, self._hud = active, None, None
        (self._widget.installEventFilter if active else self._widget.removeEventFilter)(self)
        if active:
            self.controller.catch_up()
        self._widget.update()

    def tell(self, text: str) -> None:
        if self.is_active:
            self.player.notices.tell(text)
            self.catch_up()

    def catch_up(self) -> None:
        if not self.is_active:
            return
        if world := self._game.snapshot:
            self.player.shows_help &= world.frame < self.player.help_until
        self.controller.catch_up()
        if self.player.notices.showing and not self._fading.isActive():
            self._fading.start()
        pointer, shape = self.player.pointer, Qt.CursorShape.ArrowCursor
        if pointer is not None and not self.is_on_hud:
            shape = self.controller.cursor(pointer)
        if shape != self._widget.cursor().shape():
            self._widget.setCursor(shape)
        self._widget.update()

    def reset(self) -> None:
        """For a world that has started again, so no command is sent to it."""
        self._hud = None
        self.player.notices.clear()
        self.player.selection.select(())
        self.player.free_camera.push((0, 0))
        self.player.free_camera.point_at(None)

    def press(self, name: str) -> None:
        """An input goes down: a button of the mouse or of a pad."""
        self.player.device = device_of(name)
        if run := self._binding(name):
            run()
            self.catch_up()

    def let_go(self) -> None:
        if self._hud:
            self._hud.controller.let_go()

    def paint_ground(self, painter: QPainter, colours: WorldColours) -> None:
        self.controller.paint_ground(painter, colours, self.is_on_hud)

    def lay_out(self, view: Viewport) -> None:
        """For a scene's `on_top`. It must come before each `paint`."""
        self.hud.lay_out(view)
        self.controller.add_labels(view, self.hud.zoom)

    def paint(self, painter: QPainter, colours: WorldColours) -> None:
        hud = self.hud
        hud.controller.paint_under_hud(painter, colours)
        hud.paint(painter)
        if not self.is_on_hud:
            hud.controller.paint_over_hud(painter)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.FocusOut:
            self.let_go()
        elif kind == _Type.Leave:
            self.player.pointer = None
            self.player.free_camera.point_at(None)
            self._widget.update()
        elif isinstance(event, QWheelEvent) and (part := self.hud.scrolled_at(event.position())):
            notches, self._wheel = divmod(self._wheel - event.angleDelta().y(), _NOTCH)
            part.scroll(notches)
            self._widget.update()
            return True
        elif isinstance(event, QKeyEvent) and self._game.snapshot:
            return self._on_key(event)
        elif isinstance(event, QMouseEvent) and self._game.snapshot:
            self._on_mouse(event)
            self.catch_up()
            return True
        return False

    def _on_mouse(self, event: QMouseEvent) -> None:
        self.player.pointer = at = event.position()
        hud, kind, is_on_hud = self.hud, event.type(), self.is_on_hud
        if hud.controller.take_mouse(event, is_on_hud):
            return
        if kind == _Type.MouseButtonRelease:
            hud.controller.release(input_of(event))
        elif kind == _Type.MouseMove:
            if event.buttons() & Qt.MouseButton.LeftButton:
                hud.drag(at)
        elif not is_on_hud:
            self.press(input_of(event))
        elif event.button() == Qt.MouseButton.LeftButton:
            hud.press(at, has_shift(event), kind == _Type.MouseButtonDblClick)

    def _on_key(self, event: QKeyEvent) -> bool:
        """It claims its keys from the window's shortcuts, and lets all others through."""
        name, kind, controller = input_of(event), event.type(), self.controller
        if kind == _Type.KeyRelease:
            if not event.isAutoRepeat():
                controller.release(name)
            return self._binding(name) is not None
        # A modifier that is bound to an action is held like any key, and makes no chord.
        action_of = partial(self.player.bindings.action, controller.scheme)
        is_chord = any(event.modifiers() & flag and not action_of(own) for flag, own in _MODIFIERS)
        run = controller.shortcut(event, action_of(name) or "", is_chord)
        if run is None and not is_chord:
            run = self._binding(name)
        if run is None:
            return False
        event.accept()
        if kind == _Type.KeyPress and not event.isAutoRepeat():
            self.player.device = "keys"
            run()
            self.catch_up()
        return True

    def _binding(self, name: str) -> Run | None:
        hud, world = self.hud, self._game.snapshot
        if name == "Esc":
            return hud.controller.cancelling() or hud.closing()
        if world and world.outcome:
            return self.player.play_again if name in ("Return", "Enter", "pad:a") else None
        action = self.player.bindings.action(hud.controller.scheme, name) or ""
        buttons = {button.action: button.run for button in hud.corner_buttons()}
        return hud.controller.binding(name, action) or buttons.get(action)

    def _fade(self) -> None:
        if not self.player.notices.showing:
            self._fading.stop()
        self._widget.update()
