"""Placing a stamp of the project, or what was copied."""

import math

from behaviours.keys.types import Point
from runtime.project.asset_kinds import STAMP
from runtime.snapshots.snapshot import Snapshot
from runtime.view.viewport import Viewport
from studio.documents.level_motion import Motion
from studio.documents.level_stamps import stamp_box
from studio.documents.level_state import STAMPS, Pasting
from studio.documents.stamp_text import check_stamp
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editing.stamp_picture import StampPicture
from studio.editors.world.gestures.dragging import Click, Gesture
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class StampTool(Tool):
    """The level tool that places a stamp of the project, with its middle under the pointer."""

    title, icon, key, swatches = "Place stamp", "stamper", "K", STAMPS
    hint = "Click to place the stamp. Shift+R turns it first, and Shift+H flips it."
    _picture: StampPicture | None = None

    def options(self, world: Snapshot) -> dict[str, str]:
        return {name: name for name in world.project.library.names(STAMP.folder)}

    def held(self, context: Context, option: str) -> Pasting:
        """Raises `ValueError`."""
        project = context.workspace.project
        if (stamp := project.library.document(STAMP.folder, option)) is None:
            raise ValueError(
                "There is no stamp yet. Select a part of a level, and choose Level › Keep as stamp."
            )
        if not (self._picture and self._picture.stamp is stamp):
            check_stamp(project, stamp, project.library.file(STAMP.folder, option))
        return Pasting(stamp, {})

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        held = self.held(context, option)

        def place(to: Point) -> None:
            level = OpenLevel(context)
            with level.refusing(self.title):
                level.place(self.title, held.stamp, _motion(context, world, held, to), held.assets)
                self.placed(context)

        return Click(place, at)

    def placed(self, context: Context) -> None:
        """It stays in the hand, for the next click."""

    def paint(self, context: Context, view: Viewport, at: Point | None, option: str) -> None:
        try:
            held, turn, picture = self.held(context, option), context.level.turn, self._picture
        except ValueError as error:
            view.labels.heading(str(error))
            return
        if not (picture and picture.stamp is held.stamp and picture.turn == turn):
            picture = self._picture = StampPicture(
                context.workspace.project.edited(held.assets), held.stamp, turn
            )
        if at:
            picture.paint(view, _motion(context, view.world, held, at).to, context.look.colour("accent"))


class PasteTool(StampTool):
    """The tool that holds what is being pasted or duplicated under the pointer, until it is placed."""

    title, swatches = "Paste", ""
    hint = "Click, or use the arrows and Enter, to paste. Shift+R turns it, Shift+H flips it, Escape cancels."

    def options(self, world: Snapshot) -> dict[str, str]:
        return {}

    def held(self, context: Context, option: str) -> Pasting:
        assert context.level.pasting is not None
        return context.level.pasting

    def placed(self, context: Context) -> None:
        context.level.hold(None)


def _motion(context: Context, world: Snapshot, held: Pasting, at: Point) -> Motion:
    box, turn = stamp_box(held.stamp), context.level.turn
    x, y = (math.floor(middle - side / 2 + 0.5) for middle, side in zip(at, turn.sides(box), strict=True))
    return Motion(box, (x, y), turn).within(world.level.grid.columns, world.level.grid.rows)
