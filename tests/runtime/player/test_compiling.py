import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from runtime.kernels.preparing import Preparation
from runtime.player.compiling import wait_for_kernels


@pytest.mark.parametrize(("key", "goes_on"), [(Qt.Key.Key_Return, True), (Qt.Key.Key_Escape, False)])
def test_escape_quits_a_slow_start_and_an_impatient_enter_does_not(qapp, key, goes_on):
    def press():
        [dialog] = (
            one
            for one in QApplication.topLevelWidgets()
            if isinstance(one, QProgressDialog) and one.isVisible()
        )
        dialog.activateWindow()  # Or its shortcuts would not be tried.
        assert QTest.qWaitForWindowActive(dialog)
        QTest.keyClick(dialog, key)
        QTimer.singleShot(200, lambda: setattr(work, "left", ()))

    work = Preparation(list)
    work.left = work.urgent = ("paths",)
    QTimer.singleShot(0, press)
    assert wait_for_kernels(work) == goes_on
