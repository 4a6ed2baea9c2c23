"""Tools that change the running world and leave the level as it is."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from behaviours.keys.types import Point
from runtime.features.rpg.commands import SpawnItem
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.traits import RpgTraits
from runtime.features.senses.commands import MakeNoise
from runtime.snapshots.snapshot import Snapshot
from runtime.world.commands import Teleport
from studio.panels.context import Context
from studio.world_editor.item_order import ItemOrder
from studio.world_editor.pokes import Pokes
from studio.world_editor.tools.tool import Tool

_REACH = 1.5  # Metres from a body within which it is picked up.
_SPACING = 1.0  # Metres between agents spawned by one drag.
_ROLLED, _ORDERED = "any item", "an item…"


class _Stroke:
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


class _Click:
    """A gesture that does one thing and ignores the pointer's moves.

    It acts when the button is let go, which a dialog opened sooner would keep from the view.
    """

    def __init__(self, act: Callable[[], None]) -> None:
        self._act = act

    def move(self, to: Point) -> None:
        pass

    def cancel(self) -> None:
        pass

    def finish(self) -> None:
        self._act()


class CarryTool(Tool):
    """The tool that drags an agent to another place, in this run only."""

    title, icon, key = "Carry an agent", "hand-back-right", "C"
    hint = "Drag an agent to move it in this run only."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> _Stroke:
        agent = min(world.agents.values(), key=lambda one: math.dist(one.at, at), default=None)
        if agent is None or math.dist(agent.at, at) > agent.radius + _REACH:
            raise ValueError("There is no agent there to carry.")
        own, start = agent.id, agent.at

        def carry(to: Point) -> None:
            context.session.send(Teleport(own, (round(to[0], 2), round(to[1], 2))))

        return _Stroke(context, carry, lambda: context.session.send(Teleport(own, start)))


class NoiseTool(Tool):
    """The tool that makes a noise in the running world."""

    title, icon, key = "Make a noise", "bullhorn", "N"
    hint = "Click to make a noise that carries as far as chosen."

    def options(self, world: Snapshot) -> dict[str, str]:
        return {f"{metres} m": str(metres) for metres in (8, 3, 5, 15, 30)}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> _Stroke:
        context.session.send(MakeNoise((round(at[0], 2), round(at[1], 2)), float(option)))
        return _Stroke(context, lambda to: None)


class SpawnTool(Tool):
    """The tool that spawns agents or items, in this run only."""

    title, icon, key = "Spawn", "creation", "X"
    hint = "Click to spawn one in this run only; drag for a trail of them."
    _last_order: SpawnItem | None = None

    def options(self, world: Snapshot) -> dict[str, str]:
        items = (_ROLLED, _ORDERED) if RpgTraits.find(world) else ()
        return {name: name for name in (*world.project.library.names("archetypes"), *items)}

    def press(
        self, context: Context, world: Snapshot, at: Point, option: str, shift: bool
    ) -> _Stroke | _Click:
        pokes, grid, places = Pokes(context), world.grid, [at]
        if fault := pokes.why_no_spawn() or grid.blocker(*at):
            raise ValueError(f"Nothing can be spawned{':' * bool(pokes.why_no_spawn())} {fault}.")

        if RpgTraits.find(world) and option == _ORDERED:
            return _Click(
                partial(self._ask, context, RpgTraits.of(world), (round(at[0], 2), round(at[1], 2)))
            )

        def put(to: Point) -> None:
            if option == _ROLLED:
                context.session.send(SpawnItem((round(to[0], 2), round(to[1], 2))))
            else:
                pokes.spawn(option, to)

        def trail(to: Point) -> None:
            if math.dist(to, places[-1]) >= _SPACING and not grid.blocker(*to):
                places.append(to)
                put(to)

        put(at)
        return _Stroke(context, trail)

    def _ask(self, context: Context, rpg: RpgTraits, at: Point) -> None:
        last = self._last_order or SpawnItem(at, level=RpgState.of(rpg.world.game_state).monster_level)
        dialog = ItemOrder(QApplication.activeWindow(), rpg.rules, at, last)

        def spawn() -> None:
            self._last_order = dialog.order
            context.session.send(dialog.order)

        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(spawn)
        dialog.open()
