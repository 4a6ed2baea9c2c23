"""A 2,000-node tree in the studio, with an agent running it, beside a plain Qt scene of the same cards.

Each time is the processor's, and includes painting the whole canvas and what the step left for the event loop.

Run: xvfb-run -s "-screen 0 1680x1030x24" python -m tests.benchmarks.editing
"""

import itertools
import statistics
import tempfile
import time

from PySide6.QtCore import QEvent, QPoint, QSettings
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.world.garbage import set_aside_garbage
from studio.documents.selection import Subject
from studio.documents.tree_edits import InsertionPoint, place_of
from studio.window.main_window import MainWindow
from tests.benchmarks.plain_scene import PlainScene
from tests.support.trees import node, when

FILE = "trees/walker.json"


def big_tree(keys):
    def branch(b):
        groups = (
            node(
                "Sequence", *(node("Wait", id=f"w{b}.{g}.{n}", seconds=1) for n in range(10)), id=f"g{b}.{g}"
            )
            for g in range(9)
        )
        return node("Sequence", *groups, id=f"b{b}", on=[when("target", "both")])

    return {"format": 1, "keys": keys, "root": node("Selector", *map(branch, range(20)), id="top")}


def timed(view, work):
    start = time.thread_time()
    work()
    if isinstance(window := view.window(), MainWindow):
        window.inspector.catch_up()
    QApplication.sendPostedEvents(
        None, QEvent.Type.MetaCall
    )  # A scene finds what has changed in one of these.
    view.viewport().repaint()
    QApplication.sendPostedEvents()
    return 1000 * (time.thread_time() - start)


def measure(window, app):
    """The medians of Skulk and of the peer, by step. They take turns, so that both meet the same noise."""
    workspace, trees, canvas = window.context.workspace, window.trees, window.trees.canvas
    medians, seconds = {}, itertools.count(2)

    def step(name, count, work, peers_work=None, before=lambda: None):
        ours, theirs = [], []
        for _ in range(count):
            before()
            ours.append(timed(canvas, work))
            if peers_work:
                theirs.append(timed(peer, peers_work))
        medians[name] = statistics.median(ours), statistics.median(theirs) if theirs else None

    def change():
        place = (*place_of(workspace.document(FILE), "w9.0.0"), "params", "seconds")
        workspace.set_value("Change", FILE, place, next(seconds))

    workspace.edit("Grow", {FILE: big_tree(workspace.document(FILE)["keys"])})
    app.processEvents()
    window.context.selection.inspect(Subject(FILE, part="w9.0.0"))
    peer = PlainScene(canvas)
    window.context.edits.pass_on()
    set_aside_garbage()
    step("open", 5, lambda: trees.open_tree(FILE), peer.build, lambda: (trees.close_tab(), peer.clear()))
    step("change a parameter", 9, change, lambda: peer.change("w9.0.0"))
    step("add a node", 9, lambda: trees.commands.add("Wait"), lambda: peer.add_after("w9.0.0"))
    step("undo", 9, workspace.history.undo, peer.undo)
    types = itertools.cycle(["Stub", "Wait"])  # So that the inspector makes a new form each time.
    step(
        "add a node of another type",
        9,
        lambda: trees.commands.add(next(types)),
        lambda: peer.add_after("w9.0.0"),
    )
    first = InsertionPoint("b0", "before")
    step("add a first branch, moving all", 5, lambda: trees.commands.add("Sequence", first), peer.add_column)
    workspace.history.setIndex(workspace.history.index() - 14)
    window.context.selection.inspect(Subject(FILE, part="w9.0.0"))
    peer.build()
    step("pan", 30, lambda: canvas.pan(QPoint(-15, -5)), lambda: peer.pan(QPoint(-15, -5)))
    peer.close()
    return medians


if __name__ == "__main__":
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        main_window = MainWindow(open_project("blank"), settings)
        main_window.show()
        application.processEvents()
        print(f"{'ms':32} {'Skulk':>7} {'plain':>7}")
        for what, (own, plain) in measure(main_window, application).items():
            print(f"{what:32} {own:7.1f}" + (f" {plain:7.1f}" if plain else ""))
        main_window.context.workspace.history.setIndex(0)
        main_window.close()
