"""Draws what has just happened. It keeps no state, so a past frame shows what the live one did."""

import math
from collections import defaultdict, deque
from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from runtime.features.combat.view.shards import SHATTER_FRAMES, draw_shatter
from runtime.features.combat.view.swings import TRAIL_FRAMES, draw_sweeps, draw_trail
from runtime.features.combat.view.weapons import ability_named, colour_of, draw_shot
from runtime.features.senses.hearing import FOOTSTEPS
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.lettering import draw_caption
from runtime.view.particles import draw_burst, draw_glow, draw_ring

_MOST, _MOST_OF_A_KIND = 900, 200  # Events. In a battle of crowds, only the latest are drawn.
_SPILL = 4.0  # Metres that an effect may reach from its place.
_MOST_NOISES, _MOST_FLINCHING = 12, 60
_FLASH_FRAMES = 6
_SWEEP_FRAMES = 45
_MOST_SWEEPS = 120  # Events.
_TRACER = 1.6  # Metres.
_DODGED_BELOW = 16  # Metres a second. A slower shot is drawn as a bolt, to be stepped out of the way of.
_ROUND = Qt.PenCapStyle.RoundCap


class Effects:
    """The painter of one frame's visual effects, such as shots, blasts and noises, from recent events."""

    def __init__(self, painter: QPainter, world: Snapshot, camera: Camera, colours: WorldColours) -> None:
        self._painter, self._frame, self._camera, self._colours = painter, world.frame, camera, colours
        self._world, self._events = world, deque(world.recent, _MOST)
        self._kinds: defaultdict[str, list[Event]] = defaultdict(list)
        for event in self._events:
            self._kinds[event.kind].append(event)
        self._near = camera.visible.adjusted(-_SPILL, -_SPILL, _SPILL, _SPILL)

    @property
    def flinching(self) -> set[str]:
        """The agents that have only just been hurt."""
        return {
            event.subject
            for event, _ in self._young("wound", _FLASH_FRAMES, _MOST_FLINCHING)
            if event.detail[1] > 0
        }

    def draw_dust(self) -> None:
        """Where a step was heard."""
        for event, age in self._young("noise", 30)[-_MOST_NOISES:]:
            if event.subject == FOOTSTEPS and self._near.contains(*event.detail[0]):
                at, scale = self._camera.to_screen(event.detail[0]), self._camera.scale
                reach = min(0.75, 0.2 + event.detail[1] / 16) * scale
                self._painter.setOpacity(0.45 * (1 - age))
                draw_burst(
                    self._painter, event, at, age, self._colours.dust, reach=reach, size=reach / 3.5, count=6
                )
        self._painter.setOpacity(1)

    def draw_sweeps(self) -> None:
        young = [event for event in self._events if self._frame - event.frame < _SWEEP_FRAMES]
        draw_sweeps(self._painter, young[-_MOST_SWEEPS:], self._camera, self._colours)

    def draw_noises(self, is_faint: bool) -> None:
        """Faint ones are a single ring: a character's every shot and step makes one."""
        painter, colour = self._painter, self._colours.noise
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for event, age in self._young("noise", 50)[-_MOST_NOISES:]:
            middle, reach = self._camera.to_screen(event.detail[0]), event.detail[1] * self._camera.scale
            spread = reach * (1 - (1 - age) ** 3)
            # A pen of one pixel is many times quicker than a wider one, and these rings are large.
            rings = ((reach, 130), (spread, 255), (spread - 1, 220), (spread * 0.8, 110))
            for radius, alpha in ((spread, 120),) if is_faint else rings:
                painter.setPen(QPen(tinted(colour, alpha * (1 - age)), 1))
                painter.drawEllipse(middle, radius, radius)

    def draw_action(self) -> None:
        landed = {event.cause for event in self._kinds["impact"]}
        for event in self._kinds["launch"][-_MOST_OF_A_KIND:]:
            if event.number not in landed or self._frame - event.frame <= _FLASH_FRAMES:
                self._launch(event, event.number in landed)
        kinds: tuple[tuple[str, int, Callable[[Event, float], None]], ...] = (
            ("sweep", TRAIL_FRAMES, lambda event, age: draw_trail(self._painter, event, age, self._camera)),
            ("shatter", SHATTER_FRAMES, self._shatter),
            ("teleport", 30, self._teleport),
            ("impact", 20, self._impact),
            ("strike", 16, self._strike),
            ("blast", 40, self._blast),
            ("report", 40, self._report),
            ("pickup", 80, self._pickup),
            ("wound", 60, self._wound),
        )
        for kind, frames, draw in kinds:
            for event, age in self._young(kind, frames):
                if kind in ("impact", "pickup", "wound") and not self._near.contains(*event.detail[0]):
                    continue
                self._painter.setOpacity(min(1.0, 2 * (1 - age)))
                draw(event, age)
        self._painter.setOpacity(1)

    def _young(self, kind: str, frames: int, most: int = _MOST_OF_A_KIND) -> list[tuple[Event, float]]:
        """Each with its age, from 0 to 1."""
        now, events = self._frame, self._kinds[kind][-most:]
        return [(one, max(0.0, (now - one.frame) / frames)) for one in events if now - one.frame < frames]

    def _launch(self, event: Event, has_landed: bool) -> None:
        (start, end, speed, delivery), frames = event.detail[:4], self._frame - event.frame
        painter, scale, fire = self._painter, self._camera.scale, self._colours.fire
        length, flown = max(1e-6, math.dist(start, end)), speed * frames / FRAMES_A_SECOND
        origin = self._camera.to_screen(start)
        metre = (self._camera.to_screen(end) - origin) / length
        ability = ability_named(self._world, event.subject) if delivery == "shot" else None
        is_wave = ability and ability.rank and ability.pellets > 1
        if delivery == "shot" and frames <= _FLASH_FRAMES and not is_wave and self._near.contains(*start):
            self._glow(origin + metre * 0.95, 0.7 * scale, fire)
        if has_landed or flown > length:
            return
        if ability and ability.rank:
            ahead = flown / length
            if self._near.contains(*(own + (far - own) * ahead for own, far in zip(start, end, strict=True))):
                draw_shot(painter, ability, origin, metre, flown)
            return
        if delivery == "shot" and speed < _DODGED_BELOW:
            at, colour = origin + metre * flown, self._colours.alarmed
            painter.setPen(QPen(tinted(colour, 120), 0.14 * scale, c=_ROUND))
            painter.drawLine(origin + metre * max(0.0, flown - _TRACER / 2), at)
            self._glow(at, max(4.0, 0.3 * scale), colour)
            return
        if delivery == "shot":
            for tail, alpha, width in ((_TRACER, 110, 1.5), (_TRACER / 3, 255, 2.5)):
                painter.setPen(QPen(tinted(fire, alpha), width, c=_ROUND))
                painter.drawLine(origin + metre * max(0.0, flown - tail), origin + metre * flown)
            return
        arc = lob_arc(origin, origin + metre * length, flown / length)
        painter.setPen(QPen(tinted(self._colours.text, 120), 1.5, Qt.PenStyle.DotLine))
        painter.drawPolyline(arc)
        size = max(2.5, 0.15 * scale)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted("black", 90))
        painter.drawEllipse(origin + metre * flown, size, size * 0.7)
        painter.setPen(QPen(QColor(self._colours.outline), 1))
        painter.setBrush(QColor(self._colours.text))
        painter.drawEllipse(arc[-1], size, size)

    def _impact(self, event: Event, age: float) -> None:
        painter, at, scale = self._painter, self._camera.to_screen(event.detail[0]), self._camera.scale
        if (
            not event.detail[1]
            and (ability := ability_named(self._world, event.subject))
            and ability.pellets > 1
        ):
            draw_glow(painter, at, 0.4 * scale, colour_of(ability) or self._colours.dust, 150)
            return  # There are too many for sparks.
        if not event.detail[1]:
            draw_burst(
                painter, event, at, age, self._colours.dust, reach=0.5 * scale, size=0.06 * scale, count=6
            )
        elif age < 0.3:
            draw_glow(painter, at, 0.5 * scale, "#fffbe8", 255)
        self._sparks(event, at, (0.9 if event.detail[1] else 0.5) * scale, age, self._colours.fire)

    def _shatter(self, event: Event, age: float) -> None:
        if self._near.contains(*event.detail[1]):
            draw_shatter(self._painter, self._world, event, age, self._camera, self._colours)

    def _teleport(self, event: Event, age: float) -> None:
        """It bursts where it was, and gathers where it is."""
        painter, colour, scale = self._painter, self._colours.warp, self._camera.scale
        start, end = (self._camera.to_screen(point) for point in event.detail[:2])
        painter.setPen(QPen(tinted(colour, 170 * (1 - age)), 0.3 * scale * (1 - age) ** 3 + 1, c=_ROUND))
        painter.drawLine(start, end)
        draw_burst(painter, event, start, age, colour, reach=0.9 * scale, size=0.07 * scale, count=12)
        draw_ring(painter, end, scale * (0.35 + 0.8 * (1 - age) ** 2), colour, 2)

    def _strike(self, event: Event, age: float) -> None:
        """A slash if it is near, and a line if it is far."""
        start, end = event.detail[:2]
        gap, painter, at = math.dist(start, end), self._painter, self._camera.to_screen(start)
        if gap > 2:
            painter.setPen(QPen(tinted(self._colours.text, 110), 1, Qt.PenStyle.DashLine))
            painter.drawLine(at, self._camera.to_screen(end))
        elif gap > 0:
            reach = gap * self._camera.scale
            bearing = -math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
            painter.setPen(QPen(QColor(self._colours.text), 1 + 4 * (1 - age), c=_ROUND))
            box = square_round(at, reach)
            painter.drawArc(box, round(16 * (bearing - 50)), round(16 * 100 * min(1.0, 0.3 + 3 * age)))

    def _blast(self, event: Event, age: float) -> None:
        (at, radius, harms), painter = event.detail[:3], self._painter
        middle, reach = self._camera.to_screen(at), radius * self._camera.scale
        spread = reach * (1 - (1 - age) ** 4)
        if harms:
            self._glow(middle, max(spread, reach / 2) * 1.15, "#ff8a33")
            self._sparks(event, middle, reach * 1.2, age, self._colours.fire, 16)
        painter.setPen(QPen(QColor(self._colours.fire if harms else self._colours.mark), 1 + 3 * (1 - age)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(middle, spread, spread)

    def _report(self, event: Event, age: float) -> None:
        at = self._camera.to_screen(event.detail[0])
        self._painter.setPen(QPen(QColor(self._colours.alarmed), 2, c=_ROUND))
        for wave in (0.0, 0.4):
            reach = (0.7 + wave + 1.2 * age) * self._camera.scale
            for start in (-30, 150):
                box = square_round(at, reach)
                self._painter.drawArc(box, 16 * start, 16 * 60)

    def _pickup(self, event: Event, age: float) -> None:
        place, scale, colour = self._camera.to_screen(event.detail[0]), self._camera.scale, self._colours.fire
        draw_burst(
            self._painter, event, place, age, colour, reach=scale, size=0.08 * scale, count=14, rise=scale
        )
        if age < 0.3:
            draw_ring(self._painter, place, scale * (0.3 + 4 * age), colour, 10 * (0.3 - age))
        at = place - QPointF(0, 40 + 22 * age)
        ability = ability_named(self._world, name := event.detail[1])
        title = (ability and ability.title) or name.replace("_", " ")
        draw_caption(self._painter, at, f"+ {title}", self._colours.chosen, self._colours, 12)

    def _wound(self, event: Event, age: float) -> None:
        (place, amount), colours = event.detail[:2], self._colours
        if age < 0.6:
            self._bleed(event, age / 0.6)
        if (spec := self._world.loaded.specs.get(event.subject)) and spec.archetype.health <= 1:
            return  # Any hit kills it, so the figure says nothing.
        drift = QPointF((event.number % 5 - 2) * 9 * age + 20, -14 - 30 * age)
        text, colour = ("−", colours.fire) if amount > 0 else ("+", colours.healing)
        pixels = 14 if self._camera.scale > 16 else 11
        at = self._camera.to_screen(place) + drift
        draw_caption(self._painter, at, f"{text}{max(1, abs(amount)):.0f}", colour, colours, pixels)

    def _bleed(self, event: Event, age: float) -> None:
        """Blood, or chips of metal; and more of it for a death."""
        world, colours, scale = self._world, self._colours, self._camera.scale
        spec, at = world.loaded.specs.get(event.subject), self._camera.to_screen(event.detail[0])
        look, is_dead = spec.archetype.look if spec else "person", event.subject not in world.agents
        colour = colours.healing if event.detail[1] < 0 else "#c2262e" if look == "person" else "#e4e9f2"
        if is_dead and look == "drone" and age < 0.5:
            self._glow(at, scale * (0.8 + 2 * age), "#ff8a33")
        reach, count = scale * (0.9 + 0.7 * is_dead), 8 + 8 * is_dead
        draw_burst(self._painter, event, at, age, colour, reach=reach, size=0.06 * scale, count=count)

    def _glow(self, at: QPointF, radius: float, colour: str) -> None:
        glow = QRadialGradient(at, max(1.0, radius))
        for stop, tint in ((0, tinted("#fffbe8", 255)), (0.4, tinted(colour, 190)), (1, tinted(colour, 0))):
            glow.setColorAt(stop, tint)
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(glow)
        self._painter.drawEllipse(at, radius, radius)

    def _sparks(
        self, event: Event, at: QPointF, reach: float, age: float, colour: str, count: int = 6
    ) -> None:
        self._painter.setPen(QPen(QColor(colour), 2))
        for index in range(count):
            angle = event.number + index * 2.4  # The golden angle scatters them with no dice.
            way = QPointF(math.cos(angle), math.sin(angle)) * reach * (0.7 + 0.15 * (index % 3))
            self._painter.drawLine(at + way * math.sqrt(age) * 0.75, at + way * math.sqrt(age))


def lob_arc(start: QPointF, end: QPointF, share: float = 1.0) -> list[QPointF]:
    """The first `share` of a throw, with its height drawn up the screen."""
    rise = QPointF(0, -math.hypot(end.x() - start.x(), end.y() - start.y()))
    parts = (share * step / 20 for step in range(21))
    return [start + (end - start) * part + rise * part * (1 - part) for part in parts]
