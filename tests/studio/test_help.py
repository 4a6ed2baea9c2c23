"""The manual inside the studio."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from runtime import open_project
from studio.help.pages import FOLDER, Manual, file_of, followed
from tests.support.designer import LEFT, PLAIN


def shown(studio):
    """The page, and the line at its top."""
    QApplication.processEvents()
    view = studio.window.manual.view
    assert view.isVisible()
    block = view.document().findBlock(view.top)
    assert view.viewport().rect().intersects(view.cursorRect(QTextCursor(block)))
    return view.page, block.text()


def ask(studio):
    studio.press("F1")
    found = shown(studio)
    studio.window.manual.window().close()
    studio.refocus()
    return found


def test_every_link_and_every_panels_page_leads_somewhere(studio):
    manual, window = Manual(open_project("blank")), studio.window
    assert {path.name for path in FOLDER.glob("*.md")} <= set(manual.sections)
    addresses = [one.manual for one in (*window.arranger.panels.values(), *window.editors.values())]
    for page in manual.sections:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", manual.text(page))
        addresses += [followed(page, link) for link in re.findall(r"\]\(([^):]+)\)", prose)]
    headings = {section.address for sections in manual.sections.values() for section in sections}
    assert [one for one in addresses if not (one in headings if "#" in one else file_of(one))] == []
    assert file_of("../pyproject.toml") is None and file_of(__file__) is None


def test_f1_opens_the_entry_of_a_node_a_decorator_or_a_palette_row_and_else_the_panels_page(open_studio):
    studio = open_studio(layout="design")
    studio.click_node("chase")
    assert ask(studio) == ("nodes.md", "Sequence")
    studio.click_node(studio.part("chase")["decorators"][0]["id"])
    assert ask(studio) == ("nodes.md", "KeyTest")
    studio.click(studio.window.nodes.search)
    studio.type("hold focus")
    assert ask(studio) == ("nodes.md", "HoldFocus")
    studio.press("Alt+3")
    why = studio.window.why
    QTest.mouseClick(
        studio.window.windowHandle(), LEFT, PLAIN, why.mapTo(studio.window, why.rect().topLeft())
    )
    assert ask(studio) == ("debugger.md", "Ask why")


def test_f1_on_a_projects_own_node_shows_its_docstring_as_text(open_studio, starter, answer):
    (starter / "nodes").mkdir()
    (starter / "nodes/mine.py").write_text(
        'from behaviours import Task, param\nclass Tasks(Task):\n    """Sulks <b>alone</b>."""\n    mood: int = param(1, doc="How darkly.")\n    def update(self): ...\n'
    )
    studio = open_studio(starter)
    studio.window.manual.open("nodes.md")
    answer(QMessageBox.StandardButton.Yes)
    studio.window.commands["trust"].trigger()
    studio.click_node("root.2.0")
    studio.add("tasks")
    assert ask(studio) == ("nodes.md", "Tasks")
    view = studio.window.manual.view
    entry = view.toPlainText()[view.top :][:120]
    assert "Sulks <b>alone</b>." in entry and "How darkly." in entry


def test_links_back_forward_and_the_search(studio):
    manual = studio.window.manual
    studio.window.commands["manual"].trigger()
    assert QTest.qWaitForWindowActive(manual.window())
    manual.open("own-nodes.md")
    link = manual.view.document().find("the old run")
    link.setPosition(link.position() - 3)
    manual.view.setTextCursor(link)
    QTest.mouseClick(manual.view.viewport(), LEFT, PLAIN, manual.view.cursorRect(link).center())
    assert shown(studio) == ("debugger.md", "Change the past")
    studio.press("Alt+Left")
    assert shown(studio)[0] == "own-nodes.md"
    studio.press("Alt+Right")
    assert shown(studio) == ("debugger.md", "Change the past")
    studio.press("Shift+F1")
    studio.type("move to")
    studio.press("Return")
    assert shown(studio) == ("nodes.md", "MoveTo") and manual.view.extraSelections()
    studio.type(" zzzz")
    assert manual.listing.topLevelItemCount() == 0
    studio.click(manual.dock)
    assert shown(studio) == ("nodes.md", "MoveTo") and manual.window() is studio.window


def test_the_tutorial_stays_beside_the_work_in_every_layout_with_pictures_that_fit(studio):
    window, view = studio.window, studio.window.manual.view
    window.commands["tutorial"].trigger()
    view.show_page(view.page, window.manual.manual.text(view.page), "the-level")
    for keys in ("Alt+1", "Alt+2", "Alt+3", "Alt+0"):
        studio.press(keys)
        QTest.qWait(5)
        assert shown(studio) == ("tutorial.md", "The level") and view.window() is window
        assert studio.view.isVisible() and window.size().toTuple() == (1366, 740)
        assert view.horizontalScrollBar().maximum() == 0 and view.height() > 150
    picture = view.loadResource(2, "tutorial-tree.png")
    assert view.width() / 2 < picture.deviceIndependentSize().width() < view.width()
    QTest.keyClick(view, Qt.Key.Key_PageDown)
    QTest.qWait(5)
    assert view.top > view.document().find("The level").position(), "where it is scrolled to is kept"
