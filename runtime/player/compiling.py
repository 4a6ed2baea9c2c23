"""Compiles the kernels behind a progress dialog."""

import gc
import threading

# Importing it in the worker would use up the time that passes before the dialog appears.
import numba  # noqa: F401
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QProgressDialog, QPushButton

from runtime.recording.warm_up import kernel_steps

_PATIENCE = 2.5  # Seconds. Importing numba and loading every kernel from the cache takes about half that.


def compile_kernels() -> bool:
    """False if the user cancels. From the cache this is too quick for the dialog to appear."""
    steps, done = kernel_steps(), []

    def work() -> None:
        for word, step in steps:
            step()
            done.append(word)

    worker = threading.Thread(target=work, daemon=True)
    gc.disable()  # Loading makes little garbage, and looking for it would take a fifth of the time.
    worker.start()
    worker.join(_PATIENCE)
    gc.freeze()  # Until `set_aside_garbage`, which looks through it all once.
    gc.enable()
    if not worker.is_alive():
        return True
    dialog, loop, timer = QProgressDialog("", "", 0, len(steps) + 1), QEventLoop(), QTimer(interval=50)
    dialog.setCancelButton(QPushButton("Quit", autoDefault=False))  # An impatient Enter does not press it.
    dialog.setWindowTitle("Skulk")
    dialog.setMinimumWidth(420)

    def look_in() -> None:
        dialog.setValue(len(done) + 1 if worker.is_alive() else len(steps))
        word = steps[min(len(done), len(steps) - 1)][0]
        dialog.setLabelText(f"Preparing {word}. Only the first start is slow.")
        if dialog.wasCanceled() or not worker.is_alive():
            loop.quit()

    dialog.setAutoReset(False)
    dialog.canceled.connect(loop.quit)
    dialog.rejected.connect(loop.quit)
    timer.timeout.connect(look_in)
    look_in()
    timer.start()
    dialog.show()
    loop.exec()
    timer.stop()
    dialog.hide()
    return not worker.is_alive()
