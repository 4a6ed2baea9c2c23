"""The studio playing the crowd example, with all of it in view and the debugger's panels open.

A frame is a recorded step and all that the window then does. The peer paints as many discs with plain Qt.

Run: xvfb-run -s "-screen 0 1680x1030x24" python -m tests.benchmarks.watching
"""

import sys
import tempfile
from time import perf_counter, sleep, thread_time

import numpy as np
from PySide6.QtCore import QPointF, QSettings
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.recording.warm_up import kernel_steps
from studio.window.main_window import MainWindow


def plain_discs(world, size):
    start, picture = thread_time(), QPixmap(size)
    picture.fill()
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor("red"))
        for agent in world.agents.values():
            painter.drawEllipse(QPointF(*agent.at) * 2, 2, 2)
    return 1000 * (thread_time() - start)


def measure(window, frames=2400):
    session, ours, theirs = window.context.session, [], []
    session.play()
    session.held = True  # Its own timer would run more steps whenever it fell behind.
    for frame in range(frames):
        began, start = perf_counter(), thread_time()
        session.run.advance()
        session.advanced.emit()
        QApplication.processEvents()
        QApplication.processEvents()
        ours.append(1000 * (thread_time() - start))
        if frame % 100 == 0:
            theirs.append(plain_discs(session.snapshot, window.world.view.size()))
        sleep(max(0, began + 1 / 60 - perf_counter()))
    ours = np.array(ours[60:])
    print(
        f"step and paint: mean {ours.mean():.1f} ms, median {np.median(ours):.1f}, p99 {np.percentile(ours, 99):.1f}"
    )
    print(
        f"{(ours <= 16.7).mean():.0%} of frames within 16.7 ms; plain discs alone take {np.mean(theirs):.1f} ms"
    )


if __name__ == "__main__":
    application = QApplication([])
    for _, warm_up in kernel_steps():
        warm_up()
    with tempfile.TemporaryDirectory() as folder:
        main_window = MainWindow(
            open_project("crowd"), QSettings(f"{folder}/a.ini", QSettings.Format.IniFormat)
        )
        main_window.show()
        application.processEvents()
        measure(main_window, *map(int, sys.argv[1:]))
        main_window.close()
