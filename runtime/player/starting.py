"""Opens the player's window. At a first start, only a level that is asked for is waited for."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from runtime.player.compiling import wait_for_kernels
from runtime.player.window import PlayerWindow
from runtime.project.project import Project
from runtime.recording.preparing import awaited_by, preparation, prepare_behind_window
from runtime.world.garbage import set_aside_garbage


def run_player(
    app: QApplication, project: Project, level: str | None, seed: int | None, save: Path | None
) -> int:
    """At the title, unless it is given a save or a level. Raises `BadInput` if that cannot be used."""
    app.setStyle("Fusion")
    prepare_behind_window()
    set_aside_garbage()
    window = PlayerWindow(project, seed)
    if save:
        window.continue_from(save)
    elif level:
        window.start(level)
    else:
        window.show_title()
    if (save or level) and awaited_by(window.game.world) and not wait_for_kernels(preparation()):
        return 0
    window.show()
    return app.exec()


def may_run_code(project: Project) -> bool:
    text = f"{project.name} has parts written in Python. They can do anything that you can do on this "
    text += "computer, so play it only if you trust whoever gave it to you.\n\nRun them, and play?"
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    box = QMessageBox(QMessageBox.Icon.Warning, "Skulk", text, yes | no)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(no)
    return box.exec() == yes
