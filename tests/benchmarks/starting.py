"""From launch to the help text, and to a window's first frame; beside a bare Python and a bare Qt window.

With `--cold` it times first starts instead, which compile the kernels.
"""

import os
import resource
import subprocess
import sys
import tempfile
from time import time

ROUNDS = 3
# Prints its CPU time once a top-level window has been painted, with all that is in it. Then it ends the process.
# With FRAMES set, it first prints that at the game's first frame, and at the frame of that number.
UNTIL_PAINTED = """
import os, sys, time

def watch(app):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QDialog

    def look():
        for window in app.topLevelWidgets():
            handle = window.windowHandle()
            if handle and handle.isExposed() and not isinstance(window, QDialog):
                timer.stop()
                window.repaint()
                print(time.process_time(), flush=True)
                if "FRAMES" not in os.environ:
                    os._exit(0)
                game = window.context.session if hasattr(window, "context") else window.game
                frames = [1, int(os.environ["FRAMES"])]
                game.advanced.connect(lambda: follow(game, frames))

    def follow(game, frames):
        while game.snapshot.frame >= frames[0]:
            print(time.process_time(), flush=True)
            del frames[0]
            if not frames:
                sys.modules["runtime.recording.preparing"].preparation().close()
                os._exit(0)

    timer = QTimer(app, interval=5, timeout=look)
    timer.start()
    return app
"""
BARE_WINDOW = f"""{UNTIL_PAINTED}
from PySide6.QtWidgets import QApplication, QMainWindow
app, window = watch(QApplication([])), QMainWindow()
window.show()
app.exec()
"""
SKULK = f"""{UNTIL_PAINTED}
from runtime.player import display
start_qt = display.start_qt
display.start_qt = lambda: watch(start_qt())
from studio.cli.app import main
main()
"""
COMMAND = "from studio.cli.app import main; main()"
CASES = {
    "Bare Python": ["pass"],
    "skulk --help": [COMMAND, "--help"],
    "A bare Qt window": [BARE_WINDOW],
    "skulk studio courtyard": [SKULK, "studio", "courtyard"],
    "skulk play courtyard": [SKULK, "play", "courtyard"],
}
FIRST_STARTS = ("studio blank", "studio courtyard", "studio manor", "play practice --level practice")


def launch(arguments, environment):
    """Seconds on the clock and of CPU."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time()
    subprocess.run([sys.executable, "-c", *arguments], env=environment, check=True, capture_output=True)
    took, after = time() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return took, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_start(arguments, environment):
    """With nothing compiled: each line that it prints, with the seconds until then; and those to its end."""
    with tempfile.TemporaryDirectory() as cache:
        start, command = time(), [sys.executable, "-c", *arguments]
        environment = environment | {"NUMBA_CACHE_DIR": cache, "FRAMES": "300"}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            lines = [(time() - start, line) for line in process.stdout]
        assert process.returncode == 0
        return lines, time() - start


def time_first_starts(environment):
    """The CPU time is that of the window's process, without those that compile."""
    print(f"{'A first start, once':38}{'window (CPU)':>16}{'running (CPU)':>16}{'then frames a second':>24}")
    for case in FIRST_STARTS:
        (window, running, later), _ = first_start([SKULK, *case.split()], environment)
        times = "".join(f"{clock:7.2f} s ({float(cpu):4.2f})" for clock, cpu in (window, running))
        print(f"{f'skulk {case}':38}{times}{299 / (later[0] - running[0]):24.0f}", flush=True)
    [(result, _), *_], ended = first_start([COMMAND, "run", "courtyard"], environment)
    print(f"skulk run courtyard prints its result at {result:.2f} s, and has compiled all at {ended:.2f} s")


def time_starts(environment):
    rounds = [[launch(case, environment) for case in CASES.values()] for _ in range(ROUNDS)]
    print(f"{f'The best of {ROUNDS}':28}{'clock':>8}{'CPU':>10}")
    for name, times in zip(CASES, zip(*rounds, strict=True), strict=True):
        clock, cpu = map(min, zip(*times, strict=True))
        print(f"{name:28}{clock:6.2f} s{cpu:8.2f} s")


def main():
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "SKULK_PLAYER_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile the source again.
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            environment["QT_QPA_PLATFORM"] = "offscreen"
        launch(CASES["skulk studio courtyard"], environment)  # Which leaves Python's own bytecode.
        (time_first_starts if "--cold" in sys.argv else time_starts)(environment)


if __name__ == "__main__":
    main()
