"""What every level tool has."""

from collections.abc import Callable, Mapping

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.snapshots.snapshot import Snapshot
from runtime.view.viewport import Viewport
from studio.editors.world.gestures.dragging import Drag, Gesture
from studio.panels.context import AS_IT_WAS, Context


class Tool:
    """The base class of the tools that decide what a press in the world view does."""

    title: str
    icon: str
    key: str
    hint: str
    swatches = ""  # The group of the palette that its options are, if any.
    forgets_option = False  # It goes back to its first option when another agent is watched.
    edits = True  # Or else it only looks at the level.

    def options(self, world: Snapshot) -> dict[str, str]:
        """What it can put down, by the name that the tool bar shows."""
        return {}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        """Makes the edit for a click, and returns the drag that may follow. Raises `ValueError` to refuse."""
        raise NotImplementedError

    def paint(self, context: Context, view: Viewport, at: Point | None, option: str) -> None:
        """Shows what a press would do. `at` is the pointer, if that is in the view."""

    def _begin(
        self,
        context: Context,
        world: Snapshot,
        at: Point,
        layer: str,
        change: Callable[[Document, Point], Document],
        files: Mapping[str, Document] = {},
    ) -> Drag:
        """`files` are added to the project in the same step."""
        file = world.level.file
        if reason := context.level.why_closed(layer):
            raise ValueError(f"Nothing was drawn: {reason}.")
        if world.level.is_generated:
            raise ValueError("This level is generated. Click it in the project, and bake it, to draw on it.")
        if context.is_level_earlier:
            raise ValueError(f"Nothing was drawn: {AS_IT_WAS}.")
        context.edits.pass_on()
        if context.workspace.document(file) != (context.session.snapshot or world).level.document:
            if context.session.stage:
                raise ValueError("A scenario has set this level up. Choose Test › Leave the scenario first.")
            raise ValueError(
                "The world shows the last good version. Undo, or mend the errors in Problems, first."
            )
        drag = Drag(
            context, self.title, lambda project, to: {**files, file: change(project.documents[file], to)}
        )
        drag.move(at)
        return drag
