"""Saving, settings, menus, and starting up."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

from runtime.player import display, qt_libraries
from runtime.project.project import Project
from studio.editors.tree.cards import cards_of
from studio.editors.tree.layout import ARRANGEMENTS, BRIEF, FULL, NAMES, Format, Layout
from tests.support.random_trees import TreeMaker

TREE = "trees/sentry.json"


def test_saving_writes_only_what_changed_and_keeps_what_skulk_does_not_know(open_studio, starter):
    tree = json.loads((starter / TREE).read_text())
    tree["root"]["children"].append({"type": "Dance", "params": {"style": "jig"}, "mood": 1})
    (starter / TREE).write_text(json.dumps(tree | {"author": "<b>Zoë</b>"}))
    level = (starter / "levels/yard.json").read_bytes()
    studio = open_studio(starter)
    studio.click_asset(TREE)
    studio.click_node("root.2.2")
    studio.fill("Seconds", "2", enter=False)
    studio.press("Ctrl+S")
    tree["root"]["children"][2]["children"][2]["params"]["seconds"] = 2
    assert json.loads((starter / TREE).read_bytes()) == tree | {"author": "<b>Zoë</b>"}
    assert (starter / "levels/yard.json").read_bytes() == level


def test_a_save_that_fails_says_why_and_keeps_the_edits(open_studio, starter, answer):
    studio = open_studio(starter)
    studio.click_node("root.2")
    studio.add("wait")
    shutil.rmtree(starter / "trees")
    (starter / "trees").write_text("in the way")
    said = answer(QMessageBox.StandardButton.Ok)
    studio.press("Ctrl+S")
    assert "sentry.json: cannot be written" in said[0]
    assert list(studio.workspace.unsaved) == [TREE]


def test_closing_with_unsaved_edits_asks(open_studio, starter, answer):
    studio = open_studio(starter)
    studio.add("wait")
    answer(QMessageBox.StandardButton.Cancel)
    assert not studio.window.close()
    answer(QMessageBox.StandardButton.Save)
    assert studio.window.close()
    assert studio.added("wait", TREE) in (starter / TREE).read_text()


def test_a_project_with_a_broken_file_opens_on_its_problems_and_reloads_once_mended(open_studio, starter):
    good = (starter / TREE).read_text()
    (starter / TREE).write_text("{")
    studio = open_studio(starter)
    assert studio.window.problems.isVisible()
    assert studio.window.problems.topLevelItem(0).text(0) == f"{TREE} · line 1, column 2"
    assert studio.window.commands["play"].reason == "the level has errors; see Problems"
    studio.click_asset(TREE)
    assert not studio.window.grab().isNull()
    (starter / TREE).write_text(good)
    studio.window.commands["reload"].trigger()
    studio.run(1)
    assert studio.lit()


def test_a_click_on_a_problem_selects_its_node(studio):
    studio.click_node("patrol")
    studio.add("sequence")
    studio.click_node("guard")
    studio.workspace.check()
    studio.window.bring_up(studio.window.problems)
    studio.click_row(studio.window.problems, studio.window.problems.topLevelItem(0))
    assert studio.window.context.selection.subject.part == studio.added("sequence")


def test_names_stay_plain_text(studio):
    studio.click_node("chase")
    studio.fill("Name", "<h1>R&D")
    studio.press("Tab")
    studio.click_node("chase")
    studio.press("Del")
    undo = studio.window.commands["undo"]
    assert undo.text() == "Undo Delete <h1>R&&D"
    assert "&lt;h1&gt;R&amp;D" in undo.toolTip()
    assert {one.textFormat() for one in studio.window.findChildren(QLabel) if one.text()} == {
        Qt.TextFormat.PlainText
    }


def test_the_theme_is_remembered(open_studio):
    first = open_studio()
    first.window.commands["light"].trigger()
    first.window.close()
    assert open_studio().window.context.look.theme.name == "light"


def test_the_command_palette_runs_any_action_and_says_why_one_is_disabled(studio):
    studio.press("Ctrl+K")
    palette = QApplication.activePopupWidget()
    assert palette.listing.topLevelItemCount() == len(studio.window.commands)
    palette.search.setText("edit undo")
    assert palette.listing.topLevelItem(0).text(1) == "there is nothing to undo"
    palette.search.setText("step one")
    studio.qtbot.keyClick(palette.search, Qt.Key.Key_Return)
    assert studio.world.frame == 1


def test_no_two_actions_share_a_shortcut(studio):
    actions = studio.window.commands.values()
    everywhere = [one for one in actions if one.shortcutContext() == Qt.ShortcutContext.WindowShortcut]
    for widget in (*studio.window.trees.views, studio.view, studio.window.project, studio.window.manual):
        keys = [one.toString() for action in (*everywhere, *widget.actions()) for one in action.shortcuts()]
        assert len(keys) == len(set(keys))


def test_the_window_fits_a_small_screen(studio):
    least = studio.window.minimumSizeHint()
    assert least.width() <= 1366
    assert least.height() <= 700


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
@pytest.mark.parametrize("seed", range(10))
def test_the_layout_never_overlaps_cards(qapp, seed, arrangement):
    (root,) = cards_of(Project({"main": TreeMaker(random.Random(seed)).trees()["main"]}), "main")
    for detail, depth in ((FULL, 99), (BRIEF, 99), (NAMES, 99), (NAMES, 2), (NAMES, 1)):
        bounds = Layout(Format(detail, arrangement, depth, 120)).place([root])
        boxes = [card.box for card in root.branch(uncut=True)]
        assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
        assert all(map(bounds.contains, boxes))


@pytest.mark.parametrize("deviation, time", [(0, "0.5 s"), (0.1, "0.5 ± 0.1 s")])
def test_a_card_shows_the_deviation_of_a_wait_and_of_a_service(deviation, time):
    service = {"type": "HoldFocus", "name": "Watch", "params": {"interval": 0.5, "deviation": deviation}}
    root = {"type": "Wait", "params": {"seconds": 0.5, "deviation": deviation}, "services": [service]}
    (card,) = cards_of(Project({"main": {"root": root}}), "main")
    assert (card.node.detail, card.lines[-1].title) == (time, f"Watch · {time}")


def studio_process(code=None, **variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset} | variables
    command = [sys.executable, *(["-c", code] if code else ["-m", "studio"])]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
class TestStarting:
    def test_with_no_display_it_says_what_to_do(self):
        done = studio_process()
        assert done.returncode == 2
        assert "xvfb-run skulk" in done.stderr

    def test_where_qt_would_abort_it_says_what_to_do(self):
        done = studio_process(QT_QPA_PLATFORM="none-such")
        assert done.returncode == 2
        assert "unset that variable" in done.stderr

    def test_a_missing_library_is_named_with_its_package(self, monkeypatch):
        monkeypatch.delenv("QT_QPA_PLATFORM")
        monkeypatch.setattr(qt_libraries, "_loads", lambda library: library != "libxcb-cursor.so.0")
        assert "sudo apt-get install libxcb-cursor0\n" in display._diagnosis("")

    @pytest.mark.skipif(
        not shutil.which("Xvfb") or bool(qt_libraries.missing(qt_libraries.FOR_X11)), reason="needs Xvfb"
    )
    def test_on_a_real_display_it_opens_the_example_running(self, tmp_path):
        code = (
            "import os\n"
            "from studio.running.session import Session\n"
            "from studio.cli.app import main\n"
            "run_frame = Session._advance\n"
            "def watched(session, *slices):\n"
            "    can_go_on = run_frame(session, *slices)\n"
            "    if session.snapshot.frame >= 30:\n"
            "        print(session.snapshot.level_name, flush=True)\n"
            "        os._exit(0)\n"
            "    return can_go_on\n"
            "Session._advance = watched\n"
            "main()"
        )
        with subprocess.Popen(
            ["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                done = studio_process(
                    code, DISPLAY=f":{server.stdout.readline().strip()}", XDG_CONFIG_HOME=str(tmp_path)
                )
            finally:
                server.terminate()
        assert (done.returncode, done.stdout) == (0, "grounds\n")
        assert "Traceback" not in done.stderr


def test_saving_over_a_file_that_changed_elsewhere_asks_first(open_studio, starter, answer):
    studio = open_studio(starter)
    studio.add("wait")
    (starter / TREE).write_text(theirs := (starter / TREE).read_text().replace("Chase", "Hunt"))
    said = answer(QMessageBox.StandardButton.Cancel)
    studio.press("Ctrl+S")
    assert TREE in said[0]
    assert (starter / TREE).read_text() == theirs
    assert studio.workspace.unsaved


def test_a_projects_python_waits_for_trust_and_its_exception_pauses_at_the_node(open_studio, starter, answer):
    (starter / "nodes").mkdir()
    (starter / "nodes/mine.py").write_text(
        "from behaviours import Task\nclass Trip(Task):\n    icon = 'none-such'\n    def update(self):\n        1 / 0\n"
    )
    studio = open_studio(starter)
    said = answer(QMessageBox.StandardButton.No)
    studio.window.commands["trust"].trigger()
    assert "Trip" not in studio.workspace.project.catalog
    answer(QMessageBox.StandardButton.Yes)
    studio.window.commands["trust"].trigger()
    studio.click_node("root.2.0")
    studio.add("trip")
    studio.click_node("root")
    studio.run(1)
    assert studio.world.frame == 1
    assert (
        studio.window.run_bar.banner.text() == "ZeroDivisionError: division by zero (nodes/mine.py, line 5)"
    )
    assert studio.window.context.selection.subject.part == studio.added("trip", TREE)
    assert "mine.py, line 5, in update\n1 / 0" in studio.why()
    again = open_studio(starter)
    assert again.window.timeline.isVisible(), "it does not open on errors that are gone at once"
    assert "Trip" in again.workspace.project.catalog
    assert len(said) == 2, "the trust is remembered"
