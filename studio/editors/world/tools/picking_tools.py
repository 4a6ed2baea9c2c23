"""The tools that take something from the level: a swatch, or a selection of like tiles."""

import math

from PySide6.QtWidgets import QApplication

from behaviours.keys.types import Point
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.picking import pictured_at
from studio.documents.level_edits import flooded, tile_at
from studio.documents.level_layers import TILES
from studio.documents.level_parts import Area, Parts
from studio.documents.level_state import AGENT, ERASE_CELLS, PAINT_CELLS, THING, TILE
from studio.editors.world.editing.cell_painting import cell_at
from studio.editors.world.editing.open_level import OpenLevel
from studio.editors.world.editing.thing_options import options_by_id
from studio.editors.world.gestures.dragging import Click, Gesture
from studio.editors.world.gestures.selecting import combine
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context

_REACH = 0.2  # Metres by which the pointer may miss a body,
_SLACK = 0.05  # and a picture.


class Eyedropper(Tool):
    """The tool that chooses the swatch of whatever is clicked, and goes on to a tool that puts it down."""

    title, icon, key, edits = "Eyedropper", "eyedropper-variant", "I", False
    hint = "Click an agent, a thing or a tile to put down more of it. Shift-click takes the ground."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        """With a group of swatches as the `option`, it looks only for those."""
        state, things = context.level, dict(options_by_id(world.level))
        for entity in () if shift or option == TILE else _entities_at(world, at):
            is_agent, like = isinstance(entity, AgentView), things.get(str(entity.source), entity.kind)
            swatch = entity.placement.archetype if isinstance(entity, AgentView) else like
            if swatch and ("agents" if is_agent else "things") not in state.closed:
                return Click(lambda _: state.choose(AGENT if is_agent else THING, swatch), at)  # noqa: B023
        grid, (column, row) = world.level.grid, tile_at(at)
        paints_cells = state.swatches.get(TILE) in (PAINT_CELLS, ERASE_CELLS) and not shift
        if paints_cells and grid.holds(*at) and (found := cell_at(context, world, (column, row))):
            state.picture_layer, state.cells = found[0], [[found[1]]]
            return Click(lambda _: state.choose(TILE, PAINT_CELLS), at)
        if reason := state.why_closed(TILES) or ("" if grid.holds(*at) else "that is outside the level"):
            raise ValueError(f"Nothing was picked: {reason}.")
        symbol = list(grid.legend)[grid.tiles[row, column]]
        wants_ground = shift or (symbol == "." and state.swatches.get(TILE, "").startswith("ground "))
        if grid.terrain and wants_ground:
            symbol = f"ground {list(grid.terrain.grounds)[grid.terrain.layer[row, column]]}"
        return Click(lambda _: state.choose(TILE, symbol), at)


def _entities_at(world: Snapshot, at: Point) -> list[EntityView]:
    """Those whose pictures are there, and then those whose bodies are."""
    gaps = {one: math.dist(one.at, at) - one.radius for one in world.entities.values()}
    near = sorted((one for one, gap in gaps.items() if gap <= _REACH), key=gaps.__getitem__)
    return [*pictured_at(world, at, _SLACK), *near]


class Wand(Tool):
    """The tool that selects an area of like tiles."""

    title, icon, key, edits = "Select like tiles", "auto-fix", "Y", False
    hint = "Click to select joined tiles of one kind. Shift adds them, and Ctrl takes them out."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        level, keys = OpenLevel(context), QApplication.keyboardModifiers()
        if reason := level.why_no_drawing() or context.level.why_closed(TILES):
            raise ValueError(f"Nothing was selected: {reason}.")
        if level.compiled:
            mask = flooded(level.document["tiles"], tile_at(at))
            combine(context, Parts((), Area.of(mask)), keys)
        return Click(lambda _: None, at)
