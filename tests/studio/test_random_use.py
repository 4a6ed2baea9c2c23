"""Whatever is done to the studio, running or paused, raises nothing: in a slot, in painting or elsewhere."""

import itertools
import os
import shutil
import traceback
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from runtime.scenarios.pools import run_here
from studio.running import scenario_runner as runner
from studio.window import export_dialog
from tests.support.monkey import Monkey

EXAMPLES = ("practice", "courtyard", "relics", "duel", "arena", "dungeon", "blank")
SEEDS = int(os.environ.get("SKULK_SEEDS", len(EXAMPLES)))
MOVES = 300 if "SKULK_SEEDS" in os.environ else 60


@pytest.fixture
def confined(monkeypatch, tmp_path, answer):
    """File dialogs choose in a passing folder, no process is started, and the clock is steady."""
    files, numbers, ticks = tmp_path / "chosen", itertools.count(), itertools.count()
    files.mkdir()

    def to_save(parent, title, start, kinds):
        return str(files / Path(start).name), ""

    def to_open(*_):
        return str(max(files.iterdir(), default="")), ""

    def one_run(pool, series, is_stopped):
        return itertools.islice(run_here(series), 1)

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delattr(QMessageBox, "exec")  # Its buttons are really pressed.
    monkeypatch.setattr(QFileDialog, "getSaveFileName", to_save)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", to_open)
    monkeypatch.setattr(
        QFileDialog, "getOpenFileNames", lambda *_: (sorted(map(str, files.glob("*.xml"))), "")
    )
    monkeypatch.setattr(
        QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / f"game{next(numbers)}")
    )
    monkeypatch.setattr(export_dialog, "build_standalone", lambda *_: None)
    monkeypatch.setattr(runner, "run_on", one_run)
    monkeypatch.setattr("runtime.player.running.clock.perf_counter", lambda: next(ticks) / 1000)
    yield
    shutil.rmtree(files)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_actions_clicks_drags_and_keys_raise_nothing(open_studio, confined, qtbot, seed):
    example = EXAMPLES[seed % len(EXAMPLES)]
    window = open_studio(example, "build" if example == "blank" else "debug").window
    session, monkey = window.context.session, Monkey(window, seed)
    window.commands["quit"].triggered.disconnect()
    with qtbot.captureExceptions() as raised:
        for move in range(MOVES):
            if move % 15 == 0:
                session.play(move % 30 == 0)
            try:
                monkey.move()
                if session.playing:
                    session.step(3)
                    session.play()
                if window.context.scenario_runner.is_running:
                    window.context.scenario_runner.close()
                QApplication.processEvents()
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            except Exception as error:
                raised.append((type(error), error, error.__traceback__))
            if raised:
                last_moves = "\n".join(monkey.trail[-12:])
                pytest.fail(f"{last_moves}\n{''.join(traceback.format_exception(*raised[0]))}", pytrace=False)
