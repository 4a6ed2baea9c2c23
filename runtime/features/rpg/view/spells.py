"""What has just happened in an RPG: spells in the colours of their damage, and the numbers that they do."""

import math
from collections.abc import Container
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.expressions.functions import offset
from runtime.features.combat.abilities import Ability
from runtime.features.combat.view.effects import Attacks, Hits, Wounds
from runtime.features.combat.view.shards import SHATTER_FRAMES, draw_shatter
from runtime.features.combat.view.swings import TRAIL_FRAMES
from runtime.features.pickups.view.pickups import TAKEN_FRAMES, TakenPickups, draw_taken
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view import spell_art as art
from runtime.features.rpg.view.casts import spell_of
from runtime.features.rpg.view.colours import DAMAGE_COLOURS, QUALITY_COLOURS
from runtime.features.rpg.view.rpg_layer import RpgLayer
from runtime.features.senses.view.noises import ReportWaves
from runtime.view.camera import SMALL_SCALE
from runtime.view.colours import DARK, tinted
from runtime.view.labels import Label, Priority, sprite_face
from runtime.view.layer import EFFECTS
from runtime.view.lettering import font_of
from runtime.view.particles import draw_glow, draw_ring, motes_of
from runtime.view.sprites import Sprite, cut_out, put
from runtime.view.teleports import TELEPORT_FRAMES, Teleports, draw_teleport
from runtime.view.viewport import Viewport

_MOST_TRAILS = 3
_CHEST = 0.35  # Metres up the screen at which a shot flies.
_HURT = "#ff5148"


class SpellEffects(RpgLayer):
    """The layer of spells and damage numbers. However many fight, it has only the latest few of each kind."""

    order, replaces = EFFECTS, (Attacks, Teleports, Hits, ReportWaves, TakenPickups, Wounds)

    def paint(self, view: Viewport) -> None:
        events, rpg = view.events, RpgTraits.of(view.world)
        hero = rpg.hero.id if rpg.hero else None
        landed = {event.cause for event in events.by_kind["impact"]}
        for event in [one for one in events.by_kind["launch"] if one.number not in landed][-40:]:
            _draw_bolt(view, event, spell_of(view.world, event))
        _draw_trails(view)
        healings = [one for one in events.by_kind["wound"] if one.detail[1] <= -1]
        for young, draw in (
            (events.young("shatter", SHATTER_FRAMES, 10), draw_shatter),
            (events.young("teleport", TELEPORT_FRAMES, 6), draw_teleport),
            (events.young("summon", 36, 6), _draw_summon),
            (events.young("impact", 15, 10), _draw_splash),
            (events.young("blast", 24, 4), _draw_burst),
            (events.young("level_up", 110, 1), _draw_level_up),
            (events.young("pickup", TAKEN_FRAMES, 4), draw_taken),
            (events.young("loot", 24, 8), _draw_loot),
            (events.aged(healings[-8:], 45), _draw_healing),
            (events.young("blow", 45, 28), partial(_draw_blow, hero, rpg.rules.statuses)),
        ):
            view.animate(young, draw, fade=3)


def _draw_trails(view: Viewport) -> None:
    """One crescent for each of the latest swings, which is thickest where the blade is."""
    swings: dict[int | None, list[tuple[Event, float]]] = {}
    for sweep, age in view.events.young("sweep", TRAIL_FRAMES, 60):
        swings.setdefault(sweep.cause, []).append((sweep, age))
    hero = RpgTraits.of(view.world).hero
    middle = hero.at if hero else (view.camera.x, view.camera.y)
    nearest = sorted(swings.values(), key=lambda one: math.dist(one[-1][0].detail[0], middle))
    for swing in nearest[:_MOST_TRAILS]:
        (at, _, last, reach, width), first, age = swing[-1][0].detail, swing[0][0].detail[1], swing[-1][1]
        path, turn = QPainterPath(), last - first
        path.arcMoveTo(outer := view.camera.square_at(at, reach + width), -first)
        path.arcTo(outer, -first, -turn)
        for step in range(9):
            inner = offset(at, last - turn * step / 8, (reach + width) * (0.6 + 0.05 * step))
            path.lineTo(view.camera.to_screen(inner))
        kind = _type_of(spell_of(view.world, swing[-1][0]))
        view.painter.fillPath(
            path, tinted("#f4f7ff" if kind == "physical" else DAMAGE_COLOURS[kind], 150 * (1 - age))
        )


def _draw_bolt(view: Viewport, event: Event, spell: Ability | None) -> None:
    (start, end, speed, delivery), frame = event.detail[:4], view.world.frame
    share = speed * (frame - event.frame) / FRAMES_A_SECOND / max(1e-6, math.dist(start, end))
    across, down, kind = end[0] - start[0], end[1] - start[1], _type_of(spell)
    x, y = start[0] + across * share, start[1] + down * share - _CHEST
    if share > 1 or not view.near.contains(x, y):
        return
    if delivery == "lob":
        if spell and spell.blast:
            reach = spell.blast * view.camera.scale
            draw_ring(view.painter, view.camera.to_screen(end), reach, DAMAGE_COLOURS[kind], 1)
        rise = 1.2 * math.hypot(across, down)
        y, down = y - rise * share * (1 - share), down - rise * (1 - 2 * share)
    size = round(_scale_of(view) * (0.16 + 0.05 * min(4.0, spell.blast if spell else 0))) or 1
    heading = round(math.degrees(math.atan2(down, across)) / 15) % 24 * 15
    flicker = frame // 3 % 2 if kind in ("fire", "lightning") else 0
    sprite = art.bolt_of(kind, size, view.ratio, heading, flicker)
    put(view.painter, view.camera.to_screen((x, y)), sprite)


def _draw_splash(view: Viewport, event: Event, age: float) -> None:
    (x, y), colour = event.detail[0], DAMAGE_COLOURS[_type_of(spell_of(view.world, event))]
    _draw_sparks(view, view.camera.to_screen((x, y - _CHEST)), colour, age)


def _draw_burst(view: Viewport, event: Event, age: float) -> None:
    if view.near.contains(*event.detail[0]):
        at, reach = view.camera.to_screen(event.detail[0]), event.detail[1] * view.camera.scale
        art.draw_blast(view.painter, event, at, reach, age, _type_of(spell_of(view.world, event)))


def _draw_summon(view: Viewport, event: Event, age: float) -> None:
    at, colour = view.camera.to_screen(event.detail), DAMAGE_COLOURS["shadow"]
    put(view.painter, at, art.glow_of(colour, _scale_of(view), view.ratio))
    _draw_sparks(view, at - QPointF(0, age * _scale_of(view)), colour, age)


def _draw_level_up(view: Viewport, event: Event, age: float) -> None:
    painter, scale, gold = view.painter, view.camera.scale, DAMAGE_COLOURS["holy"]
    hero = RpgTraits.of(view.world).hero
    at = view.camera.to_screen(hero.at if hero else event.detail[0])
    draw_glow(painter, at, 2.4 * scale, gold, 130)
    for across, _, luck in motes_of(event.number, 14):
        rise = (2 * age + luck) % 1
        foot = at + QPointF(across, 0.4 - 2.4 * rise) * scale
        painter.setPen(QPen(tinted(gold, 255 * (1 - rise)), 2))
        painter.drawLine(foot, foot - QPointF(0, 0.45 * scale))
    draw_number(view, at - QPointF(0, scale * (1.8 + age / 2)), f"Level {event.detail[1]}", gold, 1.6)


def _draw_loot(view: Viewport, event: Event, age: float) -> None:
    _draw_sparks(view, view.camera.to_screen(event.detail[0]), QUALITY_COLOURS[event.detail[1]], age)


def _draw_healing(view: Viewport, event: Event, age: float) -> None:
    at = view.camera.to_screen(event.detail[0]) - QPointF(0, _scale_of(view) * (1.2 + age))
    draw_number(view, at, f"+{-event.detail[1]:.0f}", DARK.healing, 1)


def _draw_blow(hero: str | None, statuses: Container[str], view: Viewport, event: Event, age: float) -> None:
    place, amount, kind, note = event.detail[:4]
    if amount < 0 or not view.near.contains(*place):
        return
    at, scale, is_own = view.camera.to_screen(place), _scale_of(view), event.subject == hero
    if amount and age < 0.3 and not is_own and event.detail[5] not in statuses:
        colour = "#d8383a" if kind == "physical" else DAMAGE_COLOURS[kind]
        _draw_sparks(view, at - QPointF(0, _CHEST * scale), colour, age / 0.3)
    harmless = "Dodged" if note == "dodged" else "Immune"
    text = f"{max(1, amount):.0f}" if amount else harmless
    text = {"critical": f"{text}!", "blocked": f"Blocked {text}"}.get(note, text)
    aside, up = (event.number % 7 - 3) * (0.08 + 0.16 * age), 0.9 + 1.1 * math.sqrt(age)
    drift = QPointF(aside * scale, -up * scale)
    colour = _HURT if is_own and amount else DAMAGE_COLOURS.get(kind, DARK.text)
    size = 1 if text.isdigit() else 0.8
    draw_number(view, at + drift, text, colour, 1.5 if note == "critical" else size)


def draw_number(view: Viewport, at: QPointF, text: str, colour: str, size: float) -> None:
    if (scale := _scale_of(view)) >= SMALL_SCALE:
        pixels = round(size * min(max(0.36 * scale, 11), 24))
        face = sprite_face(_lettered(text, colour, pixels, view.ratio))
        view.labels.add(Label(at, [face], Priority.PASSING, "on", reach=1.5 * face.height, covers=True))


def _draw_sparks(view: Viewport, at: QPointF, colour: str, age: float) -> None:
    put(view.painter, at, art.sparks_of(colour, _scale_of(view), view.ratio, age))


def _type_of(spell: Ability | None) -> str:
    return Spell.of(spell).damage_type if spell else "physical"


def _scale_of(view: Viewport) -> int:
    """In whole pixels, so that sprites outlast a little zooming."""
    return round(view.camera.scale) or 1


@lru_cache(maxsize=600)
def _lettered(text: str, colour: str, pixels: int, ratio: float) -> Sprite:
    half = pixels * (1 + len(text)) * 0.45

    def draw(painter: QPainter) -> None:
        painter.setFont(font_of(pixels, True))
        for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 2), (0, 0)):
            painter.setPen(tinted(DARK.ink if x else colour, 255))
            painter.drawText(
                QRectF(x - half, y - pixels, 2 * half, 2 * pixels), Qt.AlignmentFlag.AlignCenter, text
            )

    return cut_out(draw, half, pixels, pixels, ratio)
