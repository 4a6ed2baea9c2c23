"""Makes the README's picture, in which a guard of `courtyard` walks over to a whistle:

xvfb-run -s "-screen 0 1700x1050x24" python -m tests.support.studio_picture
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.features.orders.commands import GiveOrder
from runtime.world.commands import SetGait
from studio.window.main_window import MainWindow
from tests.support.designer import Designer

BUSH = (11.9, 36.1)


def play_until(studio, is_there):
    """Against the clock, so that the frame stats are those of a real run."""
    studio.session.play()
    while not is_there():
        assert studio.world.frame < 1800, "the scene no longer plays out"
        QApplication.processEvents()
    studio.session.play(False)


def stage(studio):
    scout, guard = studio.world.agents["scout"], studio.world.agents["dozer"]
    studio.window.context.pick(guard)
    studio.window.commands["Play here"].trigger()
    studio.session.send(SetGait("scout", "crouch"))
    studio.session.send(GiveOrder("scout", "move", BUSH))
    play_until(studio, lambda: studio.world.frame >= 640)
    studio.session.send(GiveOrder(scout.id, "use", ability="whistle"))
    play_until(studio, lambda: guard.branch == "Noise" and studio.world.frame >= 735)
    studio.view.look_through(replace(studio.view.camera, x=13.3, y=29.6, scale=27))


if __name__ == "__main__":
    app = QApplication([])
    app.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(open_project("courtyard"), settings)
        window.resize(1680, 1000)
        window.show()
        designer = Designer(window, None)
        designer.refocus()
        stage(designer)
        designer.run(0.05)
        window.grab().save(str(Path(__file__).parents[2] / "docs" / "studio.png"))
        window.close()
