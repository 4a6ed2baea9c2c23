"""Draws sight cones, clipped by whatever blocks sight, with their zones and their owners' suspicion."""

from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QBrush, QPainter, QPen

from behaviours.senses.perceiving import senses_of
from behaviours.senses.sight_settings import ConeShape
from runtime.features.senses.concealment import least_factors_of, raised, varies_by_place
from runtime.features.senses.perceiving import alertness_of, eyes_of, level_of, place_factors, sight_scale
from runtime.features.senses.view.fans import Fan
from runtime.features.senses.view.suspicion import alarm_colour, suspicion_of
from runtime.kernels.bodies import NOBODY
from runtime.snapshots.entities import AgentView
from runtime.view.layer import GROUND, Layer
from runtime.view.pens import NO_BRUSH, NO_PEN, brush_of, pen_of
from runtime.view.viewport import Viewport

_ON_GRASS = "#f5e08a"  # Where green would not show.
_BY_LAMPS = "#4fd8d0"  # Where yellow would pass for light.


class _Cone(NamedTuple):
    """One cone, ready to be drawn. Distances are in metres."""

    agent: AgentView
    shape: ConeShape
    fan: Fan
    fills: list[tuple[float, float, QBrush]]  # From and to.
    edges: list[tuple[float, QPen]]


class Cones(Layer):
    """The layer of sight cones.

    The near zone is solid. The far zone is fainter, and striped if one can crouch in it unseen.
    Where concealment varies from place to place, as light does, or hills hide, only what is seen is filled.
    A faint cone with no meter to show is left empty in a fight, so that warnings stand out.
    """

    order, switch, reach = GROUND + 40, "cones", "sight_reach"

    def paint(self, view: Viewport) -> None:
        painter, lit, is_patchy = view.painter, sight_scale(view.world), varies_by_place(view.world)
        shown = (agent for agent in view.agents if agent is view.chosen or self.is_always_shown(agent))
        cones = [cone for agent in shown for cone in _cones_of(view, agent, lit, is_patchy)]
        if is_patchy and cones:
            _keep_to_what_is_seen(view, cones, lit)
        elif len(view.world.grid.hills):
            for cone in (cone for cone in cones if cone.fills):
                cone.fan.places()
                cone.fan.keep_to()
        painter.save()
        painter.setBrushOrigin(view.camera.to_screen((0, 0)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Only the edges are worth its cost.
        painter.setPen(NO_PEN)
        for cone in cones:
            for near, far, brush in cone.fills:
                painter.setBrush(brush)
                painter.drawPolygon(cone.fan.band(near, far))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(NO_BRUSH)
        for cone in cones:
            for far, pen in cone.edges:
                painter.setPen(pen)
                painter.drawPolygon(cone.fan.outline(far))
        painter.restore()

    def is_always_shown(self, agent: AgentView) -> bool:
        """A player sees for itself."""
        return not agent.spec.archetype.player


def _cones_of(view: Viewport, agent: AgentView, lit: float, is_patchy: bool) -> list[_Cone]:
    """The main one comes last."""
    world, colours, chosen, found = view.world, view.colours, agent is view.chosen, []
    sees = world.bodies.cells["seen"][agent.row] != NOBODY
    colour, share = _colour(view, agent, sees), suspicion_of(agent)
    edge = pen_of(colours.text, 200) if chosen else pen_of(colour, 150)
    if is_patchy:
        edge = pen_of(colour, 170 if chosen else 70)
    for shape, eye, facing in reversed(eyes_of(agent)):
        reach, keep, rate = shape.range * lit, shape.keep * lit, min(1, shape.rate)
        near = min(shape.near, keep, reach)  # Darkness shortens a cone, and leaves its near zone as it is.
        fills = [(0.0, reach, brush_of(colour, 52 if is_patchy else 26))]
        if shape.crouch < reach:
            fills = [(near, reach, brush_of(colour, 95, True))]
        fills.append((0.0, near, brush_of(colour, 56 * rate)))
        if share:
            strength = (40 if alertness_of(agent) == "alert" else 95) * rate
            fills.append((0.0, share * reach, brush_of(alarm_colour(agent, colours), strength)))
        if "action" in view.switches and not senses_of(agent).suspicion and (sees or near >= reach):
            fills = [] if sees else [(0.0, reach, brush_of(colour, 30))]
        edges = [(reach, edge)]
        if (chosen or sees) and shape.keep > shape.range and not is_patchy:
            edges.insert(0, (keep, pen_of(colour, 120, 1, "dot")))
        fan = Fan(world.grid, view.camera, eye, facing, shape.half_angle, edges[0][0])
        found.append(_Cone(agent, shape, fan, fills, edges))
    return found


def _keep_to_what_is_seen(view: Viewport, cones: list[_Cone], lit: float) -> None:
    """The world is asked once, about all of their places."""
    places, start = [cone.fan.places() for cone in cones], 0
    factors = place_factors(view.world, np.concatenate(places).view(np.float64).reshape(-1, 2))
    for cone, own in zip(cones, places, strict=True):
        least, end = least_factors_of(cone.agent, senses_of(cone.agent).sight)[0], start + len(own)
        cone.fan.keep_to(cone.shape.range * lit * raised(factors[start:end], least))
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
