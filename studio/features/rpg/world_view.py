"""Spawning items in the world view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from behaviours.keys.types import Point
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.item_commands import SpawnItem
from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.snapshot import Snapshot
from studio.editors.world.gestures.dragging import Click, Gesture
from studio.editors.world.plugin import WorldPlugin
from studio.editors.world.tools.pokes import rounded
from studio.editors.world.tools.poking_tools import SpawnTool
from studio.features.rpg.item_order import ItemOrder
from studio.panels.context import Context

_ROLLED, _ORDERED = "any item", "an item…"


class ItemSpawnTool(SpawnTool):
    """The tool that spawns agents and, in an RPG, items too."""

    _last_order: SpawnItem | None = None

    def options(self, world: Snapshot) -> dict[str, str]:
        items = {_ROLLED: _ROLLED, _ORDERED: _ORDERED} if RpgTraits.find(world) else {}
        return super().options(world) | items

    def begin_spawning(self, context: Context, world: Snapshot, at: Point, option: str) -> Gesture:
        if option == _ORDERED and (rpg := RpgTraits.find(world)):
            return Click(lambda _: self._ask(context, rpg, rounded(at)), at)
        return super().begin_spawning(context, world, at, option)

    def spawn(self, context: Context, at: Point, option: str) -> None:
        if option == _ROLLED:
            context.session.send(SpawnItem(rounded(at)))
        else:
            super().spawn(context, at, option)

    def _ask(self, context: Context, rpg: RpgTraits, at: Point) -> None:
        last = self._last_order or SpawnItem(at, level=RpgState.of(rpg.world.game_state).monster_level)
        dialog = ItemOrder(QApplication.activeWindow(), rpg.rules, at, last)

        def spawn() -> None:
            self._last_order = dialog.order
            context.session.send(dialog.order)

        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(spawn)
        dialog.open()


class RpgPlugin(WorldPlugin):
    """The RPG's part of the world view."""

    tools = (ItemSpawnTool(),)
