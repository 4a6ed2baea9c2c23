"""One drag in the world, which is one undo step and which Escape takes back."""

from collections.abc import Callable, Mapping
from typing import Protocol

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.project.project import Project
from studio.editors.world.gestures.handles import Handle
from studio.panels.context import AS_IT_WAS, Context

# Gives the documents as they should be with the pointer at a point, from the project before the drag.
Change = Callable[[Project, Point], Mapping[str, Document]]


class Gesture(Protocol):
    """What follows a press in the world, until the release or Escape."""

    def move(self, to: Point) -> None: ...

    def cancel(self) -> None: ...

    def finish(self) -> None: ...


class Drag:
    """A drag in the world that edits the project, as one undo step."""

    def __init__(self, context: Context, title: str, change: Change, holds_game: bool = False) -> None:
        self._context = context
        self._title = title
        self._change = change
        self._before = context.workspace.project
        self._files: set[str] = set()
        # Handles name things by their place in the level that is shown, where today's may have others.
        self._is_refused = context.is_level_earlier
        context.session.held = holds_game

    @classmethod
    def of_handle(cls, context: Context, handle: Handle, shift: bool) -> "Drag":
        context.selection.inspect(handle.subject(shift))
        return cls(
            context, handle.title, lambda project, to: handle.moved(project, to, shift), handle.rides_along
        )

    def move(self, to: Point) -> None:
        if self._is_refused:
            self._context.session.refused.emit(f"Nothing was moved: {AS_IT_WAS}.")
            return
        changes = self._change(self._before, to)
        self._files |= changes.keys()
        self._context.workspace.edit(self._title, changes, gesture=self)

    def cancel(self) -> None:
        before = {file: self._before.documents[file] for file in self._files}
        self._context.workspace.edit(self._title, before, gesture=self)
        self.finish()

    def finish(self) -> None:
        self._context.session.held = False
