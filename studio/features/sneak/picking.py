"""Picking the start and the goal in the world, and dragging them."""

import math
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from behaviours.keys.types import Point
from runtime.features.sneak.answers import DEFAULT_SECONDS, Request
from runtime.snapshots.snapshot import Snapshot
from runtime.view.viewport import Viewport
from studio.editors.world.gestures.dragging import Click, Gesture
from studio.editors.world.tools.tool import Tool
from studio.features.sneak.finder import RouteFinder
from studio.features.sneak.marks import draw_pin
from studio.panels.context import Context

End = Literal["start", "to"]
_ON_AN_AGENT = 0.3  # Metres beyond its radius.


def intruders(world: Snapshot) -> list[str]:
    """The level's agents that can move, with the player's first."""
    specs = {own: world.loaded.specs[own] for own in world.level.agents if own in world.loaded.specs}
    movers = [own for own, spec in specs.items() if spec.archetype.speed]
    return sorted(movers, key=lambda own: not specs[own].archetype.player)


def placed_at(world: Snapshot, agent: str) -> Point | None:
    placed = world.level.agents.get(agent)
    return placed.placement.at if placed else None


def start_of(world: Snapshot, request: Request) -> Point | None:
    return request.start or placed_at(world, request.agent)


def middle_of_tile(at: Point) -> Point:
    """A route begins and ends at one."""
    return math.floor(at[0]) + 0.5, math.floor(at[1]) + 0.5


class SneakTool(Tool):
    """The tool that asks whether an intruder can get from one place to another unnoticed."""

    title, icon, key, edits = "Can it be done unseen?", "incognito", "J", False
    hint = "Click the start, or the intruder, and then the goal. Or drag from one to the other."

    def press(self, context: Context, world: Snapshot, at: Point, option: str, shift: bool) -> Gesture:
        """The start waits for the goal among the ruler's points, which Escape and another tool clear."""
        finder, picked = RouteFinder.of(context), context.level.ruler
        if why_not := finder.why_not_ask() or ("" if intruders(world) else "no agent here can move"):
            raise ValueError(f"No route can be looked for: {why_not}.")
        if not picked:
            if blocker := world.grid.blocker(*at):
                raise ValueError(f"The start cannot be {blocker}.")
            picked.append(at)

        def pick_goal(to: Point) -> None:
            if not picked or middle_of_tile(to) == middle_of_tile(picked[0]):
                return
            if blocker := world.grid.blocker(*to):
                context.session.refused.emit(f"The goal cannot be {blocker}.")
                return
            finder.ask(_request(context, world, finder.request, picked[0], middle_of_tile(to)))
            context.level.tool_wanted.emit(None)
            finder.asked.emit()

        return Click(pick_goal, at)

    def paint(self, context: Context, view: Viewport, at: Point | None, option: str) -> None:
        start, camera = next(iter(context.level.ruler), None), view.camera
        if start and at:
            view.painter.setPen(QPen(QColor(view.colours.text), 1.4, Qt.PenStyle.DashLine))
            view.painter.drawLine(*(camera.to_screen(middle_of_tile(one)) for one in (start, at)))
        if start:
            draw_pin(view, middle_of_tile(start), "start", view.colours.player)
        if at:
            colour = view.colours.alarmed if view.world.grid.blocker(*at) else view.colours.player
            draw_pin(view, middle_of_tile(at), "to" if start else "start", colour)


class PinDrag:
    """The drag of the start or the goal. It stays where it last could be."""

    def __init__(self, finder: RouteFinder, end: End, offset: Point) -> None:
        """`offset` leads from the pointer, which holds the pin's head, to its foot."""
        self._finder, self._end, self._offset, self._before = finder, end, offset, finder.request

    def move(self, to: Point) -> None:
        world, request = self._finder.world, self._finder.request
        at = middle_of_tile((to[0] + self._offset[0], to[1] + self._offset[1]))
        if world and request and not world.grid.blocker(*at):
            placed = placed_at(world, request.agent)
            is_home = self._end == "start" and placed and middle_of_tile(placed) == at
            self._finder.amend(**{self._end: None if is_home else at})

    def cancel(self) -> None:
        if self._before:
            self._finder.ask(self._before)

    def finish(self) -> None:
        """Each move has asked the question already."""


def _request(
    context: Context, world: Snapshot, earlier: Request | None, start: Point, goal: Point
) -> Request:
    """A start on an agent makes that one the intruder, from where the level places it."""
    movers, seconds = intruders(world), earlier.seconds if earlier else DEFAULT_SECONDS
    here = (world.agents[own] for own in movers if own in world.agents)
    clicked = next((one for one in here if math.dist(one.at, start) <= one.radius + _ON_AN_AGENT), None)
    agent = clicked.id if clicked else earlier.agent if earlier and earlier.agent in movers else movers[0]
    origin = None if clicked else middle_of_tile(start)
    return Request(agent, goal, world.level_name, seconds, context.session.seed, origin)


SNEAK_TOOL = SneakTool()
