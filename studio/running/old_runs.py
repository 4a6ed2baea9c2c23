"""Keeps, shows, replays and goes back to a session's old runs."""

from functools import partial

from runtime.recording.rerunning import restarted
from runtime.snapshots.recording import Recording
from runtime.targets.old_runs import OldRun
from runtime.targets.run import Run
from studio.look.progress import Progress
from studio.running.session import Session


def keep_run(session: Session, name: str = "") -> None:
    """Keeps the run as it is now, by name, where it outlasts any restart."""
    session.finish_frame()
    if run := session.run:
        session.old_runs.keep_copy(run.recording, name, run.setting)
        session.set_cap(session.cap)


def show_run(session: Session, old: OldRun | None) -> None:
    """As the ghost."""
    if session.run:
        session.run.show(old)
        session.rewritten.emit()
        session.announce()


def rename_run(session: Session, old: OldRun, name: str) -> None:
    session.old_runs.rename(old, name)
    session.set_cap(session.cap)


def drop_run(session: Session, old: OldRun) -> None:
    session.old_runs.drop(old)
    session.set_cap(session.cap)


def return_to(session: Session, old: OldRun) -> None:
    """Goes on with an old run, with its level, seed and scenario."""
    session.finish_frame()
    run = session.run
    if run and old.recording.level is None and not session.why_no_restart:  # It can only be viewed.
        session.old_runs.keep(run.recording, run.setting)
        if not old.is_named:
            session.old_runs.drop(old)
        session.begin(old.recording)
        session.seek_present()
        return
    if run is None or session.keeps_to_program():
        return
    was = run.recording.level, session.debug_run
    if session.rewrite(partial(run.return_to, old)):
        session.debug_run, session.stage = old.setting or (None, None)
        session.seed = run.recording.seed
        if not (session.stage and session.stage.fields.room):
            session.level = run.recording.level
        if was != (run.recording.level, session.debug_run):
            session.restarted.emit()
        session.play(False)
        session.edits_due.emit()
        session.announce()


def return_to_ghost(session: Session) -> None:
    if session.run and session.run.ghost:
        return_to(session, session.run.ghost.old)


def forget_ghost(session: Session) -> None:
    """A named one is only hidden."""
    if session.run and (ghost := session.run.ghost):
        if not ghost.old.is_named:
            session.old_runs.drop(ghost.old)
        show_run(session, None)


def replay(session: Session, recording: Recording, name: str) -> None:
    """Plays its input in the open project, as far as the first difference. Raises `BadInput`."""
    world, cues = restarted(recording, session.workspace.live_project)
    session.play(False)
    session.finish_frame()
    if (was := session.run) and was.recording.end > was.recording.first:
        session.old_runs.keep(was.recording, was.setting)
    session.old_runs.rename(old := session.old_runs.keep(recording), name)
    session.debug_run = session.stage = None
    session.level, session.seed, session.trouble = recording.level, recording.seed, ""

    def play(run: Run) -> None:
        run.retrace(old, cues)
        with Progress("Replaying its input…") as progress:
            run.run_until(recording.end, progress, to_difference=True)

    session.begin(world, play)
