"""What tells weapons apart, on the ground, in the hand and in flight. It all follows from their data."""

import math
from itertools import chain

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.projects.specs import AgentSpec
from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.boxes import square_round
from runtime.view.colours import DARK, tinted
from runtime.view.lettering import draw_icon
from runtime.view.particles import draw_glow

MOST_STARS = 5
_STREAK = 0.045  # Seconds of flight that a tracer is long.
_ROUND = Qt.PenCapStyle.RoundCap


def ability_named(world: Snapshot, name: str) -> Ability | None:
    """If anyone whom the level places has it, or anyone who has come since and is still there."""
    specs = chain(world.loaded.specs.values(), (agent.spec for agent in world.agents.values()))
    return next((abilities_of(spec)[name] for spec in specs if name in abilities_of(spec)), None)


def colour_of(ability: Ability) -> str | None:
    """Only a ranked weapon has one."""
    if not ability.rank:
        return None
    kinds = (
        (ability.blast, "#ff7a45"),
        (ability.pellets > 1, "#ee82ff"),
        (ability.burst > 1, "#62dcff"),
        (ability.automatic and ability.recoil, "#ffd84d"),
        (ability.automatic, "#8dffa0"),
    )
    return next((colour for holds, colour in kinds if holds), "#eef2f8")


def draw_rank(painter: QPainter, middle: QPointF, side: float, rank: int, colour: str) -> None:
    count = min(rank, MOST_STARS)
    for star in range(count):
        draw_icon(painter, middle + QPointF(side * (star - (count - 1) / 2), 0), side * 1.15, "star", colour)


def draw_shot(painter: QPainter, ability: Ability, origin: QPointF, metre: QPointF, flown: float) -> None:
    """Of a ranked weapon. `metre` is one metre along its way, in pixels."""
    at, scale, colour = (
        origin + metre * flown,
        math.hypot(metre.x(), metre.y()),
        colour_of(ability) or "white",
    )
    if ability.blast:
        _draw_rocket(painter, at, metre, flown, colour)
    elif ability.pellets > 1:  # Each is a piece of one wave, so a wall cuts a gap in it.
        half = math.radians(ability.spread) / (ability.pellets - 1)
        aside = QPointF(-metre.y(), metre.x()) * math.tan(min(half, 1.0))
        for behind, alpha, width in ((0.0, 255, 0.16), (0.5, 150, 0.1), (1.0, 70, 0.07)):
            if (reach := flown - behind) > 0:
                painter.setPen(QPen(tinted(colour, alpha), max(1.0, width * scale), c=Qt.PenCapStyle.FlatCap))
                painter.drawLine(origin + (metre - aside) * reach, origin + (metre + aside) * reach)
    elif ability.automatic or ability.burst > 1:
        length = _STREAK * ability.speed * (1 if ability.recoil or ability.burst > 1 else 0.4)
        for tail, alpha, width in ((length, 120, 2), (length / 2, 255, 3)):
            painter.setPen(QPen(tinted(colour, alpha), width, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(origin + metre * max(0.0, flown - tail), at)
    else:
        for behind, alpha, size in ((0.7, 80, 0.1), (0.38, 150, 0.15), (0.0, 255, 0.24)):
            bit, side = origin + metre * max(0.0, flown - behind), max(2.0, size * scale)
            painter.fillRect(square_round(bit, side / 2), tinted(colour, alpha))


def _draw_rocket(painter: QPainter, at: QPointF, metre: QPointF, flown: float, colour: str) -> None:
    scale, aside = math.hypot(metre.x(), metre.y()), QPointF(-metre.y(), metre.x())
    for puff in range(2, min(9, int(flown / 0.4))):
        behind = 0.4 * puff + flown % 0.4  # So that the smoke stays where it was left.
        draw_glow(painter, at - metre * behind, scale * (0.25 + 0.1 * behind), "#e6e6e6", 220 - 22 * puff)
    draw_glow(painter, at - metre * 0.65, 0.55 * scale, colour, 255)
    outline = ((0.2, 0), (0, 0.11), (-0.4, 0.11), (-0.6, 0.24), (-0.6, -0.24), (-0.4, -0.11), (0, -0.11))
    painter.setPen(QPen(QColor(DARK.ink), 1, c=_ROUND))
    painter.setBrush(QColor("#eef2f8"))
    painter.drawPolygon([at + metre * along + aside * across for along, across in outline])


def is_armoured(spec: AgentSpec) -> bool:
    return any(ability.armour for ability in abilities_of(spec).values())


def gear_of(spec: AgentSpec) -> str:
    """What shows a drone's job."""
    if spec.archetype.look != "drone":
        return ""
    abilities = abilities_of(spec).values()
    kinds = (
        ("fortress", any(one.delivery == "block" or one.armour for one in abilities)),
        ("cross", any(one.damage < 0 for one in abilities)),
        ("dish", any(one.marks for one in abilities)),
        ("rifle", any(one.has_sights for one in abilities)),
        ("blades", any(one.delivery == "swing" for one in abilities)),
    )
    return next((name for name, holds in kinds if holds), "")
