"""Draws doors, the plates that hold them open and the levers that unlock them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from behaviours.assets.ids import label_of
from levels.document import Zone
from runtime.features.doors.game_fields import DoorState
from runtime.features.doors.state import is_open
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import SMALL_SCALE
from runtime.view.colours import WorldColours, tinted
from runtime.view.kept import KeptDrawing, KeptMarks
from runtime.view.labels import Priority, Side
from runtime.view.layer import GROUND, Layer
from runtime.view.lettering import draw_icon
from runtime.view.pens import pen_of
from runtime.view.viewport import Viewport

_SPILL = 4  # Pixels by which a switch's picture may pass its zone.


class Doors(Layer):
    """The layer of doors and their switches."""

    order = GROUND + 20
    part = "zones"

    def __init__(self) -> None:
        self._switches: defaultdict[tuple[str, str], KeptDrawing] = defaultdict(KeptDrawing)
        self._kept = KeptMarks()
        self._level: object = None
        self._doors: list[Zone] = []
        self._grid: object = None
        self._plates: list[Zone] = []  # Of the doors that are open.

    def paint(self, view: Viewport) -> None:
        world, zones = view.world, view.world.level.zones
        if self._level is not world.level:
            self._level, self._doors = world.level, [zone for zone in zones.values() if zone.is_door]
            self._switches.clear()
            self._grid = None
        if not self._doors:
            return
        if self._grid is not world.grid:
            self._grid, opened = world.grid, (door for door in self._doors if is_open(world, door))
            self._plates = [zones[own] for door in opened for own in door.opened_by if own in zones]
        pressed = [_is_stood_on(world, plate) for plate in self._plates]
        facts = world.grid, pressed, DoorState.of(world.game_state).unlocked, "patrols" in view.switches
        self._kept.paint(view, facts, self._draw)

    def _draw(self, view: Viewport) -> None:
        for door in self._doors:
            _draw_door(view, door, self._switches)


def _draw_door(view: Viewport, door: Zone, kept: Mapping[tuple[str, str], KeptDrawing]) -> None:
    """A wire runs from each switch to its door, and is green while it holds the door open."""
    painter, world, camera, colours = view.painter, view.world, view.camera, view.colours
    zones, opened, box = world.level.zones, is_open(world, door), camera.box_of(door)
    captions: list[tuple[QPointF, Side, str, str, bool]] = [
        (QPointF(box.center().x(), box.bottom()), "below", door.id, "open" if opened else "shut", opened)
    ]
    for own in (own for own in (*door.opened_by, *door.unlocked_by) if own in zones):
        place = camera.box_of(zones[own])
        if own in door.opened_by:
            draw, advice, is_on = _draw_plate, "holds it open", opened and _is_stood_on(world, zones[own])
        else:
            draw, advice = _draw_lever, "opens it for good"
            is_on = door.id in DoorState.of(world.game_state).unlocked
        colour = colours.healing if is_on else colours.gate
        painter.setPen(pen_of(colour, 190 if is_on else 85, 1, "dash"))
        painter.drawPolyline([place.center(), QPointF(place.center().x(), box.center().y()), box.center()])
        area = partial(place.adjusted, -_SPILL, -_SPILL, _SPILL, _SPILL)
        kept[door.id, own].paint(view, is_on, area, partial(_draw_switch, draw, zones[own], colour, is_on))
        captions.append((QPointF(place.center().x(), place.top()), "above", own, advice, is_on))
    if opened:
        painter.setPen(QPen(tinted(colours.healing, 200), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(tinted(colours.healing, 45))
        painter.drawRect(box)
    if "patrols" in view.switches or camera.scale < 1.5 * SMALL_SCALE:
        return  # With that switch, every zone has its name already.
    for at, side, name, advice, is_on in captions:
        colour = colours.healing if is_on else colours.gate
        view.labels.caption(
            at, label_of(f"{name} · {advice}"), colour, Priority.PLACE, side, short=label_of(name)
        )


def _draw_switch(draw: Callable[..., None], switch: Zone, colour: str, is_on: bool, view: Viewport) -> None:
    draw(view.painter, _draw_base(view, switch, colour), colour, is_on, view.colours)


def _is_stood_on(world: Snapshot, zone: Zone) -> bool:
    (x, y), (width, height) = zone.at, zone.size
    near = world.agents_near((x + width / 2, y + height / 2), width + height)
    return any(zone.holds(*agent.at) for agent in near)


def _draw_base(view: Viewport, switch: Zone, colour: str) -> QRectF:
    """It lies on the floor, under any door or wall that its zone takes in. Returns where its picture goes."""
    painter, camera, grid = view.painter, view.camera, view.world.level.grid
    box = spot = camera.box_of(switch)
    side = min(box.width(), box.height())
    painter.save()
    if box.intersects(QRectF(0, 0, camera.width, camera.height)) and (solid := switch.solid_tiles(grid)):
        floor = QRegion(box.toAlignedRect())
        for column, row in solid:
            floor -= QRegion(camera.transform.mapRect(QRectF(column, row, 1, 1)).toAlignedRect())
        painter.setClipRegion(floor, Qt.ClipOperation.IntersectClip)
        parts = cast(Iterable[QRect], floor)
        spot = QRectF(max(parts, key=lambda part: min(part.width(), part.height()), default=box.toRect()))
    painter.setPen(QPen(QColor(colour), max(1.0, min(2.5, side / 18))))
    painter.setBrush(
        tinted(view.colours.wall_face, 255 if spot is box else 110)
    )  # Or it would pass for wall.
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), side / 8, side / 8)
    painter.restore()
    return spot


def _draw_plate(painter: QPainter, box: QRectF, colour: str, is_on: bool, colours: WorldColours) -> None:
    side = min(box.width(), box.height())
    draw_icon(
        painter, box.center(), min(64, side * 0.62), "shoe-print", tinted(colour, 150 if is_on else 255)
    )


def _draw_lever(painter: QPainter, box: QRectF, colour: str, is_on: bool, colours: WorldColours) -> None:
    side = min(box.width(), box.height())
    foot = box.center() + QPointF(0, side * 0.24)
    knob = foot + QPointF(side * (0.32 if is_on else -0.32), -side * 0.46)
    painter.setPen(QPen(QColor(colours.ink), side * 0.18, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(foot - QPointF(side * 0.28, 0), foot + QPointF(side * 0.28, 0))
    painter.setPen(QPen(QColor(colours.text), side * 0.09, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(foot, knob)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(knob, side * 0.14, side * 0.14)
