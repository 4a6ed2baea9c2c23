"""Placing agents, things and zones."""

import math
from collections.abc import Mapping

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.document import footprint
from levels.level import Level
from runtime.project.project import Project
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import as_typed
from studio.documents.level_edits import free_id, painted, snapped, tile_at, with_placed
from studio.documents.level_state import AGENT, THING
from studio.documents.ready_made import ARCHETYPES, archetype_files, is_taken
from studio.documents.selection import Subject
from studio.editors.world.editing.thing_options import (
    against_wall,
    facing_through,
    needs_of,
    placeable,
    thing_options,
)
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class _PlacingTool(Tool):
    """The base class of the tools that add an agent, a thing or a zone to the level."""

    group: str

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        raise NotImplementedError

    def files(self, project: Project, option: str) -> Mapping[str, Document]:
        """Those that the project must be given with it."""
        return {}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        start = snapped(at, shift)
        if self.group != "zones" and (blocker := world.level.grid.blocker(*start)):
            raise ValueError(f"Nothing can be placed {blocker}.")
        place = self.group, len(world.level.document.get(self.group, ()))
        own = free_id(world.level.document, option or self.group.removesuffix("s"))

        def change(level: Document, to: Point) -> Document:
            return with_placed(level, self.group, "", self.fields(start, to, option) | {"id": own})[0]

        files = self.files(context.workspace.project, option)
        drag = self._begin(context, world, at, self.group, change, files)
        if files:
            context.level.told.emit(f"The project now has its own {option}, which you can change.")
        context.edits.pass_on()
        if self.group == "agents" and context.session.trouble == "" and (live := context.session.snapshot):
            context.selection.watch(list(live.agents)[-1])
        context.selection.inspect(Subject(world.level.file, place))
        return drag


class AgentTool(_PlacingTool):
    """The level tool that places an agent and sets its facing."""

    title, icon, key, group = "Place agent", "account-plus", "G", "agents"
    swatches = AGENT
    hint = "Click to place an agent; drag to face it."

    def options(self, world: Snapshot) -> dict[str, str]:
        """The ready-made come last, and stay there once their first use has copied them into the project."""
        own = world.project.library.names("archetypes")
        ready = [
            name for name in ARCHETYPES if name in own or not is_taken(world.project, "archetypes", name)
        ]
        return {name: name for name in (*(name for name in own if name not in ready), *ready)}

    def files(self, project: Project, option: str) -> Mapping[str, Document]:
        return archetype_files(project, option)

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        return ({"archetype": option} if option else {}) | {"at": start, "facing": _facing(start, to)}


class ThingTool(_PlacingTool):
    """The level tool that places a marker, a prop, a pickup or a usable thing."""

    title, icon, key, group = "Place thing", "map-marker-plus", "M", "things"
    swatches = THING
    hint = "Click to place a thing; drag to face it. On a wall, a door makes a gap and others back onto it."
    _known: tuple[Level, Project, dict[str, str]] | None = None

    def options(self, world: Snapshot) -> dict[str, str]:
        known = self._known  # Each paint asks.
        if known is None or known[0] is not world.level or known[1] is not world.project:
            known = self._known = world.level, world.project, thing_options(world.level, world.project)
        return known[2]

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        kind, tile = placeable(context.workspace.project, option or "marker"), tile_at(at)
        grid, file = world.level.grid, world.level.file
        start = [own + 0.5 for own in tile] if kind.fills_a_tile or kind.fits_in_walls else snapped(at, shift)
        usual = facing_through(grid, at) if kind.fits_in_walls else 0
        if "type" in kind.fields and not kind.fits_in_walls:
            start, usual = against_wall(grid, at, start, 0.5 if kind.fills_a_tile else kind.radius)
        blocker = grid.blocker(*start)
        if blocker and not (kind.fits_in_walls and grid.holds(*start)):
            raise ValueError(f"Nothing can be placed {blocker}.")
        lacking = needs_of(context.workspace.project, kind, world.level.document)
        place = self.group, len(world.level.document.get(self.group, ()))
        own = free_id(world.level.document, kind.name)

        def change(level: Document, to: Point) -> Document:
            facing = _facing(list(at), to, usual)
            under = footprint((start[0], start[1]), facing, *kind.size)
            middle = (
                start
                if len(under) == 1
                else [as_typed((a + b + 1) / 2) for a, b in zip(under[0], under[-1], strict=True)]
            )
            walls = [(x, y) for x, y in under if grid.holds(x, y) and grid.solid[y, x]]
            level = painted(level, walls, ".") if kind.fits_in_walls and walls else level
            fields = kind.fields | {"id": own, "at": middle} | ({"facing": facing} if facing else {})
            return with_placed(level | {field: {} for field in lacking}, self.group, "", fields)[0]

        drag = self._begin(context, world, at, self.group, change, kind.files)
        for note in lacking.values():
            context.level.told.emit(note)
        context.edits.pass_on()
        context.selection.inspect(Subject(file, place))
        return drag


def _facing(start: list[float], to: Point, usual: int = 0) -> int:
    dx, dy = to[0] - start[0], to[1] - start[1]
    return round(math.degrees(math.atan2(dy, dx)) / 15) * 15 % 360 if math.hypot(dx, dy) > 0.5 else usual


class ZoneTool(_PlacingTool):
    """The level tool that drags out a new zone."""

    title, icon, key, group = "Draw zone", "selection-drag", "Z", "zones"
    hint = "Drag out a zone: for a mission, a door, a checkpoint, or in_zone(…) in expressions."

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        sides = list(zip(start, snapped(to), strict=True))
        return {"at": [min(side) for side in sides], "size": [as_typed(max(1, abs(a - b))) for a, b in sides]}
