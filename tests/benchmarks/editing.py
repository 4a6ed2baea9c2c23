"""A 2,000-node tree in the studio, with an agent running it. Each time includes painting the canvas.

Run: xvfb-run -s "-screen 0 1680x1030x24" python -m tests.benchmarks.editing
"""

import statistics
import tempfile
import time

from PySide6.QtCore import QPoint, QSettings
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.world.warm_up import set_aside_garbage
from studio.documents.selection import Subject
from studio.documents.tree_edits import place_of
from studio.window.main_window import MainWindow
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


def measure(window, app):
    workspace, trees = window.context.workspace, window.trees

    def timed(work):
        start = time.perf_counter()
        work()
        trees.canvas.viewport().repaint()
        return 1000 * (time.perf_counter() - start)

    def open_again():
        trees.close_tab()
        return timed(lambda: trees.open_tree(FILE))

    workspace.edit("Grow", {FILE: big_tree(workspace.document(FILE)["keys"])})
    app.processEvents()
    set_aside_garbage()
    place = (*place_of(workspace.document(FILE), "w9.0.0"), "params", "seconds")
    window.context.selection.inspect(Subject(FILE, part="w9.0.0"))
    runs = {
        "open": [open_again() for _ in range(5)],
        "change a parameter": [
            timed(lambda n=n: workspace.set_value("Change", FILE, place, n + 2)) for n in range(9)
        ],
        "add a node": [timed(lambda: trees.commands.add("Wait")) for _ in range(9)],
        "undo": [timed(workspace.history.undo) for _ in range(9)],
        "pan": [timed(lambda: trees.canvas.pan(QPoint(-15, -5))) for _ in range(30)],
    }
    runs["then, at a pause: apply to the game"] = [timed(window.context.session.pass_on_edits)]
    runs["then, at a pause: lint"] = [timed(workspace.check)]
    return {name: statistics.median(times) for name, times in runs.items()}


if __name__ == "__main__":
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        main_window = MainWindow(open_project("blank"), settings)
        main_window.show()
        application.processEvents()
        for what, median in measure(main_window, application).items():
            print(f"{what:36} {median:7.1f} ms")
        main_window.context.workspace.history.setIndex(0)
        main_window.close()
