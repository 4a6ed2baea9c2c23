"""The studio runs only Python that its user has trusted, or has written since."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from runtime import World, open_project
from runtime.player import launching, starting
from studio.cli import attaching
from studio.window import starting as studio_starting
from studio.window.attaching import Attaching
from tests.support.media import dress, png
from tests.support.projects import write_files
from tests.support.trees import node, tree

YES, NO = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
SAMPLE = Path(__file__).parents[1] / "samples/trust-1.json"
MINE = {"nodes/mine.py": "from .lib import util\n", "nodes/lib/util.py": "\n"}


@pytest.fixture
def mine(starter):
    return write_files(starter, MINE | {"project.json": {"name": "Mine", "id": "mine"}})


@pytest.fixture
def theirs(mine, tmp_path):
    """It has the same id and name, and differs in one module of a package, which leaves a file called `ran`."""
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    return write_files(shutil.copytree(mine, tmp_path / "theirs"), {"nodes/lib/util.py": code})


@pytest.fixture
def greeted(open_studio, answer):
    """Opens a studio, gives this answer, and returns it with the questions that it asked."""

    def open_(folder, button):
        said = answer(button)
        said.clear()
        studio = open_studio(folder)
        studio.window.files.greet()
        return studio, said

    return open_


def put_aside(studio):
    studio.window.files.outside.watch.blockSignals(True)


def change(studio, act):
    with studio.qtbot.waitSignal(studio.workspace.recoded):
        act()


def test_a_repaint_is_not_asked_about(greeted, mine):
    put_aside(greeted(dress(mine), YES)[0])
    studio, said = greeted(write_files(mine, {"art/lord.png": png(9)}), NO)
    assert not said and studio.workspace.project.code.is_loaded


def test_another_project_at_a_trusted_path_is_asked_about(greeted, mine, theirs, tmp_path):
    put_aside(greeted(mine, YES)[0])
    shutil.copytree(theirs, mine, dirs_exist_ok=True)
    studio, said = greeted(mine, NO)
    assert "is not what you trusted" in said[0] and not (tmp_path / "ran").exists()
    change(studio, lambda: write_files(mine, MINE))
    assert studio.workspace.project.code.is_loaded and len(said) == 1


@pytest.mark.parametrize("way", ["over it", "moved in", "removed first"])
def test_a_project_swapped_in_while_the_studio_is_open_is_asked_about(
    greeted, answer, mine, theirs, tmp_path, way
):
    studio, _ = greeted(mine, YES)
    said = answer(NO)

    def swap():
        if way == "moved in":
            mine.rename(tmp_path / "old")
            theirs.rename(mine)
            return
        if way == "removed first":
            shutil.rmtree(mine)
        shutil.copytree(theirs, mine, dirs_exist_ok=True)

    change(studio, swap)
    assert "is not what you trusted" in said[1] and not (tmp_path / "ran").exists()
    assert studio.workspace.project.code.awaits_trust


def test_a_programmer_is_not_asked_about_their_own_edits_now_or_next_time(
    greeted, mine, tmp_path, monkeypatch
):
    studio, said = greeted(mine, YES)
    change(studio, lambda: write_files(mine, {"nodes/lib/util.py": "A = 1"}))
    studio.workspace.set_value("Rename", "project.json", ("name",), "Ours")
    assert studio.window.files.save()
    change(studio, lambda: write_files(mine, {"nodes/more.py": "B = 2"}))
    (copy := tmp_path / "copy").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(copy))
    assert studio.window.files.save_as()
    change(studio, lambda: write_files(copy, {"nodes/more.py": "B = 33"}))
    assert len(said) == 1 and studio.workspace.project.code.is_loaded
    for folder in (mine, copy):
        again, said = greeted(folder, NO)
        assert not said and again.workspace.project.code.is_loaded


@pytest.mark.parametrize(("key", "is_asked"), [("trusted_projects", True), ("trusted_python", False)])
def test_stored_trust_counts_only_if_it_says_which_python(greeted, mine, tmp_path, key, is_asked):
    path = json.dumps(str(mine))
    stored = f"[{path}]" if is_asked else SAMPLE.read_text().replace('"FOLDER"', path)
    QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat).setValue(key, stored)
    studio, said = greeted(mine, NO)
    assert bool(said) == studio.workspace.project.code.awaits_trust == is_asked


def test_a_late_import_runs_the_module_that_was_trusted(mine, theirs, tmp_path):
    code = "from behaviours import Task\nfrom py_trees.common import Status\nclass Late(Task):\n"
    code += "    def update(self):\n        from .lib import util\n        return Status.RUNNING\n"
    write_files(
        mine, {"nodes/mine.py": code, "trees/errand.json": tree(node("Late"), {"goal": {"type": "point"}})}
    )
    world = World(open_project(mine, trust=True))
    shutil.copytree(theirs, mine, dirs_exist_ok=True)
    world.step(2)
    assert world.agents["thief"].mind.running() and not (tmp_path / "ran").exists()


def test_the_player_runs_the_python_that_it_asked_about(qapp, mine, theirs, tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr(launching, "start_qt", lambda: qapp)
    monkeypatch.setattr(starting, "may_run_code", lambda _: shutil.copytree(theirs, mine, dirs_exist_ok=True))
    monkeypatch.setattr(starting, "run_player", lambda _, project, *rest: played.append(project))
    launching.open_player(str(mine), None, None, False, None)
    assert played[0].code.is_loaded and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("options", [(), ("--trust",)])
def test_attaching_with_a_project_asks_about_its_python_unless_it_is_trusted(
    qapp, skulk, mine, answer, tmp_path, monkeypatch, options
):
    """Its errors would otherwise say to pass a flag that the command lacks."""
    said, found = answer(YES), []

    def note(self, *connection):
        found.append((self.window, self.context.workspace.project.code.is_loaded))

    def stand_in(*_):
        return QSettings(str(tmp_path / "studio.ini"), QSettings.Format.IniFormat)

    stand_in.Format, stand_in.Scope = QSettings.Format, QSettings.Scope
    app = SimpleNamespace(setStyle=str, font=QApplication.font, setFont=id, setWindowIcon=id, exec=int)
    monkeypatch.setattr(Attaching, "attach", note)
    monkeypatch.setattr(studio_starting, "QSettings", stand_in)
    monkeypatch.setattr(attaching, "start_qt", lambda: app)
    monkeypatch.setattr(attaching, "prepare_behind_window", int)
    monkeypatch.setattr("sys.excepthook", studio_starting.sys.excepthook)
    assert skulk("attach", 7585, "--project", mine, *options)[0] == 0
    [(window, is_loaded)] = found
    window.close()
    window.deleteLater()
    assert is_loaded and len(said) == (0 if options else 1)


@pytest.mark.parametrize("button", [YES, NO])
def test_problems_comes_up_only_if_the_answer_leaves_some(starter, open_studio, answer, button):
    code = "from behaviours import Task\nclass Mull(Task):\n    def update(self): return self.sleep(99)\n"
    write_files(
        starter, {"nodes/mine.py": code, "trees/errand.json": tree(node("Mull"), {"goal": {"type": "point"}})}
    )
    answer(button)
    studio = open_studio(starter, layout=None)
    studio.window.files.start()
    assert studio.window.problems.isVisible() == (studio.session.snapshot is None) == (button == NO)
