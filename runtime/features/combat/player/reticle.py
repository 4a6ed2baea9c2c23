"""Where a directly controlled character aims."""

import math

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.keys.types import Point
from runtime.features.combat.player.vitals import reloaded_share
from runtime.features.combat.sights import spread_share
from runtime.features.combat.weapons import abilities_of, ammo_of, recoil_of, weapon_of
from runtime.player.drawing.panels import BAD, WARM
from runtime.snapshots.entities import AgentView
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import tinted

_LEAST, _MOST = 6.0, 90.0  # Pixels from its middle to its arms.
_HIT_FRAMES = 12


def opening(agent: AgentView, point: Point, camera: Camera) -> float:
    """How many pixels to each side of the point a shot may stray."""
    spread = 0.0
    if name := weapon_of(agent):
        spread = (abilities_of(agent.spec)[name].spread + recoil_of(agent, name)) * spread_share(agent, name)
    return min(
        _MOST, _LEAST + math.tan(math.radians(min(spread, 80))) * math.dist(agent.at, point) * camera.scale
    )


def draw_reticle(painter: QPainter, agent: AgentView, point: Point, camera: Camera) -> None:
    at, gap, share = camera.to_screen(point), opening(agent, point, camera), reloaded_share(agent)
    weapon, x, y, far = weapon_of(agent), round(at.x()), round(at.y()), round(gap)
    bars = [QRect(x - 1, y - 1, 2, 2)]  # Whole pixels are many times quicker than lines.
    colour = "white"
    if weapon:
        for out in (far - 1, -far - 8):
            bars += [QRect(x + out, y - 1, 9, 2), QRect(x - 1, y + out, 2, 9)]
        if not ammo_of(agent):
            colour = BAD
        elif math.dist(agent.at, point) > abilities_of(agent.spec)[
            weapon
        ].range or agent.surroundings.hill_before(point):
            colour = "#aab2c0"
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for tint, rim in ((tinted("black", 150), 1), (QColor(colour), 0)):
        for bar in bars:
            painter.fillRect(bar.adjusted(-rim, -rim, rim, rim), tint)
        if not weapon:
            painter.setPen(QPen(tint, 2 + 2 * rim))
            painter.drawEllipse(at, 8, 8)
    if share is not None:
        painter.setPen(QPen(QColor(WARM), 3))
        painter.drawArc(square_round(at, 20), 90 * 16, round(-360 * 16 * share))
    if _has_just_hit(agent):
        corners = [QPointF(x, y) for x in (-1, 1) for y in (-1, 1)]
        painter.setPen(QPen(QColor(BAD), 2.5))
        painter.drawLines([QLineF(at + way * 7, at + way * 13) for way in corners])


def _has_just_hit(agent: AgentView) -> bool:
    world = agent.world
    return any(
        event.kind == "impact"
        and event.detail[1]
        and event.subject in abilities_of(agent.spec)
        and world.frame - event.frame < _HIT_FRAMES
        and math.dist(event.detail[0], agent.at) > agent.radius + 0.2
        for event in world.recent
    )
