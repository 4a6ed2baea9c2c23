"""What monsters are about to do: the ground that they threaten, a boss's next move, and calls to a pack."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from runtime.features.combat.timing import Stroke, stroke_of
from runtime.features.combat.view.swings import Warnings
from runtime.features.rpg.archetype_fields import CreatureField
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view.casts import is_heros, spell_of
from runtime.features.rpg.view.colours import MARKS
from runtime.features.rpg.view.rpg_layer import RpgLayer
from runtime.features.rpg.view.spells import draw_number
from runtime.kernels.bodies import WINDING_UP
from runtime.snapshots.entities import AgentView
from runtime.view.colours import DARK, tinted
from runtime.view.particles import draw_glow, draw_ring
from runtime.view.viewport import Viewport

_MOST_WARNINGS, _MOST_LOBS = 4, 6
_EDGE = "#ff9d8c"  # Paler than the fill, so that it shows on red ground.


class SpellWarnings(RpgLayer):
    """The layer of the ground that auras, lobs and wind-ups threaten, and of calls and healing."""

    order, replaces = Warnings.order, (Warnings,)

    def paint(self, view: Viewport) -> None:
        world, camera, bodies, rpg = view.world, view.camera, view.world.bodies.rows, RpgTraits.of(view.world)
        if hero := rpg.hero:
            at = camera.to_screen(hero.at)
            for status in (rpg.rules.statuses[name] for name in rpg.statuses_of(hero)):
                if status.aura:
                    reach = status.aura * camera.scale
                    draw_glow(
                        view.painter,
                        at,
                        reach * (1.15 + 0.04 * math.sin(world.frame / 7)),
                        status.colour,
                        110,
                    )
                    draw_ring(view.painter, at, reach, status.colour, 1)
        rows = (bodies["present"] & (bodies["phase"] == WINDING_UP)).nonzero()[0]
        gaps = np.hypot(bodies["x"][rows] - camera.x, bodies["y"][rows] - camera.y)
        nearest = rows[np.argsort(gaps - 40 * bodies["radius"][rows])][:_MOST_WARNINGS]
        for agent in map(world.agent_in, nearest.tolist()):
            if agent is not hero and view.near.contains(*agent.at) and (stroke := stroke_of(agent)):
                _draw_warning(view, agent, stroke)
        _draw_lobs(view)
        view.animate(view.events.young("report", 40, 3), _draw_call)
        view.animate(view.events.young("strike", 30, 12), _draw_mending)


def _draw_warning(view: Viewport, agent: AgentView, stroke: Stroke) -> None:
    ability, bodies = stroke.ability, view.world.bodies
    creature = CreatureField.of(agent.spec.archetype).creature
    if creature and creature.rarity == "boss":
        below = view.camera.to_screen(agent.at) + QPointF(0, view.camera.scale)
        draw_number(view, below, title_of(stroke.name, ability), MARKS["elite"], 1.2)
    if ability.delivery == "swing" and ability.lunge:
        _draw_lane(view, agent, stroke)
    elif ability.delivery == "shot" and ability.pellets > 1:
        fan = agent.facing - ability.spread, agent.facing + ability.spread
        _draw_threat(view, agent.at, ability.range, stroke.share, fan)
    elif ability.delivery == "swing":
        low, high = sorted((agent.facing + ability.arc_from, agent.facing + ability.arc_to))
        _draw_threat(view, agent.at, ability.range + ability.width, stroke.share, (low, high))
    elif ability.delivery == "direct" and ability.blast and ability.damage > 0:
        foe, middle = bodies["seen"].item(agent.row), agent.at
        if ability.aim != "self" and foe >= 0:
            goal = bodies.position(foe)
            middle = towards(middle, goal, min(ability.range, math.dist(middle, goal)))
        _draw_threat(view, middle, ability.blast, stroke.share)


def _draw_threat(
    view: Viewport, middle: Point, metres: float, share: float, arc: tuple[float, float] = (0, 360)
) -> None:
    """It fills, and the blow comes when it is full."""
    painter, angles = view.painter, (round(-16 * arc[0]), round(-16 * (arc[1] - arc[0])))
    painter.setPen(QPen(tinted(_EDGE, 235), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    outline = painter.drawArc if arc[1] - arc[0] >= 360 else painter.drawPie
    outline(view.camera.square_at(middle, metres), *angles)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(view.colours.alarmed, 85))
    painter.drawPie(view.camera.square_at(middle, metres * share), *angles)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _draw_lane(view: Viewport, agent: AgentView, stroke: Stroke) -> None:
    """Of a swing that carries its user forwards. It fills as a threat does."""
    ability, painter = stroke.ability, view.painter
    length = ability.range + ability.lunge * ability.active

    def lane(metres: float) -> QPolygonF:
        left, right = (offset(agent.at, agent.facing + side, ability.width) for side in (-90, 90))
        ends = (offset(one, agent.facing, metres) for one in (right, left))
        return QPolygonF([view.camera.to_screen(one) for one in (left, right, *ends)])

    painter.setPen(QPen(tinted(_EDGE, 235), 2))
    painter.setBrush(tinted(view.colours.alarmed, 25))
    painter.drawPolygon(lane(length))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(view.colours.alarmed, 85))
    painter.drawPolygon(lane(length * stroke.share))


def _draw_lobs(view: Viewport) -> None:
    """Where those that are not the hero's will land."""
    world = view.world
    lobs = [
        one for one in view.events.by_kind["launch"] if one.detail[3] == "lob" and not is_heros(world, one)
    ]
    for event in lobs[-_MOST_LOBS:]:
        (start, end, speed), spell = event.detail[:3], spell_of(world, event)
        share = speed * (world.frame - event.frame) / FRAMES_A_SECOND / max(1e-6, math.dist(start, end))
        if share <= 1 and spell and spell.blast and spell.damage > 0:
            _draw_threat(view, end, spell.blast, share)


def _draw_call(view: Viewport, event: Event, age: float) -> None:
    caller, hero = view.world.agents.get(event.subject), RpgTraits.of(view.world).hero
    if caller and not (hero and hero.team == caller.team):
        at, scale = view.camera.to_screen(caller.at), view.camera.scale
        draw_ring(view.painter, at, scale * (0.4 + 1.6 * age), MARKS["elite"], 2)
        draw_number(view, at - QPointF(0, scale * (0.6 + 4 * caller.radius)), "!", MARKS["elite"], 1.8)


def _draw_mending(view: Viewport, event: Event, age: float) -> None:
    """A line from a healer to its patient."""
    if (spell := spell_of(view.world, event)) and spell.damage < 0:
        view.painter.setPen(QPen(tinted(DARK.healing, 200), 1 + 3 * (1 - age)))
        view.painter.drawLine(*(view.camera.to_screen((x, y - 0.5)) for x, y in event.detail))
