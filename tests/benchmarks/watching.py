"""How promptly the studio answers while it plays a slow game, with the debugger's panels open.

The window is asked 60 times a second to paint the whole world again, as a drag or a hover would ask. A frame's
time is from when that was due until it is on the screen, by the clock, so it includes the wait for the game.
With `--pan` the camera also moves a pixel each time, so that nothing can be kept from the last paint.
On a busy machine, `--cpu` uses the thread's own time as the clock, for the game's slices too.
That suits a crowd, which leaves none idle, but leaves out waiting for the screen or for another thread.

Run: xvfb-run -s "-screen 0 1680x1030x24" python -m tests.benchmarks.watching [AGENTS...] [sleeping] [busy]
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from time import perf_counter, thread_time

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from behaviours.engine import pausing
from runtime import open_project
from runtime.player.running import clock
from runtime.recording.warm_up import kernel_steps
from studio.documents import slices
from studio.editors.world import canvas
from studio.window.main_window import MainWindow
from tests.support.crowds import crowd

SECONDS, SETTLING, FRAME = 20, 3, 1 / 60
CLOCK = thread_time if "--cpu" in sys.argv else perf_counter
SLOW_NODE = """
import time
from py_trees.common import Status
from behaviours import Task

class Ponder(Task):
    def update(self):
        until = time.perf_counter() + 1
        while time.perf_counter() < until:
            {}
        return Status.RUNNING
"""
WAITS = {"sleeping": "time.sleep(1)", "busy": "pass"}


def with_slow_node(folder, wait):
    """`practice`, in which the scout's own node takes a second in every frame."""
    shutil.copytree(open_project("practice").folder, folder)
    (folder / "nodes").mkdir(exist_ok=True)
    (folder / "nodes/slow.py").write_text(SLOW_NODE.format(wait))
    (folder / "trees/ponder.json").write_text(json.dumps({"root": {"type": "Ponder"}}))
    level = json.loads((file := folder / "levels/practice.json").read_text())
    level["agents"][-1]["tree"] = "ponder"
    file.write_text(json.dumps(level))
    return open_project(folder, trust=True)


def watch(window, seconds):
    """The milliseconds that each frame of the window took. Those that it missed count as late too."""
    loop, times, start = QEventLoop(), [], CLOCK()
    view = window.world.view
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)

    def paint():
        if (asked := int((CLOCK() - start) / FRAME)) >= len(times):
            if "--pan" in sys.argv:
                view.look_through(view.camera.panned(QPointF(1 if asked // 30 % 2 else -1, 0)))
            view.repaint()
        now = CLOCK() - start
        times.extend(1000 * (now - frame * FRAME) for frame in range(len(times), asked + 1))
        if now > seconds:
            loop.quit()  # With no next turn, or it would go on painting beside the next call.
        else:
            timer.start(max(0, int(1000 * (len(times) * FRAME - now))))

    timer.timeout.connect(paint)
    timer.start(0)
    loop.exec()
    return np.array(times)


def measure(title, project, folder):
    window = MainWindow(project, QSettings(f"{folder}/a.ini", QSettings.Format.IniFormat))
    window.show()
    window.arranger.use("debug")
    session = window.context.session
    session.play()
    watch(window, SETTLING)
    first, times = session.snapshot.frame, watch(window, SECONDS)
    assert session.playing, session.trouble
    figures = " | ".join(f"{one:.1f}" for one in np.percentile(times, (50, 99, 100)))
    pace = (session.snapshot.frame - first) / SECONDS
    print(f"| {title} | {(times <= 1000 * FRAME).mean():.1%} | {figures} | {pace:.1f} |", flush=True)
    window.close()


def main(*cases):
    application = QApplication([])
    application.setStyle("Fusion")
    for module in (slices, pausing, clock, canvas):
        module.perf_counter = CLOCK
    for _, warm_up in kernel_steps():
        warm_up()
    print("| Game | Within 16.7 ms | Median, ms | p99 | Worst | Steps a second |\n" + "| --- " * 6 + "|")
    for case in cases or ("10000", *WAITS):
        with tempfile.TemporaryDirectory() as folder:
            if case in WAITS:
                measure(f"A node of 1 s, {case}", with_slow_node(Path(folder, "game"), WAITS[case]), folder)
            else:
                measure(f"{int(case):,} agents", crowd(int(case)), folder)


if __name__ == "__main__":
    main(*(word for word in sys.argv[1:] if not word.startswith("--")))
