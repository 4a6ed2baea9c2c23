"""Placing agents, things and zones."""

import math

from behaviours.assets.files import Document
from behaviours.keys.types import Point
from levels.level import Level
from runtime.snapshots.snapshot import Snapshot
from studio.documents.changes import as_typed
from studio.documents.level_edits import snapped, with_placed
from studio.documents.level_state import AGENT, THING
from studio.documents.selection import Subject
from studio.editors.world.editing.thing_options import fields_of, thing_options
from studio.editors.world.gestures.dragging import Drag
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class _PlacingTool(Tool):
    """The base class of the tools that add an agent, a thing or a zone to the level."""

    group: str

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        raise NotImplementedError

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Drag:
        start = snapped(at, shift)
        if self.group != "zones" and (blocker := world.level.grid.blocker(*start)):
            raise ValueError(f"Nothing can be placed {blocker}.")
        place = self.group, len(world.level.document.get(self.group, ()))

        def change(level: Document, to: Point) -> Document:
            fields = self.fields(start, to, option)
            stem = fields.get("kind") or option or self.group.removesuffix("s")
            return with_placed(level, self.group, stem, fields)[0]

        drag = self._begin(context, world, at, self.group, change)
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
        return {name: name for name in world.project.library.names("archetypes")}

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        dx, dy = to[0] - start[0], to[1] - start[1]
        facing = round(math.degrees(math.atan2(dy, dx)) / 15) * 15 % 360 if math.hypot(dx, dy) > 0.5 else 0
        return ({"archetype": option} if option else {}) | {"at": start, "facing": facing}


class ThingTool(_PlacingTool):
    """The level tool that places a marker, a prop or a pickup."""

    title, icon, key, group = "Place thing", "map-marker-plus", "M", "things"
    swatches = THING
    hint = "Click to place a marker, a prop or a pickup."
    _known: tuple[Level, dict[str, str]] | None = None

    def options(self, world: Snapshot) -> dict[str, str]:
        if self._known is None or self._known[0] is not world.level:  # Each paint asks.
            self._known = world.level, thing_options(world.level)
        return self._known[1]

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        return fields_of(option) | {"at": start}


class ZoneTool(_PlacingTool):
    """The level tool that drags out a new zone."""

    title, icon, key, group = "Draw zone", "selection-drag", "Z", "zones"
    hint = "Drag out a zone, for in_zone(…) in expressions."

    def fields(self, start: list[float], to: Point, option: str) -> Document:
        sides = list(zip(start, snapped(to), strict=True))
        return {"at": [min(side) for side in sides], "size": [as_typed(max(1, abs(a - b))) for a, b in sides]}
