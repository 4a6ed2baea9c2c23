"""Drawing a patrol."""

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import with_value
from studio.documents.level_edits import free_patrol_name, snapped, with_waypoint
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context

_OWN, _NEW, _NAMED = "own", "new", "patrol "


class PatrolTool(Tool):
    """The level tool that adds waypoints to the watched agent's patrol, or to another."""

    title, icon, key = "Draw patrol", "vector-polyline-plus", "P"
    hint = "Click to add a waypoint. Choose above whose patrol it is, or a new one."
    forgets_option = True

    def options(self, world: Snapshot) -> dict[str, str]:
        named = {name: _NAMED + name for name in world.level.patrols}
        return {"this agent's": _OWN, "a new patrol": _NEW} | named

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        agent, walker = context.agent, None
        placed = agent.placed if agent else None
        stem = f"{agent.source}_round" if agent and placed else "round"
        if option == _NEW:
            patrol = free_patrol_name(world.level.document, stem)
        elif option.startswith(_NAMED):
            patrol = option.removeprefix(_NAMED)
        elif agent and placed:
            patrol, walker = (
                agent.placement.patrol or free_patrol_name(world.level.document, stem),
                placed.place,
            )
        else:
            raise ValueError("Select or place the agent that is to walk the patrol first.")

        def change(level: Document, to: Point) -> Document:
            level = with_waypoint(level, patrol, None, snapped(to, shift))[0]
            return with_value(level, (*walker, "patrol"), patrol) if walker else level

        drag = self._begin(context, world, at, "patrols", change)
        if option == _NEW:
            context.edits.pass_on()
            context.level.choose(self.title, _NAMED + patrol)
            context.level.told.emit(
                f"No one walks {patrol} yet. Choose it as an agent's Patrol, or in a routine."
            )
        return drag
