"""A frame of the studio on some examples, beside another checkout's, such as the release's.

A frame is a recorded step and all that the window then does, with the debugger's panels showing and the whole
level in a view of one size. Each checkout has a process, and they take turns.

Run: xvfb-run -s "-screen 0 1680x1030x24" python -m tests.benchmarks.studio_frame CHECKOUT [EXAMPLE...]
"""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter, process_time, sleep

import numpy as np

TURNS, FRAMES = 6, 120
VIEW = 526, 606  # As the release lays it out.


def serve(example, folder):
    """Plays a turn for each line that it reads. It uses only what the release has too."""
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    from runtime import open_project
    from studio.window.main_window import MainWindow

    application = QApplication([])
    application.setStyle("Fusion")
    window = MainWindow(open_project(example), QSettings(f"{folder}/a.ini", QSettings.Format.IniFormat))
    window.show()
    if hasattr(window, "arranger"):  # The release has one layout, with these panels.
        window.arranger.use("debug")
    window.world.setMinimumWidth(VIEW[0])
    window.world.view.setFixedSize(*VIEW)
    application.processEvents()
    panels = (window.trees, window.world, window.why, window.timeline, window.stats, window.inspector)
    assert all(panel.isVisible() for panel in panels)
    assert window.world.view.visibleRegion().boundingRect().width() == VIEW[0]
    session = window.context.session
    session.play()
    session.held = True  # Its own timer would run more steps whenever it fell behind.
    for _ in sys.stdin:
        times = []
        for _ in range(FRAMES):
            began, start = perf_counter(), process_time()
            session.run.advance()
            session.advanced.emit()
            application.processEvents()
            application.processEvents()
            times.append(1000 * (process_time() - start))
            sleep(max(0, began + 1 / 60 - perf_counter()))
        print(*times, flush=True)
    window.close()


def compare(other, example):
    with ExitStack() as stack:
        players = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", __file__, "--serve", example],
                    env=os.environ | {"PYTHONPATH": str(checkout)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for checkout in (Path(__file__).parents[2], other)
        ]
        turns = [[take_turn(player) for player in players] for _ in range(1 + TURNS)]
    ours, theirs = np.concatenate(turns[1:], axis=1)  # The first loads the kernels.
    figures = (f"{one.mean():.2f} | {np.percentile(one, 99):.1f}" for one in (ours, theirs))
    print(f"| `{example}` | {' | '.join(figures)} | {ours.mean() / theirs.mean():.2f} |")


def take_turn(player):
    print(file=player.stdin, flush=True)
    return [float(word) for word in player.stdout.readline().split()]


if __name__ == "__main__":
    if sys.argv[1] == "--serve":
        with tempfile.TemporaryDirectory() as settings:
            serve(sys.argv[2], settings)
    else:
        print("| Example | Mean, ms | p99 | The other's mean | p99 | Share |\n" + "| --- " * 6 + "|")
        for name in sys.argv[2:] or ["courtyard"]:
            compare(Path(sys.argv[1]).resolve(), name)
