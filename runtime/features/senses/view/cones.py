"""Draws sight cones, clipped by whatever blocks sight, with their zones and their owners' suspicion."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPolygonF
from shiboken6 import VoidPtr

from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from behaviours.senses.sight_settings import ConeShape
from levels.grid import Grid
from runtime.features.senses.concealment import varies_by_place
from runtime.features.senses.perceiving import alertness_of, eyes_of, level_of, sight_scale, sight_scales_at
from runtime.features.senses.view.suspicion import alarm_colour, suspicion_of
from runtime.kernels.bodies import NOBODY
from runtime.kernels.geometry import cone_outline
from runtime.kernels.hills import cut_at_skyline
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, Layer
from runtime.view.viewport import Viewport

_ON_GRASS = "#f5e08a"  # Where green would not show.
_BY_LAMPS = "#4fd8d0"  # Where yellow would pass for light.
_STRIDE, _MOST_STRIDES = (
    0.25,
    64,
)  # Metres between the places on a ray that are asked about.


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

    Where concealment varies from place to place, as light does, only what the agent sees is filled.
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
    is_patchy = varies_by_place(agent.world)
    shows_keep = (chosen or sees) and cone.keep > cone.range and not is_patchy
    lit = sight_scale(agent.world)
    reach, keep = cone.range * lit, cone.keep * lit
    near = min(cone.near, keep)  # Darkness shortens a cone, and leaves its near zone as it is.
    fan = _Fan(agent.world.grid, eye, keep if shows_keep else reach, cone.half_angle)
    whole = outline = fan.out_to(reach)
    if is_patchy:
        fan.keep_to(lambda places: cone.range * sight_scales_at(agent.world, places, agent))
        whole = fan.out_to(reach)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Only the outline is worth its cost.
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrushOrigin(eye.camera.to_screen((0, 0)))
    fills = [(whole, QBrush(tinted(colour, 52 if is_patchy else 26)))]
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
    edge = tinted(colours.text, 200) if chosen else tinted(colour, 150)
    if is_patchy:
        edge = tinted(colour, 170 if chosen else 70)
    painter.setPen(QPen(edge, 1))
    painter.drawPolygon(outline)
    painter.restore()


def _colour(agent: AgentView, colours: WorldColours, chosen: bool) -> str:
    calm = _ON_GRASS if agent.world.grid.terrain else colours.calm
    if agent.world.grid.terrain and agent.world.level.lighting:
        calm = _BY_LAMPS
    if level := level_of(agent):
        return level.colour or (calm, colours.chosen, colours.alarmed)[level.mood]
    if agent.world.bodies["seen"][agent.row] != NOBODY:
        return colours.alarmed
    return colours.chosen if chosen else calm


class _Fan:
    """Rays that are cast once, and cut to the length of each zone."""

    def __init__(self, grid: Grid, eye: _Eye, reach: float, half_angle: float) -> None:
        first, last, camera = eye.facing - half_angle, eye.facing + half_angle, eye.camera
        count = min(400, max(8, round(math.radians(last - first) * reach * camera.scale / 4)))
        ends = cone_outline(grid.opaque, *eye.at, first, last, reach, count)
        if len(grid.hills):
            ends = cut_at_skyline(grid.hills, *eye.at, ends)
        self._rays = (ends - eye.at) * camera.scale
        self._lengths = np.maximum(np.hypot(self._rays[:, :1], self._rays[:, 1:]) / camera.scale, 1e-9)
        self._apex = np.array([camera.to_screen(eye.at).toTuple()])
        self._start = self._apex if half_angle < 180 else self._apex[:0]  # A whole circle has no apex.
        self._eye, self._reach, self._angles = eye, reach, np.radians(np.linspace(first, last, count))
        self._seen: NDArray[np.float64] | None = None  # The angles and distances round what is seen.

    def keep_to(self, range_at: Callable[[NDArray[np.float64]], NDArray[np.float64]]) -> None:
        """From now on it leaves out each place that is further off than the range from which it is seen."""
        strides = min(_MOST_STRIDES, 1 + int(self._reach / _STRIDE))
        asked = np.linspace(0, len(self._angles) - 1, len(self._angles) // 2).round().astype(int)
        along = np.minimum(np.arange(strides + 1) * (self._reach / strides), self._lengths[asked] * 0.999)
        angles, (x, y) = self._angles[asked, None], self._eye.at
        places = np.stack((x + along * np.cos(angles), y + along * np.sin(angles)), axis=-1)
        spare = range_at(places.reshape(-1, 2)).reshape(along.shape) - along
        rays, steps = np.diff(spare > 0, axis=1, prepend=False, append=False).nonzero()
        before, after = (rays, np.maximum(steps - 1, 0)), (rays, np.minimum(steps, strides))
        fall = spare[before] - spare[after]
        share = np.divide(spare[before], fall, out=np.zeros(len(fall)), where=fall != 0)
        edges = along[before] + share * (along[after] - along[before])
        self._seen = _outline_of(angles[:, 0], rays[::2], edges[::2], edges[1::2])

    def out_to(self, reach: float) -> QPolygonF:
        return _polygon(self._start, self._ends(reach)) if self._seen is None else self.band(0, reach)

    def band(self, near: float, far: float) -> QPolygonF:
        if self._seen is None:
            return _polygon(self._ends(far), self._ends(near)[::-1])
        angles, distances = self._seen
        pixels = distances.clip(near, far)[:, None] * self._eye.camera.scale
        return _polygon(np.stack((np.cos(angles), np.sin(angles)), axis=1) * pixels + self._apex)

    def _ends(self, reach: float) -> NDArray[np.float64]:
        ends: NDArray[np.float64] = self._rays * np.minimum(1.0, reach / self._lengths) + self._apex
        return ends


def _outline_of(
    angles: NDArray[np.float64],
    rays: NDArray[np.intp],
    starts: NDArray[np.float64],
    ends: NDArray[np.float64],
) -> NDArray[np.float64]:
    """Joins stretches of rays into strips, and those by lines that go there and back and so fill nothing."""
    order = np.lexsort((rays, np.arange(len(rays)) - rays.searchsorted(rays)))
    rays, starts, ends = rays[order], starts[order], ends[order]
    is_joined = (np.diff(rays) == 1) & (starts[1:] < ends[:-1]) & (ends[1:] > starts[:-1])
    between = np.concatenate((angles[:1], (angles[1:] + angles[:-1]) / 2, angles[-1:]))
    corners = [np.zeros((2, 1))]
    for strip in np.split(np.arange(len(rays)), (~is_joined).nonzero()[0] + 1) if len(rays) else ():
        padded = np.concatenate((strip[:1], strip, strip[-1:]))
        turns = angles[rays[padded]]
        turns[0], turns[-1] = between[rays[strip[0]]], between[rays[strip[-1]] + 1]
        inner, outer = np.stack((turns, starts[padded])), np.stack((turns, ends[padded]))
        corners += [inner[:, :1], outer, inner[:, ::-1], corners[0]]
    return np.concatenate(corners, axis=1)


def _polygon(*runs: NDArray[np.float64]) -> QPolygonF:
    """Written straight into its memory, since making a `QPointF` for each corner costs more than the fill."""
    corners, polygon = np.concatenate(runs), QPolygonF()
    polygon.resize(len(corners))
    memory: Any = VoidPtr(polygon.data(), corners.nbytes, True)  # type: ignore[arg-type, call-arg]
    np.frombuffer(memory, np.float64)[:] = corners.ravel()
    return polygon
