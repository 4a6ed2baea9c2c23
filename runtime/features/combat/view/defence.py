"""Draws blocks, dodges, what they did to a hit, and stamina."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen

from behaviours.engine.events import Event
from behaviours.expressions.functions import offset, towards
from runtime.features.combat.blocks import HeldBlock, block_of
from runtime.features.combat.stamina import most_stamina, stamina_of
from runtime.snapshots.entities import AgentView
from runtime.view.badges import add_bar, badged_agents, figure_radius
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.layer import EFFECTS, LABELS, Layer
from runtime.view.particles import draw_burst
from runtime.view.viewport import Viewport

_WORDS = {"blocked": "Blocked", "parried": "Parried!", "dodged": "Dodged", "guard_broken": "Guard broken!"}
_BAR = 5  # Pixels.
TIRED = 0.25  # Below this share, stamina is shown as a warning.


class Defending(Layer):
    """The layer of blocks' arcs, dodges' streaks, and the word for each hit that they meet."""

    order = EFFECTS + 40

    def paint(self, view: Viewport) -> None:
        for agent in view.agents:
            if block := block_of(agent):
                _draw_block(view, agent, block)
        view.animate(view.events.young("dash", 26), _draw_dash)
        view.animate(view.events.young("defence", 45), _draw_outcome)


class StaminaBars(Layer):
    """The layer that shows how much stamina each tired agent has."""

    order = LABELS + 19

    def paint(self, view: Viewport) -> None:
        for agent in badged_agents(view):
            if (left := stamina_of(agent)) is not None and left < (most := most_stamina(agent)):
                colour = view.colours.chosen if left / most < TIRED else view.colours.warp
                add_bar(view, agent, left / most, colour, _BAR)


def _draw_block(view: Viewport, agent: AgentView, block: HeldBlock) -> None:
    painter, half = view.painter, block.ability.block_angle
    box = square_round(view.camera.to_screen(agent.at), figure_radius(agent, view.camera) * 1.75)
    colour, width = (view.colours.text, 0.11) if block.parries else (view.colours.warp, 0.06)
    painter.setPen(QPen(QColor(colour), max(2.0, width * view.camera.scale), c=Qt.PenCapStyle.RoundCap))
    painter.drawArc(box, round(-16 * (agent.facing + half)), round(32 * half))


def _draw_dash(view: Viewport, event: Event, age: float) -> None:
    (start, end), camera = event.detail, view.camera
    head = camera.to_screen(start) + (camera.to_screen(end) - camera.to_screen(start)) * min(0.8, 1.2 * age)
    aside = camera.to_screen(towards(start, end, 0.2)) - camera.to_screen(start)
    view.painter.setPen(QPen(tinted(view.colours.text, 130 * (1 - age)), 2))
    for side in (-1, 0, 1):
        shift = QPointF(-aside.y(), aside.x()) * side
        view.painter.drawLine(camera.to_screen(start) + shift + aside * abs(side), head + shift)


def _draw_outcome(view: Viewport, event: Event, age: float) -> None:
    (place, facing), colours, scale = event.detail, view.colours, view.camera.scale
    if not view.near.contains(*place):
        return
    colour = {"parried": colours.text, "guard_broken": colours.alarmed}.get(event.subject, colours.warp)
    if event.subject != "dodged" and age < 0.5:
        at = view.camera.to_screen(offset(place, facing, 0.6))
        draw_burst(view.painter, event, at, 2 * age, colour, reach=scale, size=0.05 * scale, count=10)
    at = view.camera.to_screen(place) + QPointF(0, 0.8 * scale + 14 * age)
    view.labels.passing(at, _WORDS[event.subject], colour, 14 if scale > 16 else 11)
