"""Makes the manual's pictures of the studio, or those that are named:

xvfb-run -s "-screen 0 1700x1050x24" python -m tests.support.studio_picture [NAME...]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import Teleport, Use, open_project
from runtime.world.commands import GoTo, SetGait
from studio.documents.selection import Subject
from studio.merging.dialog import ClashDialog
from studio.window.main_window import MainWindow
from tests.support.designer import Designer
from tests.support.queries import take_cover


def play_until(studio, is_there):
    """Against the clock, so that the frame stats are those of a real run."""
    studio.session.play()
    while not is_there():
        assert studio.world.frame < 1800, "the scene no longer plays out"
        QApplication.processEvents()
    studio.session.play(False)


def pebble(studio):
    """Two guards walk over to where a pebble has landed."""
    studio.window.context.pick(studio.world.agents["wat"])
    studio.session.send(Teleport("thief", (32.5, 10.5)))
    studio.session.send(SetGait("thief", "crouch"))
    play_until(studio, lambda: studio.world.frame >= 420)
    studio.session.send(Use("thief", "pebble", (29.5, 19)))
    play_until(studio, lambda: studio.world.frame >= 560)
    studio.view.look_through(replace(studio.view.camera, x=26.5, y=14.5, scale=32))
    studio.run(0.05)


def chase(studio):
    """Looking back at the moment when a guard gave chase."""
    studio.window.context.pick(studio.world.agents["gate"])
    play_until(studio, lambda: studio.world.frame >= 240)
    studio.session.send(GoTo("scout", (14.5, 19.5)))
    play_until(studio, lambda: studio.world.agents["gate"].branch == "Chase")
    start = studio.world.frame
    play_until(studio, lambda: studio.world.frame >= start + 600)
    studio.scrub(start + 30)


def missions(studio):
    studio.run(0.5)
    studio.window.context.selection.inspect(Subject(studio.world.level.file, ("missions", 1)))


def cover(studio):
    file = "queries/cover.json"
    studio.workspace.edit("Add", {file: take_cover()})
    studio.click_asset(file)
    editor = studio.window.editors["queries"]
    studio.window.centralWidget().setSizes([470, 730, 0])
    QApplication.processEvents()
    studio.drag(editor.layer.pins(studio.view.camera)["key", "last_seen"], (14.5, 12.5))
    studio.click_cell(editor.steps, 3)


def sweep(studio):
    editor, runner = studio.window.scenario_editor, studio.window.context.scenario_runner
    studio.window.context.open("scenarios/walk_in.json")
    panel = studio.bring_up("scenarios")
    panel.seeds.setValue(6)
    studio.click(panel.sweep)
    studio.pick("guard sight.range")
    panel.values.setText("4:12:2")
    QTest.keyClick(panel.values, Qt.Key.Key_Return)
    runner.run("walk_in")
    while runner.is_running:
        QTest.qWait(100)
    editor.tabs.setCurrentIndex(2)
    studio.choose_in(editor.maps, "Longest time unwatched")
    studio.choose_in(editor.values, "at 10")


def sneak(studio):
    """The routes to the scullery."""
    panel = studio.window.pages["Sneak"]
    studio.window.context.selection.watch(None)
    studio.window.commands["pick_route"].trigger()
    studio.drag(studio.world.agents["thief"].at, (43.5, 1.5))
    while panel.finder.is_searching:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    studio.run(0.1)


def clashes(studio):
    """A branch that one side deleted and the other changed."""
    studio.click(studio.window.run_bar.problems_button)
    dialog = studio.window.findChild(ClashDialog)
    dialog.resize(1280, 668)
    flags = Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive
    studio.click_row(dialog.listing, *dialog.listing.findItems("Search", flags))
    return dialog


# Each one's project, layout and size, and what is done there. That may give a dialog to picture instead.
PICTURES = {
    "studio": ("manor", "design", (1680, 1000), pebble),
    "debugger": ("practice", "debug", (1680, 1000), chase),
    "missions": ("relics", "design", (1366, 740), missions),
    "queries": ("practice", "design", (1680, 900), cover),
    "sneak": ("manor", "build", (1680, 1000), sneak),
    "scenarios": ("courtyard", "debug", (1680, 1000), sweep),
    "clashes": (Path(__file__).parents[1] / "samples" / "clashes-1", "design", (1366, 740), clashes),
}


def take(name):
    example, layout, size, stage = PICTURES[name]
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(open_project(example), settings)
        window.resize(*size)
        window.arranger.use(layout)
        window.show()
        designer = Designer(window, None)
        designer.refocus()
        pictured = stage(designer) or window
        QTest.qWait(1000)  # For the panels that refresh at intervals.
        pictured.grab().save(str(Path(__file__).parents[2] / "docs" / f"{name}.png"))
        window.context.workspace.history.setIndex(0)
        window.close()


if __name__ == "__main__":
    app = QApplication([])
    app.setStyle("Fusion")
    for name in sys.argv[1:] or PICTURES:
        take(name)
