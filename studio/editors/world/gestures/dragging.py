"""One drag in the world, which is one undo step and which Escape takes back."""

from collections.abc import Callable, Mapping
from typing import Protocol

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.view.viewport import Viewport
from studio.editors.world.gestures.handles import Handle
from studio.panels.context import AS_IT_WAS, Context

# Gives the documents as they should be with the pointer at a point, from the project before the drag.
Change = Callable[[Project, Point], Mapping[str, Document]]


class Gesture(Protocol):
    """What follows a press in the world, until the release or Escape."""

    def move(self, to: Point) -> None: ...

    def cancel(self) -> None: ...

    def finish(self) -> None: ...


class Shown:
    """The base of a gesture that draws what it would do."""

    def paint(self, view: Viewport) -> None:
        raise NotImplementedError


class Click:
    """A gesture that does one thing, at the place where the button is let go.

    A dialog that opened sooner would keep the release from the view.
    """

    def __init__(self, act: Callable[[Point], None], at: Point) -> None:
        self._act, self._at, self._is_cancelled = act, at, False

    def move(self, to: Point) -> None:
        self._at = to

    def cancel(self) -> None:
        self._is_cancelled = True

    def finish(self) -> None:
        if not self._is_cancelled:
            self._act(self._at)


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
        try:
            changes = self._change(self._before, to)
            for file in filter(LEVEL.holds, changes):
                if reason := self._context.level.why_not_change(self._before.documents[file], changes[file]):
                    raise ValueError(reason)
        except ValueError as error:
            self._context.session.refused.emit(f"{self._title}: {error}.")
            return
        self._files |= changes.keys()
        self._context.workspace.edit(self._title, changes, gesture=self)

    def cancel(self) -> None:
        before = {file: self._before.documents.get(file) for file in self._files}
        self._context.workspace.edit(self._title, before, gesture=self)
        self.finish()

    def finish(self) -> None:
        self._context.session.held = False
