"""One drag of a handle, which is one undo step and which Escape takes back."""

from behaviours.keys.types import Point
from studio.context import Context
from studio.world_editor.handles import ConeHandle, Handle


class Drag:
    def __init__(self, context: Context, handle: Handle, shift: bool) -> None:
        self._context = context
        self._handle = handle
        self._shift = shift
        self._before = context.workspace.project
        self._files: set[str] = set()
        # A cone turns with its agent, and would slip from under the pointer.
        context.session.held = isinstance(handle, ConeHandle)
        context.selection.inspect(handle.subject(shift))

    def move(self, to: Point) -> None:
        changes = self._handle.moved(self._before, to, self._shift)
        self._files |= changes.keys()
        self._context.workspace.edit(self._handle.title, changes, gesture=self)

    def cancel(self) -> None:
        before = {file: self._before.documents[file] for file in self._files}
        self._context.workspace.edit(self._handle.title, before, gesture=self)
        self.finish()

    def finish(self) -> None:
        self._context.session.held = False
