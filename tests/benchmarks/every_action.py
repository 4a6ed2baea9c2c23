"""Times every action and tool of the studio's window, on `manor` and on two sizes of large project.

The window itself lists them. Each is done in the first of several situations in which it is enabled, and then
undone. Any that was not timed is named, with why.

Run: xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.every_action
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from runtime import open_project
from studio.editors.world.installed import POKING_TOOLS, TOOLS
from studio.window.main_window import MainWindow
from tests.benchmarks.action_situations import SITUATIONS, Setting
from tests.benchmarks.action_timer import ActionTimer
from tests.benchmarks.growth import growth, heading, is_wanted, make_project, parser

TARGET = 50  # Milliseconds.
_BY_COMMAND = "its work is in other processes, and tests.benchmarks.every_command times it"
LEFT_OUT = {
    "quit": "it ends the benchmark",
    "open_source": "it starts another program",
    "undo": "it is timed after each edit",
    "redo": "it is timed after each edit",
    "example": "it leaves the project; Reload opens this one",
    "play_game": "tests.benchmarks.every_command times `play`",
    **dict.fromkeys(("run_scenarios", "explore", "search_route"), _BY_COMMAND),
}


def actions_of(window):
    """By a name that lasts. The menus', and then those that only a panel has."""
    menus = {action: menu for menu, action in window._listed}
    found = {f"{menus[action]} › {name}": action for name, action in window.commands.items()}
    for action in window.findChildren(QAction):
        owner = action.parent()
        if action not in menus and action.text() and not action.menu() and action in owner.actions():
            found.setdefault(f"{type(owner).__name__} › {action.text()}", action)
    return found


def why_left_out(name):
    own = name.partition(" › ")[2]
    return LEFT_OUT.get("example" if own.startswith("example ") else own, "")


def drag(view):
    start = view.rect().center()
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, start + QPoint(40, 30))
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=start + QPoint(40, 30))


class Tour:
    """The walk through every situation, which does each action that is enabled there."""

    def __init__(self, setting, timer, only):
        self._setting, self._window, self._timer, self._only = setting, setting.window, timer, only
        self._actions = actions_of(self._window)
        self.costs, self._state = {}, None

    def walk(self):
        for situation in SITUATIONS:
            self._state = None
            if is_wanted(name := f"Go to {situation.title}", self._only):
                self._do(name, partial(situation.enter, self._setting))
                self._state = self._setting.state()
            for name, step in situation.steps.items():
                if is_wanted(name, self._only):
                    self._enter(situation)
                    self._do(name, partial(step, self._setting))
            for own, action in self._actions.items():
                name = situation.name_for(own)
                if name and name not in self.costs and is_wanted(name, self._only) and not why_left_out(own):
                    self._enter(situation)
                    if action.isEnabled():
                        self._trigger(name, own, action)

    def _enter(self, situation):
        if self._setting.state() != self._state:
            self._timer.time(partial(situation.enter, self._setting))
            self._state = self._setting.state()

    def not_timed(self):
        timed = {name.partition(", with ")[0] for name in self.costs}
        return {
            name: why_left_out(name) or getattr(action, "reason", "") or "it was never enabled"
            for name, action in self._actions.items()
            if name not in timed and is_wanted(name, self._only)
        }

    def _trigger(self, name, own, action):
        window, was_on = self._window, action.isChecked()
        self._timer.file_to_open = self._setting.file_for(own)
        self._do(name, action.trigger)
        if window.world.view.tool in (*TOOLS, *POKING_TOOLS):
            self._do(f"{name}: a drag", partial(drag, window.world.view))
        if action.isChecked() != was_on:
            self._timer.time(action.trigger)
        self._timer.time(self._setting.tidy)

    def _do(self, name, step):
        history, commands = self._window.context.workspace.history, self._window.commands
        # The check is the same after any edit, and so is applying any edit of one tree.
        before, timed = history.index(), partial(self._timer.time, applies=not name.startswith("Edit ›"))
        self.costs[name] = timed(step, checks=name.startswith("Check"))
        if history.index() > before:
            self.costs[f"{name}: undo"] = timed(commands["undo"].trigger)
        if history.index() > before:
            self._timer.time(partial(history.setIndex, before))


def measure(size, only):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    application.setStyle("Fusion")
    with tempfile.TemporaryDirectory() as passing:
        scratch = Path(passing)
        os.environ["SKULK_PLAYER_HOME"] = passing
        make_project(scratch / "project", size)
        settings = QSettings(str(scratch / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(open_project(scratch / "project"), settings)
        window.resize(1366, 740)
        window.show()
        timer = ActionTimer(window, scratch)
        timer.time(lambda: window.context.session.play(False))
        timer.time(partial(window.context.session.step, 2))  # Which loads the kernels.
        tour = Tour(Setting(window, scratch, size), timer, only)
        tour.walk()
        window.context.workers.closing.emit()
        window.files.outside.close()
    print(json.dumps([tour.costs, tour.not_timed()]), flush=True)
    os._exit(0)  # It would ask about unsaved edits.


def report(sizes, results, everything):
    costs, missing = [one[0] for one in results], [math.nan] * 2
    names = sorted({name for one in costs for name in one}, key=lambda name: -costs[-1].get(name, [0, 0])[0])
    print(f"{'Milliseconds of CPU':52}{'the longest stall':>{9 * len(sizes)}}{'in all':>{9 * len(sizes)}}")
    print(f"{'':52}{heading(sizes) * 2}")
    for name in names:
        stalls, totals = zip(*(one.get(name, missing) for one in costs), strict=True)
        remark = growth(sizes, list(totals), 20)
        if everything or remark or any(stall > TARGET for stall in stalls):
            print(f"{name[:52]:52}{''.join(f'{figure:9.0f}' for figure in stalls + totals)}{remark}")
    for title, figure in (
        ("Timed", len),
        (f"With a stall over {TARGET} ms", lambda stalls: sum(one > TARGET for one in stalls)),
        ("With a stall over 250 ms", lambda stalls: sum(one > 250 for one in stalls)),
        ("The median stall", lambda stalls: sorted(stalls)[len(stalls) // 2]),
    ):
        print(f"{title:52}" + "".join(f"{figure([cost[0] for cost in one.values()]):9.0f}" for one in costs))
    reasons = {}
    for name, reason in results[-1][1].items():
        reasons.setdefault(reason, []).append(name)
    for reason, left in reasons.items():
        print(f"Not timed, since {reason}: {', '.join(left)}")


def main():
    reader = parser(__doc__, "actions")
    reader.add_argument(
        "--all", action="store_true", help=f"also list those that stall for under {TARGET} ms"
    )
    reader.add_argument("--json", action="store_true", help="time the first size, and print it as data")
    asked = reader.parse_args()
    if asked.json:
        measure(asked.sizes[0], asked.only)
    command = [sys.executable, "-m", "tests.benchmarks.every_action", *asked.only, "--json", "--sizes"]
    results = [json.loads(subprocess.check_output([*command, str(size)])) for size in asked.sizes]
    report(asked.sizes, results, asked.all or bool(asked.only))


if __name__ == "__main__":
    main()
