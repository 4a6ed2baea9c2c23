"""The watched agent's latest events, each with its cause."""

from collections import deque

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from behaviours.engine.clock import FRAMES_A_SECOND
from studio.context import Context
from studio.debugger.sentences import cause_of, sentence
from studio.look.widgets import Listing, tip

_MOST_ROWS = 300
_MOST_ENTRIES_READ = 200_000


class EventLogPanel(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(3, "Click an agent to follow what it does, and why.")
        self._context = context
        self._read = 0
        self.setColumnWidth(0, 70)
        self.header().setStretchLastSection(False)
        for cell in (1, 2):
            self.header().setSectionResizeMode(cell, QHeaderView.ResizeMode.Stretch)
        self._soon = QTimer(self, singleShot=True, interval=100)
        self._soon.timeout.connect(self.catch_up)
        context.session.advanced.connect(self._catch_up_soon)
        for signal in (context.session.restarted, context.selection.agent_changed, context.look.changed):
            signal.connect(self._start_again)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up_soon()

    def catch_up(self) -> None:
        agent, look = self._context.agent, self._context.look
        if agent is None:
            return
        log, bar = agent.world.log, self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        for event in deque(log.since(max(self._read, log.end - _MOST_ENTRIES_READ), agent.id), _MOST_ROWS):
            (text, role), cause = sentence(event, agent.world), cause_of(event, agent.world)
            last = self.topLevelItem(self.topLevelItemCount() - 1)
            same = f"{event.subject} ←" if event.kind == "write" else text
            if last and last.text(1).startswith(same):
                self.takeTopLevelItem(self.topLevelItemCount() - 1)  # What keeps happening is one row.
            cells = [f"{event.frame / FRAMES_A_SECOND:.2f} s", text, f"after: {cause}" if cause else ""]
            item = QTreeWidgetItem(self, cells)
            item.setToolTip(1, tip(f"frame {event.frame}: {text}\n{cells[2]}".strip()))
            for cell, colour in enumerate(("dim", role, "dim")):
                item.setForeground(cell, look.colour(colour))
        self._read = log.end
        while self.topLevelItemCount() > _MOST_ROWS:
            self.takeTopLevelItem(0)
        if at_end:
            self.scrollToBottom()

    def _catch_up_soon(self) -> None:
        if self.isVisible() and not self._soon.isActive():
            self._soon.start()

    def _start_again(self) -> None:
        self.clear()
        self._read = 0
        self._catch_up_soon()
