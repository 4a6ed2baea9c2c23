"""An RPG's panels over a stand-in for the game, worked with the mouse and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from behaviours.engine.dice import Dice
from runtime.features.rpg import loot
from runtime.features.rpg.player.sheets.sheets import Sheets
from runtime.features.rpg.systems import Rpg
from tests.support.delver import pit

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def hoard(count):
    rules, dice = Rpg.of(pit()[0]).rules, Dice(1, "hoard")
    return tuple(loot.roll_item(rules, dice, own, 1 + own % 60) for own in range(count))


class Outfitter(QWidget):
    """It notes the input that gets past the panels."""

    def __init__(self, character, size=(1366, 768), edits=None):
        super().__init__()
        self.world, self.hero = pit(character=character, edits=edits)
        self.rpg, self.reached = Rpg.find(self.world), []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheets = Sheets(self, lambda: self.world, lambda: "hero", self.send)
        self.resize(*size)
        self.sheets.resize(*size)
        self.show()
        self.activateWindow()
        assert QTest.qWaitForWindowActive(self)

    def send(self, command):
        self.world.send(command)
        self.world.apply_commands()

    def mousePressEvent(self, event):
        self.reached.append(event.position().toPoint())

    def keyPressEvent(self, event):
        self.reached.append(event.key())

    def open(self, name):
        self.sheets.toggle(name)
        self.panel = self.sheets.panels[name]
        QApplication.processEvents()
        return self.panel

    def place_of(self, key):
        return self.panel.zoomed(self.panel.spots[key].box).center().toPoint() + self.panel.pos()

    def click(self, key, button=LEFT):
        at = key if isinstance(key, QPoint) else self.place_of(key)
        QTest.mouseClick(self.windowHandle(), button, pos=at)

    def hover(self, key):
        """The words on each card of the tip."""
        QTest.mouseMove(self.windowHandle(), self.place_of(key))
        assert self.sheets.tip.isVisible() and self.rect().contains(self.sheets.tip.geometry())
        return [[line.text for line in card if line.text] for card in self.sheets.tip.cards]

    def choose(self, key, *path):
        self.click(key)
        menu = QApplication.activePopupWidget()
        for text in path:
            action = next(one for one in menu.actions() if one.text() == text)
            menu.setActiveAction(action)
            if not action.menu():
                QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = action.menu()
        assert QApplication.activePopupWidget() is None
