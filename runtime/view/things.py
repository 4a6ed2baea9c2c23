"""Draws pickups, props and markers."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from runtime.features.combat.view.weapons import ability_named, colour_of, draw_lying_weapon
from runtime.features.missions.game_fields import MissionState
from runtime.features.missions.view.goals import draw_beacon, draw_item
from runtime.features.rpg.view.loot import draw_stairs
from runtime.snapshots.entities import EntityView
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.lettering import draw_icon
from runtime.view.stamps import stamp


def draw_thing(
    painter: QPainter, entity: EntityView, camera: Camera, colours: WorldColours, shows_markers: bool
) -> None:
    at, radius, world = camera.to_screen(entity.at), pixel_radius(entity, camera), entity.world
    thing = world.level.things.get(str(entity.source))
    if any(mission.lights == entity.id for mission in world.level.missions.values()):
        draw_beacon(painter, at, radius, entity.id in MissionState.of(world.game_state).lit, colours)
        return
    if "stairs" in entity.tags:
        side = round(2.6 * radius)
        stamp(painter, square_round(at, side / 2), draw_stairs)
        return
    if entity.kind == "marker" and not shows_markers:
        return
    ability = ability_named(world, thing.ability) if thing and thing.ability else None
    if ability and (colour := colour_of(ability)):
        side, bob = (
            max(18, round(1.3 * camera.scale + 20 * min(1, camera.scale / 17))),
            math.sin(world.frame / 14 + entity.row),
        )
        box = QRectF(at.x() - side / 2, at.y() - side / 2 + side / 30 * bob, side, side)
        stamp(painter, box, draw_lying_weapon, ability.icon, colour, ability.rank)
        return
    if thing and thing.kind == "pickup" and thing.item:
        draw_item(painter, at, max(4.0, radius * 1.5), world.frame + 20 * entity.row, colours)
        return
    if thing and thing.kind == "pickup" and (thing.health or thing.ability):
        document = world.project.documents.get(world.project.library.file("abilities", thing.ability or ""))
        icon = str((document or {}).get("icon", "ammunition")) if thing.ability else "plus-thick"
        colour, radius = colours.chosen if thing.ability else colours.healing, max(5.0, radius * 1.5)
        side = round(3.2 * radius)
        glow = round(1.35 + 0.15 * math.sin(world.frame / 14 + entity.row), 1)
        box = square_round(at, side / 2)
        stamp(painter, box, _draw_pickup, icon, colour, colours.outside, glow)
        return
    if thing and thing.kind == "prop" and thing.icon:
        side = min(256, round(3.6 * radius))
        box = square_round(at, side / 2)
        stamp(painter, box, _draw_prop, thing.icon, colours.wall_face)
        return
    painter.setPen(QPen(QColor(colours.outline), 1.5))
    painter.setBrush(
        QColor({"pickup": colours.chosen, "marker": colours.zone}.get(entity.kind, colours.wall))
    )
    corners = [QPointF(0, -radius), QPointF(radius, 0), QPointF(0, radius), QPointF(-radius, 0)]
    painter.drawPolygon([at + corner for corner in corners])


def _draw_prop(painter: QPainter, box: QRectF, icon: str, colour: str) -> None:
    side = 0.85 * box.width()
    draw_icon(painter, box.center() + QPointF(side, side) / 20, side, icon, tinted("black", 90))
    draw_icon(painter, box.center(), side, icon, colour)


def _draw_pickup(painter: QPainter, box: QRectF, icon: str, colour: str, back: str, glow: float) -> None:
    at, radius = box.center(), box.width() / 3.2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(colour, 45))
    painter.drawEllipse(at, radius * glow, radius * glow)
    painter.setPen(QPen(QColor(colour), 1.3))
    painter.setBrush(QColor(back))
    painter.drawEllipse(at, radius, radius)
    draw_icon(painter, at, radius * 1.4, icon, colour)
