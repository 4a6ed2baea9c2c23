"""Does random things to the studio: its actions, and clicks, drags and keys that go through the window."""

import random

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from studio.editors.world.installed import TOOLS
from tests.support.designer import LEFT, PLAIN, RIGHT, SHIFT

TEXTS = (
    *("", " ", "0", "1", "-1", "0.5", "3", "12", "40", "1e9", "nan", "2, 3", "5.5, 4.5", "-4, 900", "1:3:1"),
    *("a", "se", "move", "key", "guard", "target", "north", "self", "none", "new_one", "a, b", "../up"),
    *("<b>&amp;", "[1, 2]", '{"a": 1}', "target == none", "1 +", "self.health < 50"),
)
KEYS = (
    *("Return", "Escape", "Tab", "Del", "Backspace", "Space", "Up", "Down", "Left", "Right", "Home", "End"),
    *("Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Ctrl+Up", "Ctrl+Down"),
    *("Shift+R", "Shift+H", "Ctrl+Shift+V"),
    *"WASDTVQ123",
    *(tool.key for tool in TOOLS),
)
_CONTROLS = (QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QTabBar, QAbstractItemView)
# These take a second or so each, and most throw the edits away.
_RARE = ("Open example", "Dark theme", "Light theme", "Reload", "New project", "Open project")
_MOST_IN_A_DIALOG = 3


class Monkey:
    def __init__(self, window, seed):
        self.window, self.dice = window, random.Random(seed)
        self.trail = []
        self._patience = 0
        # A menu or a question runs an event loop of its own, in which only a timer can answer it.
        self._answering = QTimer(window, singleShot=True, interval=0)
        self._answering.timeout.connect(self._answer_nested)

    def move(self):
        """Inside an event loop, as in the studio.

        With none, a dialog's own loop would delete the popup that opened it, in the middle of its key press.
        """
        loop = QEventLoop()

        def move_and_leave():
            try:
                self._move()
            finally:
                loop.quit()

        QTimer.singleShot(0, move_and_leave)
        loop.exec()

    def _move(self):
        """One thing, and then the answers to whatever that opens."""
        moves = {
            self._act: 7,
            self._use_control: 6,
            self._edit_field: 6,
            self._open_asset: 2,
            self._click_node: 3,
            self._point_in_editor: 6,
            self._point_anywhere: 2,
            self._press_key: 4,
        }
        self._patience = _MOST_IN_A_DIALOG
        self._answering.start()
        self.dice.choices(list(moves), list(moves.values()))[0]()
        while self._answer():
            QApplication.processEvents()
        self._answering.stop()
        if QApplication.activeWindow() is not self.window:
            self.window.activateWindow()

    def _answer_nested(self):
        self._answering = QTimer(
            self.window, singleShot=True, interval=0
        )  # The old one is still in its slot.
        self._answering.timeout.connect(self._answer_nested)
        self._answering.start()
        if QThread.currentThread().loopLevel() > 1:
            self._answer()

    def _answer(self):
        """Returns whether anything was open."""
        others = (one for one in self.window.findChildren(QWidget) if one.isWindow() and one.isVisible())
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or next(others, None)
        if front is None or front in self.window.arranger.docks.values():
            return False
        self._patience -= 1
        self.trail.append(f"  in {type(front).__name__} {front.windowTitle()}")
        fields = [one for one in front.findChildren(QLineEdit) if one.isVisible()]
        if self._patience < 0 or self.dice.random() < 0.15:
            front.reject() if isinstance(front, QDialog) else front.close()
        elif isinstance(front, QMessageBox):
            self.dice.choice(front.buttons()).click()
        elif fields and self.dice.random() < 0.8:
            self._type(self.dice.choice(fields))
        elif isinstance(front, QMenu) or front.windowType() == Qt.WindowType.Popup:
            keys = front if isinstance(front, QMenu) else front.focusWidget() or front
            for key in [Qt.Key.Key_Down] * self.dice.randrange(1, 9) + [Qt.Key.Key_Return]:
                QTest.keyClick(keys, key)
        else:
            self._use_control(front)
        return True

    def _act(self):
        listed = (one for one in self.window.findChildren(QAction) if one.associatedObjects())
        actions = [one for one in listed if one.isEnabled() and one.text() and not one.menu()]
        weights = [0.05 if one.text().startswith(_RARE) else 1 for one in actions]
        action = self.dice.choices(actions, weights)[0]
        self.trail.append(f"action {action.text()}")
        action.trigger()

    def _use_control(self, owner=None):
        widgets = (owner or self.window).findChildren(QWidget)
        found = [one for one in widgets if isinstance(one, _CONTROLS) and not one.visibleRegion().isEmpty()]
        if found:
            self._use(
                self.dice.choices(found, [1 if isinstance(one, QAbstractButton) else 4 for one in found])[0]
            )

    def _edit_field(self):
        page = self.window.inspector.widget()
        if found := [
            one for one in page.findChildren(QWidget) if isinstance(one, _CONTROLS) and one.isVisible()
        ]:
            self.window.inspector.ensureWidgetVisible(field := self.dice.choice(found))
            self._use(field)

    def _use(self, control):
        if isinstance(control, QLineEdit | QPlainTextEdit) and control.isEnabled():
            self._type(control)
        elif isinstance(control, QAbstractButton | QComboBox):
            self._click(control, control.rect().center())
        else:
            self._point(control)

    def _type(self, field):
        text = self.dice.choice(TEXTS)
        self.trail.append(f"type {text!r} in {_name(field)}")
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        if self.dice.random() < 0.9:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _open_asset(self):
        browser = self.window.browser
        if browser.assets and browser.isVisible():
            browser.scrollToItem(item := self.dice.choice(list(browser.assets.values())))
            self.trail.append(f"open {item.text(0)}")
            self._click(browser.viewport(), browser.visualItemRect(item).center())

    def _click_node(self):
        view = self.dice.choice(self.window.trees.views)
        if view.isVisible() and view.tree.cards:
            key = self.dice.choice(list(view.tree.cards))
            view.reveal(view.tree.cards[key])
            self._point(view.viewport(), view.position_of(key))

    def _point_in_editor(self):
        view = self.window.world.view
        places = [handle.at for handle in view.handles()] if self.window.context.session.snapshot else []
        if places and self.dice.random() < 0.4:
            self._point(view, view.camera.to_screen(self.dice.choice(places)).toPoint())
        else:
            self._point(self.dice.choice((view, view, self.window.centralWidget())))

    def _point_anywhere(self):
        self._point(self.dice.choice([self.window, *self.window.arranger.docks.values()]))

    def _point(self, widget, at=None):
        if not widget.isVisible():
            return
        at, roll = self._somewhere(widget) if at is None else at, self.dice.random()
        if roll < 0.5:
            self._click(widget, at, double=roll < 0.12)
        elif roll < 0.8:
            self._drag(widget, at)
        elif roll < 0.9:
            self._click(widget, at, RIGHT)
        else:
            self.trail.append(f"wheel on {_name(widget)}")
            turn, place = QPoint(0, self.dice.choice((-600, -120, 120, 600))), QPointF(at)
            phase, held = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
            wheel = QWheelEvent(place, widget.mapToGlobal(place), QPoint(), turn, held, PLAIN, phase, False)
            QApplication.sendEvent(widget.childAt(at) or widget, wheel)

    def _click(self, widget, at, button=LEFT, double=False):
        self.trail.append(f"{'double ' * double}{button.name} on {_name(widget)} at {at.toTuple()}")
        top = widget.window()
        place, click = widget.mapTo(top, at), QTest.mouseDClick if double else QTest.mouseClick
        click(top.windowHandle(), button, self._modifier(), place)
        if button == RIGHT and isValid(top) and top.isVisible() and not QApplication.activePopupWidget():
            asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, top.mapToGlobal(place))
            QApplication.sendEvent(top.windowHandle(), asked)

    def _drag(self, widget, start):
        """Now and then a key is pressed half-way, which may take away what is being dragged."""
        top = widget.window()
        start, end = widget.mapTo(top, start), widget.mapTo(top, self._somewhere(widget))
        button, modifier = self.dice.choice((LEFT,) * 6 + (Qt.MouseButton.MiddleButton,)), self._modifier()
        self.trail.append(f"drag {button.name} on {_name(widget)} {start.toTuple()} to {end.toTuple()}")
        handle = top.windowHandle()
        QTest.mousePress(handle, button, modifier, start)
        for step in (1, 2):
            if step == 2 and self.dice.random() < 0.3:
                self._press_key()
            if isValid(handle):
                QTest.mouseMove(handle, start + (end - start) * step / 2)
        QTest.mouseRelease(handle if isValid(handle) else self.window.windowHandle(), button, modifier, end)

    def _press_key(self):
        keys = self.dice.choice(KEYS)
        self.trail.append(f"key {keys} in {_name(QApplication.focusWidget())}")
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def _modifier(self):
        return self.dice.choice((PLAIN,) * 8 + (SHIFT, Qt.KeyboardModifier.ControlModifier))

    def _somewhere(self, widget):
        return QPoint(round(self.dice.random() * widget.width()), round(self.dice.random() * widget.height()))


def _name(widget):
    if widget is None:
        return "nothing"
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {widget.accessibleName() or text or widget.objectName()}".strip()
