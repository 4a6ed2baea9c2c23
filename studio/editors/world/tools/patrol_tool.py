"""Drawing a patrol."""

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import with_value
from studio.documents.level_edits import free_patrol_name, snapped, with_waypoint
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class PatrolTool(Tool):
    """The level tool that adds waypoints to the watched agent's patrol."""

    title, icon, key = "Draw patrol", "vector-polyline-plus", "P"
    hint = "Click to add a waypoint to the watched agent's patrol."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        agent = context.agent
        placed = agent.placed if agent else None
        if agent is None or placed is None:
            raise ValueError("Select or place the agent that is to walk the patrol first.")
        patrol = agent.placement.patrol or free_patrol_name(world.level.document, f"{agent.source}_round")

        def change(level: Document, to: Point) -> Document:
            return with_value(
                with_waypoint(level, patrol, None, snapped(to, shift))[0], (*placed.place, "patrol"), patrol
            )

        return self._begin(context, world, at, "patrols", change)
