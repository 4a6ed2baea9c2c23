"""Reads the recording in the background for run-time mistakes, and for the figures of each node."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.debugging.mistakes import Lookout, Mistake
from runtime.debugging.profile import NodeCounts, PartId, part_id
from runtime.targets.stopwatch import Stopwatch
from studio.running.session import Session

_BUDGET = 0.002  # Seconds of reading at a time.
_SHARE = 8  # In play, it then waits this many times as long as that took.
_STRIDE = FRAMES_A_SECOND // 20


class Analysis(QObject):
    """The run-time warnings and node profile of the session's recording, worked out in the background."""

    mistakes_changed = Signal()
    figures_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._lookout: Lookout | None = None
        self.counts: NodeCounts | None = None
        self.stopwatch = Stopwatch()
        self.heat: dict[PartId, float] = {}  # From 0 to 1, while the tree shows it.
        self.heat_by = ""  # "time", or one of the counts.
        self._is_watched = False
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(lambda: session.between_frames(self._read_some))
        session.rewritten.connect(self._start_again)
        session.advanced.connect(self._read_soon)
        self._start_again()

    @property
    def mistakes(self) -> list[Mistake]:
        return self._lookout.mistakes if self._lookout else []

    @property
    def mistakes_by_node(self) -> list[list[Mistake]]:
        """Those of one kind at one node together, whoever made them."""
        groups: dict[tuple[str, PartId | str], list[Mistake]] = {}
        for mistake in self.mistakes:
            place = part_id(mistake.part) if mistake.part else mistake.event.subject
            groups.setdefault((mistake.kind, place), []).append(mistake)
        return list(groups.values())

    @property
    def is_profiling(self) -> bool:
        return self._is_watched or bool(self.heat_by)

    def profile(self, watched: bool | None = None, heat_by: str | None = None) -> None:
        """Nodes are counted and timed only while their table or their heat is shown."""
        self._is_watched = self._is_watched if watched is None else watched
        self.heat_by = self.heat_by if heat_by is None else heat_by
        if not self.is_profiling:
            self.stopwatch.detach()
        self._read_soon()
        self._read_some()

    def catch_up(self) -> None:
        while not self._read_some():
            continue

    def _start_again(self) -> None:
        run = self._session.run
        self.stopwatch.detach()
        self.stopwatch = Stopwatch()
        self._lookout, self.counts = (
            (Lookout(run.event_index), NodeCounts(run.event_index)) if run else (None, None)
        )
        self.mistakes_changed.emit()
        self._show_figures()

    def _read_soon(self) -> None:
        run = self._session.run
        if run and self.is_profiling:
            self.stopwatch.attach(run.target.minds)
        if not self._soon.isActive():
            self._soon.start(200)

    def _read_some(self) -> bool:
        """Returns whether it has read everything."""
        run, until = self._session.run, perf_counter() + _BUDGET
        if run is None or self._lookout is None or self.counts is None:
            return True
        known, end = self.mistakes, run.recording.end
        lookout, counts = self._lookout, self.counts

        def is_counting() -> bool:
            return self.is_profiling and counts.frame < end

        while (behind := lookout.is_behind(end) or is_counting()) and perf_counter() < until:
            lookout.read_a_little(end)
            if is_counting():
                counts.read(max(counts.frame, run.recording.first) + _STRIDE)
        if behind:
            took = perf_counter() - until + _BUDGET
            self._soon.start(round(1000 * took * (_SHARE if self._session.playing else 1)))
        if self.mistakes != known:
            self.mistakes_changed.emit()
        if self.is_profiling or self.heat:
            self._show_figures()
        return not behind

    def _show_figures(self) -> None:
        figures = self.counts.figures if self.counts and self.heat_by else {}
        amounts: dict[PartId, float] = {part: one.counts[self.heat_by] for part, one in figures.items()}
        amounts = self.stopwatch.seconds if self.heat_by == "time" else amounts
        most = max(amounts.values(), default=0)
        self.heat = {part: round(amount / most, 2) for part, amount in amounts.items() if amount}
        self.figures_changed.emit()
