"""Waits, behind a progress dialog, for the kernels that a game needs."""

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton

from runtime.kernels.preparing import Preparation
from runtime.recording.preparing import waiting_words


def wait_for_kernels(work: Preparation) -> bool:
    """False if the user cancels."""
    if not (total := len(work.awaited())):
        return True
    work.hurry()
    dialog, loop, timer = QProgressDialog("", "Quit", 0, total + 1), QEventLoop(), QTimer(interval=50)
    for button in dialog.findChildren(QPushButton):
        button.setAutoDefault(False)  # An impatient Enter does not press it.
    dialog.setWindowTitle("Skulk")
    dialog.setMinimumWidth(420)

    def look_in() -> None:
        if awaited := work.awaited():
            dialog.setValue(1 + total - len(awaited))
            dialog.setLabelText(f"{waiting_words(awaited)}. Only the first start is slow.")
        else:
            loop.quit()

    dialog.canceled.connect(loop.quit)
    dialog.rejected.connect(loop.quit)
    timer.timeout.connect(look_in)
    look_in()
    timer.start()
    dialog.show()
    loop.exec()
    timer.stop()
    dialog.hide()
    return not work.awaited()
