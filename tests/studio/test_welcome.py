"""The welcome page, and starting a project."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from levels.examples import example_names
from runtime import open_project
from studio.look.theme import Look
from studio.welcome.new_project import NewProjectDialog
from studio.welcome.templates import TEMPLATES, example_entries, template_entries
from studio.window import starting
from studio.window.main_window import MainWindow


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_example_is_offered_with_a_picture():
    entries = [*template_entries(), *example_entries()]
    assert {entry.source for entry in entries} == set(example_names())
    assert example_entries()[0].source == "manor"
    assert not any(QImage(str(entry.picture)).isNull() for entry in entries)


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_dialog_makes_what_skulk_new_does_and_it_checks_clean(qtbot, skulk, tmp_path, template):
    (look := Look()).style_widgets()
    qtbot.addWidget(dialog := NewProjectDialog(None, look, tmp_path / "new place", "blank"))
    dialog.show()
    QTest.mouseClick(dialog.templates.cards[template], Qt.MouseButton.LeftButton)
    dialog.name.setText("Zoë's")
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    skulk("new", tmp_path / "Zoë's", "--from", template)
    made, typed = files_in(tmp_path / "new place/Zoë's"), files_in(tmp_path / "Zoë's")
    settings = [json.loads(files.pop(Path("project.json"))) | {"id": ""} for files in (made, typed)]
    assert made == typed and settings[0] == settings[1]
    assert skulk("check", dialog.folder) == (0, "0 errors, 0 warnings\n", "")


def test_the_dialog_says_what_is_wrong_in_place_and_overwrites_nothing(qtbot, starter):
    place = starter.parent
    (place / "file").write_text("mine")
    before = files_in(place)
    (look := Look()).style_widgets()
    qtbot.addWidget(dialog := NewProjectDialog(None, look, place, "blank"))
    dialog.show()
    for name, where, cause in (
        (" ", place, "Give the project a name"),
        ("../up", place, "cannot have '/'"),
        ("..", place, "full stop"),
        (starter.name, place, "not empty"),
        ("file", place, "that is a file"),
        ("x" * 300, place, "cannot be written"),
        ("game", "", "Choose a place"),
        ("game", place / "file", "cannot be written"),
    ):
        dialog.name.setText(name)
        dialog.place.setText(str(where))
        QTest.keyClick(dialog.name, Qt.Key.Key_Return)
        assert cause in dialog.status.text() and dialog.isVisible()
    assert files_in(place) == before


def test_the_page_opens_templates_examples_and_recent_projects(studio, monkeypatch, tmp_path, answer):
    window, page = studio.window, studio.window.welcome
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(NewProjectDialog, "exec", lambda dialog: dialog.make.click() or dialog.result())
    own = tmp_path / "my-game"

    def choose(grid, source):
        window.commands["welcome"].trigger()
        QTest.qWait(1)
        assert page.isVisible() and not studio.view.isVisible() and not studio.session.playing
        studio.click(grid.cards[source])

    choose(page.templates, "practice")
    assert studio.workspace.project.folder == own and studio.view.isVisible() and not page.isVisible()
    choose(page.examples, "duel")
    assert studio.workspace.project.name == "Duel" and studio.session.playing
    choose(page.recent, str(own))
    assert studio.workspace.project.folder == own and page.recent.cards[str(own)].entry.picture.is_file()
    studio.click_node("patrol")
    studio.add("wait")
    choose(page.recent, str(own))
    assert studio.workspace.unsaved and studio.canvas.isVisible(), "the open project is only uncovered"
    answer(QMessageBox.StandardButton.Discard)
    choose(page.examples, "duel")
    shutil.rmtree(own)
    said = answer(QMessageBox.StandardButton.Ok)
    choose(page.recent, str(own))
    assert "no such folder" in said[-1] and page.isVisible()
    page.recent.cards[str(own)].actions()[0].trigger()
    assert not page.recent.cards
    studio.press("Escape")
    assert studio.view.isVisible()


def test_only_a_later_start_with_no_project_opens_on_the_page(qtbot, tmp_path, monkeypatch):
    settings = QSettings(str(tmp_path / "studio.ini"), QSettings.Format.IniFormat)
    stand_in = type(
        "Settings", (), {"Format": QSettings.Format, "Scope": QSettings.Scope, "__new__": lambda *_: settings}
    )
    monkeypatch.setattr(starting, "QSettings", stand_in)
    monkeypatch.setattr(starting, "FIRST_EXAMPLE", "blank")
    monkeypatch.setattr("sys.excepthook", starting.sys.excepthook)

    def start(project=None, then=lambda window: None):
        def look():
            window = next(
                one
                for one in QApplication.topLevelWidgets()
                if isinstance(one, MainWindow) and one.isVisible()
            )
            then(window)
            QTest.qWait(5)
            state = window.welcome.isVisible(), window.context.session.playing
            window.close()
            window.deleteLater()
            return state

        app = SimpleNamespace(setStyle=str, font=QApplication.font, setFont=id, setWindowIcon=id, exec=look)
        return starting.run_studio(app, project, None)

    scales = []
    assert start(then=lambda window: scales.append(window.world.view.camera.scale)) == (False, True)
    assert start(then=lambda window: scales.append(window.world.view.camera.scale)) == (True, False)
    assert scales[0] == starting._FIRST_VIEW[-1] != scales[1]

    def is_checked_once_drawn(window):
        assert window.run_bar.problem_count.text() == "Checking…"
        qtbot.waitUntil(lambda: window.run_bar.problem_count.text() == "No problems")

    assert start(open_project("blank"), is_checked_once_drawn) == (False, True)
    assert start(then=lambda window: window.welcome.carry_on.click()) == (False, True)
    start(then=lambda window: window.welcome.at_start.click())
    assert start() == (False, True)
