"""What has just happened in an RPG: spells in the colours of their damage, and the numbers that they do."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from runtime.features.combat.abilities import Ability
from runtime.features.combat.view.effects import Effects
from runtime.features.combat.view.shards import SHATTER_FRAMES
from runtime.features.combat.view.swings import TRAIL_FRAMES
from runtime.features.combat.view.timing import stroke_of
from runtime.features.combat.view.weapons import ability_named
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.traits import RpgTraits
from runtime.features.rpg.view import spell_art as art
from runtime.features.rpg.view.colours import DAMAGE_COLOURS, QUALITY_COLOURS
from runtime.kernels.bodies import WINDING_UP
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.camera import SMALL_SCALE, Camera
from runtime.view.colours import DARK, WorldColours, tinted
from runtime.view.lettering import font_of
from runtime.view.particles import draw_glow, draw_ring, motes_of
from runtime.view.sprites import Sprite, cut_out, put

_MOST_WARNINGS, _MOST_TRAILS = 4, 3
_CHEST = 0.35  # Metres up the screen at which a shot flies.
_HURT = "#ff5148"


def spell_named(world: Snapshot, name: str) -> Ability | None:
    """The hero's own if it has one, since an augment changes a spell's type."""
    if (rpg := RpgTraits.find(world)) and rpg.hero and name in abilities_of(rpg.hero.spec):
        return abilities_of(rpg.hero.spec)[name]
    return rpg.rules.spell(name) if rpg and name in rpg.rules.spells else ability_named(world, name)


class SpellEffects(Effects):
    """The painter of one frame's effects in an RPG: spells, warnings and damage numbers.

    However many fight, it draws only the latest few of each kind.
    """

    def __init__(self, painter: QPainter, world: Snapshot, camera: Camera, colours: WorldColours) -> None:
        super().__init__(painter, world, camera, colours)
        self._ratio, self._scale = painter.device().devicePixelRatioF(), round(camera.scale) or 1
        self._hero = RpgTraits.of(world).hero if RpgTraits.find(world) else None
        self._middle = self._hero.at if self._hero else (camera.x, camera.y)
        self._statuses = RpgTraits.of(world).rules.statuses if RpgTraits.find(world) else {}
        self._spell = lru_cache(None)(lambda name: spell_named(world, name))

    def draw_warnings(self) -> None:
        """The ground that auras and the nearest wind-ups threaten, the largest attackers first."""
        world, painter, camera, bodies = self._world, self._painter, self._camera, self._world.bodies.rows
        for name in (
            RpgTraits.of(world).statuses_of(self._hero) if RpgTraits.find(world) and self._hero else ()
        ):
            if (
                RpgTraits.find(world)
                and self._hero
                and (status := RpgTraits.of(world).rules.statuses[name]).aura
            ):
                reach = status.aura * camera.scale * (1.15 + 0.04 * math.sin(self._frame / 7))
                draw_glow(painter, camera.to_screen(self._hero.at), reach, status.colour, 110)
                draw_ring(
                    painter, camera.to_screen(self._hero.at), status.aura * camera.scale, status.colour, 1
                )
        rows = (bodies["present"] & (bodies["phase"] == WINDING_UP)).nonzero()[0]
        gaps = (
            np.hypot(bodies["x"][rows] - camera.x, bodies["y"][rows] - camera.y) - 40 * bodies["radius"][rows]
        )
        for agent in map(world.agent_in, rows[np.argsort(gaps)][:_MOST_WARNINGS].tolist()):
            if agent is self._hero or not self._near.contains(*agent.at) or not (stroke := stroke_of(agent)):
                continue
            ability = stroke.ability
            if ability.delivery == "swing":
                low, high = sorted((agent.facing + ability.arc_from, agent.facing + ability.arc_to))
                self._threat(agent.at, ability.range + ability.width, stroke.share, (low, high))
            elif ability.delivery == "direct" and ability.blast and ability.damage > 0:
                foe, middle = world.bodies["seen"].item(agent.row), agent.at
                if ability.aim != "self" and foe >= 0:
                    goal = world.bodies.position(foe)
                    middle = towards(middle, goal, min(ability.range, math.dist(middle, goal)))
                self._threat(middle, ability.blast, stroke.share)

    def draw_action(self) -> None:
        landed = {event.cause for event in self._kinds["impact"]}
        for event in [one for one in self._kinds["launch"] if one.number not in landed][-40:]:
            self._fly(event)
        self._draw_trails()
        self._kinds["wound"] = [one for one in self._kinds["wound"] if one.detail[1] <= -1]
        kinds: tuple[tuple[str, int, int, Callable[[Event, float], None]], ...] = (
            ("shatter", SHATTER_FRAMES, 10, self._shatter),
            ("teleport", 30, 6, self._teleport),
            ("summon", 36, 6, self._summon),
            ("impact", 15, 10, self._splash),
            ("blast", 24, 4, self._burst),
            ("level_up", 110, 1, self._level_up),
            ("pickup", 80, 4, self._pickup),
            ("loot", 24, 8, self._loot),
            ("wound", 45, 8, self._healing),
            ("blow", 45, 28, self._blow),
        )
        for kind, frames, most, draw in kinds:
            for event, age in self._young(kind, frames, most):
                self._painter.setOpacity(min(1.0, 3 * (1 - age)))
                draw(event, age)
        self._painter.setOpacity(1)

    def _type_of(self, event: Event) -> str:
        return Spell.of(spell).damage_type if (spell := self._spell(event.subject)) else "physical"

    def _square(self, middle: Point, metres: float) -> QRectF:
        return square_round(self._camera.to_screen(middle), metres * self._camera.scale)

    def _threat(
        self, middle: Point, metres: float, share: float, arc: tuple[float, float] = (0, 360)
    ) -> None:
        """It fills, and the blow comes when it is full."""
        painter, angles = self._painter, (round(-16 * arc[0]), round(-16 * (arc[1] - arc[0])))
        painter.setPen(QPen(tinted(self._colours.alarmed, 220), 1))
        painter.drawArc(self._square(middle, metres), *angles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(self._colours.alarmed, 60))
        painter.drawPie(self._square(middle, metres * share), *angles)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_trails(self) -> None:
        """One crescent for each of the latest swings, which is thickest where the blade is."""
        swings: dict[int | None, list[tuple[Event, float]]] = {}
        for sweep, age in self._young("sweep", TRAIL_FRAMES, 60):
            swings.setdefault(sweep.cause, []).append((sweep, age))
        nearest = sorted(swings.values(), key=lambda one: math.dist(one[-1][0].detail[0], self._middle))
        for swing in nearest[:_MOST_TRAILS]:
            (at, _, last, reach, width), first, age = swing[-1][0].detail, swing[0][0].detail[1], swing[-1][1]
            path, turn = QPainterPath(), last - first
            path.arcMoveTo(outer := self._square(at, reach + width), -first)
            path.arcTo(outer, -first, -turn)
            for step in range(9):
                inner = offset(at, last - turn * step / 8, (reach + width) * (0.6 + 0.05 * step))
                path.lineTo(self._camera.to_screen(inner))
            self._painter.fillPath(path, tinted("#f4f7ff", 150 * (1 - age)))

    def _fly(self, event: Event) -> None:
        (start, end, speed, delivery), spell = event.detail[:4], self._spell(event.subject)
        share = speed * (self._frame - event.frame) / FRAMES_A_SECOND / max(1e-6, math.dist(start, end))
        across, down, kind = end[0] - start[0], end[1] - start[1], self._type_of(event)
        x, y = start[0] + across * share, start[1] + down * share - _CHEST
        if share > 1 or not self._near.contains(x, y):
            return
        if delivery == "lob":
            if spell and spell.blast:
                reach = spell.blast * self._camera.scale
                draw_ring(self._painter, self._camera.to_screen(end), reach, DAMAGE_COLOURS[kind], 1)
            rise = 1.2 * math.hypot(across, down)
            y, down = y - rise * share * (1 - share), down - rise * (1 - 2 * share)
        size = round(self._scale * (0.16 + 0.05 * min(4.0, spell.blast if spell else 0))) or 1
        heading = round(math.degrees(math.atan2(down, across)) / 15) % 24 * 15
        sprite = art.bolt_of(
            kind, size, self._ratio, heading, self._frame // 3 % 2 * (kind in ("fire", "lightning"))
        )
        put(self._painter, self._camera.to_screen((x, y)), sprite)

    def _splash(self, event: Event, age: float) -> None:
        at = self._camera.to_screen((event.detail[0][0], event.detail[0][1] - _CHEST))
        put(
            self._painter,
            at,
            art.sparks_of(DAMAGE_COLOURS[self._type_of(event)], self._scale, self._ratio, age),
        )

    def _burst(self, event: Event, age: float) -> None:
        if self._near.contains(*event.detail[0]):
            at, reach = self._camera.to_screen(event.detail[0]), event.detail[1] * self._camera.scale
            art.draw_blast(self._painter, event, at, reach, age, self._type_of(event))

    def _summon(self, event: Event, age: float) -> None:
        at, colour = self._camera.to_screen(event.detail), DAMAGE_COLOURS["shadow"]
        put(self._painter, at, art.glow_of(colour, self._scale, self._ratio))
        put(
            self._painter,
            at - QPointF(0, age * self._scale),
            art.sparks_of(colour, self._scale, self._ratio, age),
        )

    def _level_up(self, event: Event, age: float) -> None:
        painter, scale, gold = self._painter, self._camera.scale, DAMAGE_COLOURS["holy"]
        at = self._camera.to_screen(self._hero.at if self._hero else event.detail[0])
        draw_glow(painter, at, 2.4 * scale, gold, 130)
        for across, _, luck in motes_of(event.number, 14):
            rise = (2 * age + luck) % 1
            foot = at + QPointF(across, 0.4 - 2.4 * rise) * scale
            painter.setPen(QPen(tinted(gold, 255 * (1 - rise)), 2))
            painter.drawLine(foot, foot - QPointF(0, 0.45 * scale))
        self._number(at - QPointF(0, scale * (1.8 + age / 2)), f"Level {event.detail[1]}", gold, 1.6)

    def _loot(self, event: Event, age: float) -> None:
        sparks = art.sparks_of(QUALITY_COLOURS[event.detail[1]], self._scale, self._ratio, age)
        put(self._painter, self._camera.to_screen(event.detail[0]), sparks)

    def _healing(self, event: Event, age: float) -> None:
        at = self._camera.to_screen(event.detail[0]) - QPointF(0, self._scale * (1.2 + age))
        self._number(at, f"+{-event.detail[1]:.0f}", DARK.healing, 1)

    def _blow(self, event: Event, age: float) -> None:
        place, amount, kind, note = event.detail[:4]
        if amount < 0 or not self._near.contains(*place):
            return
        at, is_own = self._camera.to_screen(place), bool(self._hero and event.subject == self._hero.id)
        if amount and age < 0.3 and not is_own and event.detail[5] not in self._statuses:
            colour = "#d8383a" if kind == "physical" else DAMAGE_COLOURS[kind]
            sparks = art.sparks_of(colour, self._scale, self._ratio, age / 0.3)
            put(self._painter, at - QPointF(0, _CHEST * self._scale), sparks)
        text = f"{max(1, amount):.0f}" if amount else "Dodged" if note == "dodged" else "Immune"
        text = {"critical": f"{text}!", "blocked": f"Blocked {text}"}.get(note, text)
        drift = (
            QPointF((event.number % 7 - 3) * (0.08 + 0.16 * age), -0.9 - 1.1 * math.sqrt(age)) * self._scale
        )
        colour = _HURT if is_own and amount else DAMAGE_COLOURS.get(kind, DARK.text)
        self._number(at + drift, text, colour, 1.5 if note == "critical" else 1 if text.isdigit() else 0.8)

    def _number(self, at: QPointF, text: str, colour: str, size: float) -> None:
        if self._scale >= SMALL_SCALE:
            pixels = round(size * min(max(0.36 * self._scale, 11), 24))
            put(self._painter, at, _lettered(text, colour, pixels, self._ratio))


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
