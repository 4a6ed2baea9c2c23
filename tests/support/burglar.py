"""Plays a stealth game in the player's window, with the keys and the mouse, and reactions of 1/15 s."""

import math

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.player import Player

_REACTION = 4  # Frames.
_KEYS = {(0, -1): Qt.Key.Key_A, (0, 1): Qt.Key.Key_D, (1, -1): Qt.Key.Key_W, (1, 1): Qt.Key.Key_S}
_CLOSE = 0.15  # Metres, along each axis. A step at a run is less than twice this.


class Burglar(Player):
    """It reads where everyone is, as the screen shows that, and changes the world only by input."""

    _held = frozenset()

    @property
    def screen(self):
        return self.window.showing

    def at(self, own="thief"):
        return self.world.entities[own].at

    def gap(self, own, point=None):
        return math.dist(self.at(own), point or self.at())

    def wait(self, until, seconds=90):
        for _ in range(round(seconds * 60 / _REACTION)):
            if until() or self.world.outcome:
                return
            self.window.game.step(_REACTION)
        places = {own: [round(x, 1) for x in agent.at] for own, agent in self.world.agents.items()}
        raise AssertionError(
            f"Still waiting in frame {self.world.frame} of {self.world.level_name}: {places}"
        )

    def pause(self, seconds):
        end = self.world.frame + 60 * seconds
        self.wait(lambda: self.world.frame >= end)

    def walk(self, *points):
        for point in points:
            self.wait(lambda point=point: not self._push_towards(point), 20)
        self._hold(set())

    def climb(self, point):
        """Over what is next to it, on the way to `point`."""
        self._push_towards(point)
        self.pause(0.2)
        self.press("Space")
        self.walk(point)

    def use(self, seconds=0.4):
        self.press("E")
        self.pause(seconds)

    def go_through(self, near, far, seconds=0.4):
        """A door, which it shuts again."""
        self.walk(near)
        self.use(seconds)
        self.walk(far)
        self.use()

    def aim(self, point):
        QTest.mouseMove(self.screen, pixel := self.screen.camera.to_screen(point).toPoint())
        return pixel

    def click_at(self, point, button=Qt.MouseButton.LeftButton):
        QTest.mouseClick(self.screen, button, pos=self.aim(point))

    def knock_out(self, own):
        self.wait(lambda: self.gap(own) < 1.2 or not self._push_towards(self.at(own)), 20)
        self._hold(set())
        self.aim(self.at(own))
        self.pause(0.1)
        self.click_at(self.at(own))
        self.wait(lambda: own not in self.world.agents, 1)
        self.pause(0.5)

    def _push_towards(self, point):
        gaps = (to - here for to, here in zip(point, self.at(), strict=True))
        self._hold({_KEYS[axis, math.copysign(1, gap)] for axis, gap in enumerate(gaps) if abs(gap) > _CLOSE})
        return self._held

    def _hold(self, keys):
        for key in sorted(self._held - keys):
            QTest.keyRelease(self.screen, key)
        for key in sorted(keys - self._held):
            QTest.keyPress(self.screen, key)
        self._held = frozenset(keys)
