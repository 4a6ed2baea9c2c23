"""What the debugger is attached to."""

from runtime.recording.recorder import Recorder
from runtime.recording.recording import Recording
from runtime.snapshots.snapshot import Snapshot
from runtime.world.command import Command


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
    def why_not_resume(self) -> str:
        """Why it cannot go on from a recorded frame, or nothing if it can."""
        return ""

    @property
    def can_resume(self) -> bool:
        return not self.why_not_resume

    def step(self) -> None:
        raise NotImplementedError

    def send(self, command: Command) -> None:
        raise NotImplementedError

    def state_hash(self) -> str:
        """Of its latest frame, or nothing if that is not known."""
        raise NotImplementedError


class WorldTarget(Target):
    """A Skulk world in this process, which is recorded as it runs."""

    can_step = can_edit = True

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder

    @property
    def recording(self) -> Recording:
        return self.recorder.recording

    @property
    def present(self) -> Snapshot:
        return self.recorder.world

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
