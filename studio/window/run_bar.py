"""The toolbar and the status line: the run's controls, and how it is going."""

from collections.abc import Mapping
from time import perf_counter

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QStatusBar, QToolBar, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from studio.context import Context
from studio.look.widgets import Choice, ShortLabel, label, tip
from studio.running.session import SPEEDS
from studio.window.actions import Action


class RunBar(QToolBar):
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
        self.banner.setMaximumWidth(620)
        self.banner.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for group in (("save", "undo", "redo"), ("restart", "play", "step")):
            self.addActions([actions[name] for name in group])
            self.addSeparator()
        for widget in (self.speed, self.seed, self.clock):
            self.addWidget(widget)
        self._banner_slot = self.addWidget(self.banner)
        self.addWidget(gap)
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

    def _set_speed(self, index: int) -> None:
        self._session.set_speed(SPEEDS[index])

    def _set_seed(self, seed: int) -> None:
        self._session.seed = seed
        self._session.restart()
        self.seed.clearFocus()

    def _show_mode(self) -> None:
        session = self._session
        self.speed.setCurrentIndex(SPEEDS.index(session.speed))
        stale = "The last good version is running: your edits have errors"
        self.banner.setText(
            f"Paused: {session.fault}"
            if session.fault
            else stale
            if session.world
            else "The level has errors"
        )
        self.banner.setToolTip(tip(str(session.fault or session.trouble)))
        self._banner_slot.setVisible(bool(session.fault or session.trouble))
        self._counting_from, self._drawn, self._rate = perf_counter(), 0, 0.0
        self._show_progress()

    def _show_progress(self) -> None:
        world, now = self._session.world, perf_counter()
        self._drawn += 1
        if now - self._counting_from >= 1:
            self._counting_from, self._drawn, self._rate = now, 0, self._drawn / (now - self._counting_from)
        self.clock.setText(f"frame {world.frame:,} · {world.frame / FRAMES_A_SECOND:.1f} s" if world else "")
        pace = "paused" if not self._session.playing else f"{self._rate:.0f} fps" if self._rate else "running"
        count = len(world.agents) if world else 0
        self.summary.setText(f"{count:,} agent{'s' * (count != 1)}  ·  {pace}" if world else "")
