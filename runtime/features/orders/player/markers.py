"""Draws on the ground who is selected, what they have been told, and what is being aimed."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.assets.ids import label_of
from runtime.features.combat.view.effects import lob_arc
from runtime.features.combat.weapons import abilities_of, weapon_of
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.giving import moves_of
from runtime.features.orders.player.aiming import AimPreview
from runtime.player.controls.selection import Selection
from runtime.snapshots.entities import AgentView
from runtime.view.boxes import square_round
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.characters import LARGER
from runtime.view.colours import WorldColours, tinted
from runtime.view.figures import pixel_radius
from runtime.view.labels import Label, Priority, text_face
from runtime.view.lettering import draw_icon
from runtime.view.picking import draw_ring_round
from runtime.view.viewport import Viewport

_MOST = 40  # Units whose orders are drawn.
_DASHED, _DOTTED = Qt.PenStyle.DashLine, Qt.PenStyle.DotLine


def draw_orders(painter: QPainter, selection: Selection, camera: Camera, colours: WorldColours) -> None:
    selected = selection.selected
    for unit in selection.units[:_MOST]:
        painter.setOpacity(1 if unit in selected else 0.5)
        _draw_moves(painter, unit, camera, colours)
        _draw_errand(painter, unit, camera, colours)
    painter.setOpacity(1)
    for unit in selected[:_MOST]:
        draw_ring_round(painter, unit, camera, _ring_round(unit, camera), colours.healing, 2, 45)


def add_labels(view: Viewport, selection: Selection, pixels: int) -> None:
    """The numbers of queued moves; and the names of the selected, unless the view names everyone."""
    camera, colour = view.camera, view.colours.text
    if camera.scale < SMALL_SCALE:
        return
    for unit in selection.units[:_MOST]:
        if not Unit.of(unit.spec.archetype).orders:
            continue
        moves = moves_of(unit)
        for number, move in enumerate(moves if len(moves) > 1 else (), 1):
            face = text_face(str(number), colour, view.colours, 10, False)
            view.labels.add(
                Label(camera.to_screen(move), [face], Priority.NOTE, "on", covers=True, colour=colour)
            )
        if unit in selection.selected and not view.shows_names:
            at, ring = camera.to_screen(unit.at), _ring_round(unit, camera)
            view.labels.caption(at, label_of(unit.id), colour, Priority.NAME, gap=ring, pixels=pixels)


def draw_aim(painter: QPainter, aim: AimPreview, camera: Camera, colours: WorldColours) -> None:
    ability, scale = aim.ability, camera.scale
    user, at, stand = (camera.to_screen(point) for point in (aim.unit.at, aim.at, aim.used_from))
    for place, loudness in aim.noises:
        _circle(
            painter, camera.to_screen(place), loudness * scale, QPen(QColor(colours.signal), 1.5, _DASHED), 24
        )
    if ability.blast:
        colour = colours.alarmed if ability.damage > 0 else colours.mark
        _circle(painter, at, ability.blast * scale, QPen(QColor(colour), 1.5), 50)
    if ability.aim != "self":
        _circle(painter, user, ability.range * scale, QPen(tinted(colours.text, 130), 1), 0)
        painter.setPen(QPen(tinted(colours.player, 200), 1.5, _DASHED))
        painter.drawLine(user, stand)
        is_blocked = aim.obstacle and stand == user
        painter.setPen(QPen(tinted(colours.alarmed if is_blocked else colours.text, 220), 1.5, _DOTTED))
        painter.drawPolyline(lob_arc(stand, at) if ability.delivery == "lob" else [stand, at])
    if aim.target and ability.silent_from_behind:
        reach = (ability.range + 0.3) * scale
        painter.setPen(QPen(tinted(colours.healing, 170), 1))
        painter.setBrush(tinted(colours.healing, 60))
        box = square_round(at, reach)
        painter.drawPie(box, round(16 * (90 - aim.target.facing)), 16 * 180)
    if aim.target:
        colour = colours.healing if aim.is_silent or ability.damage < 0 else colours.alarmed
        draw_ring_round(painter, aim.target, camera, _ring_round(aim.target, camera), colour, 2.5, 50)
    for listener in aim.listeners[:_MOST]:
        ring, spot = _ring_round(listener, camera), camera.to_screen(listener.at)
        _circle(painter, spot, ring, QPen(QColor(colours.signal), 2), 70)
        draw_icon(painter, spot + QPointF(ring + 7, -ring), 16, "ear-hearing", colours.signal)


def _draw_moves(painter: QPainter, unit: AgentView, camera: Camera, colours: WorldColours) -> None:
    path, moves = unit.path, moves_of(unit)
    if Unit.of(unit.spec.archetype).orders is None:
        moves = tuple(path[-1:])
    elif moves and path and camera.to_screen(path[-1]) != camera.to_screen(moves[0]):
        path = []  # It is left over from before an order that it has yet to act on.
    corners = [camera.to_screen(point) for point in (unit.at, *path, *moves)]
    painter.setPen(QPen(tinted(colours.healing, 190), 1.5, _DASHED))
    painter.drawPolyline(corners[::-1])  # From its end, so that the dashes hold still.
    size = min(9.0, max(3.5, camera.scale * 0.26))
    for move in moves:
        _circle(painter, camera.to_screen(move), size, QPen(QColor(colours.healing), 1.5), 70)


def _draw_errand(painter: QPainter, unit: AgentView, camera: Camera, colours: WorldColours) -> None:
    """A line to where it is to attack or use an ability, and the ability's icon there."""
    if (orders := Unit.of(unit.spec.archetype).orders) is None:
        return
    writes = orders.writes
    name, on, point, foe = (
        unit.value_of(key) if key else None for key in (writes.ability, writes.on, writes.at, writes.attack)
    )
    ability = abilities_of(unit.spec).get(name or (weapon_of(unit) if foe else None) or "")
    if ability is None:
        return
    target = unit.world.agents.get((on if name else foe) or "")
    at = camera.to_screen(target.at if target else point or unit.at)
    painter.setPen(QPen(tinted(colours.chosen, 190), 1.5, _DASHED))
    painter.drawLine(at, camera.to_screen(unit.at))
    if target or not point:
        ring = _ring_round(target or unit, camera)
        _circle(painter, at, ring, QPen(QColor(colours.chosen), 2), 0)
        at += QPointF(-ring - 7, -ring - 3)
    painter.setPen(QPen(QColor(colours.chosen), 1.5))
    painter.setBrush(QColor(colours.outside))
    painter.drawEllipse(at, 10, 10)
    draw_icon(painter, at, 14, ability.icon, colours.chosen)


def _ring_round(agent: AgentView, camera: Camera) -> float:
    return pixel_radius(agent, camera) * LARGER * 1.2 + 2


def _circle(painter: QPainter, at: QPointF, radius: float, pen: QPen, fill: int) -> None:
    painter.setPen(pen)
    painter.setBrush(tinted(pen.color().name(), fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius, radius)
