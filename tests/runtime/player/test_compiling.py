import gc
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from runtime.player import compiling


@pytest.mark.parametrize(("key", "goes_on"), [(Qt.Key.Key_Return, True), (Qt.Key.Key_Escape, False)])
def test_escape_quits_a_slow_start_and_an_impatient_enter_does_not(qapp, monkeypatch, key, goes_on):
    def press():
        [dialog] = (
            one
            for one in QApplication.topLevelWidgets()
            if isinstance(one, QProgressDialog) and one.isVisible()
        )
        QTest.keyClick(dialog, key)
        QTimer.singleShot(200, compiled.set)

    compiled = threading.Event()
    monkeypatch.setattr(compiling, "kernel_steps", lambda: [("paths", compiled.wait)])
    monkeypatch.setattr(compiling, "_PATIENCE", 0.05)
    QTimer.singleShot(0, press)
    assert compiling.compile_kernels() == goes_on
    compiled.set()
    assert gc.isenabled()
