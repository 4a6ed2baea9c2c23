"""What is under the pointer in an RPG, and the marks that lead the eye."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from behaviours.keys.types import Point
from runtime.features.rpg.character import Drop
from runtime.features.rpg.player.driver import HeroDriver
from runtime.features.rpg.view.figures import figure_of
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera
from runtime.view.colours import DARK, tinted
from runtime.view.creature_art import LOOKS
from runtime.view.labels import Placed
from runtime.view.own_art import FEET
from runtime.view.particles import draw_glow
from runtime.view.picking import pictured_at
from runtime.view.stamps import stamp
from runtime.world.entities import Agent

_TORCH = 5.5  # Metres.
_SLACK = 0.25  # Metres by which the pointer may miss a figure.


def target_at(hero: Agent, point: Point) -> str | Point | None:
    """The enemy whose picture is there, or else the middle of a tile that can be broken."""
    world, (x, y), found = hero.world, point, []
    if foes := [one.id for one in pictured_at(world, point, _SLACK) if hero.is_hostile_to(one.id)]:
        return foes[0]
    for one in world.agents_near((x, y + 0.7), 1.8):
        kind, (own_x, own_y) = one.spec.archetype, one.at
        if abs(own_x - x) < 1.6 * kind.radius + _SLACK and hero.is_hostile_to(one.id):
            height = figure_of(world, kind, {}).height if kind.look in LOOKS else kind.radius
            if -kind.radius - _SLACK < own_y - y < height + _SLACK:
                found.append((math.dist((own_x, own_y - height / 3), point), one.id))
    if found:
        return min(found)[1]
    is_breakable = world.grid.holds(x, y) and world.grid.strength[int(y), int(x)]
    return (int(x) + 0.5, int(y) + 0.5) if is_breakable else None


def drop_labels(placed: Iterable[Placed]) -> list[tuple[QRectF, Drop]]:
    return [(one.box, one.label.about) for one in placed if isinstance(one.label.about, Drop)]


def draw_marks(
    painter: QPainter, hero: AgentView | None, foe: AgentView | None, driver: HeroDriver, camera: Camera
) -> None:
    """Under what would be attacked, and where the hero is going."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(tinted(DARK.alarmed, 230), 2))
    if foe:
        radius = foe.radius * camera.scale
        painter.drawEllipse(camera.to_screen(foe.at) + QPointF(0, FEET * radius), 2 * radius, 0.85 * radius)
    elif isinstance(driver.pointed, tuple):
        painter.drawEllipse(camera.to_screen(driver.pointed), 0.75 * camera.scale, 0.75 * camera.scale)
    if hero and driver.target is None and "go" not in driver.held and (path := hero.path):
        painter.setPen(QPen(tinted(DARK.text, 150), 1.5))
        painter.drawEllipse(camera.to_screen(path[-1]), 0.3 * camera.scale, 0.14 * camera.scale)


def draw_torchlight(painter: QPainter, hero: AgentView, camera: Camera) -> None:
    at, reach = camera.to_screen(hero.at), round(_TORCH * camera.scale)
    stamp(painter, QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach), _draw_pool)


def _draw_pool(painter: QPainter, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    draw_glow(painter, box.center(), box.width() / 2, "#ffc880", 62)
