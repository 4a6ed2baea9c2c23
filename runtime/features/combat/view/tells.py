"""Draws what is about to hit from afar: the line down a pair of sights, and where a bomb will land."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.expressions.functions import offset
from runtime.features.combat.sights import sights_of
from runtime.features.combat.view.swings import clear_for
from runtime.features.combat.view.weapons import ability_named
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.entities import AgentView
from runtime.view.colours import tinted
from runtime.view.layer import GROUND, Layer
from runtime.view.recent_events import MOST_OF_A_KIND
from runtime.view.viewport import Viewport

_MOST_SIGHTS = 40


class Tells(Layer):
    """The layer of the lines that are aimed down sights, and of the rings that bombs will fill."""

    order = GROUND + 71

    def paint(self, view: Viewport) -> None:
        everyone = view.world.agents.values()  # One who is out of view can be aiming into it.
        for agent in everyone if len(everyone) <= _MOST_SIGHTS else view.agents:
            _draw_sight_line(view, agent)
        for event in view.events.by_kind["launch"][-MOST_OF_A_KIND:]:
            if event.detail[3] == "lob":
                _draw_landing(view, event)


def _draw_sight_line(view: Viewport, agent: AgentView) -> None:
    if (sights := sights_of(agent)) is None:
        return
    end = offset(agent.at, agent.facing, clear_for(agent, abilities_of(agent.spec)[sights.name].range))
    line = view.camera.to_screen(agent.at), view.camera.to_screen(end)
    pens = [QPen(tinted(view.colours.text, 110 * sights.steadiness), 1, Qt.PenStyle.DashLine)]
    if not agent.spec.archetype.player:
        colour = view.colours.alarmed
        pens = [QPen(tinted(colour, 70), 2 + 14 * (1 - sights.steadiness)), QPen(tinted(colour, 255), 1.5)]
    for pen in pens:
        view.painter.setPen(pen)
        view.painter.drawLine(*line)


def _draw_landing(view: Viewport, launch: Event) -> None:
    (start, end, speed), painter = launch.detail[:3], view.painter
    share = speed * (view.world.frame - launch.frame) / FRAMES_A_SECOND / max(1e-6, math.dist(start, end))
    ability = ability_named(view.world, launch.subject) if share < 1 else None
    if ability and ability.blast and ability.damage > 0:
        at, reach, colour = (
            view.camera.to_screen(end),
            ability.blast * view.camera.scale,
            view.colours.alarmed,
        )
        for part, pen, fill in ((1.0, 230, 45), (share, 0, 95)):
            painter.setPen(QPen(tinted(colour, pen), 1.5))
            painter.setBrush(tinted(colour, fill))
            painter.drawEllipse(at, reach * part, reach * part)
