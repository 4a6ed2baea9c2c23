"""The toolbar and the status line: the run's controls, and how it is going."""

from collections.abc import Callable, Mapping
from functools import partial
from time import perf_counter

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QSpinBox, QStatusBar, QToolBar, QToolButton, QWidget

from behaviours.assets.wording import counted
from behaviours.engine.clock import FRAMES_A_SECOND
from levels.daylight import time_of_day
from runtime.recording.recorder import MEGABYTE
from studio.look.widgets import Choice, ShortLabel, chip, label, set_tone, tip
from studio.panels.actions import Action
from studio.panels.context import Context
from studio.running.playback import SPEEDS
from studio.window.banner import Banner, banner_for, clash_banner
from studio.window.layout import LAYOUTS

_BUTTONS = (
    ("save", "undo", "redo"),
    ("restart", "previous_decision", "step_back", "play", "step", "next_decision", "to_present"),
    ("previous_node", "next_node"),
)
_SHORT = {
    "resume": "Resume from here",
    "to_difference": "Go there",
    "old_run": "Old run",
    "old_runs": "See why",
    "drop_ghost": "Forget it",
}
_SHOWING = {
    "problems": ("Show", "List the problems, and go to the first error"),
    "settle": ("Settle", "See both sides of each clash, and choose"),
}
_ZEROS = str.maketrans("123456789", "0" * 9)
_LONG_TIME = "frame 00,000 · 000.0 s"
_RESUMING = ("resume", "take_over", "resume_edited", "to_difference", "old_run", "drop_ghost", "old_runs")


class RunBar(QToolBar):
    """The toolbar with the run's controls, which also keeps the status line up to date."""

    offer_changed = Signal()  # Its button now gives another command.

    def __init__(self, context: Context, actions: Mapping[str, Action], status: QStatusBar) -> None:
        super().__init__(movable=False, iconSize=QSize(20, 20))
        self.setObjectName("run bar")
        self._session = session = context.session
        self.toggleViewAction().setVisible(False)
        self.speed = Choice()
        self.speed.addItems([f"{speed:g}×" for speed in SPEEDS])
        self.speed.setFixedWidth(72)
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.seed = QSpinBox(prefix="seed ", maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.seed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.clock = label(tone="dim")
        self.clock.setContentsMargins(10, 0, 0, 0)
        self.banner = ShortLabel()
        self.banner.setObjectName("banner")
        self.banner.setMaximumWidth(560)
        self.banner.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.button = QToolButton()
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setObjectName("resume")
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self.button.setMenu(QMenu(self.button, toolTipsVisible=True))
        self.button.menu().addActions([actions[name] for name in _RESUMING])
        self.button.clicked.connect(lambda: actions[self._banner.action].trigger())
        self.problems_button = chip("")
        self.problems_button.setObjectName("form_button")
        self.problems_button.clicked.connect(lambda: actions[self._banner.action].trigger())
        self._clashes, self._has_room = 0, True
        self._sized_for: object = None
        self._banner: Banner = Banner()
        for group in _BUTTONS:
            self.addActions([actions[name] for name in group])
            self.addSeparator()
        speed, seed, self._clock_slot = map(self.addWidget, (self.speed, self.seed, self.clock))
        self._spare = (seed, speed)
        self._banner_slot = self.addWidget(self.banner)
        self._button_slot = self.addWidget(self.button)
        self._problems_slot = self.addWidget(self.problems_button)
        self.addWidget(gap)
        layouts = [actions[f"layout {name}"] for name in LAYOUTS]
        self.addActions(layouts)
        self.addSeparator()
        self.addActions([actions[name] for name in ("play_game", "export", "commands")])
        self._captioned = [[actions["export"]], [actions["play_game"]], layouts]
        self.problem_count = chip("", hint="List the problems, and go to the first error")
        self.problem_count.clicked.connect(actions["problems"].trigger)
        status.addPermanentWidget(self.problem_count)
        self.summary = label()
        self.summary.setContentsMargins(0, 0, 10, 0)
        status.addPermanentWidget(self.summary)
        self._counting_from, self._drawn, self._rate = perf_counter(), 0, 0.0
        self.speed.activated.connect(self._set_speed)
        self.seed.valueChanged.connect(self._set_seed)
        session.mode_changed.connect(self._show_mode)
        session.advanced.connect(self._count_frame)
        context.watching.advanced.connect(self._show_progress)
        self._show_mode()

    def show_problem_count(self, count: int, clashes: int) -> None:
        """`clashes` are those of them that a merge has left."""
        if clashes != self._clashes:
            self._clashes = clashes
            self._show_progress()
        self.problem_count.setText(counted(count, "problem") if count else "No problems")
        set_tone(self.problem_count, "running" if count else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Until the banner has room, buttons lose their captions. Then the seed, speed and clock go."""
        steps: list[Callable[[bool], None]] = [partial(self._caption, group) for group in self._captioned]
        steps += [slot.setVisible for slot in self._spare]
        steps += [self._loosen, self._clock_slot.setVisible]
        for step in steps:
            step(True)
        for step in steps:
            if (row := self.layout()) is not None:
                row.invalidate()
                if row.sizeHint().width() > self.width():
                    step(False)

    def _loosen(self, has_room: bool) -> None:
        """Without room, the clock keeps none for longer times, and "Resume from here" is one word."""
        self._has_room, action = has_room, self._banner.action
        self._show_time(self.clock.text())
        self.button.setText(_SHORT.get(action, "") if has_room or action != "resume" else "Resume")

    def _caption(self, actions: list[Action], is_shown: bool) -> None:
        style = Qt.ToolButtonStyle
        for button in map(self.widgetForAction, actions):
            if isinstance(button, QToolButton):
                button.setToolButtonStyle(
                    style.ToolButtonTextBesideIcon if is_shown else style.ToolButtonIconOnly
                )

    def _set_speed(self, index: int) -> None:
        self._session.set_speed(SPEEDS[index])

    def _set_seed(self, seed: int) -> None:
        self._session.seed = seed
        self._session.restart()
        self.seed.clearFocus()

    def _show_mode(self) -> None:
        session = self._session
        self.speed.setCurrentIndex(SPEEDS.index(session.speed))
        seed_slot, speed_slot = self._spare  # A toolbar gives a widget its slot's state.
        speed_slot.setEnabled(not session.why_no_speed)
        self.speed.setToolTip(": ".join(filter(None, ("Speed", session.why_no_speed))))
        seed_slot.setEnabled(not session.attached)
        seeding = "Another program chose it." if session.attached else "Changing it restarts the level."
        self.seed.setToolTip(f"The random seed. {seeding}")
        if self.seed.value() != session.seed and not self.seed.hasFocus():
            with QSignalBlocker(self.seed):
                self.seed.setValue(min(max(session.seed, 0), self.seed.maximum()))
        self._counting_from, self._drawn, self._rate = perf_counter(), 0, 0.0
        self._show_progress()

    def _count_frame(self) -> None:
        now = perf_counter()
        self._drawn += 1
        if now - self._counting_from >= 1:
            self._counting_from, self._drawn, self._rate = now, 0, self._drawn / (now - self._counting_from)

    def _show_progress(self) -> None:
        world = self._session.snapshot
        hour = f" · {time_of_day(world.hour)}" if world and world.level.daylight else ""
        self._show_time(
            f"frame {world.frame:,} · {world.frame / FRAMES_A_SECOND:.1f} s{hour}" if world else ""
        )
        pace = "paused"
        if self._session.playing:
            pace = f"{self._rate:.0f} fps" if self._rate else "running"
        if self._session.awaited:
            pace = "waiting"
        count, run = len(world.agents) if world else 0, self._session.run
        held = (
            f"recording {run.size / MEGABYTE:.0f} of {run.cap // MEGABYTE:,} MB"
            if run and (run.target.can_step or run.attached)
            else "from a file"
        )
        self.summary.setText(f"{counted(count, 'agent')}  ·  {pace}  ·  {held}" if world else "")
        self._show_banner(clash_banner(self._clashes) if self._clashes else banner_for(self._session))

    def _show_time(self, text: str) -> None:
        """Unless a label's size is fixed, new text makes Qt lay out the whole window again."""
        if self._sized_for != (shape := (text.translate(_ZEROS), _LONG_TIME if self._has_room else "")):
            self._sized_for, metrics = shape, self.clock.fontMetrics()
            self.clock.setFixedSize(max(map(metrics.horizontalAdvance, shape)) + 14, metrics.height() + 4)
        self.clock.setText(text)

    def _show_banner(self, banner: Banner) -> None:
        was, self._banner = self._banner, banner
        if banner != was or self._banner_slot.isVisible() != bool(banner.text):
            self.banner.setText(banner.text)
            self.banner.setToolTip(tip(banner.details))
            self._loosen(self._has_room)
            self._banner_slot.setVisible(bool(banner.text))
            self._button_slot.setVisible(banner.action in _SHORT)
            self._problems_slot.setVisible(banner.action in _SHOWING)
            text, hint = _SHOWING.get(banner.action, _SHOWING["problems"])
            self.problems_button.setText(text)
            self.problems_button.setToolTip(hint)
            if len(banner.text) != len(was.text) or banner.action != was.action:
                self._fit()
            if banner.action != was.action:
                self.offer_changed.emit()
