"""Uses the studio as a person would, with mouse and key events."""

from unittest import mock

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QToolButton

from behaviours.trees.document import part_ids
from studio.documents.changes import value_at
from studio.documents.tree_edits import place_of
from tests.support.ids import new_one

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
_KEY_COLUMNS = ("Name", "Type", "Default", "Scope")


def _worded(editor, text):
    options = editor.offered()
    return next((own for own, _ in options if own == text), None) or next(
        (own for own, value in options if value == text), text
    )


class Designer:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.workspace, self.session = window.context.workspace, window.context.session
        self.canvas, self.view, self.inspector = window.trees.canvas, window.world.view, window.inspector

    @property
    def world(self):
        return self.session.snapshot

    def part(self, own_id, file="trees/guard.json"):
        tree = self.workspace.document(file)
        return value_at(tree, place_of(tree, own_id))

    def added(self, stem, file="trees/guard.json"):
        """The id of the one part of that type that the studio has added to the tree."""
        return new_one(part_ids(self.workspace.document(file)).values(), stem)

    def placed(self, label):
        """The id of the agent or thing that the studio has placed with that label."""
        return new_one((*self.world.level.agents, *self.world.level.things), label)

    def run(self, seconds):
        self.session.step(round(seconds * 60))
        QApplication.processEvents()

    def press(self, keys):
        if QApplication.focusWidget() is None:
            self.refocus()
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(keys))

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget() or self.window.focusWidget(), text)

    def click(self, widget, at=None, button=LEFT):
        widget.setFocus()
        QTest.mouseClick(widget, button, PLAIN, widget.rect().center() if at is None else at)

    def click_node(self, own_id, modifier=PLAIN):
        self.canvas.fit()
        self.canvas.reveal(self.canvas.tree.cards[own_id])
        self.canvas.setFocus()
        QTest.mouseClick(self.canvas.viewport(), LEFT, modifier, self.canvas.position_of(own_id))

    def click_row(self, listing, item):
        listing.scrollToItem(item)
        self.click(listing.viewport(), listing.visualItemRect(item).center())

    def click_asset(self, file):
        self.click_row(self.bring_up("browser"), self.window.browser.assets[file])

    def click_tool(self, name):
        QTest.mouseClick(self.window.run_bar.widgetForAction(self.window.commands[name]), LEFT)

    def click_level_tool(self, title):
        buttons = self.window.world.tools.findChildren(QToolButton)
        QTest.mouseClick(next(one for one in buttons if one.text().startswith(title)), LEFT)

    def click_swatch(self, group, name):
        tabs, swatches = self.window.swatches.tabs, self.window.swatches.swatches
        self.click(tabs, tabs.tabRect([*map(tabs.tabText, range(tabs.count()))].index(group)).center())
        self.click_row(swatches, swatches.item([one.name for one in swatches.offered].index(name)))

    def pixel(self, point):
        return self.view.camera.to_screen(point).toPoint()

    def click_world(self, point, button=LEFT):
        self.click(self.view, self.pixel(point), button)

    def drag(self, start, end, modifier=PLAIN, release=True):
        start, end = self.pixel(start), self.pixel(end)
        self.view.setFocus()
        QTest.mousePress(self.view, LEFT, modifier, start)
        for step in range(1, 5):
            QTest.mouseMove(self.view, start + (end - start) * step / 4)
        if release:
            QTest.mouseRelease(self.view, LEFT, modifier, end)

    def handle(self, field):
        return [handle.at for handle in self.view.handles() if getattr(handle, "field", "") == field][-1]

    def add(self, search, keys="Tab"):
        self.canvas.setFocus()
        self.press(keys)
        self.pick(search)

    def pick(self, search):
        """Types into the popup that is open, and takes its first match."""
        field = QApplication.activePopupWidget().search
        QTest.keyClicks(field, search)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.refocus()

    def refocus(self):
        """With no window manager, nothing gives the focus back after a popup."""
        QApplication.processEvents()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def drag_on_canvas(self, start, end):
        viewport = self.canvas.viewport()
        self.canvas.setFocus()
        QTest.mousePress(viewport, LEFT, PLAIN, start)
        QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, LEFT, PLAIN, end)

    def fill(self, name, text, enter=True):
        self.click(self.inspector.field(name))
        self.press("Ctrl+A")
        self.type(text)
        if enter:
            self.press("Return")

    def choose(self, name, text, last=False):
        """By what the option says, or by the value that it stores. In a list of names, it is added."""
        field = self.inspector.field(name, last)
        field = getattr(field, "adder", field)
        self.choose_in(field, _worded(field.editor, text))
        self.refocus()

    def name_anew(self, name, text):
        field = self.inspector.field(name)
        with mock.patch.object(QInputDialog, "getText", return_value=(text, True)):
            self.choose(name, field.editor.new)

    def choose_in(self, box, text):
        self.click(box)
        if hasattr(QApplication.activePopupWidget(), "search"):
            self.pick_exactly(text)
            return
        assert box.findText(text) >= 0, text
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)

    def pick_exactly(self, text):
        popup = QApplication.activePopupWidget()
        popup.search.setText("" if text.endswith("…") else text)
        popup.listing.setCurrentItem(popup.listing.findItems(text, Qt.MatchFlag.MatchExactly)[0])
        QTest.keyClick(popup.search, Qt.Key.Key_Return)
        self.refocus()

    @property
    def key_table(self):
        return self.inspector.field("Keys")

    def click_key(self, name, heading="Name"):
        table = self.key_table
        index = table.model.index(table.model.names.index(name), _KEY_COLUMNS.index(heading))
        if table.grid.currentIndex() != index:  # A second click would edit it.
            self.click_cell(table.grid, index.row(), index.column())
        table.grid.setFocus()

    def edit_key(self, name, heading, text):
        self.click_key(name, heading)
        editor = self.key_table.model.row_of(self.key_table.grid.currentIndex()).editor
        self.press("Return")
        if editor.kind == "choice":
            self.pick_exactly(_worded(editor, text))
        else:
            self.press("Ctrl+A")
            self.type(text)
            self.press("Return")
            QApplication.processEvents()

    def delete_key(self, name):
        self.click_key(name)
        self.press("Del")

    def pick_option(self, text):
        self.choose_in(self.window.world.tools.choice, text)
        self.view.setFocus()

    def bring_up(self, name):
        """Clicks the tab of the window's panel of that name, or adds the panel if the layout lacks it."""
        panel = self.window.pages.get(name.title()) or getattr(self.window, name)
        arranger = self.window.arranger
        own = arranger.panels[arranger.title_of(panel)]
        if (dock := arranger.docks.get(own.dock)) and dock.isVisible() and own in dock.panels:
            QTest.mouseClick(dock.tabs, LEFT, PLAIN, dock.tabs.tabRect(dock.panels.index(own)).center())
        else:
            self.window.bring_up(panel)
        QApplication.processEvents()
        return panel

    def click_cell(self, table, row, cell=1):
        index = table.model().index(row, cell)
        table.scrollTo(index)
        self.click(table.viewport(), table.visualRect(index).center())
        QApplication.processEvents()

    def scrub(self, frame):
        timeline = self.bring_up("timeline")
        timeline.refresh()
        self.click(timeline, QPoint(round(timeline.scale.x(frame)), 8))
        QApplication.processEvents()

    def why(self):
        QApplication.processEvents()
        return self.window.why.toPlainText()

    def keys_shown(self):
        rows = self.window.blackboard.listing
        return {
            item.text(0): item.text(1) for item in map(rows.topLevelItem, range(rows.topLevelItemCount()))
        }

    def lit(self):
        tree = self.window.trees.tree
        return [key for key, card in tree.nodes.items() if tree.marks(card).highlight.outcome == "running"]
