"""Turns keys and clicks into commands for the player's character."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from behaviours.keys.types import Point
from runtime.player.inputs.bindings import direction_of, label_of
from runtime.player.inputs.qt_inputs import input_of
from runtime.snapshots.entities import AgentView
from runtime.world.commands import GoTo, Steer
from studio.panels.context import Context

WASD = {"W": "up", "A": "left", "S": "down", "D": "right"}
_WAYS = WASD | {way.capitalize(): way for way in WASD.values()}


def steering_keys() -> str:
    """WASD, as the user's keyboard spells it."""
    return "".join(map(label_of, WASD))


def claim_wasd(event: QEvent) -> bool:
    """Keeps those keys from a shortcut for what one of them types, such as the comma that is Dvorak's W."""
    if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
        return False
    if input_of(event) not in WASD or event.modifiers():
        return False
    event.accept()
    return True


class Steering(QObject):
    """The input handler that moves the player's character in the studio, by keys and clicks.

    As another widget's event filter, it lets WASD steer while that widget has the focus.
    """

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._held: set[str] = set()
        self._steered = ""

    @property
    def character(self) -> AgentView | None:
        """The watched agent if a player can steer it, and else the first that one can."""
        world, watched = self._context.session.snapshot, self._context.agent
        if watched and watched.is_possessed:
            return watched
        candidates = (watched, *world.agents.values()) if world else ()
        return next((agent for agent in candidates if agent and agent.spec.archetype.player), None)

    def key(self, event: QKeyEvent) -> bool:
        """Returns whether it is a steering key."""
        name = input_of(event)
        is_down = event.type() == QEvent.Type.KeyPress
        if name not in _WAYS or (is_down and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return False
        if not event.isAutoRepeat():
            self._steer(self._held | {name} if is_down else self._held - {name})
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.let_go()
        elif isinstance(event, QKeyEvent) and event.type() != QEvent.Type.ShortcutOverride:
            return input_of(event) in WASD and self.key(event)
        return claim_wasd(event)

    def let_go(self) -> None:
        self._steer(set())

    def send_to(self, point: Point) -> None:
        if character := self.character:
            self._context.session.send(GoTo(character.id, point))

    def _steer(self, held: set[str]) -> None:
        if held == self._held:
            return
        if not self._held:
            self._steered = self.character.id if self.character else ""
        self._held = held
        if self._steered:
            self._context.session.send(Steer(self._steered, direction_of(_WAYS[name] for name in held)))
