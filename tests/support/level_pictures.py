"""Makes the manual's pictures of importing a Tiled map, and of dressing it in the level editor:

xvfb-run -s "-screen 0 1400x800x24" python -m tests.support.level_pictures
"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import open_project
from studio.exchange.import_dialog import ImportDialog
from studio.window.main_window import MainWindow
from tests.support import keep
from tests.support.designer import Designer
from tests.support.dropping import drop_files
from tests.support.sheets import encoded

DOCS, LEVEL = Path(__file__).parents[2] / "docs", "levels/keep.json"
PROPS = {
    "bed": [("#7e5227", 0, 0, 32, 16), ("#eeeeee", 1, 1, 8, 14), ("#3f6fb0", 10, 1, 21, 14)],
    "chest": [
        ("#5c3a1e", 0, 0, 14, 11),
        ("#b47c42", 1, 1, 12, 9),
        ("#5c3a1e", 0, 4, 14, 1),
        ("#ffd050", 6, 3, 2, 4),
    ],
}


def save(widget, name):
    QTest.qWait(600)
    widget.grab().save(str(DOCS / name))


def import_map(studio, folder):
    drop_files(studio.window, [keep.write_map(folder)])
    QApplication.processEvents()
    studio.window.exchange.reading.finish()
    dialog = studio.window.findChild(ImportDialog)
    dialog.planning.finish()
    save(dialog, "importing.png")
    studio.click(dialog.go)
    dialog.building.finish()
    studio.refocus()


def dress(studio):
    workspace, changes = studio.workspace, {}
    for name, coat in (("guard", "#b03a3a"), ("player", "#3a6ab0")):
        file, look = f"archetypes/{name}.json", f"art/{name}.png"
        changes |= {look: encoded(keep.figure(coat)), file: workspace.document(file) | {"look": look}}
    for name, boxes in PROPS.items():
        changes[f"art/{name}.png"] = encoded(keep.drawn(*boxes[0][3:], boxes))
    things = [
        {"id": "chest", "at": [10.5, 2.5], "look": "art/chest.png"},
        {"id": "bed", "at": [5.25, 6], "radius": 0.55, "look": "art/bed.png"},
    ]
    workspace.edit("Dress", changes | {LEVEL: workspace.document(LEVEL) | {"things": things}})
    studio.window.context.edits.pass_on()


def select_and_measure(studio):
    studio.window.swatches.tabs.setCurrentIndex(4)
    studio.drag((3.2, 1.2), (12.8, 7.8))
    studio.press("U")
    studio.drag((13, 11.5), (13.5, 2.5))


if __name__ == "__main__":
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(open_project("practice"), settings)
        window.resize(1366, 768)
        window.arranger.use("build")
        window.show()
        designer = Designer(window, None)
        designer.refocus()
        import_map(designer, Path(folder))
        dress(designer)
        designer.view.setFocus()
        select_and_measure(designer)
        save(window, "levels.png")
        designer.workspace.history.setIndex(0)
        window.close()
