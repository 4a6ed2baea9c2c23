"""Draws agents plainly, as tokens or as the dots of a crowd."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.appearance import Teams
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours

_LARGEST_SQUARE = 5  # Pixels. A larger dot is round.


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
    """An agent as a disc with a nose, for when it is small or one of many."""
    at, radius, angle = camera.to_screen(agent.at), pixel_radius(agent, camera), math.radians(agent.facing)
    ahead, aside = QPointF(math.cos(angle), math.sin(angle)), QPointF(-math.sin(angle), math.cos(angle))
    nose = [at + ahead * (radius * 2.1), at + aside * radius * 0.95, at - aside * radius * 0.95]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.text))
    painter.drawPolygon(nose)
    painter.setPen(QPen(QColor(colours.outline), 1.5))
    painter.setBrush(QColor(colour).darker(150 if agent.gait == "crouch" else 100))
    painter.drawEllipse(at, radius, radius)


def draw_crowd(
    painter: QPainter,
    world: Snapshot,
    rows: NDArray[np.int64],
    camera: Camera,
    teams: Teams,
) -> None:
    """Many bodies as dots, a call for each colour and size. Those that are large enough have a nose."""
    origin = camera.to_screen((0, 0))
    x, y, radius, facing, side, is_agent = (
        world.bodies[name][rows] for name in ("x", "y", "radius", "facing", "side", "collides")
    )
    x, y = x * camera.scale + origin.x(), y * camera.scale + origin.y()
    sizes = np.maximum(3, np.rint(2 * radius * camera.scale)).astype(int)
    kinds = np.where(is_agent, side + 1, 0) * (sizes.max() + 1) + sizes
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for first in np.unique(kinds, return_index=True)[1].tolist():
        own, size = kinds == kinds[first], sizes.item(first)
        colour = QColor(teams[world.entities[world.ids[rows[first]]].team])
        cap = Qt.PenCapStyle.RoundCap if size > _LARGEST_SQUARE else Qt.PenCapStyle.SquareCap
        painter.setPen(QPen(colour, size, c=cap))
        painter.drawPointsNp(x[own], y[own])
        if size > _LARGEST_SQUARE and is_agent[first]:
            angles = np.radians(facing[own])
            painter.setPen(QPen(colour.lighter(150), max(2, size // 3)))
            painter.drawPointsNp(x[own] + 0.6 * size * np.cos(angles), y[own] + 0.6 * size * np.sin(angles))
    painter.restore()
