"""Finds where a key is used, which takes a search of the whole project."""

from concurrent.futures import Future

from PySide6.QtCore import QObject

from runtime.names.naming import Mention
from runtime.names.references import key_mentions
from runtime.project.project import Project
from studio.documents.assets import where
from studio.documents.slices import SlicedJobs
from studio.panels.context import Context

Uses = list[tuple[str, Mention]]  # Each in words, and its place.


def uses_of(project: Project, file: str, name: str) -> Uses:
    mentions = key_mentions(project, file, name)
    return [(f"{'writes' if use.writes else 'reads'}: {where(project, use)}", use) for use in mentions]


class KeyUses(QObject):
    """The uses of the key that the inspector shows. They are found while the window answers."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.selection)
        self._selection, self._jobs = context.selection, SlicedJobs(self)
        self._asked: tuple[Project, str, str] | None = None
        self._found: Uses | None = None
        self._is_awaited = False
        context.workspace.changed.connect(self._forget)

    @classmethod
    def of(cls, context: Context) -> "KeyUses":
        return context.selection.findChild(cls) or cls(context)

    def get(self, project: Project, file: str, name: str) -> Uses | None:
        """None until they are found, which the selection's `details_changed` tells."""
        if self._asked != (asked := (project, file, name)):
            self._asked, self._found, self._is_awaited = asked, None, False
            self._jobs.start(lambda: uses_of(*asked), self._take)
        self._is_awaited = self._found is None
        return self._found

    def _take(self, found: Future[Uses]) -> None:
        self._found = found.result()
        if self._is_awaited:
            self._selection.details_changed.emit()

    def _forget(self) -> None:
        self._jobs.drop()
        self._asked = None
