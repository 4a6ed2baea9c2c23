"""The events round the moment being shown, each with its cause. A click goes to one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind
from runtime.debugging.decisions import DECISIONS, deciding_write
from runtime.debugging.sentences import told, told_in
from runtime.snapshots.event_kinds import BUILT_IN_KINDS
from runtime.targets.run import Run
from studio.debugger.refreshing import Refresher
from studio.look.table import Cell, Table
from studio.look.widgets import chip, column, strip
from studio.panels.context import Context

_BEFORE, _AFTER = 300, 60  # Rows.
_MOST_READ = 5000  # Events looked through, each way.
_STRIDE = 30  # Frames.
_EVERYONE = "all agents"
_OTHER = "other"  # The groups that a recording declares, and this install does not.
_FIRST, _LAST = ("nodes", "keys"), ("commands", _OTHER)
_BETWEEN = {kind.group for kind in BUILT_IN_KINDS.values()} - {"", *_FIRST, *_LAST}
GROUPS = (*_FIRST, *sorted(_BETWEEN, reverse=True), *_LAST)


class EventLogPanel(QWidget):
    """The panel that lists the events round the moment being shown."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listed: object = None
        self.search = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.search.setMaximumWidth(220)
        self.chips: dict[str, QToolButton] = {
            name: chip(name.capitalize(), name != _EVERYONE) for name in (*GROUPS, _EVERYONE)
        }
        self.table: Table[Event] = Table(context.look, {"time": 70, "event": 0, "cause": 0}, self._cells)
        controls = strip(self.search, *(self.chips[name] for name in GROUPS), None, self.chips[_EVERYONE])
        column(self, controls, self.table)
        self.chips[_OTHER].hide()
        refresher = Refresher(self, context, self.refresh)
        self.search.textChanged.connect(refresher.now)
        for one in self.chips.values():
            one.toggled.connect(refresher.now)
        self.table.chosen.connect(lambda event, cell: context.go_to_event(event))
        self.table.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def refresh(self) -> None:
        run, agent = self._context.session.run, self._context.selection.agent
        kinds = run.recording.kinds.values() if run else ()
        self.chips[_OTHER].setVisible(any(_chip_of(kind) == _OTHER for kind in kinds))
        everyone = self.chips[_EVERYONE].isChecked()
        self.table.advice = (
            "Nothing matches." if agent or everyone else "Click an agent to follow what it does."
        )
        if run is None or not (agent or everyone):
            self.table.show_items([])
            return
        moment, bar = run.moment.event, self.table.verticalScrollBar()
        if everyone:
            back, on = _everyone_back(run), run.recording.events(moment, run.recording.latest.event)
        else:
            agent_events = run.event_index.events_of(agent or "")
            back, on = (
                agent_events.back_from(moment),
                islice(agent_events.on_from(moment, run.recording.latest.event), _MOST_READ),
            )
        before = list(islice(self._wanted(run, back), _BEFORE))[::-1]
        # Scrolling up holds it still, until it lists something else.
        was, self._listed = self._listed, (run.event_index, run.is_live, everyone or agent)
        follows = bar.value() == bar.maximum() or was != self._listed
        self.table.show_items(
            [*before, *islice(self._wanted(run, on), _AFTER)], -1 if run.is_live else len(before) - 1
        )
        if follows and run.is_live:
            self.table.scrollToBottom()

    def _wanted(self, run: Run, events: Iterable[Event]) -> Iterator[Event]:
        """What keeps happening, such as one key being written over and over, is one row."""
        groups = {name for name in GROUPS if self.chips[name].isChecked()}
        kinds = {name for name, kind in run.recording.kinds.items() if _chip_of(kind) in groups}
        kinds.discard("refuse_again")  # They would flood it.
        words, last = self.search.text().casefold().split(), None
        for event in islice(events, _MOST_READ):
            gist = event.agent, event.kind, event.subject
            if event.kind in kinds and gist != last:
                text = f"{event.agent} {self._told(run, event)[0]}".casefold() if words else ""
                if all(word in text for word in words):
                    last = gist
                    yield event

    def _told(self, run: Run, event: Event) -> tuple[str, str]:
        if event.agent == self._context.selection.agent:
            return told(event, run.event_index)
        kind = run.recording.kind_of(event)
        outline = run.event_index.outline_now(event.agent, event.frame) if kind.group == "nodes" else None
        return told_in(outline, event, kind)

    def _cells(self, event: Event) -> list[Cell]:
        run, watched = self._context.session.run, self._context.selection.agent
        if run is None:
            return [Cell("")] * 3
        text, role = self._told(run, event)
        # A decision's cause takes reading all of its agent's events, which is too slow to do for a crowd.
        is_dear = event.kind in DECISIONS and event.agent != watched
        cause = None if is_dear else deciding_write(event, run.event_index)
        after = ""
        # A node's own start is no news as the cause of its end.
        if (
            cause
            and run.recording.kind_of(cause).group
            and (cause.kind, cause.subject) != ("start", event.subject)
        ):
            who = "" if cause.agent in (event.agent, "") else f"{cause.agent} "
            after = f"after: {who}{self._told(run, cause)[0]}"
        whose = (
            f"{event.agent}: "
            if event.agent and (event.agent != watched or self.chips[_EVERYONE].isChecked())
            else ""
        )
        tones = ("faint",) * 3 if event.number >= run.moment.event else ("dim", role, "dim")
        texts = (f"{event.frame / FRAMES_A_SECOND:.2f} s", whose + text, after)
        return [Cell(*pair) for pair in zip(texts, tones, strict=True)]


def _chip_of(kind: EventKind) -> str:
    return kind.group if kind.group in ("", *GROUPS) else _OTHER


def _everyone_back(run: Run) -> Iterator[Event]:
    recording, stop = run.recording, run.moment.event
    for frame in range(run.moment.frame - 1, recording.first - _STRIDE, -_STRIDE):
        start = min(stop, recording.first_in(frame))
        yield from reversed(list(recording.events(start, stop)))
        stop = start
