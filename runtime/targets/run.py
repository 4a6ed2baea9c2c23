"""A run under the debugger: always recorded, and shown at any moment of it."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress

from behaviours.custom.guarding import NodeError
from behaviours.engine.events import Event
from behaviours.trace.agent_states import AgentStates
from behaviours.trace.trace import Moment
from runtime.debugging.breakpoints import Breakpoints, Hit
from runtime.debugging.event_index import EventIndex
from runtime.debugging.recorded import RecordedSnapshot
from runtime.debugging.tree_snapshots import TreeSnapshot, tree_snapshot_of
from runtime.recording.recorder import DEFAULT_CAP, Recorder
from runtime.recording.rerunning import Cues, check_runnable, cues_of, reopened, send_due
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot
from runtime.targets.old_runs import Ghost, OldRun, OldRuns
from runtime.targets.target import FileTarget, WorldTarget
from runtime.world.command import Command
from runtime.world.commands import EditAssets, Steer
from runtime.world.world import World

# What stepping node by node stops at, and what makes a frame one in which an agent decided something.
NODE_STEPS = frozenset(
    {
        "start",
        "success",
        "failure",
        "abort",
        "halt",
        "refuse",
        "refuse_again",
        "preempt",
        "interrupt",
        "outscore",
        "tick",
        "skip",
    }
)
DECISIONS = frozenset({"start", "abort", "halt", "refuse"})
_SEARCH_FRAMES = 600


class Run:
    """A run under the debugger: its recording, and the moment of it that is shown.

    Its `target` is a live world, or a recording from a file, which has no world until it is resumed.
    """

    def __init__(
        self,
        source: World | Recording,
        breakpoints: Breakpoints,
        cap: int = DEFAULT_CAP,
        old_runs: OldRuns | None = None,
    ) -> None:
        self.breakpoints = breakpoints
        self.cap = cap
        self.old_runs = OldRuns() if old_runs is None else old_runs
        self.ghost: Ghost | None = None
        self.setting: object = None  # Goes with it when it becomes an old run.
        self.cues: Cues = deque()  # What is left to replay of the run that this one was resumed from.
        self.target = WorldTarget(Recorder(source, cap)) if isinstance(source, World) else FileTarget(source)
        self._take(self.target.recording)
        self._cursor = None if self.target.present else self.recording.start_of(0)
        breakpoints.forget_hits()
        self._keep_within_cap()

    def _take(self, recording: Recording) -> None:
        self.recording, self._agent_states = recording, AgentStates(recording)
        self._past: RecordedSnapshot | None = None
        self.event_index = EventIndex(recording, self.target.present)

    @property
    def recorder(self) -> Recorder | None:
        return self.target.recorder if isinstance(self.target, WorldTarget) else None

    @property
    def live(self) -> World | None:
        """For resuming. Whatever only looks reads `snapshot` and `target`."""
        return self.recorder.world if self.recorder else None

    @property
    def is_live(self) -> bool:
        """Whether what it shows is the running world itself."""
        return self._cursor is None

    @property
    def moment(self) -> Moment:
        return self._cursor or self.recording.latest

    @property
    def is_inside_a_frame(self) -> bool:
        return self._cursor is not None and self._cursor != self.recording.start_of(self._cursor.frame)

    @property
    def is_in_latest_frame(self) -> bool:
        """As at a breakpoint: the target has only to finish the frame that is shown."""
        return self.target.can_step and self.is_inside_a_frame and self.moment.frame >= self.recording.end - 1

    @property
    def is_at_the_end(self) -> bool:
        """It has no later frame to show, and cannot make one."""
        return not self.target.can_step and self.moment == self.recording.latest

    @property
    def snapshot(self) -> Snapshot:
        present = self.target.present
        return present if present and self._cursor is None else self.snapshot_at(self.moment)

    @property
    def fullest(self) -> Recording:
        """Its recording; or the ghost's, while it has done nothing but follow a part of that."""
        ghost = self.ghost
        is_following = ghost and ghost.difference is None and self.recording.end < ghost.recording.end
        return ghost.recording if ghost and is_following else self.recording

    @property
    def size(self) -> int:
        return self.target.size + self.old_runs.size

    def snapshot_at(self, moment: Moment) -> RecordedSnapshot:
        """It is one object, and holds good until the next call."""
        self._past = self._past or RecordedSnapshot(self.recording, self.target.present)
        return self._past.go_to(moment)

    def tree_snapshot(self, agent: str) -> TreeSnapshot | None:
        return tree_snapshot_of(self._agent_states, self.snapshot.agents.get(agent), self.moment)

    def set_cap(self, cap: int) -> None:
        self.cap = cap
        self._keep_within_cap()

    def seek(self, moment: Moment) -> None:
        recording = self.recording
        moment = min(max(moment, recording.start_of(recording.first)), recording.latest)
        self._cursor = None if self.target.present and moment == recording.latest else moment

    def seek_frame(self, frame: int) -> None:
        self.seek(self.recording.start_of(frame))

    def seek_event(self, event: Event) -> None:
        """To just after it."""
        self.seek(Moment(event.frame, event.number + 1))

    def advance(self) -> Hit | None:
        """To the start of the next frame, or to a breakpoint on the way. At the end, the world runs a frame.

        Raises `NodeError` once such a frame is complete.
        """
        if not (self._cursor or self.breakpoints.enabled or self.cues or self.old_runs):
            self.target.step()
            return None
        before = self.moment
        if self._cursor is None:
            self._run_frame()
        else:
            self.seek_frame(before.frame + 1)
        if not self.breakpoints.enabled:
            return None
        hit = self.breakpoints.first_hit(self.recording, before.event, self.moment.event, self.snapshot_at)
        if hit:
            self.seek_event(hit.event)
        return hit

    def retreat(self) -> None:
        """To the start of this frame if inside it, and else of the one before."""
        self.seek_frame(self.moment.frame - (not self.is_inside_a_frame))

    def previous_event(self, agent: str, kinds: Collection[str], stop: int) -> Event | None:
        recording = self.recording
        for frame in range(self.moment.frame, recording.first - _SEARCH_FRAMES, -_SEARCH_FRAMES):
            start = recording.first_in(frame - _SEARCH_FRAMES)
            if found := [event for event in recording.events(start, stop, agent) if event.kind in kinds]:
                return found[-1]
            stop = min(stop, start)
        return None

    def send(self, command: Command) -> str:
        """To a target that `can_edit`. Returns why it was rejected, or "".

        Steering an agent ends the replay of what steered it before.
        """
        if command.is_input:
            self.drop_cues(lambda old: old.is_input and old.agent_id == command.agent_id)
        mark = self.recording.latest.event
        self.target.send(command)
        self._cursor = None
        rejections = self.recording.events(mark, self.recording.latest.event, kinds=("reject",))
        return next((str(event.detail) for event in rejections), "").partition("\n")[0]

    def send_due(self) -> None:
        """The cues whose frame has come."""
        while self.cues and self.cues[0][0] <= self.recording.end:
            self.target.send(self.cues.popleft()[1])

    def drop_cues(self, unwanted: Callable[[Command], bool]) -> None:
        self.cues = deque(cue for cue in self.cues if not unwanted(cue[1]))

    def take_over(self) -> None:
        """Replays nothing more, and stops whatever a held key was steering."""
        self.cues.clear()
        world = self.target.present
        assert world is not None
        for agent in filter(world.is_steered, world.agents):
            self.send(Steer(agent, (0.0, 0.0)))

    def resume(self, frame: int, progress: Callable[[int, int], bool] = lambda done, total: True) -> bool:
        """Makes the start of a frame the live world's present. What came after becomes the ghost.

        `progress` is told how many frames have been run again, of how many, and cancels by returning False.
        Raises `BadInput` if the recording cannot be run. Either way nothing has then changed.
        """
        old = self.recording
        if self.target.can_step and frame >= old.end:
            self._cursor = None
            return True
        if done := self._go_on_from(old, frame, progress):
            if frame < old.end:
                self.ghost = Ghost(self.old_runs.keep(old, self.setting), frame)
            self._keep_within_cap()
        return done

    def retrace(self, old: Recording) -> None:
        """For a new run: replays another's input and pokes from the start, and keeps that as the ghost."""
        self.ghost, self.cues = Ghost(self.old_runs.keep(old, self.setting)), cues_of(old, 0)
        self.drop_cues(lambda command: isinstance(command, EditAssets))
        self.send_due()
        self._keep_within_cap()

    def return_to(self, old: OldRun, progress: Callable[[int, int], bool] = lambda done, total: True) -> bool:
        """Takes up an old run at its end, and leaves this one as the ghost. A named one stays in the list."""
        mine, cues, self.cues = self.recording, self.cues, deque()
        done = False
        try:
            done = self._go_on_from(old.recording, old.recording.end, progress)
        finally:
            if not done:
                self.cues = cues
        if done:
            if not old.is_named:
                self.old_runs.drop(old)
            left = self.old_runs.keep(mine, self.setting) if mine.end > mine.first else None
            self.setting = old.setting
            self.show(left if left and not self.why_not_shown(left) else None)
        return done

    def why_not_shown(self, old: OldRun) -> str:
        return "" if old.recording.level == self.recording.level else "it is of another level"

    def show(self, old: OldRun | None) -> None:
        """Makes it the ghost."""
        self.ghost = Ghost(old) if old else None
        if self.ghost:
            self.ghost.compare(self.recording)
        self._keep_within_cap()

    def _go_on_from(self, old: Recording, frame: int, progress: Callable[[int, int], bool]) -> bool:
        check_runnable(old.project)
        is_alike = old.project is self.recording.project and old.level == self.recording.level
        index, live = old.checkpoint(frame), self.live if is_alike else None
        first = old.chunks[index].first
        cues, present = cues_of(old, first), live.save() if live else None
        recorder = reopened(old, index, self.cap, live)
        send_due(recorder, cues)
        for done in range(frame - first):
            if not progress(done, frame - first):
                if live and present:
                    live.restore(present)
                    self.target = WorldTarget(Recorder(live, self.cap, self.recording))
                return False
            with suppress(NodeError):  # It was reported when it first happened.
                recorder.step()
            send_due(recorder, cues)
        recorder.recording.take_times(old, index)
        self.target, self.cues, self._cursor = WorldTarget(recorder), cues + self.cues, None
        self._take(recorder.recording)
        self.ghost = None
        self.breakpoints.forget_hits(self.recording.first_in(frame))
        return True

    def _run_frame(self) -> None:
        chunk = self.recording.chunks[-1]
        try:
            self.target.step()
        finally:
            self.send_due()
            if self.ghost:
                self.ghost.compare(self.recording)
            if self.old_runs and chunk is not self.recording.chunks[-1]:
                self._keep_within_cap()

    def _keep_within_cap(self) -> None:
        """An unnamed ghost loses its oldest part as this run does, and goes once they share no frame."""
        ghost, present = self.ghost, self.recording
        if ghost and not ghost.old.is_named:
            if ghost.recording.end < present.first:
                self.old_runs.drop(ghost.old)
            old = ghost.recording
            while old.first < present.first and old.checkpoint(present.first) and old.drop_oldest():
                continue
        self.target.keep_within(self.old_runs.keep_within(self.cap, present, ghost.old if ghost else None))
        if ghost and ghost.old not in self.old_runs:
            self.ghost = None
        if self._cursor:
            self.seek(self._cursor)
