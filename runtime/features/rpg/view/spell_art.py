"""What each type of damage looks like in flight, and where it lands."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from behaviours.engine.events import Event
from runtime.features.rpg.view.colours import DAMAGE_COLOURS
from runtime.view.colours import tinted
from runtime.view.particles import draw_glow, motes_of
from runtime.view.sketch import Sketch
from runtime.view.sprites import Sprite, cut_out, put

_SPARK_STEPS = 6
_RAYS = 12


@lru_cache(maxsize=600)
def bolt_of(kind: str, size: int, ratio: float, heading: int, flicker: int) -> Sprite:
    """`size` is the radius of its head in pixels, and `flicker` is 0 or 1."""
    colour, wave = DAMAGE_COLOURS[kind], 1 - 2 * flicker

    def draw(painter: QPainter) -> None:
        pen = Sketch(painter)
        if kind != "physical":
            draw_glow(painter, QPointF(), 2.8 * size, colour, 170)
        painter.rotate(heading)
        painter.scale(size, size)
        if kind == "physical":
            pen.limb("#c9a26b", 0.22, -3, 0, 0.4, 0)
            pen.shape("#f1f4f9", 0.2, -0.5, 1.3, 0, 0.2, 0.5)
        elif kind == "lightning":
            for own, width in ((colour, 0.5), ("white", 0.2)):
                pen.line(own, width, 1, 0, -0.3, 0.6 * wave, -1.2, -0.7 * wave, -2.5, 0.5 * wave, -4, 0)
        elif kind in ("frost", "nature"):
            pen.shape(colour, 1.6, 0, -0.3, -0.55, -2.4, 0, -0.3, 0.55)
            pen.line("white", 0.14, 1, 0, -1.2, 0)
        else:
            for step in range(6, -1, -1):
                pen.spot(
                    colour, -0.58 * step, 0.07 * step * wave * (-1) ** step, 1 - step / 8, 0, 240 - 30 * step
                )
            pen.spot("#1d1030" if kind == "shadow" else "#fff8dc", 0.1, 0, 0.58)

    return cut_out(draw, 4.5 * size, 4.5 * size, 4.5 * size, ratio)


def sparks_of(colour: str, scale: int, ratio: float, age: float) -> Sprite:
    return _sparks(colour, scale, ratio, int(age * _SPARK_STEPS))


def draw_blast(painter: QPainter, event: Event, at: QPointF, reach: float, age: float, kind: str) -> None:
    """A flash, a ring that spreads to its reach, and the forks, splinters or flames that it throws out."""
    colour, spread = DAMAGE_COLOURS[kind], reach * (1 - 0.8 * (1 - age) ** 3)
    ratio = painter.device().devicePixelRatioF()
    if age < 0.6:
        painter.setOpacity(1 - age / 0.6)
        put(painter, at, _flash(colour, min(400, 8 * math.ceil(reach / 8)), ratio))
    painter.setOpacity(min(1.0, 2 * (1 - age)))
    painter.setPen(QPen(QColor(colour), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, spread, spread)
    forks = []
    for ray, (_, _, luck) in enumerate(motes_of(event.number, _RAYS)):
        heading = (2 * ray + event.number % 2) * 180 // _RAYS
        way = QPointF(math.cos(math.radians(heading)), math.sin(math.radians(heading))) * spread
        way *= 0.55 + 0.3 * luck
        if kind == "lightning":
            bend = at + way / 2 + QPointF(-way.y(), way.x()) * ((luck + 0.37 * int(age * 6)) % 1 - 0.5) / 2
            forks += [QLineF(at, bend), QLineF(bend, at + way)]
        elif kind == "physical":
            forks.append(QLineF(at + way * 0.75, at + way))
        else:
            put(painter, at + way, bolt_of(kind, min(9, 2 + round(reach / 32)), ratio, heading, 0))
    if forks:
        painter.setPen(QPen(QColor(colour).lighter(120), max(2.0, min(reach / 40, 4.0))))
        painter.drawLines(forks)


@lru_cache(maxsize=8)
def glow_of(colour: str, radius: int, ratio: float) -> Sprite:
    return cut_out(
        lambda painter: draw_glow(painter, QPointF(), radius, colour, 200), radius, radius, radius, ratio
    )


@lru_cache(maxsize=32)
def _flash(colour: str, radius: int, ratio: float) -> Sprite:
    def draw(painter: QPainter) -> None:
        draw_glow(painter, QPointF(), radius, colour, 255)
        draw_glow(painter, QPointF(), radius / 2, "#fffbe8", 230)

    return cut_out(draw, radius, radius, radius, ratio)


@lru_cache(maxsize=300)
def _sparks(colour: str, scale: int, ratio: float, step: int) -> Sprite:
    age = (step + 0.5) / _SPARK_STEPS

    def draw(painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tinted(colour, 255 - 90 * age))
        for index in range(9):
            far, size = scale * math.sqrt(age) * (0.35 + 0.13 * (index % 3)), scale * 0.075 * (1 - 0.7 * age)
            painter.drawEllipse(QPointF(math.cos(2.4 * index), math.sin(2.4 * index)) * far, size, size)

    return cut_out(draw, scale, scale, scale, ratio)
