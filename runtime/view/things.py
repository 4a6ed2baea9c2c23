"""Draws the entities that are not agents."""

from functools import cache
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from levels.document import Thing
from runtime.plugins.discovery import classes_of
from runtime.snapshots.entities import EntityView
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.figures import pixel_radius
from runtime.view.lettering import draw_icon
from runtime.view.stamps import stamp
from runtime.view.viewport import Viewport


class ThingArt:
    """The base of a picture for some kind of thing. A feature declares its own in its `view` package."""

    order: ClassVar[int]  # Of those that suit a thing, the lowest draws it.

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        """Returns whether it suits that thing. `at` and `radius` are in pixels."""
        raise NotImplementedError


class _HiddenMarker(ThingArt):
    """No picture at all, for a marker that only designers should see."""

    order = 30

    def draw(self, view: Viewport, entity: EntityView, thing: Thing, at: QPointF, radius: float) -> bool:
        return thing.kind == "marker" and "unmarked" in view.switches


def draw_thing(view: Viewport, entity: EntityView) -> None:
    painter, colours, thing = view.painter, view.colours, view.world.level.things[str(entity.source)]
    at, radius = view.camera.to_screen(entity.at), pixel_radius(entity, view.camera)
    if any(art.draw(view, entity, thing, at, radius) for art in _arts()):
        return
    if thing.kind == "prop" and thing.icon:
        side = min(256, round(3.6 * radius))
        stamp(painter, square_round(at, side / 2), _draw_prop, thing.icon, colours.wall_face)
        return
    painter.setPen(QPen(QColor(colours.outline), 1.5))
    painter.setBrush(QColor({"prop": colours.wall, "marker": colours.zone}.get(thing.kind, colours.chosen)))
    corners = [QPointF(0, -radius), QPointF(radius, 0), QPointF(0, radius), QPointF(-radius, 0)]
    painter.drawPolygon([at + corner for corner in corners])


@cache
def _arts() -> list[ThingArt]:
    kinds: list[type[ThingArt]] = [_HiddenMarker, *classes_of("view", ThingArt)]
    return [kind() for kind in sorted(kinds, key=lambda kind: kind.order)]


def _draw_prop(painter: QPainter, box: QRectF, icon: str, colour: str) -> None:
    side = 0.85 * box.width()
    draw_icon(painter, box.center() + QPointF(side, side) / 20, side, icon, tinted("black", 90))
    draw_icon(painter, box.center(), side, icon, colour)
