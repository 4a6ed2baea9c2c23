"""Tools that change the running world and leave the level as it is."""

import math
from collections.abc import Callable

from behaviours.keys.types import Point
from runtime.snapshots.snapshot import Snapshot
from runtime.world.commands import Teleport
from studio.editors.world.gestures.dragging import Gesture
from studio.editors.world.tools.pokes import Pokes, rounded
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context

_REACH = 1.5  # Metres from a body within which it is picked up.
_SPACING = 1.0  # Metres between agents spawned by one drag.


class CommandDrag:
    """A drag whose moves are commands."""

    def __init__(
        self, context: Context, move: Callable[[Point], None], undo: Callable[[], None] | None = None
    ) -> None:
        self._session, self._move, self._undo = context.session, move, undo
        self._session.held = undo is not None

    def move(self, to: Point) -> None:
        self._move(to)

    def cancel(self) -> None:
        if self._undo:
            self._undo()
        self.finish()

    def finish(self) -> None:
        self._session.held = False


class CarryTool(Tool):
    """The tool that drags an agent to another place, in this run only."""

    title, icon, key = "Carry an agent", "hand-back-right", "C"
    hint = "Drag an agent to move it in this run only."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> CommandDrag:
        agent = min(world.agents.values(), key=lambda one: math.dist(one.at, at), default=None)
        if agent is None or math.dist(agent.at, at) > agent.radius + _REACH:
            raise ValueError("There is no agent there to carry.")
        if reason := context.level.why_closed("agents"):
            raise ValueError(f"Nothing was carried: {reason}.")
        own, start = agent.id, agent.at

        def carry(to: Point) -> None:
            context.session.send(Teleport(own, rounded(to)))

        return CommandDrag(context, carry, lambda: context.session.send(Teleport(own, start)))


class SpawnTool(Tool):
    """The tool that spawns agents, in this run only."""

    title, icon, key = "Spawn", "creation", "X"
    hint = "Click to spawn one in this run only; drag for a trail of them."

    def options(self, world: Snapshot) -> dict[str, str]:
        return {name: name for name in world.project.library.names("archetypes")}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        if fault := Pokes(context).why_no_spawn():
            raise ValueError(f"Nothing can be spawned: {fault}.")
        if blocker := world.grid.blocker(*at):
            raise ValueError(f"Nothing can be spawned {blocker}.")
        return self.begin_spawning(context, world, at, option)

    def begin_spawning(self, context: Context, world: Snapshot, at: Point, option: str) -> Gesture:
        places = [at]

        def trail(to: Point) -> None:
            if math.dist(to, places[-1]) >= _SPACING and not world.grid.blocker(*to):
                places.append(to)
                self.spawn(context, to, option)

        self.spawn(context, at, option)
        return CommandDrag(context, trail)

    def spawn(self, context: Context, at: Point, option: str) -> None:
        Pokes(context).spawn(option, at)
