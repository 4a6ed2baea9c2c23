"""A run under the debugger: always recorded, and shown at any moment of it."""

from collections import deque
from collections.abc import Callable

from behaviours.assets.problems import BadInput
from behaviours.custom.guarding import NodeError
from behaviours.trace.trace import Moment
from runtime.debugging.breakpoints import Breakpoints, Hit
from runtime.recording.recorder import DEFAULT_CAP, Recorder
from runtime.recording.rerunning import Cues, check_runnable
from runtime.snapshots.recording import Recording
from runtime.targets.comparing import Comparison, Runs
from runtime.targets.old_runs import Ghost, OldRun, OldRuns
from runtime.targets.playhead import Playhead
from runtime.targets.resuming import Cancelled, Progress, resumed
from runtime.targets.target import FileTarget, Target, WorldTarget
from runtime.world.command import Command
from runtime.world.commands import EditAssets, Steer
from runtime.world.world import World

_KEPT_AS_RECORDED = "The frames before the resume point stay as recorded. Later ones follow from the rerun."


class Run(Playhead):
    """A run under the debugger, which is stepped, given commands, resumed, and compared with old runs.

    Its `target` is a live world, another program, or a file's recording, which has no world until resumed.
    """

    def __init__(
        self,
        source: World | Recording | Target,
        breakpoints: Breakpoints,
        cap: int = DEFAULT_CAP,
        old_runs: OldRuns | None = None,
    ) -> None:
        self.breakpoints = breakpoints
        self.cap = cap
        self.old_runs = OldRuns() if old_runs is None else old_runs
        self.ghost: Ghost | None = None
        self.divergence: Comparison | None = None  # How frames ran differently when it was last resumed.
        self._retraced: Ghost | None = None  # Whose commands are all that this run has been given.
        self.setting: object = None  # Goes with it when it becomes an old run.
        self.cues: Cues = deque()  # What is left to replay of the run that this one was resumed from.
        if isinstance(source, World):
            source = WorldTarget(Recorder(source, cap))
        super().__init__(source if isinstance(source, Target) else FileTarget(source))
        breakpoints.forget_hits()
        self._keep_within_cap()

    @property
    def recorder(self) -> Recorder | None:
        return self.target.recorder if isinstance(self.target, WorldTarget) else None

    @property
    def live(self) -> World | None:
        """For resuming. Whatever only looks reads `snapshot` and `target`."""
        return self.recorder.world if self.recorder else None

    @property
    def fullest(self) -> Recording:
        """Its recording; or the ghost's, while it has done nothing but follow a part of that."""
        ghost = self.ghost
        is_following = (
            ghost
            and (self._retraced is ghost or not ghost.difference)
            and self.recording.end <= ghost.recording.end
        )
        return ghost.recording if ghost and is_following else self.recording

    @property
    def comparison(self) -> Comparison | None:
        """The first difference from the run that it was resumed from, or else from the ghost."""
        ghost = self.ghost
        if self.divergence or not (ghost and ghost.difference):
            return self.divergence
        ghost.comparison = ghost.comparison or self._with(ghost).compare(ghost.difference)
        return ghost.comparison

    def report(self) -> str:
        """That difference in full."""
        found, ghost = self.comparison, self.ghost
        if found is None:
            return ""
        more = self._with(ghost).reasons(found) if ghost and not self.divergence else _KEPT_AS_RECORDED
        return f"{found}\n\n{more}".strip()

    def _with(self, ghost: Ghost) -> Runs:
        return Runs(ghost.recording, self.recording, self.live, ("before", "now"))

    @property
    def size(self) -> int:
        return self.target.size + self.old_runs.size

    def set_cap(self, cap: int) -> None:
        self.cap = cap
        self._keep_within_cap()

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
            # The playhead may have been moved while the frame was paused.
            return self._stop_at_hit(before, self.recording.latest)
        self.seek_frame(before.frame + 1)
        return self._stop_at_hit(before, self.moment)

    def follow(self) -> Hit | None:
        """Takes in what an attached program has sent. The present moves on with it, up to a breakpoint."""
        target, before, chunk = self.attached, self.recording.latest, self.recording.chunks[-1]
        assert target is not None
        target.poll()
        is_watched, hit = self.is_live or not target.waits_for_the_past, None
        if is_watched and target.recording is self.recording:
            hit = self._stop_at_hit(before, self.recording.latest)
        if is_watched and not hit:
            target.pass_over()
        if chunk is not self.recording.chunks[-1]:
            self._keep_within_cap()
        return hit

    def _stop_at_hit(self, before: Moment, after: Moment) -> Hit | None:
        if not self.breakpoints.enabled:
            return None
        hit = self.breakpoints.first_hit(self.recording, before.event, after.event, self.snapshot_at)
        if hit:
            self.seek_event(hit.event)
        return hit

    def send(self, command: Command) -> str:
        """To a target that `can_edit`. Returns why it was rejected, or "".

        Steering an agent ends the replay of what steered it before.
        """
        if command.is_input:
            self.drop_cues(lambda old: old.is_input and old.agent_id == command.agent_id)
        mark, self._retraced = self.recording.latest.event, None
        self.target.send(command)
        self._cursor = None
        if isinstance(command, EditAssets):
            self.event_index.follow_edit()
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

    def resume(self, frame: int, progress: Progress = lambda done, total: True) -> bool:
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

    def retrace(self, old: OldRun, cues: Cues) -> None:
        """For a new run: replays another's input and pokes, and shows that as the ghost."""
        self.ghost = self._retraced = Ghost(old)
        self.cues = cues
        self.send_due()
        self._keep_within_cap()

    def run_until(self, frame: int, progress: Progress, to_difference: bool = False) -> None:
        """Past any breakpoint. Raises `NodeError` in its last frame, or once it differs from the ghost."""
        first = self.recording.end
        for done in range(frame - first):
            if not progress(done, frame - first) or (to_difference and self.ghost and self.ghost.difference):
                return
            try:
                self._run_frame()
            except NodeError:
                if self.recording.end == frame or not self.ghost or self.ghost.difference:
                    raise

    def return_to(self, old: OldRun, progress: Progress = lambda done, total: True) -> bool:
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
            divergence = self.divergence
            self.show(left if left and not self.why_not_shown(left) else None)
            self.divergence = divergence
        return done

    def why_not_shown(self, old: OldRun) -> str:
        return "" if old.recording.level == self.recording.level else "it is of another level"

    def show(self, old: OldRun | None) -> None:
        """Makes it the ghost."""
        self.ghost, self.divergence = Ghost(old) if old else None, None
        if self.ghost:
            self.ghost.compare(self.recording)
        self._keep_within_cap()

    def _go_on_from(self, old: Recording, frame: int, progress: Progress) -> bool:
        check_runnable(old.project)
        is_alike = old.project is self.recording.project and old.level == self.recording.level
        live = self.live if is_alike else None
        present = live.save() if live else None
        try:
            recorder, cues, self.divergence = resumed(old, frame, self.cap, live, progress)
        except (Cancelled, BadInput) as error:
            if live and present:
                live.restore(present)
                self.target = WorldTarget(Recorder(live, self.cap, self.recording))
            if isinstance(error, BadInput):
                raise
            return False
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
