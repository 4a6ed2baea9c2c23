"""Draws weapons, ammunition and health on the ground, and their being taken."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.events import Event
from levels.document import Thing
from runtime.features.combat.view.weapons import MOST_STARS, ability_named, colour_of, draw_rank
from runtime.snapshots.entities import EntityView
from runtime.view.boxes import square_round
from runtime.view.colours import DARK, tinted
from runtime.view.layer import EFFECTS, Layer
from runtime.view.lettering import draw_icon
from runtime.view.particles import draw_burst, draw_glow, draw_ring
from runtime.view.stamps import stamp
from runtime.view.things import ThingArt
from runtime.view.viewport import Viewport

TAKEN_FRAMES = 80


class LyingWeapon(ThingArt):
    """The picture of a ranked weapon, in its colour."""

    order = 40

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        ability = ability_named(view.world, thing.ability) if thing.ability else None
        if ability is None or not (colour := colour_of(ability)):
            return False
        side = max(18, round(1.3 * view.camera.scale + 20 * min(1, view.camera.scale / 17)))
        bob = side / 30 * math.sin(view.world.frame / 14 + entity.row)
        box = QRectF(at.x() - side / 2, at.y() - side / 2 + bob, side, side)
        stamp(view.painter, box, _draw_weapon, ability.icon, colour, ability.rank)
        return True


class LyingSupply(ThingArt):
    """The picture of health or ammunition: a bright icon on a dark disc that glows, in either theme."""

    order = 60

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        if thing.kind != "pickup" or not (thing.health or thing.ability):
            return False
        project, icon, colour = view.world.project, "plus-thick", DARK.healing
        if thing.ability:
            document = project.documents.get(project.library.file("abilities", thing.ability), {})
            icon, colour = str(document.get("icon", "ammunition")), DARK.chosen
        side = round(3.2 * max(5.0, radius * 1.5))
        glow = round(1.35 + 0.15 * math.sin(view.world.frame / 14 + entity.row), 1)
        stamp(view.painter, square_round(at, side / 2), _draw_pickup, icon, colour, glow)
        return True


class TakenPickups(Layer):
    """The layer that names what has just been picked up."""

    order = EFFECTS + 50
    events = ("pickup",)

    def paint(self, view: Viewport) -> None:
        view.animate(view.events.young("pickup", TAKEN_FRAMES), draw_taken)


def draw_taken(view: Viewport, event: Event, age: float) -> None:
    (place, name), painter, scale, colours = event.detail[:2], view.painter, view.camera.scale, view.colours
    if not view.near.contains(*place):
        return
    at, ability = view.camera.to_screen(place), ability_named(view.world, name)
    draw_burst(painter, event, at, age, colours.fire, reach=scale, size=0.08 * scale, count=14, rise=scale)
    if age < 0.3:
        draw_ring(painter, at, scale * (0.3 + 4 * age), colours.fire, 10 * (0.3 - age))
    title = (ability and ability.title) or name.replace("_", " ")
    view.labels.passing(at - QPointF(0, 40 + 22 * age), f"+ {title}", colours.chosen, 12)


def _draw_pickup(painter: QPainter, box: QRectF, icon: str, colour: str, glow: float) -> None:
    at, radius = box.center(), box.width() / 3.2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted(colour, 45))
    painter.drawEllipse(at, radius * glow, radius * glow)
    painter.setPen(QPen(QColor(colour), 1.3))
    painter.setBrush(QColor(DARK.ink))
    painter.drawEllipse(at, radius, radius)
    draw_icon(painter, at, radius * 1.4, icon, colour)


def _draw_weapon(painter: QPainter, box: QRectF, icon: str, colour: str, rank: int) -> None:
    side = box.width()
    draw_glow(painter, box.center(), side / 2, colour, 170)
    painter.setPen(QPen(QColor(colour), 1.5))
    painter.setBrush(QColor(DARK.ink))
    painter.drawRoundedRect(QRectF(0.2 * side, 0.15 * side, 0.6 * side, 0.7 * side), side / 9, side / 9)
    draw_icon(painter, QPointF(side / 2, 0.41 * side), 0.44 * side, icon, colour)
    draw_rank(
        painter, QPointF(side / 2, 0.73 * side), 0.5 * side / max(3, min(rank, MOST_STARS)), rank, "white"
    )
