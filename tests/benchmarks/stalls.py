"""The longest that each edit or import keeps the studio's window from answering.

An action is followed until the window has nothing left to do, so applying and linting it count too. A stall is
the processor time of one turn of the event loop. The action and the turn that paints it count as one.

Run: xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.stalls [tree imports manor assets level]
"""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter, sleep, thread_time

from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from behaviours.assets.files import write_document
from runtime import open_project
from runtime.project.creating import new_project
from studio.documents import assets, folder_edits
from studio.documents.level_state import TILE
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint, place_of
from studio.exchange.import_dialog import ImportDialog
from studio.window.main_window import MainWindow
from tests.benchmarks.editing import FILE, big_tree
from tests.benchmarks.large_project import make_large_project
from tests.support.btcpp import file_of
from tests.support.maps import layer, objects, tmx

QUIET = 0.45  # Seconds with nothing to do, which is longer than the studio waits for a pause.


def turn(action=None):
    start = thread_time()
    if action:
        action()
        for _ in range(3):  # Laying out and painting. A timer that a busy machine has let fall due can wait.
            QApplication.sendPostedEvents()
    else:
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return 1000 * (thread_time() - start)


def follow(name, action):
    turns, busy_at = [turn(action)], perf_counter()
    while perf_counter() < busy_at + QUIET:
        turns.append(turn())
        if turns[-1] > 2.5:
            busy_at = perf_counter()
        elif turns[-1] < 0.2:
            turns.pop()
            sleep(0.005)
    if name:
        print(f"{name:44} {turns[0]:8.0f} {max(turns[1:], default=0):8.0f} {sum(turns):8.0f}", flush=True)


def opened(folder, layout):
    settings = QSettings(str(folder.parent / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(open_project(folder, True), settings)
    window.resize(1366, 740)
    window.arranger.use(layout)
    window.show()
    window.context.session.play(False)
    follow("", None)
    return window


def edit_tree(window, file, leaf, first):
    workspace, commands = window.context.workspace, window.trees.commands

    def select(part):
        follow("", lambda: window.context.selection.inspect(Subject(file, part=part)))

    def change(*place):
        workspace.set_value(
            "Change", file, (*place_of(workspace.document(file), leaf), *place[:-1]), place[-1]
        )

    follow("open the tree", lambda: window.context.open(file))
    select(leaf)
    follow("add a node", lambda: commands.add("Wait"))
    leaf = window.context.selection.subject.part
    follow("change a parameter", lambda: change("params", "seconds", 2))
    follow("make a mistake", lambda: change("params", "seconds", "soon"))
    follow("undo", workspace.history.undo)
    follow("rename a node", lambda: change("name", "Linger"))
    follow("add a node of another type", lambda: commands.add("Stub"))
    follow("wrap it", lambda: commands.wrap("Sequence"))
    follow("delete it", commands.delete)
    follow("add a first branch", lambda: commands.add("Wait", InsertionPoint(first, "before")))
    select(first)
    follow("move a branch", lambda: commands.shift(1))
    commands.copy()
    follow("paste a branch", commands.paste)
    follow("disable it", commands.toggle_disabled)
    follow("delete it", commands.delete)
    follow("undo", workspace.history.undo)
    follow("save", window.files.save)


def tree(folder):
    new_project(folder, "blank")
    write_document(folder / FILE, big_tree(open_project(folder).documents[FILE]["keys"]))
    yield (window := opened(folder, "design"))
    edit_tree(window, FILE, "w9.0.0", "b0")


def imports(folder):
    new_project(folder, "blank")
    yield (window := opened(folder, "design"))
    for path, text in (("robot.xml", large_xml()), ("county.tmx", large_map())):
        (source := folder.parent / path).write_text(text)
        follow(f"read and preview {path}", partial(window.exchange.import_files, [source]))
        follow("import it", window.findChild(ImportDialog).go.click)
        follow("undo", window.context.workspace.history.undo)


def large_xml():
    """2,001 nodes, with ports and scripts."""

    def group(number):
        steps = (f'<Step{n} goal="{{goal_{number % 40}}}" speed="{n}"/>' for n in range(9))
        return f'<Sequence>{"".join(steps)}<Script code="count_{number % 40} := {number}"/></Sequence>'

    branches = (f"<Sequence>{''.join(group(9 * b + g) for g in range(9))}</Sequence>" for b in range(20))
    return file_of(f"<Fallback>{''.join(branches)}</Fallback>")


def large_map(side=512):
    """With 200 agents."""
    chance = random.Random(0)

    def cells(share):
        return ",\n".join(",".join("01"[chance.random() < share] for _ in range(side)) for _ in range(side))

    people = (
        f'<object id="{n}" name="n{n}" type="npc" x="{25 * n + 15}" y="{17 * n + 15}"><point/></object>'
        for n in range(200)
    )
    parts = layer("Ground", cells(1)), layer("Walls", cells(0.1)), objects("People", *people)
    return tmx(*parts, width=side, height=side)


def manor(folder):
    new_project(folder, "manor")
    yield (window := opened(folder, "design"))
    file = "trees/guard.json"
    first = window.context.workspace.document(file)["root"]["children"][0]["id"]
    workspace = window.context.workspace
    follow("open a tree", lambda: window.context.open(file))
    for name in ("Watch", "Guard"):
        follow("rename a node", partial(workspace.set_value, "Name", file, ("root", "name"), name))
    follow("add a node", lambda: window.trees.commands.add("Wait", InsertionPoint(first, "before")))
    follow("undo", workspace.history.undo)
    edit_level(window)


def many_assets(folder):
    make_large_project(folder)
    yield (window := opened(folder, "design"))
    workspace, file = window.context.workspace, "trees/group_00/unit_0_0.json"
    follow("open a tree", lambda: window.context.open(file))
    follow("add a node", lambda: window.trees.commands.add("Wait"))
    follow("undo", workspace.history.undo)
    follow("add a tree", lambda: workspace.edit("New", assets.created(workspace.project, "trees", "new")))
    follow("rename a tree", lambda: workspace.edit("Name", assets.renamed(workspace.project, file, "other")))
    follow("rename a folder", lambda: folder_edits.rename_folder(workspace, "trees/group_01", "renamed"))
    follow("save", window.files.save)


def level(folder):
    """512 × 512 tiles, with 200 guards."""
    new_project(folder, "practice")
    project = open_project(folder)
    rows = ["".join(".#"[x % 16 == 0 and y % 8 > 1] for x in range(512)) for y in range(512)]
    guards = [
        {"id": f"g{n}", "archetype": "guard", "at": [n % 20 * 16 + 8, n // 20 * 16 + 8]} for n in range(200)
    ]
    document = {"format": 1, "tiles": rows, "agents": guards}
    write_document(folder / project.library.file("levels", project.level_name()), document)
    yield (window := opened(folder, "build"))
    edit_level(window)


def edit_level(window):
    workspace, view = window.context.workspace, window.world.view
    file = window.context.session.snapshot.level.file
    follow("", lambda: window.arranger.use("build"))

    def use(title):
        window.context.level.swatches[TILE] = ","  # Mud.
        next(
            one for one in window.world.tools.findChildren(QToolButton) if one.text().startswith(title)
        ).click()
        QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=view.rect().center())

    for title, tool in (("paint a tile", "Brush"), ("fill", "Fill")):
        before = workspace.document(file)
        follow(title, partial(use, tool))
        assert workspace.document(file) != before
        follow("undo", workspace.history.undo)
    follow("turn an agent", lambda: workspace.set_value("Turn", file, ("agents", 0, "facing"), 45))
    follow("save", window.files.save)


CASES = {"tree": tree, "imports": imports, "manor": manor, "assets": many_assets, "level": level}


def measure(name):
    print(f"\n{name + ', in ms':44} {'at once':>8} {'later':>8} {'in all':>8}")
    with tempfile.TemporaryDirectory() as scratch:
        (window,) = CASES[name](Path(scratch) / name)
        window.context.workspace.history.blockSignals(True)
        window.files.outside.close()


if __name__ == "__main__":
    if len(sys.argv) == 2:
        application = QApplication([])
        measure(sys.argv[1])
    else:  # A process for each, so that none pays for another's window.
        for case in sys.argv[1:] or CASES:
            subprocess.run([sys.executable, "-m", "tests.benchmarks.stalls", case], check=True)
