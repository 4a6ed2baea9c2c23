"""Plays an RPG in the player's window, with the mouse and keys."""

import math

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime.features.rpg.systems import Rpg
from tests.support.player import Player

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


class Adventurer(Player):
    @property
    def screen(self):
        return self.window.showing

    @property
    def rpg(self):
        return Rpg.find(self.world)

    def create(self, name, *keys):
        """From the title. `keys` are pressed on the way down from the name."""
        self.choose("Play")
        if self.page == "Characters":
            self.choose("New character")
        QTest.keyClicks(QApplication.focusWidget(), name)
        self.press(*keys)
        self.choose("Begin")

    def live(self, seconds, until=lambda: False):
        """A few frames at a time, so that the controls see them."""
        for _ in range(round(seconds * 20)):
            if until():
                break
            self.run(0.05)

    def pixel(self, place):
        """Of a point in the world, or of a part of the HUD."""
        if not isinstance(place, str):
            return self.screen.camera.to_screen(place).toPoint()
        self.screen.repaint()
        return (self.screen.hud.boxes[place].center() * self.screen.hud.zoom).toPoint()

    def click_on(self, place, button=LEFT):
        QTest.mouseClick(self.window.windowHandle(), button, pos=self.pixel(place))

    def click_in(self, name, key, button=LEFT):
        """On a spot of an open panel."""
        QApplication.processEvents()
        panel = self.screen.sheets.panels[name]
        at = panel.zoomed(panel.spots[key].box).center().toPoint() + panel.pos()
        QTest.mouseClick(self.window.windowHandle(), button, pos=at)

    def walk_to(self, point):
        hero = self.rpg.hero
        self.click_on(point)
        self.live(5, lambda: math.dist(hero.at, point) < 0.5)
