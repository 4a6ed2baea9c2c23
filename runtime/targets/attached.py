"""A target in another program, which runs by itself."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from runtime.debugging.breakpoints import Breakpoint
from runtime.snapshots.recording import Recording
from runtime.targets.target import Target
from runtime.world.command import Command

Patience = Callable[[], bool]  # Called often during a wait. It gives up the wait by returning False.


class AttachedTarget(Target):
    """The base of a target in another program, whose frames arrive by themselves.

    Only `connect` waits: `step`, `send` and the rest ask, and a later `poll` brings what came of it.
    Once the connection has ended it keeps its recording, as a file's target does.
    """

    title: ClassVar[str]  # Of this kind of connection, in the Attach dialog.
    usual_address: ClassVar[str]
    takes_token: ClassVar[bool] = False
    # What it serves while it is connected. `step` and `pause` are called only if it serves pausing.
    serves_pausing = False
    waits_for_the_past = True  # It is paused while its past is looked at.
    commands: tuple[type[Command], ...] = ()

    def __init__(self, name: str, recording: Recording) -> None:
        self.name = name  # The address, as the user is shown it.
        self._recording = recording
        self.ending = ""  # Why the connection has ended, as in "the game has gone".
        self.is_paused = False  # It has been asked to pause, and has not gone on by itself since.
        self.is_stepping = False  # The frame that `step` asked for has yet to arrive.
        self.has_new_project = False  # It has come back with other trees, which are yet to be opened.
        self.notices: list[str] = []  # For the user, until someone has shown them.

    @classmethod
    def connect(cls, address: str, token: str = "", patience: Patience = lambda: True) -> "AttachedTarget":
        """Returns once it has a recording with a first chunk. Raises `BadInput` if it cannot."""
        raise NotImplementedError

    @property
    def recording(self) -> Recording:
        """`poll` may put another in its place, if the program has begun a new run."""
        return self._recording

    @property
    def can_step(self) -> bool:  # type: ignore[override]
        return self.serves_pausing and not self.ending

    @property
    def can_edit(self) -> bool:  # type: ignore[override]
        return bool(self.commands) and not self.ending

    @property
    def why_not_resume(self) -> str:
        return "it is the run of another program"

    def why_not_take(self, command: type[Command]) -> str:
        if self.ending:
            return self.ending
        return "" if command in self.commands else f"the program at {self.name} cannot do that"

    @property
    def state_words(self) -> str:
        """For the toolbar, if there is more to say than that it is attached."""
        return ""

    def poll(self) -> None:
        """Adds what has arrived to the recording. It never raises: trouble sets `ending`."""
        raise NotImplementedError

    def pause(self, paused: bool) -> None:
        """A subclass also tells the program. Going on ends any wait at a breakpoint."""
        self.is_paused = paused

    def set_breakpoints(self, points: Sequence[Breakpoint]) -> None:
        """The enabled ones. The program should wait wherever one of them may have been hit."""

    def pass_over(self) -> None:
        """Nothing that has arrived hits a breakpoint, so a program that waits to hear that can go on."""

    def close(self, why: str = "you have detached") -> None:
        """A subclass also ends the connection, and leaves the program running."""
        self.ending = self.ending or why

    def keep_within(self, cap: int) -> None:
        while self.size > cap and self.recording.drop_oldest():
            continue

    def state_hash(self) -> str:
        return ""
