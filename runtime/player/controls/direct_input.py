"""Feeds one character's driver from keys, the mouse and a pad, and keeps the view on it."""

from PySide6.QtCore import QPointF

from behaviours.keys.types import Point
from runtime.player.controls.driver import Driver
from runtime.player.controls.follow_camera import FollowCamera
from runtime.player.controls.free_camera import Viewer
from runtime.player.inputs.actions import DIRECTIONS
from runtime.player.inputs.bindings import direction_of
from runtime.world.world import World

STICK_REACH = 5.0  # Metres from the character to where it aims, when a stick aims.
_CENTRED = (0.0, 0.0)


class DirectInput:
    """The input handler for direct control of one character, by keys, the mouse or a pad."""

    def __init__(self, driver: Driver, viewer: Viewer, following: FollowCamera) -> None:
        self.driver, self._viewer, self._following = driver, viewer, following
        self._held: dict[str, str] = {}  # Each input that is down, with its action.
        self._pointer: QPointF | None = None  # None while a stick aims.
        self._left: Point = _CENTRED
        self._right: Point = _CENTRED

    @property
    def aim_point(self) -> Point | None:
        return self.driver.target(STICK_REACH)

    def hand_to(self, driver: Driver) -> None:
        """Goes on with another character, who walks and runs if that is being held."""
        self.driver = driver
        self._following.cut()
        self._move()
        if "run" in self._held.values():
            self.driver.press("run")

    def press(self, name: str, action: str) -> None:
        self._held[name] = action
        self._aim()
        if action in DIRECTIONS:
            self._move()
        else:
            self.driver.press(action)

    def release(self, name: str) -> bool:
        """Returns whether it was held."""
        action = self._held.pop(name, None)
        if action in DIRECTIONS:
            self._move()
        elif action and action not in self._held.values():
            self.driver.release(action)
        return action is not None

    def point_at(self, pixel: QPointF) -> None:
        self._pointer = pixel
        self._aim()

    def tilt(self, left: Point, right: Point) -> None:
        """A stick that moves takes the aim from the mouse."""
        if (left, right) != (self._left, self._right):
            self._left, self._right, self._pointer = left, right, None
            self._aim()
            self._move()

    def let_go(self) -> None:
        self._held, self._left, self._right = {}, _CENTRED, _CENTRED
        self.driver.let_go()

    def catch_up(self) -> None:
        if (agent := self.driver.agent) is None:
            return
        if not isinstance(agent.world, World):
            self._pointer = None  # Or a mouse at rest would take over a replay.
        camera, lean = self._viewer.camera, self._right
        if (pointer := self._pointer) is not None:
            across, down = 2 * pointer.x() / camera.width - 1, 2 * pointer.y() / camera.height - 1
            lean = min(max(across, -1), 1), min(max(down, -1), 1)
        if (moved := self._following.follow(camera, agent, lean, self.driver.look_ahead())) != camera:
            self._viewer.look_through(moved)
        self._aim()
        self.driver.drive()

    def _aim(self) -> None:
        if self._pointer is None:
            self.driver.aim_along(self._right)
        else:
            self.driver.aim_at(self._viewer.camera.to_world(self._pointer))

    def _move(self) -> None:
        keys = direction_of(self._held.values())
        self.driver.move(keys if any(keys) else self._left)
