"""What can be done to the agent, thing, zone or waypoint that is selected."""

import math
from itertools import pairwise

from behaviours.assets.problems import Place
from behaviours.keys.types import Point
from runtime.project.asset_kinds import LEVEL
from runtime.view.patrol_routes import PatrolRoutes
from studio.documents import level_edits
from studio.documents.changes import value_at
from studio.documents.selection import Subject
from studio.panels.context import AS_IT_WAS, Context

_GROUPS = [(group,) for group in (*level_edits.PLACED, "patrols")]


class LevelCommands:
    """The undoable edits to the selected agent, thing, zone or waypoint of a level."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._routes = PatrolRoutes()

    def _selected(self) -> tuple[str, Place]:
        subject = self._context.selection.subject
        is_placed = subject and LEVEL.holds(subject.file) and subject.place[:1] in _GROUPS
        there = (
            subject and is_placed and value_at(self._context.workspace.document(subject.file), subject.place)
        )
        return (subject.file, subject.place) if subject and there else ("", ())

    def why_no_delete(self) -> str:
        if self._context.is_level_earlier:
            return AS_IT_WAS
        return "" if self._selected()[1] else "select something in the world first"

    def why_no_duplicate(self) -> str:
        if self._context.is_level_earlier:
            return AS_IT_WAS
        place = self._selected()[1]
        return "" if place and place[0] in level_edits.PLACED else "select an agent, a marker or a zone first"

    def delete(self) -> None:
        (file, place), workspace = self._selected(), self._context.workspace
        self._context.selection.inspect(Subject(file))
        workspace.edit("Delete from level", {file: level_edits.without(workspace.document(file), place)})

    def duplicate(self) -> None:
        (file, place), workspace = self._selected(), self._context.workspace
        level, copy = level_edits.duplicated(workspace.document(file), place)
        workspace.edit("Duplicate", {file: level})
        self._context.selection.inspect(Subject(file, copy))

    def insert_waypoint(self, at: Point, reach: float) -> bool:
        """On the leg of a patrol that passes within reach of a point. False if none does."""
        world, workspace = self._context.session.snapshot, self._context.workspace
        if world is None or workspace.document(world.level.file) != world.level.document:
            return False
        legs = [
            (_gap(at, start, end), name, index + 1)
            for name in world.level.patrols
            for index, leg in enumerate(self._routes.legs(world, name))
            for start, end in pairwise(leg.corners)
        ]
        gap, name, index = min(legs, default=(math.inf, "", 0))
        if gap > reach:
            return False
        level, place = level_edits.with_waypoint(world.level.document, name, index, level_edits.snapped(at))
        workspace.edit("Insert waypoint", {world.level.file: level})
        self._context.selection.inspect(Subject(world.level.file, place))
        return True


def _gap(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(1.0, max(0.0, along))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))
