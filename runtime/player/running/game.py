"""A world that runs against the clock, and is always recorded."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.player.running.clock import FrameClock
from runtime.project.project import Project
from runtime.recording.files import save_recording
from runtime.recording.preparing import awaited_by, preparation, waiting_words
from runtime.recording.recorder import MEGABYTE, Recorder
from runtime.snapshots.blending import Blending
from runtime.snapshots.snapshot import Snapshot
from runtime.world.command import Command
from runtime.world.garbage import set_aside_garbage
from runtime.world.world import World

_AFTERMATH = 90  # Frames that it runs on after the outcome, so that what decided it is seen to happen.
_RECORDING_CAP = 96 * MEGABYTE
_RECORDED = frames(5 * 60)


class Playable(Protocol):
    """What the controls need of a running game. The studio's session is one too."""

    playing: bool

    @property
    def snapshot(self) -> Snapshot | None: ...

    def send(self, command: Command) -> None: ...

    def play(self, playing: bool = True) -> None: ...

    def restart(self) -> None: ...


class Game(QObject):
    """A world that is stepped in real time, with its recording.

    Raises `BadInput` if the level has errors. Give it a `world` to go on from that.
    """

    advanced = Signal()  # The world has changed.
    eased = Signal()  # It has not, but `between_steps` has.
    restarted = Signal()
    refused = Signal(str)
    faulted = Signal(str)  # With what the project's own Python raised.

    def __init__(
        self, project: Project, level: str | None = None, seed: int = 0, world: World | None = None
    ) -> None:
        super().__init__()
        self._project, self._level, self._seed = project, level, seed
        self.playing = False
        self.countdown = 0.0  # Seconds for which the clock waits, before it steps the world again.
        self.pace = 1  # Seconds of the game to each of the clock's.
        self._clock = FrameClock()
        self._blended: Snapshot | None = None
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self.draw_at(FRAMES_A_SECOND)
        self._begin(world or World(project, level, seed))

    @property
    def snapshot(self) -> Snapshot:
        """What the controls and the HUD read: the world, or inside `between_steps` what that gave."""
        return self._blended or self.world

    @property
    def share(self) -> float:
        """How much of the latest step should be seen to have happened, from 0 to 1."""
        return self._clock.owed if self.playing else 1.0

    @contextmanager
    def between_steps(self) -> Iterator[Snapshot]:
        """Gives the snapshot to draw, whose bodies have gone `share` of the way through the latest step."""
        self._blended = self._blending.snapshot(self.share)
        try:
            yield self._blended
        finally:
            self._blended = None

    def draw_at(self, hertz: float) -> None:
        self._timer.setInterval(int(1000 / min(hertz, 250)))

    def restart(self) -> None:
        self._begin(World(self._project, self._level, self._seed))

    def play(self, playing: bool = True) -> None:
        self.playing = playing
        self._clock.reset()
        self._blending.note()
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self.advanced.emit()

    def send(self, command: Command) -> None:
        """It is applied at once, so that a paused game shows it. The trees act on it in the next frame."""
        mark = self.world.log.end
        self._recorder.send(command)
        for event in self.world.log.since(mark):
            if event.kind == "reject":
                self.refused.emit(str(event.detail))
        self.advanced.emit()

    def step(self, frames: int = 1) -> None:
        self.countdown = 0.0
        for _ in range(frames):
            if not self._advance():
                break
        self.advanced.emit()

    def tick(self) -> None:
        seconds, frame = self._clock.tick(), self.world.frame
        if self._waits_for_kernels():
            return
        if self.countdown:
            self.countdown = max(0.0, self.countdown - seconds)
        else:
            for _ in self._clock.frames_due(seconds * self.pace):
                self._advance()
        (self.eased if self.world.frame == frame else self.advanced).emit()

    def save_recording(self, path: Path) -> int:
        """Of the last five minutes or so. Returns how many frames it holds. Raises `BadInput`."""
        whole = self._recorder.recording
        chunks = whole.chunks[whole.checkpoint(whole.end - _RECORDED) :]
        latest = whole.with_chunks(chunks)
        return whole.end - (save_recording(path, latest, self.world.state_hash()) or 0)

    def _waits_for_kernels(self) -> bool:
        """At a first start, a large level may be reached before they are compiled."""
        if awaited := awaited_by(self.world):
            preparation().hurry()
            self.refused.emit(f"{waiting_words(awaited)}. Only the first start is slow.")
            self.eased.emit()
        return bool(awaited)

    def _begin(self, world: World) -> None:
        self.world, self._since_outcome = world, 0
        self._recorder, self._blending = Recorder(world, _RECORDING_CAP), Blending(world)
        set_aside_garbage()
        self.restarted.emit()
        self.advanced.emit()

    def _advance(self) -> bool:
        """Returns whether it can go on."""
        if self._since_outcome >= _AFTERMATH:
            self.play(False)
            return False
        self._since_outcome += self.world.outcome is not None
        self._blending.note()
        try:
            self._recorder.step()
        except NodeError as error:
            self.play(False)
            self.faulted.emit(str(error.problems[0]))
            return False
        return True
