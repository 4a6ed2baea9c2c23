"""Exchanges edited files between the open project and an attached program."""

from collections.abc import Iterable
from itertools import filterfalse

from PySide6.QtCore import QObject

from behaviours.assets.kinds import BLACKBOARD, TREE
from behaviours.custom.declared import GAME_FILE
from runtime.project import settings
from runtime.project.project import Project
from runtime.world.commands import EditAssets
from studio.documents.workspace import Workspace
from studio.running.session import Session


class ProgramEdits(QObject):
    """The sender of edits to the session's attached program, and the taker of that program's own."""

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session, self._workspace = session, workspace
        self.is_following = False  # The workspace is taking up the program's files, which is no edit.
        self._edited: set[str] = set()  # The files that have been, since the run began.
        self._followed: Project | None = None  # The program's, as last seen.
        session.advanced.connect(self._follow)
        session.restarted.connect(self._edited.clear)

    def note(self, files: list[str]) -> None:
        """They have been edited, and go with the next `send`."""
        self._edited.update(files)
        session = self._session
        takes_edits = session.attached and session.attached.can_edit
        if takes_edits and (unused := next(filterfalse(self._is_for_program, files), None)):
            session.refused.emit(f"The game does not take edits to {unused}; only the project has changed.")

    def send(self, files: Iterable[str] = ()) -> None:
        """All that has been edited goes each time, since an earlier edit may be refused, or on its way."""
        self._edited.update(files)
        documents, target = self._workspace.project.documents, self._session.attached
        files = list(filter(self._is_for_program, sorted(self._edited)))
        if files and target and not target.ending:
            self._session.send(EditAssets({file: documents.get(file) for file in files}))

    def _is_for_program(self, file: str) -> bool:
        """A tree or a blackboard that it has not loaded may be about to be named by one that it has."""
        shown = self._session.snapshot
        is_used = (
            shown is not None
            and shown.project.library.file_like(file) in shown.project.documents
            and file != GAME_FILE
        )
        return is_used or TREE.holds(file) or BLACKBOARD.holds(file)

    def _follow(self) -> None:
        """A project that came from a game keeps up with the files that the game loads, or loads again."""
        run, workspace = self._session.run, self._workspace
        if (
            not (run and run.attached and run.is_live and workspace.is_borrowed)
            or run.recording.has_statuses_only
        ):
            return
        if (project := run.snapshot.project) is not self._followed:
            self._followed, mine, left = project, workspace.project.documents, {*self._edited, settings.FILE}
            theirs = project.documents.items()
            if changes := {file: one for file, one in theirs if file not in left and mine.get(file) != one}:
                self.is_following = True
                try:
                    workspace.revise(changes)
                finally:
                    self.is_following = False
