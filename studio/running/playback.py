"""Plays a run against the clock, and shows any moment of it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from behaviours.assets.problems import quoted
from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.engine.pausing import PAUSES
from behaviours.trace.trace import Moment
from runtime.debugging.breakpoints import Hit
from runtime.debugging.event_index import just_after
from runtime.player.running.clock import FrameClock
from runtime.snapshots.snapshot import Snapshot
from runtime.targets.attached import AttachedTarget
from runtime.targets.old_runs import OldRuns
from runtime.targets.run import Run
from runtime.targets.target import Target
from studio.documents.slices import SlicedCall, SlicedJobs
from studio.running.garbage import Sweeper

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_ENDLESS = 1e6  # Seconds of the game, so that a hurried run steps for as long as each tick allows.
_PROMPT = 8  # The slices that a pause or a single step waits for, so that it seldom leaves a frame to finish.
_QUICK = 3  # While frames take no more slices than this, the window waits for them.


class Playback(QObject):
    """The playing, stepping and seeking of a run.

    A frame that takes long is run in slices. Between them the world can be read but not changed, so whatever
    would change it comes `after_frame`, or calls `finish_frame` first.
    """

    advanced = Signal()  # Once for each run of frames, seek and command: time to draw.
    mode_changed = Signal()
    faulted = Signal()
    stopped = Signal()  # At `event`, by a breakpoint or a step.
    refused = Signal(str)
    settling = Signal()  # Whoever is holding back a change to the run must make it now.

    def __init__(self) -> None:
        super().__init__()
        self.run: Run | None = None
        self.old_runs = OldRuns()
        self.speed = 1.0
        self.playing = False
        self.held = False  # Set while something that moves with the game is being dragged.
        self.fault: Event | None = None  # What the project's own Python raised, until the run moves.
        # What it has stopped at, until it moves on.
        self.event_reached: Event | None = None
        self.hit: Hit | None = None
        self._goal: Callable[[], bool] | None = None
        self._clock = FrameClock()
        self._timer = QTimer(self, interval=1000 // FRAMES_A_SECOND, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._on_timer)
        self._frame: SlicedCall | None = None  # The one that is under way.
        self._sweeper = Sweeper(self)
        self.is_slow = False  # As the latest frame was.
        self._outcome: Hit | NodeError | None = None  # What that has stopped at.
        self._waiting: deque[Callable[[], None]] = deque()  # For its end.
        self._viewers: dict[Callable[[], object], None] = {}  # In order, for a turn before the next one.
        self._going_on = QTimer(self, singleShot=True, interval=0)
        self._going_on.timeout.connect(self._tick)
        self._reading = SlicedJobs(self)
        for signal in (self.advanced, self.mode_changed):
            signal.connect(self._stop_reading)

    @property
    def snapshot(self) -> Snapshot | None:
        """The moment being shown, live or past."""
        return self.run.snapshot if self.run else None

    @property
    def target(self) -> Target | None:
        return self.run.target if self.run else None

    @property
    def attached(self) -> AttachedTarget | None:
        """The other program whose run this is, even if the connection has ended."""
        return self.run.attached if self.run else None

    @property
    def why_no_speed(self) -> str:
        return "another program keeps its own pace" if self.run and self.run.is_live and self.attached else ""

    @property
    def awaited(self) -> list[str]:
        """What must be compiled before the run can go on."""
        return []

    @property
    def is_hurrying(self) -> bool:
        return self._goal is not None

    @property
    def is_in_frame(self) -> bool:
        return self._frame is not None

    def after_frame(self, call: Callable[[], None]) -> None:
        """At once, unless a frame is under way. It is not called if the run is replaced first."""
        if self._frame:
            self._waiting.append(call)
        else:
            call()

    def between_frames(self, look: Callable[[], object]) -> None:
        """For what only reads. Those that had to wait take turns, and the window answers in between."""
        if self._frame:
            self._viewers[look] = None
        else:
            look()

    def read_in_slices(self, look: Callable[[], None]) -> None:
        """For a slow look at a slow game, which waits for it. Any change drops it."""
        if not (self.playing and self.is_slow) or self._reading.is_busy:
            look()
            return

        def go_on(done: Future[None]) -> None:
            self._going_on.start()
            done.result()

        self._reading.start(look, go_on)

    def _stop_reading(self) -> None:
        if self._reading.is_busy:
            self._reading.drop()
            self._going_on.start()  # A frame may have been waiting for it.

    def change_in_slices(self, change: Callable[[], None], then: Callable[[], None]) -> None:
        """For a slow change between two frames. Until it is done, it counts as a frame that is under way."""
        assert self._frame is None
        self._frame, self._outcome = SlicedCall(change, PAUSES), None
        self._waiting.appendleft(then)
        self._work(1)

    def will_call(self, call: Callable[[], None]) -> bool:
        return call in self._waiting

    def finish_frame(self) -> None:
        """Waits for the frame that is under way, however long that takes."""
        while self._frame:
            self._go_on()

    def settle(self) -> None:
        """Makes the changes that are waiting. Once the playhead had moved, they would resume from there."""
        self.settling.emit()
        if self._waiting:
            self.finish_frame()

    def play(self, playing: bool = True, goal: Callable[[], bool] | None = None) -> None:
        self.playing, self._goal = playing, goal
        self._clock.reset()
        if playing:
            self.fault = self.event_reached = self.hit = None
            self._timer.start()
        elif self._timer.isActive():
            self._timer.stop()
            self._go_on(_PROMPT)
        self._pace_program()
        self.mode_changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.mode_changed.emit()

    def step(self, frames: int = 1) -> None:
        """Pauses, and goes on by this many frames or to a breakpoint."""
        self.fault = self.event_reached = self.hit = None
        self.play(False)
        for _ in range(frames):
            self.finish_frame()
            if self.hit or self.fault or not self._advance():
                break
        self.announce()

    def step_once(self) -> None:
        """As `step`, but it does not wait for a slow frame. If one is under way, that is the step."""
        was_in_frame = self.is_in_frame
        self.fault = self.event_reached = self.hit = None
        self.play(False)
        if not was_in_frame:
            self._advance(_PROMPT)
        self.announce()

    def hurry_to(self, goal: Callable[[], bool]) -> None:
        """Goes on as fast as it can until `goal`, asked before each frame, says that it is there."""
        self.play(goal=goal)
        self._tick()

    def seek(self, moment: Moment, event: Event | None = None) -> None:
        """Pauses there. `event` is one that it has been taken to, to be pointed out."""
        self.settle()
        if self.run:
            self.run.seek(moment)
            self.event_reached, self.hit, self.fault = event, None, None
            target = self.attached
            runs_on = target and not (target.waits_for_the_past or target.is_paused or target.ending)
            self.play(bool(runs_on) and self.run.is_live and event is None)
            self.announce()

    def seek_frame(self, frame: int) -> None:
        self.settle()
        if self.run:
            self.seek(self.run.recording.start_of(frame))

    def seek_present(self) -> None:
        self.settle()
        if self.run:
            self.seek(self.run.recording.latest)

    def seek_event(self, event: Event) -> None:
        self.seek(just_after(event), event)

    def stop_at(self, hit: Hit) -> None:
        self.event_reached, self.hit = hit.event, hit
        self.play(False)
        self.stopped.emit()

    def charge(self, work: str, seconds: float) -> None:
        """Counts the window's own work towards the frame that has just been played."""
        if self.run and self.run.is_live and self.playing:
            self.run.target.charge(work, seconds)

    def _pace_program(self) -> None:
        """An attached program runs while its present is being played. Some also run during a look back."""
        if self.run and (target := self.attached) and target.can_step:
            if not (target.waits_for_the_past or self.run.is_live or self.hit):
                return
            paused = not (self.playing and self.run.is_live and self._goal is None)
            if paused != target.is_paused:
                target.pause(paused)

    def announce(self) -> None:
        """Tells the window that the run has moved or changed."""
        self._pace_program()
        self._tell_of_lost_runs()
        self.mode_changed.emit()
        self.advanced.emit()

    def _tell_of_lost_runs(self) -> None:
        if lost := self.old_runs.lost:
            self.old_runs.lost = []
            names = ", ".join(map(quoted, lost))
            self.refused.emit(f"There is no room to keep {names}. Debug › Recording memory gives more.")

    def _advance(self, slices: int | None = None) -> bool:
        """Begins a frame, and runs it for so many slices or else to its end. Returns whether it can go on."""
        run = self.run
        if run is None or run.is_at_the_end:
            self.play(False)
            return False
        if self.awaited:
            self.refused.emit("The game cannot run until it has been compiled.")
            return False

        def run_frame() -> None:
            try:
                self._outcome = run.advance()
            except NodeError as error:
                self._outcome = error

        self._frame = SlicedCall(run_frame, PAUSES)
        while not self._work(slices or 1) and slices is None:
            continue
        return not (self._frame or self._outcome)

    def _work(self, slices: int) -> bool:
        """On the frame that is under way. Returns whether that is complete."""
        self._reading.drop()
        frame, run, self._frame = self._frame, self.run, None  # A fault of Skulk's own ends it too.
        assert frame is not None and run is not None
        if not frame.work(slices):
            self._frame = frame
            self._going_on.start()
            return False
        self.is_slow = frame.slices > _QUICK
        if isinstance(self._outcome, NodeError):
            self._stop_at_fault(run)
        elif self._outcome:
            self.stop_at(self._outcome)
        while self._waiting and not self._frame:
            self._waiting.popleft()()
        return True

    def _go_on(self, slices: int = 1) -> None:
        if self._frame and self._work(slices):
            self._tell_of_lost_runs()
            self.advanced.emit()
            self._going_on.start()  # The next may be overdue.

    def _abandon_frame(self) -> None:
        self._reading.drop()
        frame, self._frame = self._frame, None
        self._waiting.clear()
        if frame:
            frame.abandon()

    def _stop_at_fault(self, run: Run) -> None:
        start, stop = run.recording.first_in(run.recording.end - 1), run.recording.latest.event
        self.fault = next(run.recording.events(start, stop, kinds=("fault",)), None)
        self.play(False)
        self.faulted.emit()

    def _on_timer(self) -> None:
        if not self._going_on.isActive():  # Or two slices would come with no turn for the window between.
            self._tick()

    def _tick(self) -> None:
        if self._reading.is_busy:
            return
        if self._frame:
            self._go_on()
            self._going_on.start()
            return
        if self._viewers:
            del self._viewers[look := next(iter(self._viewers))]
            self._going_on.start()
            look()
            return
        seconds = self._clock.tick() * self.speed
        if self.held or self.run is None or not self._timer.isActive() or self.awaited:
            return
        was_live, has_stepped = self.run.is_live, False
        for _ in self._clock.frames_due(_ENDLESS if self._goal else seconds):
            target = self.attached
            if target and self.run.is_live and (target.is_stepping or not self._goal):
                break  # Its frames come by themselves.
            has_stepped = True
            if not (self._goal and self._goal()):
                self._advance(1 if self.is_slow else _QUICK + 1)
            if self._frame:
                break
        if has_stepped:
            self._tell_of_lost_runs()
            if was_live != self.run.is_live:
                self._pace_program()
                self.mode_changed.emit()
            if not self._frame:
                self.advanced.emit()
