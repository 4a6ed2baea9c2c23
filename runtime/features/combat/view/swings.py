"""Draws attacks: the warning on the ground, the trail of a swing, and the exact shape that it swept."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QPolygonF

from behaviours.engine.events import Event
from behaviours.expressions.functions import offset
from behaviours.keys.types import Point
from runtime.features.combat.timing import stroke_of
from runtime.kernels.geometry import cast_ray
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.layer import GROUND, TOP, Layer
from runtime.view.viewport import Viewport

_STEP = 4  # Degrees between the corners of an arc.
_FINE = 200.0  # Qt flattens curves to about a unit, so shapes are worked out at this many to the metre.
TRAIL_FRAMES = 10
_SWEEP_FRAMES = 45
_MOST_SWEEPS = 120  # Events.


class Warnings(Layer):
    """The layer of the ground that wind-ups threaten."""

    order = GROUND + 70

    def paint(self, view: Viewport) -> None:
        for agent in view.agents:
            _draw_warning(view.painter, agent, view.camera, view.colours)


class Sweeps(Layer):
    """The layer of the exact shapes that swings have swept."""

    order, switch = TOP + 10, "sweeps"

    def paint(self, view: Viewport) -> None:
        now = view.world.frame
        young = [event for event in view.events.all if now - event.frame < _SWEEP_FRAMES]
        _draw_sweeps(view.painter, young[-_MOST_SWEEPS:], view.camera, view.colours)


def _draw_warning(painter: QPainter, agent: AgentView, camera: Camera, colours: WorldColours) -> None:
    """The ground that a wind-up threatens. It fills, and the blow comes when it is full."""
    stroke = stroke_of(agent)
    if stroke is None or stroke.phase != "wind_up":
        return
    ability, at, facing, is_own = stroke.ability, agent.at, agent.facing, agent.spec.archetype.player
    colour, strength = (colours.text, 0.3) if is_own else (colours.alarmed, 1.0)
    if ability.unblockable and not is_own:
        colour = colours.signal
    if ability.delivery == "shot" and not is_own:
        reach = clear_for(agent, ability.range)
        painter.setPen(QPen(tinted(colour, 60 + 170 * stroke.share), 1))
        for pellet in range(count := ability.pellets):
            stray = ability.spread * (2 * pellet - count + 1) / max(1, count - 1)
            painter.drawLine(camera.to_screen(at), camera.to_screen(offset(at, facing + stray, reach)))
    if ability.delivery != "swing":
        return
    reach, edge = ability.range + ability.width, math.degrees(ability.width / max(ability.range, 0.1))
    low, high = sorted((facing + ability.arc_from, facing + ability.arc_to))
    run = clear_for(agent, reach + ability.lunge * ability.active)
    for share, pen, fill in ((1.0, 210, 40), (stroke.share, 0, 95)):
        corners = [at, *_arc(at, low - edge, high + edge, reach * share)]
        if ability.lunge:
            half = ability.width + ability.range * math.sin(math.radians(min(90, (high - low) / 2)))
            sides = [offset(at, facing + turn, half) for turn in (-90, 90)]
            left, right = (offset(side, facing, max(0, run * share - half)) for side in sides)
            corners = [sides[0], left, offset(at, facing, run * share), right, sides[1]]
        painter.setPen(QPen(tinted(colour, pen * strength), 3 if colour == colours.signal else 1))
        painter.setBrush(tinted(colour, fill * strength))
        painter.drawPolygon([camera.to_screen(corner) for corner in corners])


def draw_trail(view: Viewport, sweep: Event, age: float) -> None:
    painter, camera, (at, first, last, reach, width) = view.painter, view.camera, sweep.detail
    outer, inner = _arc(at, first, last, reach + width), _arc(at, last, first, reach * (0.5 + 0.45 * age))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted("#f4f7ff", 170 * (1 - age)))
    painter.drawPolygon([camera.to_screen(corner) for corner in (*outer, *inner)])
    if abs(last - first) < 1:  # A charge leaves streaks.
        painter.setPen(QPen(tinted("#f4f7ff", 110 * (1 - age)), 2))
        for turn in (-90, 90):
            side = offset(at, first + turn, width + 0.15)
            painter.drawLine(camera.to_screen(side), camera.to_screen(offset(side, first, -0.14)))


def swept_shape(sweep: Event, camera: Camera) -> QPainterPath:
    """All that the blade covered in one frame, in pixels. A body that touches it is hit."""
    at, *blade = sweep.detail
    return camera.transform.translate(*at).scale(1 / _FINE, 1 / _FINE).map(_shape_of(*blade))


@lru_cache(maxsize=256)
def _shape_of(first: float, last: float, reach: float, width: float) -> QPainterPath:
    fan = QPainterPath()
    fan.addPolygon(QPolygonF([QPointF(*one) * _FINE for one in ((0, 0), *_arc((0, 0), first, last, reach))]))
    fan.closeSubpath()
    stroker = QPainterPathStroker()
    stroker.setWidth(max(1.0, 2 * width * _FINE))
    stroker.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    return stroker.createStroke(fan).united(fan).simplified()


def _draw_sweeps(painter: QPainter, events: list[Event], camera: Camera, colours: WorldColours) -> None:
    """Each frame's shape, in red if it hit, with a cross at each point of impact."""
    sweeps = {event.number: event for event in events if event.kind == "sweep"}
    impacts = [event for event in events if event.kind == "impact" and event.cause in sweeps]
    hits = {event.cause for event in impacts}
    for sweep in sorted(sweeps.values(), key=lambda one: one.number in hits):
        colour = colours.alarmed if sweep.number in hits else colours.chosen
        painter.setPen(QPen(tinted(colour, 230 if sweep.number in hits else 130), 1))
        painter.setBrush(tinted(colour, 70 if sweep.number in hits else 18))
        painter.drawPath(swept_shape(sweep, camera))
    for impact in impacts:
        at = camera.to_screen(impact.detail[0])
        for pen in (QPen(QColor(colours.outline), 4), QPen(QColor(colours.text), 2)):
            painter.setPen(pen)
            for arm in (QPointF(5, 5), QPointF(5, -5)):
                painter.drawLine(at - arm, at + arm)


def _arc(at: Point, first: float, last: float, reach: float) -> list[Point]:
    steps = max(1, math.ceil(abs(last - first) / _STEP))
    return [offset(at, first + (last - first) * step / steps, reach) for step in range(steps + 1)]


def clear_for(agent: AgentView, reach: float) -> float:
    """How far straight ahead it is to a wall, up to `reach`."""
    way = offset((0.0, 0.0), agent.facing, reach)
    return reach * min(1.0, float(cast_ray(agent.world.grid.opaque, *agent.at, *way)))
