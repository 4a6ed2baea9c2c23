"""The toolbar and the status line: the run's controls, and how it is going."""

from collections.abc import Mapping
from time import perf_counter

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QSpinBox, QStatusBar, QToolBar, QToolButton, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.recording.recorder import MEGABYTE
from studio.look.widgets import Choice, ShortLabel, chip, label, tip
from studio.look.wording import counted
from studio.panels.actions import Action
from studio.panels.context import Context
from studio.running.playback import SPEEDS
from studio.window.banner import Banner, banner_for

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
_ROOMY = 1600  # The width from which Export has its name as well as its icon.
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
        self.speed.setToolTip("Speed")
        self.speed.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.seed = QSpinBox(prefix="seed ", maximum=999_999)
        self.seed.setKeyboardTracking(False)
        self.seed.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.seed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.seed.setToolTip("The random seed. Changing it restarts the level.")
        self.clock = label(tone="dim")
        self.clock.setContentsMargins(10, 0, 0, 0)
        self.clock.setFixedWidth(self.clock.fontMetrics().horizontalAdvance("frame 000,000 · 0000.0 s") + 14)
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
        self.problems_button = chip("Show", hint="List the problems, and go to the first error")
        self.problems_button.setObjectName("form_button")
        self.problems_button.clicked.connect(actions["problems"].trigger)
        self._banner: Banner = Banner()
        for group in _BUTTONS:
            self.addActions([actions[name] for name in group])
            self.addSeparator()
        for widget in (self.speed, self.seed, self.clock):
            self.addWidget(widget)
        self._banner_slot = self.addWidget(self.banner)
        self._button_slot = self.addWidget(self.button)
        self._problems_slot = self.addWidget(self.problems_button)
        self.addWidget(gap)
        self.addAction(actions["play_game"])
        if isinstance(playing := self.widgetForAction(actions["play_game"]), QToolButton):
            playing.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.addAction(actions["export"])
        self._export = self.widgetForAction(actions["export"])
        self.addAction(actions["commands"])
        self.summary = label()
        self.summary.setContentsMargins(0, 0, 10, 0)
        status.addPermanentWidget(self.summary)
        self._counting_from, self._drawn, self._rate = perf_counter(), 0, 0.0
        self.speed.activated.connect(self._set_speed)
        self.seed.valueChanged.connect(self._set_seed)
        session.mode_changed.connect(self._show_mode)
        session.advanced.connect(self._show_progress)
        self._show_mode()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if isinstance(self._export, QToolButton):
            style = Qt.ToolButtonStyle
            is_roomy = self.width() >= _ROOMY
            self._export.setToolButtonStyle(
                style.ToolButtonTextBesideIcon if is_roomy else style.ToolButtonIconOnly
            )
        super().resizeEvent(event)

    def _set_speed(self, index: int) -> None:
        self._session.set_speed(SPEEDS[index])

    def _set_seed(self, seed: int) -> None:
        self._session.seed = seed
        self._session.restart()
        self.seed.clearFocus()

    def _show_mode(self) -> None:
        session = self._session
        self.speed.setCurrentIndex(SPEEDS.index(session.speed))
        if self.seed.value() != session.seed and not self.seed.hasFocus():
            with QSignalBlocker(self.seed):
                self.seed.setValue(min(max(session.seed, 0), self.seed.maximum()))
        self._counting_from, self._drawn, self._rate = perf_counter(), 0, 0.0
        self._show_progress()

    def _show_progress(self) -> None:
        world, now = self._session.snapshot, perf_counter()
        self._drawn += 1
        if now - self._counting_from >= 1:
            self._counting_from, self._drawn, self._rate = now, 0, self._drawn / (now - self._counting_from)
        self.clock.setText(f"frame {world.frame:,} · {world.frame / FRAMES_A_SECOND:.1f} s" if world else "")
        pace = "paused"
        if self._session.playing:
            pace = f"{self._rate:.0f} fps" if self._rate else "running"
        count, run = len(world.agents) if world else 0, self._session.run
        held = (
            f"recording {run.size / MEGABYTE:.0f} of {run.cap // MEGABYTE:,} MB"
            if run and run.target.can_step
            else "from a file"
        )
        self.summary.setText(f"{counted(count, 'agent')}  ·  {pace}  ·  {held}" if world else "")
        self._show_banner(banner_for(self._session))

    def _show_banner(self, banner: Banner) -> None:
        was, self._banner = self._banner, banner
        if banner != was or self._banner_slot.isVisible() != bool(banner.text):
            self.banner.setText(banner.text)
            self.banner.setToolTip(tip(banner.details))
            self.button.setText(_SHORT.get(banner.action, ""))
            self._banner_slot.setVisible(bool(banner.text))
            self._button_slot.setVisible(banner.action in _SHORT)
            self._problems_slot.setVisible(banner.action == "problems")
            if banner.action != was.action:
                self.offer_changed.emit()
