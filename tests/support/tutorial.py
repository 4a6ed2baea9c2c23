"""Follows docs/tutorial.md with mouse and keys. Run it to make that page's screenshots:

xvfb-run -s "-screen 0 1400x800x24" python -m tests.support.tutorial
"""

import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QInputDialog

from runtime import open_project
from studio.window.main_window import MainWindow
from tests.support.designer import Designer


def _naming(name):
    return mock.patch.object(QInputDialog, "getText", return_value=(name, True))


def new_asset(studio, kind, name):
    with _naming(name):
        studio.window.commands[f"new {kind}"].trigger()


def follow(studio, picture=lambda name: None):
    new = partial(new_asset, studio)
    new("trees", "guard")
    for name, kind in (("target", "actor"), ("waypoint", "point")):
        studio.fill("New key", name)
        studio.edit_key(name, "Type", kind)
    studio.click_node("top")
    studio.add("move to")
    studio.fill("Pace", "1.5")
    studio.fill("Name", "Chase")
    studio.click_node(studio.added("move_to"))
    studio.add("key test")
    studio.choose("Abort", "both")
    studio.click_node("top")
    studio.add("sequence")
    studio.fill("Name", "Patrol")
    studio.click_node(studio.added("sequence"))
    for name in ("next waypoint", "move to"):
        studio.add(name)
    picture("tree")

    new("archetypes", "guard")
    studio.choose("Tree", "guard")
    studio.click(studio.inspector.button("Sight"))
    studio.choose("Seen", "target")
    new("archetypes", "thief")
    studio.name_anew("Team", "thieves")
    studio.fill("Speed", "6")
    studio.click(studio.inspector.field("Player"))

    studio.press("Alt+2")
    new("levels", "yard")
    studio.click(studio.inspector.field("Start level"))
    studio.view.setFocus()
    studio.type("r")
    studio.drag((9.5, 7.5), (14.5, 10.5))
    studio.type("g")
    for archetype, at in (("thief", (3.5, 14.5)), ("guard", (4.5, 3.5))):
        studio.pick_option(archetype)
        studio.click_world(at)
    studio.type("p")
    for at in ((4.5, 3.5), (19.5, 3.5), (19.5, 13.5)):
        studio.click_world(at)
    studio.type("v")
    studio.run(1)
    picture("level")
    studio.press("Alt+1")


def make_it_your_own(studio):
    chase = studio.part("top")["children"][0]["id"]

    def select(own):
        studio.click_asset("trees/guard.json")
        studio.click_node(own)

    new_asset(studio, "abilities", "pistol")
    studio.fill("Range", "6")
    studio.click_asset("archetypes/guard.json")
    studio.choose("Abilities", "pistol")
    studio.click(studio.inspector.button("Hearing"))
    with _naming("noise"):
        studio.choose("Heard at", "New point key…")

    studio.window.commands["add investigate"].trigger()
    select(chase)
    studio.add("investigate")
    studio.click(studio.inspector.button("spot"))
    studio.choose("spot", "noise")
    studio.add("key test")
    studio.choose("Key", "noise")
    studio.choose("Abort", "both")
    studio.add("clear keys")
    studio.choose("Keys", "noise")

    select(chase)
    studio.add("use ability", "Ctrl+T")
    studio.click(studio.inspector.field("Approach"))

    studio.add("flee")
    studio.choose("Threat", "target")
    studio.canvas.setFocus()
    studio.press("Ctrl+Left")
    studio.add("check")
    studio.fill("Condition", "self.health < 50")
    studio.choose("Abort", "both")


def take_pictures(source, lesson, prefix):
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(
            open_project(source), QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        )
        window.resize(1366, 740)
        window.show()
        designer = Designer(window, None)
        designer.refocus()

        def save(name):
            window.context.workspace.check()
            app.processEvents()
            window.grab().save(str(Path(__file__).parents[2] / "docs" / f"{prefix}-{name}.png"))

        lesson(designer, save)
        window.context.workspace.history.setIndex(0)
        window.close()


if __name__ == "__main__":
    take_pictures("blank", follow, "tutorial")
