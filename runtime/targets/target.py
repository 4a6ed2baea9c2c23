"""What the debugger is attached to."""

from collections.abc import Collection

from behaviours.engine.mind import Mind
from runtime.debugging.breakpoints import TICK_MOMENTS, Breakpoint
from runtime.recording.recorder import Recorder
from runtime.snapshots.recording import Recording
from runtime.snapshots.snapshot import Snapshot
from runtime.world.command import Command

_LOG_ENTRIES = 100_000  # The recording holds the events, so the world's own log can be short.


class Target:
    """The base of a source of a run: chunks come out of it into `recording`, and commands go in."""

    can_step = False  # It can run a frame beyond the end of its recording.
    can_edit = False  # It takes commands, such as pokes and edits of assets.

    @property
    def recording(self) -> Recording:
        raise NotImplementedError

    @property
    def present(self) -> Snapshot | None:
        """Its latest frame, if that can be read without going through the recording."""
        return None

    @property
    def minds(self) -> Collection[Mind]:
        """Its running trees, if they are in this process. They know more than is recorded."""
        return ()

    def focus_on(self, agent: str) -> None:
        """Tells it who is being watched, in case it cannot record everything of everyone."""

    @property
    def size(self) -> int:
        """Of its recording, in bytes."""
        return self.recording.size

    @property
    def why_not_resume(self) -> str:
        """Why it cannot go on from a recorded frame, or nothing if it can."""
        return self.recording.project.code.why_not_run

    @property
    def can_resume(self) -> bool:
        return not self.why_not_resume

    def why_not_take(self, command: type[Command]) -> str:
        """Why it cannot take such a command, even by being resumed; or nothing if it can."""
        return "" if self.can_edit else self.why_not_resume

    def why_not_break(self, point: Breakpoint) -> str:
        """Why such a breakpoint could never stop it, or nothing."""
        if point.on in TICK_MOMENTS:
            return "only an attached BehaviorTree.CPP program can be held at a node's tick"
        return ""

    def step(self) -> None:
        raise NotImplementedError

    def send(self, command: Command) -> None:
        raise NotImplementedError

    def charge(self, work: str, seconds: float) -> None:
        """Adds what a window spent on "drawing" or its "panels" to the latest frame's times."""

    def keep_within(self, cap: int) -> None:
        """Drops the oldest part of a recording that is growing, past this many bytes."""

    def state_hash(self) -> str:
        """Of its latest frame, or nothing if that is not known."""
        raise NotImplementedError


class WorldTarget(Target):
    """A Skulk world in this process, which is recorded as it runs."""

    can_step = can_edit = True

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        recorder.world.log.capacity = _LOG_ENTRIES

    @property
    def recording(self) -> Recording:
        return self.recorder.recording

    @property
    def present(self) -> Snapshot:
        return self.recorder.world

    @property
    def minds(self) -> Collection[Mind]:
        return self.recorder.world.engine.minds.values()

    def focus_on(self, agent: str) -> None:
        self.recorder.focus_on(agent)

    @property
    def size(self) -> int:
        return self.recorder.size

    def charge(self, work: str, seconds: float) -> None:
        self.recorder.charge(work, seconds)

    def keep_within(self, cap: int) -> None:
        self.recorder.keep_within(cap)

    def step(self) -> None:
        self.recorder.step()

    def send(self, command: Command) -> None:
        self.recorder.send(command)

    def state_hash(self) -> str:
        return self.recorder.world.state_hash()


class FileTarget(Target):
    """A recording that was read from a file. Resuming it makes a `WorldTarget`."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    @property
    def recording(self) -> Recording:
        return self._recording

    def state_hash(self) -> str:
        return self._recording.final_hash
