"""Draws the entities that are not agents."""

from functools import cache
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from levels.document import Thing
from runtime.plugins.discovery import classes_of
from runtime.snapshots.entities import EntityView
from runtime.view.boxes import square_round
from runtime.view.colours import DARK
from runtime.view.figures import pixel_radius
from runtime.view.lettering import draw_icon
from runtime.view.poses import at_angle
from runtime.view.stamps import stamp
from runtime.view.symbols import SMALLEST_SYMBOL, THING_COLOURS, draw_symbol, symbol_of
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
    painter, thing = view.painter, view.world.level.things[str(entity.source)]
    at, radius = view.camera.to_screen(entity.at), pixel_radius(entity, view.camera)
    for art in _arts():
        if art.draw(view, entity, thing, at, radius):
            return
    if thing.kind == "prop" and thing.icon:
        side = min(256, max(16, round(3.6 * radius)))
        stamp(painter, square_round(at, side / 2), draw_prop, thing.icon)
        return
    draw_symbol(painter, at, symbol_of(entity, ""), max(SMALLEST_SYMBOL, round(1.5 * radius)))


@cache
def _arts() -> list[ThingArt]:
    kinds: list[type[ThingArt]] = [_HiddenMarker, *classes_of("view", ThingArt)]
    return [kind() for kind in sorted(kinds, key=lambda kind: kind.order)]


def draw_prop(painter: QPainter, box: QRectF, icon: str, colour: str | None = None) -> None:
    """Pale with an outline in ink, so that one of the two shows on any ground."""
    side = 0.85 * box.width()
    for eighth in range(8):
        shift = QPointF(*at_angle(45 * eighth, max(1.5, side / 24)))
        draw_icon(painter, box.center() + shift, side, icon, DARK.ink)
    draw_icon(painter, box.center(), side, icon, colour or THING_COLOURS["prop"])
