"""The Senses overlay: how far the watched agent hears, is told and feels, and what it knows."""

from PySide6.QtGui import QPainter

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from behaviours.senses.perceiving import all_seen, senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Senses
from runtime.features.senses.perceiving import eyes_of, sight_scale
from runtime.snapshots.entities import AgentView
from runtime.targets.run import Run
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.labels import Side
from runtime.view.pens import NO_BRUSH, pen_of
from runtime.view.viewport import Viewport
from studio.features.senses.handles import SWEEP_RADIUS, reach_handles

_PREDICTION_FRAMES = 8 * FRAMES_A_SECOND


def draw_senses(view: Viewport, run: Run, agent: AgentView) -> None:
    painter, camera, colours = view.painter, view.camera, view.colours
    kind, middle = agent.bound_archetype, camera.to_screen(agent.at)
    tints = {"hearing": colours.signal, "reports": colours.patrol}
    painter.setBrush(NO_BRUSH)
    for sense, colour in tints.items():
        if own := getattr(kind, sense):
            painter.setPen(pen_of(colour, 150, 1, "dash"))
            painter.drawEllipse(middle, own.range * camera.scale, own.range * camera.scale)
    if touch := Senses.of(kind).touch:
        reach = (agent.radius + touch.reach) * camera.scale
        painter.setPen(pen_of(colours.mark))
        painter.drawEllipse(middle, reach, reach)
    for handle in reach_handles(agent):
        text = f"{handle.sense} {getattr(kind, handle.sense).range:g} m"
        view.labels.caption(
            camera.to_screen(handle.at), text, tints[handle.sense], side="above", gap=5, pixels=10
        )
    for other, memory in Perception.of(agent.state).memories:
        if other not in all_seen(agent):
            age = (agent.world.frame - memory.frame) / FRAMES_A_SECOND
            _draw_thought(view, agent, memory.at, f"{other}, {age:.0f} s ago", "above")
    if Senses.of(kind).prediction and (place := _latest_prediction(run, agent)):
        _draw_thought(view, agent, place, "predicted", "below")


def draw_cone_guide(painter: QPainter, agent: AgentView, camera: Camera, colours: WorldColours) -> None:
    """Its cones as they would be with no walls, and its sweep, for its handles to sit on."""
    painter.setPen(pen_of(colours.chosen, 90, 1, "dot"))
    painter.setBrush(NO_BRUSH)
    for cone, eye, facing in eyes_of(agent):
        box = square_round(camera.to_screen(eye), cone.range * sight_scale(agent.world) * camera.scale)
        painter.drawPie(box, round(-16 * (facing + cone.half_angle)), round(32 * cone.half_angle))
    if (sight := senses_of(agent).sight) and sight.sweep:
        painter.setPen(pen_of(colours.chosen, 200, 1.5, "dash"))
        box = square_round(camera.to_screen(agent.at), SWEEP_RADIUS * camera.scale)
        painter.drawArc(box, round(-16 * (agent.placement.facing + sight.sweep)), round(32 * sight.sweep))


def _latest_prediction(run: Run, agent: AgentView) -> Point | None:
    """From its events, since other senses may write the same key. Seeing someone again ends it."""
    moment = run.moment
    news = run.event_index.events_of(agent.id).latest(("predicted", "saw"), moment.event)
    if news is None or news.kind == "saw" or news.frame < moment.frame - _PREDICTION_FRAMES:
        return None
    return news.detail[0], news.detail[1]


def _draw_thought(view: Viewport, agent: AgentView, place: Point, text: str, side: Side) -> None:
    """A ring, with its words above it or below."""
    painter, camera, colours = view.painter, view.camera, view.colours
    at, ring = camera.to_screen(place), max(6.0, 0.7 * camera.scale)
    painter.setPen(pen_of(colours.mark, 130, 1, "dot"))
    painter.drawLine(camera.to_screen(agent.at), at)
    painter.setPen(pen_of(colours.mark, 255, 1.5, "dash"))
    painter.drawEllipse(at, ring, ring)
    view.labels.caption(at, text, colours.mark, side=side, gap=ring, pixels=10)
