"""Draws what lies on the ground in an RPG, and the stairs."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QLinearGradient, QPainter, QPen

from levels.document import Thing
from runtime.features.rpg.character import Drop
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.rows import QUALITIES
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.features.rpg.view.rpg_layer import RpgLayer
from runtime.snapshots.entities import EntityView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.colours import DARK, tinted
from runtime.view.labels import Label, Priority, sprite_face
from runtime.view.layer import FIGURES
from runtime.view.lettering import draw_icon, font_of
from runtime.view.particles import draw_glow
from runtime.view.sprites import Sprite, cut_out, put
from runtime.view.stamps import stamp
from runtime.view.things import ThingArt
from runtime.view.viewport import Viewport

_MOST_LABELS = 24
_MOST_RISES = 6  # Lines by which a label may move to keep clear of others, before it is left out.


class Drops(RpgLayer):
    """The layer of the items on the ground."""

    order = FIGURES + 40

    def paint(self, view: Viewport) -> None:
        bases, ratio = RpgTraits.of(view.world).rules.items, view.ratio
        for drop in _in_view(view.world, view.camera):
            icon = base.icon if (base := bases.get(drop.item.base)) else "treasure-chest"
            sprite = _lying(icon, drop.item.quality, max(6, round(0.55 * view.camera.scale)), ratio)
            put(view.painter, view.camera.to_screen(drop.at), sprite)


class DropLabels(RpgLayer):
    """The layer of those items' names."""

    order = FIGURES + 55  # Before the monsters' plates, so that they hold still to be clicked.

    def paint(self, view: Viewport) -> None:
        camera, pixels = view.camera, _pixels(view.camera)
        drops = _in_view(view.world, camera) if camera.scale >= SMALL_SCALE else []
        # The best come first, and so have the places nearest to where they lie.
        for drop in sorted(drops, key=lambda one: -QUALITIES.index(one.item.quality))[:_MOST_LABELS]:
            faces = [sprite_face(_label(drop.item.title, drop.item.quality, pixels, view.ratio))]
            at, gap, reach = camera.to_screen(drop.at), 0.35 * camera.scale, _MOST_RISES * faces[0].height
            colour = QUALITY_COLOURS[drop.item.quality]
            view.labels.add(Label(at, faces, Priority.BADGE, "above", gap, reach, True, colour, drop, reach))


class Stairs(ThingArt):
    """The picture of a thing with the tag `stairs`."""

    order = 20

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        if "stairs" not in entity.tags:
            return False
        stamp(view.painter, square_round(at, round(2.6 * radius) / 2), _draw_stairs)
        return True


def _draw_stairs(painter: QPainter, box: QRectF) -> None:
    """They go down, up the screen, into the dark."""
    painter.scale(box.width(), box.height())
    painter.setPen(QPen(QColor(DARK.ink), 0.02))
    painter.setBrush(QColor("#8b8a90"))
    painter.drawRoundedRect(QRectF(0.02, 0.02, 0.96, 0.96), 0.05, 0.05)
    painter.fillRect(QRectF(0.13, 0.12, 0.74, 0.86), QColor("#07070b"))
    for step in range(6):
        tread = QRectF(0.14 + 0.022 * step, 0.86 - 0.125 * step, 0.72 - 0.044 * step, 0.105)
        painter.fillRect(tread, QColor("#a39c8c").darker(round(100 * 1.38**step)))
    for joint in (0.25, 0.5, 0.75):
        for x in (0.02, 0.87):
            painter.drawLine(QPointF(x, joint), QPointF(x + 0.11, joint))


def _in_view(world: Snapshot, camera: Camera) -> list[Drop]:
    seen = camera.visible.adjusted(-1, -1, 1, 2)
    return [drop for drop in RpgState.of(world.game_state).drops if seen.contains(*drop.at)]


def _pixels(camera: Camera) -> int:
    return min(max(round(camera.scale / 3.6), 10), 16)


@lru_cache(maxsize=256)
def _measured(title: str, pixels: int) -> tuple[str, int, int]:
    metrics = QFontMetrics(font_of(pixels, True))
    text = metrics.elidedText(title, Qt.TextElideMode.ElideRight, 24 * pixels)
    return text, metrics.horizontalAdvance(text) + 12, pixels + 7


@lru_cache(maxsize=256)
def _label(title: str, quality: str, pixels: int, ratio: float) -> Sprite:
    (text, width, height), colour = _measured(title, pixels), QUALITY_COLOURS[quality]

    def draw(painter: QPainter) -> None:
        box = QRectF(0.5, 0.5, width - 1, height - 1)
        painter.setPen(QPen(tinted(colour, 60 if quality == "common" else 190), 1))
        painter.setBrush(tinted(DARK.ink, 205))
        painter.drawRoundedRect(box, 3, 3)
        painter.setFont(font_of(pixels, True))
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    return cut_out(draw, width, 0, height, ratio)


@lru_cache(maxsize=256)
def _lying(icon: str, quality: str, side: int, ratio: float) -> Sprite:
    """From rare up, a beam stands over it."""
    colour, rank = QUALITY_COLOURS[quality], QUALITIES.index(quality)

    def draw(painter: QPainter) -> None:
        draw_glow(painter, QPointF(), side * 1.1, colour, 50 + 30 * rank)
        beam = QLinearGradient(0, 0, 0, -side * (rank + 1))
        beam.setColorAt(0, tinted(colour, 120))
        beam.setColorAt(1, tinted(colour, 0))
        if rank > 1:
            for half in (0.22 * side, 0.07 * side):
                painter.fillRect(QRectF(-half, -side * (rank + 1), 2 * half, side * (rank + 1)), beam)
        draw_icon(painter, QPointF(1, 1.5), side, icon, DARK.ink)
        draw_icon(painter, QPointF(), side, icon, colour)

    return cut_out(draw, 1.2 * side, 6 * side, 1.2 * side, ratio)
