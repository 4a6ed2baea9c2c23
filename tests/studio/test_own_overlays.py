"""A project's overlays in the studio's world view and menus."""

import pytest
from PySide6.QtWidgets import QApplication, QMessageBox

from tests.support.extending import add_code

CODE = """
class RedSpot(Overlay):
    def draw(self, snapshot, canvas):
        assert snapshot.frame != 20, "not now"
        canvas.circle((3 + snapshot.frame / 10, 11), 0.5, "#ff0000", fill=True)
"""


@pytest.fixture
def spotted(open_studio, answer, starter):
    add_code(starter, CODE)
    answer(QMessageBox.StandardButton.Yes)
    studio = open_studio(starter)
    assert not menu_items(studio)
    studio.window.files.greet()
    return studio


def menu_items(studio, title="Red spot"):
    [menu] = [one.menu() for one in studio.window.menuBar().actions() if one.text() == "&View"]
    [menu] = [one.menu() for one in menu.actions() if one.text() == "Overlays"]
    [own] = [action.menu() for action in menu.actions() if action.menu()]
    assert own.menuAction().isVisible() == bool(own.actions())
    return [action for action in own.actions() if action.text() == title]


def is_red(studio, x):
    colour = studio.view.grab().toImage().pixelColor(studio.pixel((x, 11)))
    QApplication.processEvents()
    return colour.name() == "#ff0000"


def test_an_overlay_is_drawn_live_and_rewound_until_it_is_switched_off(spotted):
    [item] = menu_items(spotted)
    spotted.run(1)
    assert item.isChecked() and is_red(spotted, 9) and not is_red(spotted, 4)
    spotted.session.seek_frame(10)
    assert is_red(spotted, 4) and not is_red(spotted, 9)
    item.trigger()
    assert not item.isChecked() and not is_red(spotted, 4)


def test_a_failed_overlay_is_in_problems_until_it_is_switched_on_again(spotted):
    [item], before = menu_items(spotted), list(spotted.workspace.problems)
    spotted.session.step(20)
    assert not is_red(spotted, 5) and not item.isChecked()
    [problem] = [one for one in spotted.workspace.problems if one not in before]
    assert (problem.file, problem.place) == ("nodes/mine.py", ("line 6",)) and "not now" in problem.message
    assert "not now" in spotted.window.statusBar().currentMessage()
    spotted.session.step(10)
    item.trigger()
    assert is_red(spotted, 6) and spotted.workspace.problems == before


def test_the_menu_follows_the_projects_python(spotted, starter):
    with spotted.qtbot.waitSignal(spotted.workspace.recoded):
        add_code(starter, CODE.replace("RedSpot", "Target"))
    assert not menu_items(spotted) and len(menu_items(spotted, "Target")) == 1 and is_red(spotted, 3)
