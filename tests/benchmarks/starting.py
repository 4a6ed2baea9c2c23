"""From launch to the help text, and to a window's first frame; beside a bare Python and a bare Qt window.

With `--cold` it also times first starts, which compile the kernels: until the window, and until the game runs.
"""

import os
import resource
import subprocess
import sys
import tempfile
from time import time

ROUNDS = 3
# Prints the time once a top-level window has been painted, with all that is in it. Then it ends the process;
# with UNTIL_RUNNING set, only once the studio's game has run a frame.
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
                print(time.time(), flush=True)
                if "UNTIL_RUNNING" not in os.environ:
                    os._exit(0)
                session = window.context.session
                session.advanced.connect(lambda: session.snapshot.frame and os._exit(0))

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


def launch(arguments, environment):
    """Seconds on the clock and of CPU, the time at which it was launched, and what it printed."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time()
    command = [sys.executable, "-c", *arguments]
    printed = subprocess.run(command, env=environment, check=True, capture_output=True).stdout
    took, after = time() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return took, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, start, printed


def first_start(arguments, environment):
    with tempfile.TemporaryDirectory() as cache:
        return launch(arguments, environment | {"NUMBA_CACHE_DIR": cache, "UNTIL_RUNNING": "1"})


def main():
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "SKULK_PLAYER_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every start would compile the source again.
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            environment["QT_QPA_PLATFORM"] = "offscreen"
        rounds = [[launch(case, environment)[:2] for case in CASES.values()] for _ in range(ROUNDS)]
        print(f"{f'The best of {ROUNDS}':28}{'clock':>8}{'CPU':>10}")
        for name, times in zip(CASES, zip(*rounds, strict=True), strict=True):
            clock, cpu = map(min, zip(*times, strict=True))
            print(f"{name:28}{clock:6.2f} s{cpu:8.2f} s")
        if "--cold" in sys.argv:
            print(f"\n{'A first start, once':28}{'window':>8}{'running':>10}")
            for example in ("blank", "courtyard", "manor"):
                clock, _, start, painted = first_start([SKULK, "studio", example], environment)
                print(f"{f'skulk studio {example}':28}{float(painted) - start:6.2f} s{clock:8.2f} s")
            clock = first_start([COMMAND, "run", "courtyard"], environment)[0]
            print(f"{'skulk run courtyard':36}{clock:8.2f} s")


if __name__ == "__main__":
    main()
