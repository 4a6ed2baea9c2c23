"""Draws shots, blows, blasts and wounds, from recent events."""

import math

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPen, QRadialGradient

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from runtime.features.combat.view.corpses import archetype_of
from runtime.features.combat.view.shards import SHATTER_FRAMES, draw_shatter
from runtime.features.combat.view.swings import TRAIL_FRAMES, draw_trail
from runtime.features.combat.view.weapons import ability_named, colour_of, draw_shot
from runtime.view.boxes import square_round
from runtime.view.colours import tinted
from runtime.view.layer import EFFECTS, Layer
from runtime.view.particles import draw_burst, draw_glow
from runtime.view.recent_events import MOST_OF_A_KIND
from runtime.view.viewport import Viewport

_FLASH_FRAMES = 6
_TRACER = 1.6  # Metres.
_DODGED_BELOW = 16  # Metres a second. A slower shot is drawn as a bolt, to be stepped out of the way of.
_ROUND = Qt.PenCapStyle.RoundCap


class Attacks(Layer):
    """The layer of shots in flight, the trails of swings, and the tiles that they break."""

    order = EFFECTS + 10
    events = ("launch", "sweep", "shatter")

    def paint(self, view: Viewport) -> None:
        landed = {event.cause for event in view.events.by_kind["impact"]}
        for event in view.events.by_kind["launch"][-MOST_OF_A_KIND:]:
            if event.number not in landed or view.world.frame - event.frame <= _FLASH_FRAMES:
                _draw_launch(view, event, event.number in landed)
        view.animate(view.events.young("sweep", TRAIL_FRAMES), draw_trail)
        view.animate(view.events.young("shatter", SHATTER_FRAMES), draw_shatter)


class Hits(Layer):
    """The layer of impacts, strikes and blasts."""

    order = EFFECTS + 30
    events = ("impact", "strike", "blast")

    def paint(self, view: Viewport) -> None:
        view.animate(view.events.young("impact", 20), _draw_impact)
        view.animate(view.events.young("strike", 16), _draw_strike)
        view.animate(view.events.young("blast", 40), _draw_blast)


class Wounds(Layer):
    """The layer of blood, and of the health that is lost or gained."""

    order = EFFECTS + 60
    events = ("wound",)

    def paint(self, view: Viewport) -> None:
        view.animate(view.events.young("wound", 60), _draw_wound)


def _draw_launch(view: Viewport, event: Event, has_landed: bool) -> None:
    (start, end, speed, delivery), frames = event.detail[:4], view.world.frame - event.frame
    painter, scale, fire = view.painter, view.camera.scale, view.colours.fire
    length, flown = max(1e-6, math.dist(start, end)), speed * frames / FRAMES_A_SECOND
    origin = view.camera.to_screen(start)
    metre = (view.camera.to_screen(end) - origin) / length
    ability = ability_named(view.world, event.subject)
    is_wave = ability and ability.rank and ability.pellets > 1
    if delivery == "shot" and frames <= _FLASH_FRAMES and not is_wave and view.near.contains(*start):
        _draw_glow(view, origin + metre * 0.95, 0.7 * scale, fire)
    if has_landed or flown > length:
        return
    if ability and ability.rank and delivery == "shot":
        ahead = flown / length
        if view.near.contains(*(own + (far - own) * ahead for own, far in zip(start, end, strict=True))):
            draw_shot(painter, ability, origin, metre, flown)
        return
    if delivery == "shot" and speed < _DODGED_BELOW:
        at, colour = origin + metre * flown, view.colours.alarmed
        painter.setPen(QPen(tinted(colour, 120), 0.14 * scale, c=_ROUND))
        painter.drawLine(origin + metre * max(0.0, flown - _TRACER / 2), at)
        _draw_glow(view, at, max(4.0, 0.3 * scale), colour)
        return
    if delivery == "shot":
        for tail, alpha, width in ((_TRACER, 110, 1.5), (_TRACER / 3, 255, 2.5)):
            painter.setPen(QPen(tinted(fire, alpha), width, c=_ROUND))
            painter.drawLine(origin + metre * max(0.0, flown - tail), origin + metre * flown)
        return
    if ability and ability.blast and ability.damage > 0:  # So that there is a chance to step out of it.
        painter.setPen(QPen(tinted(view.colours.alarmed, 220), 2))
        painter.setBrush(tinted(view.colours.alarmed, 30 + 70 * min(1.0, flown / length)))
        painter.drawEllipse(origin + metre * length, ability.blast * scale, ability.blast * scale)
    arc = lob_arc(origin, origin + metre * length, flown / length)
    painter.setPen(QPen(tinted(view.colours.text, 120), 1.5, Qt.PenStyle.DotLine))
    painter.drawPolyline(arc)
    size = max(2.5, 0.15 * scale)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tinted("black", 90))
    painter.drawEllipse(origin + metre * flown, size, size * 0.7)
    painter.setPen(QPen(QColor(view.colours.outline), 1))
    painter.setBrush(QColor(view.colours.text))
    painter.drawEllipse(arc[-1], size, size)


def _draw_impact(view: Viewport, event: Event, age: float) -> None:
    if not view.near.contains(*event.detail[0]):
        return
    painter, at, scale = view.painter, view.camera.to_screen(event.detail[0]), view.camera.scale
    has_hit = event.detail[1]
    if not has_hit and (ability := ability_named(view.world, event.subject)) and ability.pellets > 1:
        draw_glow(painter, at, 0.4 * scale, colour_of(ability) or view.colours.dust, 150)
        return  # There are too many for sparks.
    if not has_hit:
        draw_burst(painter, event, at, age, view.colours.dust, reach=0.5 * scale, size=0.06 * scale, count=6)
    elif age < 0.3:
        draw_glow(painter, at, 0.5 * scale, "#fffbe8", 255)
    _draw_sparks(view, event, at, (0.9 if has_hit else 0.5) * scale, age, view.colours.fire)


def _draw_strike(view: Viewport, event: Event, age: float) -> None:
    """A slash if it is near, and a line if it is far."""
    start, end = event.detail[:2]
    gap, painter, at = math.dist(start, end), view.painter, view.camera.to_screen(start)
    ability = ability_named(view.world, event.subject)
    if ability and ability.aim == "actor" and (ability.damage < 0 or ability.marks):
        colour = view.colours.healing if ability.damage < 0 else view.colours.mark
        for alpha, width in ((90, 7), (255, 2)):
            painter.setPen(QPen(tinted(colour, alpha), width, c=_ROUND))
            painter.drawLine(at, view.camera.to_screen(end))
    elif gap > 2:
        painter.setPen(QPen(tinted(view.colours.text, 110), 1, Qt.PenStyle.DashLine))
        painter.drawLine(at, view.camera.to_screen(end))
    elif gap > 0:
        reach = gap * view.camera.scale
        bearing = -math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        painter.setPen(QPen(QColor(view.colours.text), 1 + 4 * (1 - age), c=_ROUND))
        box = square_round(at, reach)
        painter.drawArc(box, round(16 * (bearing - 50)), round(16 * 100 * min(1.0, 0.3 + 3 * age)))


def _draw_blast(view: Viewport, event: Event, age: float) -> None:
    (at, radius, harms), painter = event.detail[:3], view.painter
    middle, reach = view.camera.to_screen(at), radius * view.camera.scale
    spread = reach * (1 - (1 - age) ** 4)
    if harms:
        _draw_glow(view, middle, max(spread, reach / 2) * 1.15, "#ff8a33")
        _draw_sparks(view, event, middle, reach * 1.2, age, view.colours.fire, 16)
    painter.setPen(QPen(QColor(view.colours.fire if harms else view.colours.mark), 1 + 3 * (1 - age)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(middle, spread, spread)


def _draw_wound(view: Viewport, event: Event, age: float) -> None:
    if not view.near.contains(*event.detail[0]):
        return
    (place, amount), colours = event.detail[:2], view.colours
    if age < 0.6:
        _draw_blood(view, event, age / 0.6)
    if (spec := view.world.loaded.specs.get(event.subject)) and spec.archetype.health <= 1:
        return  # Any hit kills it, so the figure says nothing.
    drift = QPointF((event.number % 5 - 2) * 9 * age + 20, -14 - 30 * age)
    text, colour = ("−", colours.fire) if amount > 0 else ("+", colours.healing)
    pixels = 14 if view.camera.scale > 16 else 11
    at = view.camera.to_screen(place) + drift
    view.labels.passing(at, f"{text}{max(1, abs(amount)):.0f}", colour, pixels)


def _draw_blood(view: Viewport, event: Event, age: float) -> None:
    """Blood, or chips of metal; and more of it for a death."""
    world, colours, scale = view.world, view.colours, view.camera.scale
    kind, at = archetype_of(world, event.subject), view.camera.to_screen(event.detail[0])
    look, is_dead = kind.look if kind else "person", event.subject not in world.agents
    colour = "#c2262e" if look == "person" else "#e4e9f2"
    if event.detail[1] < 0:
        colour = colours.healing
    if is_dead and look == "drone" and age < 0.5:
        _draw_glow(view, at, scale * (0.8 + 2 * age), "#ff8a33")
    reach, count = (1.6 * scale, 16) if is_dead else (0.9 * scale, 8)
    draw_burst(view.painter, event, at, age, colour, reach=reach, size=0.06 * scale, count=count)


def _draw_glow(view: Viewport, at: QPointF, radius: float, colour: str) -> None:
    glow = QRadialGradient(at, max(1.0, radius))
    for stop, tint in ((0, tinted("#fffbe8", 255)), (0.4, tinted(colour, 190)), (1, tinted(colour, 0))):
        glow.setColorAt(stop, tint)
    view.painter.setPen(Qt.PenStyle.NoPen)
    view.painter.setBrush(glow)
    view.painter.drawEllipse(at, radius, radius)


def _draw_sparks(
    view: Viewport, event: Event, at: QPointF, reach: float, age: float, colour: str, count: int = 6
) -> None:
    view.painter.setPen(QPen(QColor(colour), 2))
    for index in range(count):
        angle = event.number + index * 2.4  # The golden angle scatters them with no dice.
        way = QPointF(math.cos(angle), math.sin(angle)) * reach * (0.7 + 0.15 * (index % 3))
        view.painter.drawLine(at + way * math.sqrt(age) * 0.75, at + way * math.sqrt(age))


def lob_arc(start: QPointF, end: QPointF, share: float = 1.0) -> list[QPointF]:
    """The first `share` of a throw, with its height drawn up the screen."""
    rise = QPointF(0, -math.hypot(end.x() - start.x(), end.y() - start.y()))
    parts = (share * step / 20 for step in range(21))
    return [start + (end - start) * part + rise * part * (1 - part) for part in parts]
