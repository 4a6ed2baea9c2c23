"""The ruler."""

import math
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.project.archetypes import Archetype
from runtime.snapshots.entities import AgentView, StandInAgent
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.viewport import Viewport
from studio.documents.level_edits import snapped
from studio.documents.level_links import AgentKinds
from studio.editors.world.editing.measuring import Walk, measure
from studio.editors.world.gestures.dragging import Click, Gesture
from studio.editors.world.tools.tool import Tool
from studio.panels.context import Context


class Ruler(Tool):
    """The tool that measures straight and walked distance, and time, along one or more legs."""

    title, icon, key, edits = "Ruler", "ruler", "U", False
    hint = "Drag to measure, or click for each leg. Backspace takes a leg back, and Escape clears them."

    def __init__(self) -> None:
        self._known_for: tuple[object, ...] = ()
        self._known: dict[tuple[Point, Point], Walk] = {}

    def options(self, world: Snapshot) -> dict[str, str]:
        return {"watched agent": ""} | {name: name for name in world.project.library.names("archetypes")}

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        points = context.level.ruler

        def add(to: Point) -> None:
            x, y = snapped(to, shift)
            if (x, y) not in points[-1:]:
                points.append((x, y))

        add(at)
        return Click(add, at)

    def paint(self, context: Context, view: Viewport, at: Point | None, option: str) -> None:
        """The leg to the pointer is shown too, and counts once it is clicked."""
        painter, camera, colours, fixed = view.painter, view.camera, view.colours, context.level.ruler
        points = list(fixed)
        if at and fixed and (end := snapped(at)) != list(fixed[-1]):
            points.append((end[0], end[1]))
        name, walker = _walker(context, view.world, option)
        walks = self._walks(walker, points)
        for number, ((start, stop), walk) in enumerate(zip(pairwise(points), walks, strict=True), 1):
            colour = colours.alarmed if walk.failure else colours.calm
            line = [camera.to_screen(start), camera.to_screen(stop)]
            painter.setOpacity(1 if number < len(fixed) else 0.75)
            painter.setPen(QPen(QColor(colour if walk.failure else colours.text), 1.4, Qt.PenStyle.DashLine))
            painter.drawPolyline(line)
            for pen in (QPen(tinted(colours.outline, 170), 5), QPen(QColor(colour), 2.5)):
                pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen)
                painter.drawPolyline([camera.to_screen(corner) for corner in walk.way])
            walked = "no way" if walk.failure else f"walks {walk.metres:.1f} m, {_time(walk.seconds)}"
            text = f"{walk.straight:.1f} m · {walked}"
            view.labels.caption((line[0] + line[1]) / 2, text, priority=Priority.WATCHED, gap=4)
        painter.setOpacity(1)
        painter.setPen(QPen(QColor(colours.outline), 1.5))
        painter.setBrush(QColor(colours.text))
        for point in points:
            painter.drawEllipse(camera.to_screen(point), 4, 4)
        if walks:
            view.labels.heading(reading(name, walker.spec.archetype, walks[: max(1, len(fixed) - 1)]))

    def _walks(self, walker: AgentView, points: list[Point]) -> list[Walk]:
        now = walker.world.loaded, walker.world.navigator, walker.spec.archetype, walker.barred
        known, self._known_for = self._known if self._known_for == now else {}, now
        self._known = {leg: known.get(leg) or measure(walker, *leg) for leg in pairwise(points)}
        return [self._known[leg] for leg in pairwise(points)]


def reading(name: str, walker: Archetype, walks: list[Walk]) -> str:
    legs = f"{len(walks)} legs: " if len(walks) > 1 else ""
    straight = f"{legs}{sum(walk.straight for walk in walks):.1f} m straight."
    for number, walk in enumerate(walks, 1):
        if walk.failure:
            return f"{straight} No way for {name}{f' on leg {number}' if legs else ''}: {walk.failure}."
    metres, seconds = sum(walk.metres for walk in walks), sum(walk.seconds for walk in walks)
    return f"{straight} {metres:.1f} m on foot: {_time(seconds)} for {name}, at {walker.speed:g} m/s."


def _walker(context: Context, world: Snapshot, archetype: str) -> tuple[str, AgentView]:
    if archetype and (spec := AgentKinds(world.project).spec({"archetype": archetype})):
        return archetype, StandInAgent(world, spec)
    if agent := context.agent:
        return agent.id, agent
    return "a plain agent", StandInAgent(world, AgentSpec(Archetype(), None, {}, (), {}))


def _time(seconds: float) -> str:
    return f"{seconds:.1f} s" if math.isfinite(seconds) else "for ever"
