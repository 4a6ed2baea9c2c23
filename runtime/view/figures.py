"""Draws agents plainly, as tokens."""

import math
from collections import Counter

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours
from runtime.view.pens import NO_PEN, brush_of
from runtime.view.symbols import SMALLEST_SYMBOL, draw_symbol, symbol_of


def team_colours(world: Snapshot, colours: WorldColours) -> dict[str | None, str]:
    """The player's teams are blue; the others take a colour each, in the order they were placed.

    A team whose archetypes give one colour between them has that.
    """
    found: dict[str | None, str] = {None: colours.chosen}
    specs = (*world.loaded.specs.values(), *(agent.spec for agent in world.agents.values()))
    kinds = [spec.archetype for spec in specs]
    found |= {kind.team: colours.player for kind in kinds if kind.player}
    for index, team in enumerate(dict.fromkeys(kind.team for kind in kinds if kind.team not in found)):
        found[team] = colours.teams[index % len(colours.teams)]
    worn = {(kind.team, kind.colour) for kind in kinds if kind.colour}
    counts = Counter(team for team, _ in worn)
    return found | {team: colour for team, colour in worn if counts[team] == 1}


def pixel_radius(entity: EntityView, camera: Camera) -> float:
    """Never so small that it cannot be seen or clicked."""
    return max(entity.radius * camera.scale, min(6.5, 1.5 + camera.scale / 2.6))


def draw_token(
    painter: QPainter, agent: AgentView, camera: Camera, colour: str, colours: WorldColours
) -> None:
    """An agent as its archetype's symbol with a nose, for when it is small or one of many."""
    at, radius, angle = camera.to_screen(agent.at), pixel_radius(agent, camera), math.radians(agent.facing)
    x, y, across, down = at.x(), at.y(), radius * math.cos(angle), radius * math.sin(angle)
    tip = QPointF(x + 2.1 * across, y + 2.1 * down)
    painter.setPen(NO_PEN)
    painter.setBrush(brush_of(colours.text))
    painter.drawConvexPolygon(
        [tip, QPointF(x - 0.45 * down, y + 0.45 * across), QPointF(x + 0.45 * down, y - 0.45 * across)]
    )
    symbol = symbol_of(agent, colour)
    if agent.gait == "crouch":
        symbol = symbol._replace(colour=QColor(colour).darker(150).name())
    draw_symbol(painter, at, symbol, max(SMALLEST_SYMBOL, round(2 * radius)))
