"""What forms read while the debugger looks back past an edit."""

from collections.abc import Hashable

from runtime.project.media import Changes
from runtime.project.project import Project
from studio.documents.workspace import Workspace


class EarlierWorkspace(Workspace):
    """An earlier revision of the project, for forms to read. It takes no edits."""

    def __init__(self, project: Project) -> None:
        super().__init__(project, checks_later=True)

    def _take(self, project: Project, borrowed: bool) -> None:
        self.project = self.on_disk = project
        self.problems, self._borrowed = [], None

    def edit(self, text: str, changes: Changes, gesture: Hashable = None) -> None:
        """Its forms are disabled."""
