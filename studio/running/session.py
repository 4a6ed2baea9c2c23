"""Runs the world against the clock, and passes each edit on to it."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.guarding import NodeError
from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.world.commands import Command, EditAssets
from runtime.world.warm_up import set_aside_garbage
from runtime.world.world import World
from studio.documents.workspace import Workspace

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Seconds of stepping in one turn of the event loop. Past this the game slows and the window stays live.
_STEP_BUDGET = 0.012
_QUICK_TO_BUILD = 500  # Nodes and agents.
_PAUSE_MS = 250


class Session(QObject):
    restarted = Signal()
    stepped = Signal()  # After every frame.
    advanced = Signal()  # Once for each run of frames, and for each command: time to draw.
    mode_changed = Signal()
    faulted = Signal()

    def __init__(self, workspace: Workspace, level: str | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self.world: World | None = None
        self.level = level
        self.seed = 0
        self.speed = 1.0
        self.playing = False
        self.held = False  # Set while something that moves with the game is being dragged.
        self.trouble = ""  # Why there is no world, or why it lacks the latest edits.
        self.fault: Problem | None = None  # What the project's own Python raised, until play goes on.
        self._owed = 0.0
        self._last_tick = 0.0
        self._timer = QTimer(self, interval=1000 // FRAMES_A_SECOND, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._edit_soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._edit_soon.timeout.connect(self.pass_on_edits)
        workspace.opened.connect(self._on_opened)
        workspace.recoded.connect(self.restart)
        workspace.changed.connect(self._on_edit)
        self.restart()

    def restart(self) -> None:
        """From frame 0. If the project has errors, the last good revision restarts."""
        last_good = self.world.project if self.world and self.level in (None, self.world.level_name) else None
        try:
            self.world, self.trouble = World(self._workspace.project, self.level, self.seed), ""
        except BadInput as error:
            self.world = World(last_good, self.level, self.seed) if last_good else None
            self.trouble = str(error.problems[0])
        self.fault = None
        set_aside_garbage()
        self.restarted.emit()
        self.mode_changed.emit()
        self.advanced.emit()

    def open_level(self, name: str) -> None:
        self.level = name
        self.restart()

    def play(self, playing: bool = True) -> None:
        self.playing, self.fault = playing, None
        self._last_tick, self._owed = perf_counter(), 0.0
        if playing:
            self._timer.start()
        else:
            self._timer.stop()
        self.mode_changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.mode_changed.emit()

    def step(self, frames: int = 1) -> None:
        """Pauses, and runs exactly this many frames."""
        self.play(False)
        for _ in range(frames):
            if self.fault is None:
                self._run_frame()
        self.advanced.emit()

    def send(self, command: Command) -> None:
        if self.world:
            self.world.send(command)
            self.world.apply_commands()
            self.advanced.emit()

    def _run_frame(self) -> None:
        if self.world:
            try:
                self.world.step()
            except NodeError as error:
                self.play(False)
                self.fault = error.problems[0]
                self.mode_changed.emit()
                self.faulted.emit()
            self.stepped.emit()

    def _tick(self) -> None:
        now = perf_counter()
        elapsed, self._last_tick = min(now - self._last_tick, 0.1), now
        if self.held or self.world is None:
            return
        self._owed += elapsed * FRAMES_A_SECOND * self.speed
        if self._owed >= 1:
            while self.playing and self._owed >= 1 and perf_counter() - now < _STEP_BUDGET:
                self._run_frame()
                self._owed -= 1
            self._owed %= 1
            self.advanced.emit()

    def _on_opened(self) -> None:
        self.world = self.level = None
        self.restart()

    def _on_edit(self) -> None:
        """A world that is slow to build waits for a pause in the editing, so that a drag stays smooth."""
        world = self.world
        plans = {role.plan for role in world.cast.roles.values() if role.plan} if world else ()
        if world and sum(len(plan.parts) for plan in plans) + len(world.agents) > _QUICK_TO_BUILD:
            self._edit_soon.start()
        else:
            self.pass_on_edits()

    def pass_on_edits(self) -> None:
        self._edit_soon.stop()
        world = self.world
        levels = self._workspace.project.library.names("levels")
        if world and world.level_name not in levels:  # It was renamed or deleted.
            before = world.project.library.names("levels")
            self.world = world = None
            self.level = next((name for name in levels if name not in before), None)
        if world is None:
            self.restart()
            return
        mark, trouble = world.log.end, ""
        if changes := world.project.changes_to(self._workspace.project.documents):
            self.send(EditAssets(changes))
            rejections = (event.detail for event in world.log.since(mark) if event.kind == "reject")
            trouble = next(rejections, "").partition("\n")[0]
        if trouble != self.trouble:
            self.trouble = trouble
            self.mode_changed.emit()
