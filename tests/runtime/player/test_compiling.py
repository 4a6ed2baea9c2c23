import itertools

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from runtime import open_project
from runtime.kernels.preparing import Preparation
from runtime.player.compiling import wait_for_kernels
from runtime.player.running import clock
from runtime.player.running.game import Game
from tests.support.kernels import compiling_elsewhere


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


def test_a_level_that_is_reached_before_its_kernels_says_so_and_stands_still(qapp, monkeypatch):
    monkeypatch.setattr(clock, "perf_counter", itertools.count(step=0.02).__next__)
    game, said = Game(open_project("arena")), []
    game.refused.connect(said.append)
    with compiling_elsewhere("path search", "movement") as work:
        game.tick()
        assert game.world.frame == 0 and said == ["Compiling path search. Only the first start is slow."]
        work.left = ("movement",)
        game.tick()
        assert 0 < game.world.frame < 3 and len(said) == 1
