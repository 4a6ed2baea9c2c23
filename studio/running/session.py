"""Starts, resumes and replaces the studio's run, and sends it commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import Signal

from behaviours.assets.problems import BadInput
from behaviours.custom.guarding import NodeError
from runtime.debugging.breakpoints import Breakpoints
from runtime.debugging.reading import give_code
from runtime.debugging.reading_ahead import ReadAhead
from runtime.project.project import Project
from runtime.recording.preparing import awaited_by
from runtime.recording.recorder import DEFAULT_CAP
from runtime.recording.rerunning import Cues, check_runnable, restarted
from runtime.scenarios.debug_run import DebugRun
from runtime.scenarios.staging import Stage
from runtime.snapshots.recording import Recording
from runtime.targets.attached import AttachedTarget
from runtime.targets.old_runs import OldRuns
from runtime.targets.run import Run
from runtime.targets.target import FileTarget
from runtime.world.command import Command
from runtime.world.commands import EditAssets, Steer
from runtime.world.world import World
from studio.documents.workspace import Workspace
from studio.look.progress import Progress
from studio.running.kernel_watch import KernelWatch
from studio.running.playback import Playback
from studio.running.program_follower import ProgramFollower

_Start = Callable[[Run], None]  # What a new run does before it is shown.


class Session(Playback):
    """The studio's run of a level, which follows the open project."""

    restarted = Signal()
    rewritten = Signal()  # It has another recording: it was restarted, or resumed from the past.
    edits_due = Signal()  # It has gone on from another moment, which may lack the latest edits.

    def __init__(self, workspace: Workspace, level: str | None = None, cap: int = DEFAULT_CAP) -> None:
        super().__init__()
        self.workspace = workspace
        self.breakpoints = Breakpoints()
        self.level = level
        self.cap = cap
        self.seed = 0
        # The scenario that it runs in place of the plain level, and what that last came to.
        self.debug_run: DebugRun | None = None
        self.stage: Stage | None = None
        self.trouble = ""  # Why there is no world, or why it lacks the latest edits.
        self._to_view: Recording | AttachedTarget | None = None
        self._ahead: ReadAhead | None = None  # Of the recording that is about to be viewed.
        self._follower = ProgramFollower(self)
        self._follower.began_anew.connect(self.begin)
        self._follower.changed.connect(self.announce)
        self._kernels = KernelWatch()
        self._kernels.changed.connect(self.announce)
        workspace.opened.connect(self._on_opened)
        workspace.recoded.connect(self._on_recoded)
        self.restart()

    @property
    def awaited(self) -> list[str]:
        return awaited_by(world) if self.run and (world := self.run.target.present) else []

    @property
    def is_uncompiled(self) -> bool:
        """Whether some kernels still run as Python."""
        return bool(self._kernels.left)

    @property
    def why_no_commands(self) -> str:
        """Why the run can take no poke or edit, even by resuming it; or "" if it can."""
        if self.target is None:
            return "the level has errors; see Problems"
        return self.target.why_not_take(Command)

    @property
    def why_no_restart(self) -> str:
        target = self.attached
        return (
            f"the studio is attached to {target.name}; detach first" if target and not target.ending else ""
        )

    def attach(self, target: AttachedTarget) -> None:
        """Shows another program's run, and keeps the open project."""
        if self.attached and self.attached is not target:  # As when a game has crashed, and been run again.
            self.old_runs.keep(self.attached.recording)
        self.debug_run = self.stage = None
        self.seed, self.trouble = target.recording.seed, ""
        self.begin(target)
        self._follower.start()
        self.play()

    def detach(self) -> None:
        self._follower.detach()

    def restart(self) -> None:
        """From frame 0. If the project has errors, the last good revision restarts."""
        self.restart_or(None)

    def restart_or(self, last_good: Project | None) -> None:
        """`last_good` is the revision to fall back on where no run holds one."""
        if self.why_no_restart:
            self.refused.emit(f"It cannot be restarted: {self.why_no_restart}.")
            return
        if self.debug_run:
            self.debug_scenario(self.debug_run, self.seed)
            return
        live, project = (
            self.run.target.present if self.run and not self.stage else None,
            self.workspace.live_project,
        )
        if self.stage:
            self.run = self.stage = None
        if live and self.level in (None, live.level_name):
            last_good = live.project
        world: World | None
        try:
            check_runnable(project)
            world, self.trouble = World(project, self.level, self.seed), ""
        except BadInput as error:
            if self.run and live is None:
                self.refused.emit(str(error.problems[0]))  # The recording stays in view.
                return
            world = World(last_good, self.level, self.seed) if last_good else None
            self.trouble = str(error.problems[0])
        self.begin(world)

    def debug_scenario(
        self, debug_run: DebugRun | None, seed: int | None = None, first: _Start | None = None
    ) -> None:
        """Restarts as a scenario, by default with its own seed; with None, as the plain level again."""
        if self.keeps_to_program():
            return
        self.debug_run, project = debug_run, self.workspace.live_project
        if debug_run is None:
            self.level = self.level if self.level in project.library.names("levels") else None
            self.restart()
            return
        try:
            check_runnable(project)
            stage = debug_run.stage(project)
            self.seed = stage.fields.seed if seed is None else seed
            world = World(stage.project, stage.level, self.seed)
        except BadInput as error:
            self.stage, self.trouble = None, str(error.problems[0])
            self.begin(None)
        else:
            self.stage, self.trouble = stage, ""
            self.level = self.level if stage.fields.room else stage.level
            self.begin(world, first)

    def view(
        self, source: Recording | AttachedTarget, project: Project, ahead: ReadAhead | None = None
    ) -> None:
        """Shows a run, and opens `project`, its last revision, to be read and edited."""
        self._to_view, self._ahead = source, ahead
        self.play(False)
        self.workspace.open(project, borrowed=True)

    def open_level(self, name: str, built: World | None = None) -> None:
        """`built` is a new world of it, which is used unless the project has been edited since."""
        if self.keeps_to_program():
            return
        self.level, self.debug_run = name, None
        if built and built.project is self.workspace.live_project:
            self.stage, self.trouble = None, ""
            self.begin(built)
        else:
            self.restart()

    def set_cap(self, cap: int) -> None:
        self.cap = cap
        if self.run:
            self.run.set_cap(cap)
            self.announce()

    def resume(self, replay_input: bool = True, replay_edits: bool = True) -> bool:
        """Makes the frame being shown the present. Returns whether it has.

        What was done to the old run after that is replayed. But its edits give way to the latest revision at
        once if they are not wanted, or if one has been made since its last frame.
        """
        self.finish_frame()
        if self.run and not self.run.is_live:
            self.settle()  # Or an edit could arrive, and resume too, while the progress is shown.
        run = self.run
        if run is None or run.is_live:
            return run is not None
        if not run.target.can_resume:
            self.refused.emit(f"It cannot be resumed: {run.target.why_not_resume}")
            return False
        end = run.recording.end
        if not self.rewrite(lambda progress: run.resume(run.moment.frame, progress)):
            return False
        if not replay_input:
            run.take_over()
        edits = [frame for frame, command in run.cues if isinstance(command, EditAssets)]
        if not replay_edits or not edits or edits[-1] == end:
            self.edits_due.emit()
        self.announce()
        return True

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For many commands at once: the game waits, and the window is told once."""
        self.go_live()
        self.held = True
        self.blockSignals(True)
        try:
            yield
        finally:
            self.held = False
            self.blockSignals(False)
            self.announce()

    def send(self, command: Command) -> None:
        """A poke while looking back resumes from there. Steering is too easily done by accident for that."""
        run = self.run
        if run is None:
            return
        if self.is_in_frame:
            self.after_frame(partial(self.send, command))
        elif run.attached and (why_not := run.attached.why_not_take(type(command))):
            self.refused.emit(f"That could not be done: {why_not}.")
        elif command.is_input and not (run.is_live or run.is_in_latest_frame):
            if command != Steer(command.agent_id, (0, 0)):
                self.refused.emit("This is the past. Resume from here to steer.")
            elif (present := run.target.present) and present.is_steered(command.agent):
                run.target.send(command)  # The key was held when the game was left.
        elif self.go_live() and run.target.can_edit:
            if rejection := run.send(command):
                self.refused.emit(f"That could not be done: {rejection}")
            self.announce()

    def go_live(self) -> bool:
        self.finish_frame()
        if self.run and (self.run.is_in_latest_frame or self.attached):
            self.run.seek(self.run.recording.latest)
            self.event_reached = self.hit = None
            self._pace_program()
        is_live = self.resume()
        self.finish_frame()  # Resuming may have begun an edit.
        return is_live

    def keeps_to_program(self) -> bool:
        """Another program's run cannot be made again, so a click on a level must not replace it."""
        if self.attached:
            why_not = self.why_no_restart or "another program's recording is in view; Restart leaves it"
            self.refused.emit(f"That is not run: {why_not}.")
        return self.attached is not None

    def rewrite(self, work: Callable[[Callable[[int, int], bool]], bool]) -> bool:
        """Does work that gives the run another recording. Returns False if it failed or was cancelled."""
        was_playing = self._timer.isActive()
        self._timer.stop()
        try:
            with Progress("Running up to that frame…") as progress:
                done = work(progress)
        except BadInput as error:
            self.refused.emit(f"It cannot be resumed: {error.problems[0]}")
            done = False
        if done:
            self.fault = self.event_reached = self.hit = None
            self._sweeper.note_new_run()
            self.rewritten.emit()
        if was_playing:
            self.play()
        return done

    def begin(self, source: World | Recording | AttachedTarget | None, first: _Start | None = None) -> None:
        """Replaces the run."""
        self._abandon_frame()
        if source is not self.attached:
            self._follower.leave()
        run, has_faulted = Run(source, self.breakpoints, self.cap, self.old_runs) if source else None, False
        self.fault = self.event_reached = self.hit = self._goal = None
        if run:
            run.setting = self.debug_run, self.stage
            run.cues.extend(self.stage.cues if self.stage else ())
            run.send_due()
        if run and first:
            was_held, self.held = self.held, True
            try:
                first(run)
            except NodeError:
                has_faulted = True
            finally:
                self.held = was_held
        self.run = run
        self._sweeper.note_new_run()
        self.rewritten.emit()
        self.restarted.emit()
        if run and has_faulted:
            self._stop_at_fault(run)
        self.announce()

    def _on_opened(self) -> None:
        self._abandon_frame()
        if self._to_view is not self.attached:
            self._follower.leave()
        recording, self._to_view, self.run, self.level = self._to_view, None, None, None
        self.debug_run = self.stage = None
        self.old_runs = OldRuns()
        if isinstance(recording, AttachedTarget):
            self.attach(recording)
        elif recording:
            self.level, self.seed, self.trouble = recording.level, recording.seed, ""
            recording.project = recording.project.showing(self.workspace.live_media)
            ahead, self._ahead = self._ahead, None
            self.begin(recording, (lambda run: run.take_read_ahead(ahead)) if ahead else None)
        else:
            self.restart()

    def _on_recoded(self) -> None:
        self.finish_frame()
        run = self.run
        if self.attached:
            return
        if run and isinstance(run.target, FileTarget):  # A recording whose Python has just been trusted.
            recording, moment = run.recording, run.moment
            give_code(recording, self.workspace.project.code)
            self.begin(recording)
            self.seek(moment)
        elif run and run.fullest.end > 0:
            self._run_again(run)
        else:
            self.restart()

    def _run_again(self, was: Run) -> None:
        """With the new Python, up to the moment that was shown. If that does not build, nothing changes."""
        old, frame, is_inside, event = (
            was.fullest,
            was.moment.frame,
            was.is_inside_a_frame,
            self.event_reached,
        )
        cues: Cues | None = None

        def catch_up(run: Run) -> None:
            run.retrace(self.old_runs.keep(old, was.setting), run.cues if cues is None else cues)
            with Progress("Running the new Python up to that frame…") as progress:
                run.run_until(frame + is_inside, progress)
            if is_inside and run.recording.end > frame:
                self.event_reached = run.seek_like(frame, event)

        if self.debug_run:
            self.debug_scenario(self.debug_run, self.seed, catch_up)
            return
        try:
            world, cues = restarted(
                old, self.workspace.live_project, was.cues if old is was.recording else ()
            )
        except BadInput as error:
            self.trouble, self.fault = str(error.problems[0]), None
            self.mode_changed.emit()
        else:
            self.trouble = ""
            self.begin(world, catch_up)
