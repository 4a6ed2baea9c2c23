"""Draws sight cones, clipped by whatever blocks sight, with their zones and their owners' suspicion."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from behaviours.keys.types import Point
from runtime.features.senses.perceiving import alertness_of, eyes_of, level_of, senses_of, sight_scale
from runtime.features.senses.sight_settings import ConeShape
from runtime.features.senses.view.suspicion import alarm_colour, suspicion_of
from runtime.kernels.bodies import NOBODY
from runtime.kernels.geometry import cone_outline
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, Layer
from runtime.view.viewport import Viewport

_ON_GRASS = "#f5e08a"  # Where green would not show.


class Cones(Layer):
    """The layer of sight cones."""

    order, switch, reach = GROUND + 40, "cones", "sight_reach"

    def paint(self, view: Viewport) -> None:
        is_faint = "action" in view.switches
        for agent in view.agents:
            if agent is view.chosen or self.is_always_shown(agent):
                draw_cone(view.painter, agent, view.camera, view.colours, agent is view.chosen, is_faint)

    def is_always_shown(self, agent: AgentView) -> bool:
        """A player sees for itself."""
        return not agent.spec.archetype.player


def draw_cone(
    painter: QPainter, agent: AgentView, camera: Camera, colours: WorldColours, chosen: bool, is_faint: bool
) -> None:
    """The near zone is solid. The far zone is fainter, and striped if one can crouch in it unseen.

    A faint cone with no meter to show is left empty in a fight, so that warnings stand out.
    """
    for cone, eye, facing in reversed(eyes_of(agent)):
        _draw_one(painter, agent, cone, _Eye(eye, facing, camera), colours, chosen, is_faint)


class _Eye(NamedTuple):
    """Where a cone starts and points, and the camera that it is drawn for."""

    at: Point
    facing: float
    camera: Camera


def _draw_one(
    painter: QPainter,
    agent: AgentView,
    cone: ConeShape,
    eye: _Eye,
    colours: WorldColours,
    chosen: bool,
    is_faint: bool,
) -> None:
    colour, sees = _colour(agent, colours, chosen), agent.world.bodies["seen"][agent.row] != NOBODY
    shows_keep = (chosen or sees) and cone.keep > cone.range
    lit = sight_scale(agent.world)
    reach, keep = cone.range * lit, cone.keep * lit
    near = min(cone.near, keep)  # Darkness shortens a cone, and leaves its near zone as it is.
    fan = _Fan(agent.world.grid.opaque, eye, keep if shows_keep else reach, cone.half_angle)
    whole = fan.out_to(reach)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Only the outline is worth its cost.
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrushOrigin(eye.camera.to_screen((0, 0)))
    fills = [(whole, QBrush(tinted(colour, 26)))]
    if cone.crouch < reach:
        fills = [(fan.band(near, reach), QBrush(tinted(colour, 95), Qt.BrushStyle.BDiagPattern))]
    fills.append((fan.out_to(min(near, reach)), QBrush(tinted(colour, 56 * min(1, cone.rate)))))
    if share := suspicion_of(agent):
        is_alert = alertness_of(agent) == "alert"
        strength = (40 if is_alert else 95) * min(1, cone.rate)
        fills.append((fan.out_to(share * reach), QBrush(tinted(alarm_colour(agent, colours), strength))))
    if is_faint and not senses_of(agent).suspicion and (sees or near >= reach):
        fills = [] if sees else [(whole, QBrush(tinted(colour, 30)))]
    for polygon, brush in fills:
        painter.setBrush(brush)
        painter.drawPolygon(polygon)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if shows_keep:
        painter.setPen(QPen(tinted(colour, 120), 1, Qt.PenStyle.DotLine))
        painter.drawPolygon(fan.out_to(keep))
    painter.setPen(QPen(tinted(colours.text, 200) if chosen else tinted(colour, 150), 1))
    painter.drawPolygon(whole)
    painter.restore()


def _colour(agent: AgentView, colours: WorldColours, chosen: bool) -> str:
    calm = _ON_GRASS if agent.world.grid.terrain else colours.calm
    if level := level_of(agent):
        return level.colour or (calm, colours.chosen, colours.alarmed)[level.mood]
    if agent.world.bodies["seen"][agent.row] != NOBODY:
        return colours.alarmed
    return colours.chosen if chosen else calm


class _Fan:
    """Rays that are cast once, and cut to the length of each zone."""

    def __init__(self, opaque: NDArray[np.bool_], eye: _Eye, reach: float, half_angle: float) -> None:
        first, last, camera = eye.facing - half_angle, eye.facing + half_angle, eye.camera
        count = min(400, max(8, round(math.radians(last - first) * reach * camera.scale / 4)))
        ends = cone_outline(opaque, *eye.at, first, last, reach, count)
        self._rays = (ends - eye.at) * camera.scale
        self._lengths = np.maximum(np.hypot(self._rays[:, :1], self._rays[:, 1:]) / camera.scale, 1e-9)
        self._apex = np.array([camera.to_screen(eye.at).toTuple()])
        self._start = self._apex if half_angle < 180 else self._apex[:0]  # A whole circle has no apex.

    def out_to(self, reach: float) -> QPolygonF:
        return _polygon(self._start, self._ends(reach))

    def band(self, near: float, far: float) -> QPolygonF:
        return _polygon(self._ends(far), self._ends(near)[::-1])

    def _ends(self, reach: float) -> NDArray[np.float64]:
        ends: NDArray[np.float64] = self._rays * np.minimum(1.0, reach / self._lengths) + self._apex
        return ends


def _polygon(*runs: NDArray[np.float64]) -> QPolygonF:
    """Written straight into its memory, since making a `QPointF` for each corner costs more than the fill."""
    corners, polygon = np.concatenate(runs), QPolygonF()
    polygon.resize(len(corners))
    memory: Any = VoidPtr(polygon.data(), corners.nbytes, True)  # type: ignore[arg-type, call-arg]
    np.frombuffer(memory, np.float64)[:] = corners.ravel()
    return polygon
