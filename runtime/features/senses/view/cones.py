"""Draws sight cones, clipped by whatever blocks sight, with their zones and their owners' suspicion."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QBrush, QPainter, QPen, QPolygonF

from behaviours.senses.perceiving import senses_of
from behaviours.senses.sight_settings import ConeShape
from runtime.features.senses.concealment import least_factors_of, raised, varies_by_place
from runtime.features.senses.perceiving import alertness_of, eyes_of, level_of, place_factors, sight_scale
from runtime.features.senses.view.fans import Fan
from runtime.features.senses.view.suspicion import alarm_colour, suspicion_of
from runtime.kernels.bodies import NOBODY
from runtime.snapshots.entities import AgentView
from runtime.view.layer import GROUND, Layer
from runtime.view.pens import NO_BRUSH, NO_PEN, brush_of, pen_of, stripes_of
from runtime.view.viewport import Viewport

_COLUMNS = "x", "y", "facing", "seen", "alertness", "alert_level", "suspicion"
_ON_GRASS = "#f5e08a"  # Where green would not show.
_BY_LAMPS = "#4fd8d0"  # Where yellow would pass for light.


@dataclass(slots=True)
class _Cone:
    """One cone's zones, in metres, and their polygons as they were last drawn."""

    shape: ConeShape
    fan: Fan
    fills: list[tuple[float, float, QBrush]]  # From and to.
    edges: list[tuple[float, QPen]]
    filled: Sequence[tuple[QBrush, QPolygonF]] = ()
    outlined: Sequence[tuple[QPen, QPolygonF]] = ()

    def shape_fills(self) -> None:
        self.filled = [(brush, self.fan.band(near, far)) for near, far, brush in self.fills]


@dataclass(slots=True)
class _Sight:
    """An agent's cones, the main one last. They are styled when its mood changes, and cast when it moves."""

    mood: tuple[object, ...]
    cones: list[_Cone]
    pose: tuple[object, ...] = ()


class Cones(Layer):
    """The layer of sight cones.

    The near zone is solid. The far zone is fainter, and striped if one can crouch in it unseen.
    Where concealment varies from place to place, as light does, or hills hide, only what is seen is filled.
    A faint cone with no meter to show is left empty in a fight, so that warnings stand out.
    """

    order, switch, reach = GROUND + 40, "cones", "sight_reach"

    def __init__(self) -> None:
        self._styled_for: tuple[object, ...] = ()
        self._is_patchy = False
        self._sights: dict[int, _Sight] = {}  # By row.

    def paint(self, view: Viewport) -> None:
        painter, cones = view.painter, self._cones_in(view)
        if not cones:
            return
        painter.save()
        painter.setBrushOrigin(view.camera.to_screen((0, 0)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Only the edges are worth its cost.
        painter.setPen(NO_PEN)
        for cone in cones:
            for brush, polygon in cone.filled:
                painter.setBrush(brush)
                painter.drawPolygon(polygon)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(NO_BRUSH)
        for cone in cones:
            for pen, polygon in cone.outlined:
                painter.setPen(pen)
                painter.drawPolygon(polygon)
        painter.restore()

    def is_always_shown(self, agent: AgentView) -> bool:
        """A player sees for itself."""
        return not agent.spec.archetype.player

    def _cones_in(self, view: Viewport) -> list[_Cone]:
        world, camera, lit = view.world, view.camera, sight_scale(view.world)
        style = (
            world.loaded,
            len(world.features),
            camera.scale,
            view.colours,
            view.ratio,
            lit,
            "action" in view.switches,
        )
        known, self._sights = self._sights, {}
        if self._styled_for != style:
            self._styled_for, self._is_patchy, known = style, varies_by_place(world), {}
        x, y, facings, seen, alertness, level, suspicion = map(world.bodies.cells.__getitem__, _COLUMNS)
        shown: list[tuple[AgentView, _Cone]] = []
        for agent in view.agents:
            row, is_chosen = agent.row, agent is view.chosen
            if not (is_chosen or self.is_always_shown(agent)):
                continue
            own = agent.spec, senses_of(agent), is_chosen
            mood = own, seen[row] == NOBODY, alertness[row], level[row], suspicion[row]
            if (sight := known.get(row)) is None or sight.mood != mood:
                sight = _Sight(mood, _cones_of(view, agent, lit, self._is_patchy))
            if sight.pose != (pose := (x[row], y[row], facings[row], agent.placement, world.grid, camera)):
                _cast(view, agent, sight.cones, self._is_patchy)
                sight.pose = pose
            self._sights[row] = sight
            for cone in sight.cones:
                shown.append((agent, cone))
        if self._is_patchy and shown:
            _keep_to_what_is_seen(view, shown, lit)
        return [cone for _, cone in shown]


def _cast(view: Viewport, agent: AgentView, cones: list[_Cone], is_patchy: bool) -> None:
    grid = view.world.grid
    for cone, (_, eye, facing) in zip(cones, reversed(eyes_of(agent)), strict=True):
        fan = cone.fan
        fan.cast(grid, view.camera, eye, facing)
        cone.outlined = [(pen, fan.outline(far)) for far, pen in cone.edges]
        if cone.fills and not is_patchy:
            if len(grid.hills):
                fan.places()
                fan.keep_to()
            cone.shape_fills()


def _cones_of(view: Viewport, agent: AgentView, lit: float, is_patchy: bool) -> list[_Cone]:
    """The main one comes last."""
    if (sight := senses_of(agent).sight) is None:
        return []
    world, colours, chosen, found = view.world, view.colours, agent is view.chosen, []
    sees = world.bodies.cells["seen"][agent.row] != NOBODY
    colour, share = _colour(view, agent, sees), suspicion_of(agent)
    edge = pen_of(colours.text, 200) if chosen else pen_of(colour, 150)
    if is_patchy:
        edge = pen_of(colour, 170 if chosen else 70)
    for shape in reversed(sight.all_cones.values()):
        reach, keep, rate = shape.range * lit, shape.keep * lit, min(1, shape.rate)
        near = min(shape.near, keep, reach)  # Darkness shortens a cone, and leaves its near zone as it is.
        fills = [(0.0, reach, brush_of(colour, 52 if is_patchy else 26))]
        if shape.crouch < reach:
            fills = [(near, reach, stripes_of(colour, 95, view.ratio))]
        fills.append((0.0, near, brush_of(colour, 56 * rate)))
        if share:
            strength = (40 if alertness_of(agent) == "alert" else 95) * rate
            fills.append((0.0, share * reach, brush_of(alarm_colour(agent, colours), strength)))
        if "action" in view.switches and not senses_of(agent).suspicion and (sees or near >= reach):
            fills = [] if sees else [(0.0, reach, brush_of(colour, 30))]
        edges = [(reach, edge)]
        if (chosen or sees) and shape.keep > shape.range and not is_patchy:
            edges.insert(0, (keep, pen_of(colour, 120, 1, "dot")))
        found.append(_Cone(shape, Fan(shape.half_angle, edges[0][0], view.camera.scale), fills, edges))
    return found


def _keep_to_what_is_seen(view: Viewport, cones: list[tuple[AgentView, _Cone]], lit: float) -> None:
    """The world is asked once, about all of their places."""
    places, start = [cone.fan.places() for _, cone in cones], 0
    factors = place_factors(view.world, np.concatenate(places).view(np.float64).reshape(-1, 2))
    for (agent, cone), own in zip(cones, places, strict=True):
        least, end = least_factors_of(agent, senses_of(agent).sight)[0], start + len(own)
        cone.fan.keep_to(cone.shape.range * lit * raised(factors[start:end], least))
        cone.shape_fills()
        start = end


def _colour(view: Viewport, agent: AgentView, sees: bool) -> str:
    colours, calm = view.colours, view.colours.calm
    if view.world.grid.terrain:
        calm = _BY_LAMPS if view.world.level.lighting else _ON_GRASS
    if level := level_of(agent):
        return level.colour or (calm, colours.chosen, colours.alarmed)[level.mood]
    if sees:
        return colours.alarmed
    return colours.chosen if agent is view.chosen else calm
