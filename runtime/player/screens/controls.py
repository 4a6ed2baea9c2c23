"""Gives a world widget squad control or direct control, and the HUD, by taking its mouse and key events."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPen, QWheelEvent
from PySide6.QtWidgets import QWidget

from behaviours.keys.types import Point
from runtime.features.combat.player.reticle import draw_reticle
from runtime.features.orders.player import markers
from runtime.features.orders.player.aiming import Aiming
from runtime.features.orders.player.controller import Commander
from runtime.player.controls.buttons import game_buttons, order_buttons
from runtime.player.controls.direct import PLAYED, Direct
from runtime.player.controls.following import Following
from runtime.player.controls.free_camera import FreeCamera, Viewer
from runtime.player.hud.hud import Hud
from runtime.player.inputs.bindings import DIRECTIONS, Bindings, device_of, direction_of
from runtime.player.inputs.qt_inputs import input_of
from runtime.player.running.game import Playable
from runtime.view.colours import WorldColours, tinted
from runtime.world.entities import Agent

_GRAB_PIXELS = 9.0
_NOTCH = 120  # Of a mouse's wheel, in eighths of a degree.
_WOBBLE = 8  # Pixels that a click may move and still be a click.
_ORDERS = ("attack", "hold_fire", "stop", "crouch", "run")
_Type, _Button, _Modifier = QEvent.Type, Qt.MouseButton, Qt.KeyboardModifier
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

    inspected = Signal(str)  # An agent outside the squad was clicked.
    left = Signal()

    def __init__(
        self, game: Playable, widget: QWidget, viewer: Viewer, leaving: str, bindings: Bindings | None = None
    ) -> None:
        super().__init__(widget)
        self._game, self._widget, self._viewer = game, widget, viewer
        self.commander = Commander(game, bindings or Bindings())
        self.squad = self.commander.squad
        self.free_camera = FreeCamera(viewer, self)
        self.hud = Hud(self.commander, self.free_camera, leaving, self.left.emit, self._tap)
        self.is_active = False
        self.scrolls_at_edge = False
        self._pointer: QPointF | None = None
        self._pressed: QPointF | None = None  # Where the left button went down in the world.
        self._pan_from: QPointF | None = None
        self._held: dict[str, str] = {}  # The inputs that push the view, with their actions.
        self._direct: Direct | None = None
        self._wheel = _NOTCH // 2  # How far it is turned past a notch.
        self._fading = QTimer(self, interval=250)  # Notices go while the game is paused too.
        self._fading.timeout.connect(self._fade)
        widget.setMouseTracking(True)

    def set_active(self, active: bool) -> None:
        self.is_active, self.commander.aiming, self._pointer = active, None, None
        self.let_go()
        self._direct = None
        (self._widget.installEventFilter if active else self._widget.removeEventFilter)(self)
        if active and (direct := self.direct):
            direct.catch_up()
        self._widget.update()

    @property
    def direct(self) -> Direct | None:
        """While the player controls one character, and not a squad."""
        hero = self.commander.hero
        if hero is None:
            self._direct = None
        elif self._direct is None or self._direct.driver.own != hero:
            self._direct = Direct(self._game, hero, self._viewer, self.commander.notices.tell, Following())
        return self._direct

    @property
    def overlays(self) -> tuple[str, ...]:
        """What a player's window asks of its scene."""
        return ("cones", "noises", "action", "shake") if self.direct else ("cones", "noises")

    @property
    def character(self) -> Agent | None:
        return direct.driver.agent if (direct := self.direct) else None

    @property
    def aim(self) -> Aiming | None:
        """Over the HUD, only what needs no target is previewed."""
        camera, pointer, selected = self._viewer.camera, self._pointer, self.squad.selected
        if pointer is not None and not self.hud.covers(pointer):
            return self.commander.aim(camera.to_world(pointer), _GRAB_PIXELS / camera.scale)
        aim = self.commander.aim(selected[0].at, 0) if selected else None
        return aim if aim and aim.ability.aim == "self" else None

    def tell(self, text: str) -> None:
        if self.is_active:
            self.commander.notices.tell(text)
            self._refresh()

    def catch_up(self) -> None:
        if self.is_active:
            self._refresh()

    def reset(self) -> None:
        self.commander.reset()
        self._direct = None
        self.let_go()

    def press(self, name: str) -> bool:
        """An input goes down: a key, or a button of the mouse or a pad. Returns whether it means anything."""
        self.commander.device = device_of(name)
        run = self._binding(name)
        if run:
            run()
            self._refresh()
        return run is not None

    def release(self, name: str) -> None:
        if self._direct:
            self._direct.release(name)
        if self._held.pop(name, None):
            self.free_camera.push(direction_of(self._held.values()))

    def tilt(self, left: Point, right: Point) -> None:
        """A pad's sticks, for direct control."""
        if direct := self.direct:
            if any((*left, *right)):
                self.commander.device = "pad"
            direct.tilt(left, right)

    def let_go(self) -> None:
        if self._direct:
            self._direct.let_go()
        self.free_camera.push((0, 0))
        self.free_camera.point_at(None)
        self._held, self._pressed, self._pan_from = {}, None, None

    def centre(self) -> None:
        if units := self.squad.selected:
            x, y = (sum(unit.at[axis] for unit in units) / len(units) for axis in (0, 1))
            self.free_camera.centre_on((x, y))

    def paint_ground(self, painter: QPainter, colours: WorldColours) -> None:
        if self.direct:
            return
        markers.draw_orders(painter, self.squad, self._viewer.camera, colours)
        if aim := self.aim:
            markers.draw_aim(painter, aim, self._viewer.camera, colours)

    def paint(self, painter: QPainter, colours: WorldColours) -> None:
        if (box := self._box) is not None:
            painter.setPen(QPen(QColor(colours.healing), 1))
            painter.setBrush(tinted(colours.healing, 30))
            painter.drawRect(box)
        self.hud.paint(painter, self._viewer.camera, self._pointer, self.aim)
        direct, agent = self.direct, self.character
        if direct and agent and (point := direct.reticle) and not self._is_on_hud:
            draw_reticle(painter, agent, point, self._viewer.camera)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.FocusOut:
            self.let_go()
        elif kind == _Type.Leave:
            self._pointer = None
            self.free_camera.point_at(None)
            self._widget.update()
        elif isinstance(event, QWheelEvent) and self.hud.is_on_quest_log(event.position()):
            notches, self._wheel = divmod(self._wheel - event.angleDelta().y(), _NOTCH)
            self.commander.scroll_quests(notches)
            self._widget.update()
            return True
        elif isinstance(event, QKeyEvent) and self._game.world:
            return self._on_key(event)
        elif isinstance(event, QMouseEvent) and self._game.world:
            self._pointer = event.position()
            if direct := self.direct:
                self._on_direct_mouse(direct, event)
            elif kind == _Type.MouseMove:
                self._on_move(event)
            elif kind == _Type.MouseButtonRelease:
                self._on_release(event)
            else:
                self._on_press(event)
            self._refresh()
            return True
        return False

    @property
    def _box(self) -> QRectF | None:
        start, end = self._pressed, self._pointer
        if start is None or end is None or self.commander.aiming is not None:
            return None
        return QRectF(start, end).normalized() if (end - start).manhattanLength() > _WOBBLE else None

    @property
    def _is_on_hud(self) -> bool:
        return self.hud.layout.is_over or (self._pointer is not None and self.hud.covers(self._pointer))

    def _on_direct_mouse(self, direct: Direct, event: QMouseEvent) -> None:
        self.commander.device = "keys"
        direct.point_at(event.position())
        if event.type() == _Type.MouseButtonRelease:
            self.release(input_of(event))
        elif event.type() != _Type.MouseMove and not self._is_on_hud:
            self.press(input_of(event))
        elif event.button() == _Button.LeftButton:
            self.hud.press(event.position(), False, False)

    def _tap(self, action: str) -> None:
        if direct := self.direct:
            direct.driver.press(action)
            direct.driver.release(action)

    def _on_press(self, event: QMouseEvent) -> None:
        at, camera, shift = event.position(), self._viewer.camera, _has_shift(event)
        if event.button() == _Button.MiddleButton:
            self._pan_from = at
        elif self.hud.covers(at):
            if event.button() == _Button.LeftButton:
                self.hud.press(at, shift, event.type() == _Type.MouseButtonDblClick)
            else:
                self.commander.aiming = None
        elif event.button() == _Button.LeftButton:
            self._pressed = at
        elif event.button() == _Button.RightButton:
            self.commander.right_click(camera.to_world(at), _GRAB_PIXELS / camera.scale, shift)
        else:
            self.press(input_of(event))

    def _on_move(self, event: QMouseEvent) -> None:
        at, is_free = event.position(), event.buttons() == _Button.NoButton
        if self._pan_from is not None:
            self.free_camera.pan(at - self._pan_from)
            self._pan_from = at
        elif self._pressed is None and event.buttons() & _Button.LeftButton:
            self.hud.drag(at)
        self.free_camera.point_at(at if self.scrolls_at_edge and is_free else None)

    def _on_release(self, event: QMouseEvent) -> None:
        camera, box, shift = self._viewer.camera, self._box, _has_shift(event)
        self.release(input_of(event))
        if event.button() == _Button.MiddleButton:
            self._pan_from = None
        elif event.button() == _Button.LeftButton and self._pressed is not None:
            self._pressed = None
            point, slack = camera.to_world(event.position()), _GRAB_PIXELS / camera.scale
            if box is None:
                if other := self.commander.click(point, slack, shift):
                    self.inspected.emit(other.id)
            elif ids := [unit.id for unit in self.squad.units if box.contains(camera.to_screen(unit.at))]:
                self.squad.select(ids, adding=shift)

    def _on_key(self, event: QKeyEvent) -> bool:
        """It claims its keys from the window's shortcuts, and lets all others through."""
        name, kind = input_of(event), event.type()
        run: Callable[[], object] | None
        if kind == _Type.KeyRelease:
            if not event.isAutoRepeat():
                self.release(name)
            return self._binding(name) is not None
        # A modifier that is bound to an action is held like any key, and makes no shortcut.
        scheme, bindings = self.commander.scheme, self.commander.bindings
        if any(event.modifiers() & flag and not bindings.action(scheme, own) for flag, own in _MODIFIERS):
            is_all = event.matches(QKeySequence.StandardKey.SelectAll) and not self.direct
            run = self.squad.select_all if is_all else None
        elif event.key() == Qt.Key.Key_Backtab and bindings.action(scheme, name) == "select_next":
            run = partial(self.squad.select_next, -1)
        else:
            run = self._binding(name)
        if run is None:
            return False
        event.accept()
        if kind == _Type.KeyPress and not event.isAutoRepeat():
            self.commander.device = "keys"
            run()
            self._refresh()
        return True

    def _binding(self, name: str) -> Callable[[], object] | None:
        commander, world = self.commander, self._game.world
        action = commander.bindings.action(commander.scheme, name) or ""
        if name == "Esc":
            is_busy = commander.aiming is not None or self._pressed is not None
            return self._cancel if is_busy or commander.shows_quests or commander.shows_help else None
        if world and world.outcome:
            return commander.play_again if name in ("Return", "Enter", "pad:a") else None
        actions = {button.action: button.run for button in game_buttons(commander)}
        if direct := self.direct:
            return partial(direct.press, name, action) if action in PLAYED else actions.get(action)
        if action in DIRECTIONS:
            return partial(self._push, name, action)
        # An order that no one selected can take still claims its key, or the key would do two things.
        actions |= dict.fromkeys(_ORDERS, self._refuse)
        actions |= {button.action: button.run for button in order_buttons(commander)}
        for number, ability in enumerate(self.squad.abilities, 1):
            actions[f"ability_{number}"] = partial(commander.begin_aim, ability)
        actions |= {"select_all": self.squad.select_all, "select_next": self.squad.select_next}
        return self.centre if action == "centre" else actions.get(action)

    def _refuse(self) -> None:
        self.commander.notices.tell("No one selected can do that")

    def _cancel(self) -> None:
        commander = self.commander
        if commander.aiming is None and self._pressed is None:
            commander.shows_help &= commander.shows_quests
            commander.shows_quests = False
        commander.aiming = self._pressed = None

    def _push(self, name: str, action: str) -> None:
        self._held[name] = action
        self.free_camera.push(direction_of(self._held.values()))

    def _refresh(self) -> None:
        self.commander.catch_up()
        if not self.is_active:  # The end screen's way out was just taken.
            return
        if direct := self.direct:
            direct.catch_up()
        if self.commander.notices.showing and not self._fading.isActive():
            self._fading.start()
        if (shape := self._cursor()) != self._widget.cursor().shape():
            self._widget.setCursor(shape)
        self._widget.update()

    def _fade(self) -> None:
        if not self.commander.notices.showing:
            self._fading.stop()
        self._widget.update()

    def _cursor(self) -> Qt.CursorShape:
        camera, pointer, shapes = self._viewer.camera, self._pointer, Qt.CursorShape
        if pointer is None or self.hud.covers(pointer):
            return shapes.ArrowCursor
        if direct := self.direct:
            return shapes.BlankCursor if direct.driver.agent and direct.reticle else shapes.ArrowCursor
        if self.commander.aiming is not None:
            return shapes.CrossCursor
        agent = self.commander.agent_at(camera.to_world(pointer), _GRAB_PIXELS / camera.scale)
        return shapes.PointingHandCursor if agent else shapes.ArrowCursor


def _has_shift(event: QMouseEvent) -> bool:
    return bool(event.modifiers() & _Modifier.ShiftModifier)
