"""Passes each edit of the project on to the running world."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.world.commands import EditAssets
from studio.documents.assets import renamed
from studio.documents.workspace import Workspace
from studio.running.program_edits import ProgramEdits
from studio.running.session import Session

_QUICK_TO_BUILD = 500  # Nodes and agents; or files, which features look through.
_PAUSE_MS = 250


class LiveEdits(QObject):
    """The link that applies the workspace's edits to the session's running world."""

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session, self._workspace = session, workspace
        self._edit_soon = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._edit_soon.timeout.connect(self._at_pause)
        self._rejection = ""  # Why the world did not take the latest edit.
        self.program = ProgramEdits(session, workspace)
        workspace.changed.connect(self._on_edit)
        session.edits_due.connect(self.pass_on)
        session.settling.connect(self._hurry)

    @property
    def is_waiting(self) -> bool:
        """Whether an edit is about to be passed on."""
        return self._edit_soon.isActive() or any(
            map(self._session.will_call, (self.pass_on, self._at_pause, self._on_sent))
        )

    def _on_edit(self, files: list[str]) -> None:
        """A world that is slow to build waits for a pause in the editing, so that a drag stays smooth."""
        session = self._session
        if self.program.is_following:
            return
        self.program.note(files)
        if all(map(self._is_media, files)):  # The run shows the latest media by itself, even in the past.
            session.advanced.emit()
            return
        if all(SCENARIO.holds(file) for file in files) and not (
            session.debug_run and session.debug_run.name in map(asset_name, files)
        ):
            return
        world = session.snapshot
        plans = {spec.plan for spec in world.loaded.specs.values() if spec.plan} if world else ()
        size = sum(len(plan.parts) for plan in plans) + len(world.agents) if world else 0
        if world and max(size, len(world.project.documents)) > _QUICK_TO_BUILD:
            self._edit_soon.start()
        else:
            self.pass_on()

    def _hurry(self) -> None:
        if self._edit_soon.isActive():
            self.pass_on()

    def _at_pause(self) -> None:
        if not self._session.is_in_frame:
            self.pass_on(in_slices=True)
        elif not self._session.will_call(self._at_pause):
            self._session.after_frame(self._at_pause)

    def pass_on(self, in_slices: bool = False) -> None:
        """An edit while looking back resumes from there, and ends the replay of the old run's edits."""
        session = self._session
        self._edit_soon.stop()
        if session.is_in_frame:
            if not session.will_call(self.pass_on):
                session.after_frame(self.pass_on)
            return
        if session.run and session.run.recording.has_statuses_only:
            return  # Its tree can only be folded.
        if session.attached:
            self.program.send()
            return
        if (project := self._staged()) is None:
            return
        world, levels = session.snapshot, project.library.names("levels")
        last_good = None
        if world and world.has_level and world.level_name not in levels:  # It was renamed or deleted.
            before = world.project.library.names("levels")
            session.run = None
            session.level = next((name for name in levels if name not in before), None)
            if session.level and session.trouble:  # The last good revision goes on, under the new name.
                with suppress(ValueError):
                    last_good = world.project.edited(renamed(world.project, world.level.file, session.level))
        run = session.run
        if run is None:
            session.level = session.level if session.level in levels else None
            session.restart_or(last_good)
            return
        if not session.go_live():
            return
        run.drop_cues(lambda command: isinstance(command, EditAssets))
        changes = run.snapshot.project.changes_to(project.documents)

        def send() -> None:
            self._rejection = run.send(EditAssets(changes))

        if not changes:
            self._show_trouble("")
        elif in_slices or len(run.snapshot.agents) > _QUICK_TO_BUILD:
            session.change_in_slices(send, self._on_sent)
        else:
            send()
            self._on_sent()

    def _on_sent(self) -> None:
        self._session.advanced.emit()
        self._show_trouble(self._rejection)

    def _show_trouble(self, trouble: str) -> None:
        if trouble != self._session.trouble:
            self._session.trouble = trouble
            self._session.mode_changed.emit()

    def _is_media(self, file: str) -> bool:
        return bool(self._workspace.project.media_kind(file))

    def _staged(self) -> Project | None:
        """The project as the world should have it, or None if the scenario has dealt with the edit.

        A scenario restarts if it starts otherwise now. An edit to its expectations leaves the run alone.
        """
        session = self._session
        project, debug_run, old = self._workspace.live_project, session.debug_run, session.stage
        if debug_run is None:
            return project
        if not debug_run.draft and debug_run.file_in(project) not in project.documents:
            session.debug_scenario(None)
        elif (
            session.held
            and old
            and not debug_run.draft
            and project.documents[debug_run.file_in(project)]
            is not old.project.documents[debug_run.file_in(old.project)]
        ):
            self._edit_soon.start()  # One of its places is being dragged.
        else:
            try:
                stage = debug_run.stage(project)
            except BadInput as error:
                session.trouble = str(error.problems[0])
                session.mode_changed.emit()
                return None
            is_reseeded = old is None or old.fields.seed != stage.fields.seed
            if old is None or is_reseeded or not stage.starts_like(old):
                session.debug_scenario(debug_run, None if is_reseeded else session.seed)
                return None
            session.stage, changes = stage, old.project.changes_to(stage.project.documents)
            if session.trouble or any(not SCENARIO.holds(file) for file in changes):
                if not stage.has_edits:
                    return stage.project
                session.debug_scenario(debug_run, session.seed)  # It has a project for each of them.
        return None
