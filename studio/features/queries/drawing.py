"""Draws what a query found: its points, its winner, its contexts, and one point's score by test."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from runtime.features.queries.contexts import Points
from runtime.features.queries.findings import KEPT, Findings
from runtime.view.boxes import square_round
from runtime.view.camera import Camera
from runtime.view.colours import WorldColours, tinted
from runtime.view.labels import Face, Label, Priority, draw_plate, text_face
from runtime.view.lettering import font_of
from runtime.view.viewport import Viewport

_Align = Qt.AlignmentFlag
_FIGURES_FROM = 30  # Pixels between points, from which each shows its score.
_MOST_SMOOTH = 1500
_SHADES = 12
_LINE = 16


def pixels_of(found: Findings, camera: Camera) -> Points:
    origin = camera.to_screen((0, 0))
    return np.asarray(found.points * camera.scale + (origin.x(), origin.y()))


def draw_points(view: Viewport, found: Findings, test: int | None, priority: Priority) -> None:
    """A better point is larger and greener. With a `test`, by its score alone, and what it removed is red."""
    painter, camera, colours = view.painter, view.camera, view.colours
    pixels = pixels_of(found, camera)
    in_view = ((pixels > -10) & (pixels < (camera.width + 10, camera.height + 10))).all(axis=1)
    gap = _usual_gap(pixels)
    size = min(max(gap * 0.36, 1.5), 8.0)
    painter.save()
    is_crowded = int(in_view.sum()) > _MOST_SMOOTH
    draw_removed = _draw_dots if is_crowded else _draw_crosses
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_crowded)
    blamed = found.removed_by == (KEPT if test is None else test)
    draw_removed(painter, pixels[in_view & ~found.kept & ~blamed], size * 0.4, tinted(colours.text, 110))
    draw_removed(painter, pixels[in_view & ~found.kept & blamed], size * 0.55, QColor(colours.alarmed))
    scores = found.scores[test] if test is not None and found.columns[test].weight else found.totals
    shown = in_view & found.kept
    best = float(np.nan_to_num(scores).max(initial=1.0))
    shades = np.rint(np.nan_to_num(scores, nan=best) / best * _SHADES).astype(int)
    painter.setPen(QPen(tinted(colours.outline, 200), 1) if size > 3 else Qt.PenStyle.NoPen)
    tone = (0.95, 0.72, 0.9) if QColor(colours.floor).lightnessF() > 0.5 else (0.72, 0.92, 0.85)
    for shade in np.unique(shades[shown]).tolist():
        share = shade / _SHADES
        radius = size * (0.5 + 0.5 * share)
        painter.setBrush(QColor.fromHsvF(0.02 + 0.36 * share, *tone))
        if is_crowded:
            _draw_dots(painter, pixels[shown & (shades == shade)], radius, painter.brush().color())
            continue
        for x, y in pixels[shown & (shades == shade)].tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)
    painter.restore()
    if gap < _FIGURES_FROM:
        return
    for index in (shown & ~np.isnan(scores)).nonzero()[0].tolist():
        faces = [text_face(f"{scores[index]:.2f}", colours.text, colours, 10, False)]
        if index == found.winner:
            view.labels.add(
                Label(QPointF(*pixels[index]), faces, gap=_star_radius(camera), colour=colours.chosen)
            )
        else:
            view.labels.add(
                Label(QPointF(*pixels[index]), faces, priority, gap=size - 2, reach=0, covers=True)
            )


def _usual_gap(pixels: Points) -> float:
    """From a sample of points to the nearest other."""
    if len(pixels) < 2:
        return math.inf
    sample = pixels[:: max(1, len(pixels) // 9)]
    gaps = np.hypot(sample[:, :1] - pixels[:, 0], sample[:, 1:] - pixels[:, 1])
    return float(np.median(np.partition(gaps, 1, axis=1)[:, 1]))


def _draw_dots(painter: QPainter, pixels: NDArray[np.float64], radius: float, colour: QColor) -> None:
    """Squares, in one call."""
    painter.setPen(QPen(colour, max(1, round(2 * radius))))
    if len(pixels):
        across, down = pixels.T.copy()
        painter.drawPointsNp(across, down)


def _draw_crosses(painter: QPainter, pixels: NDArray[np.float64], arm: float, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1.4))
    if lines := [
        QLineF(x - arm, y - way, x + arm, y + way) for x, y in pixels.tolist() for way in (arm, -arm)
    ]:
        painter.drawLines(lines)


def _star_radius(camera: Camera) -> float:
    return min(max(camera.scale * 0.4, 9), 13)


def draw_winner(view: Viewport, found: Findings) -> None:
    painter, camera, colours = view.painter, view.camera, view.colours
    if found.winner < 0:
        return
    at, radius = camera.to_screen(found.point(found.winner)), _star_radius(camera)
    view.labels.keep_clear([square_round(at, radius)])
    turns = [(corner * math.pi / 5, radius * (0.48 if corner % 2 else 1)) for corner in range(10)]
    painter.setPen(QPen(QColor(colours.outline), 1.3))
    painter.setBrush(QColor(colours.chosen))
    painter.drawPolygon([at + QPointF(math.sin(turn), -math.cos(turn)) * reach for turn, reach in turns])


def draw_place(view: Viewport, at: QPointF, name: str, colour: str, size: float) -> None:
    """A diamond with its name, if any, beneath it."""
    painter, colours = view.painter, view.colours
    painter.setPen(QPen(QColor(colours.outline), 1.5))
    painter.setBrush(QColor(colour))
    painter.drawPolygon([at + QPointF(x, y) * size for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))])
    view.labels.keep_clear([square_round(at, size)])
    if name:
        view.labels.caption(at, name, gap=size)


def card_of(found: Findings, index: int) -> list[tuple[str, str, str]]:
    """A heading, and then each test with the point's value and what came of that."""
    removed_by = int(found.removed_by[index])
    whole = f"{found.totals[index]:.2f}" if removed_by == KEPT else "removed"
    rows = [(found.name_of(index), "picked" if index == found.winner else "", whole)]
    for test, column in enumerate(found.columns):
        value, score = found.value_words(test, index), found.scores[test, index]
        if test == removed_by:
            result = "fails"
        elif not math.isnan(score):
            result = f"{score:.2f}" if column.weight == 1 else f"{score:.2f} × {column.weight:g}"
        elif value:
            result = "passes"
        else:
            result = "skipped" if removed_by == KEPT else "–"
        rows.append((column.title, value, result))
    return rows


def draw_card(view: Viewport, found: Findings, index: int) -> None:
    painter, colours, metrics = view.painter, view.colours, QFontMetrics(font_of(11))
    at, rows = view.camera.to_screen(found.point(index)), card_of(found, index)
    painter.setPen(QPen(QColor(colours.text), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, 10, 10)
    widths = [max(map(metrics.horizontalAdvance, texts)) + 12 for texts in zip(*rows, strict=True)]
    width = min(sum(widths) + 4, view.camera.width - 6)
    widths[0] -= sum(widths) + 4 - width  # In a narrow view the tests' titles give way,
    faces = [  # and in a low one the last rows.
        Face(width, _LINE * count + 11, partial(_draw_rows, rows[:count], widths, colours), rows[0][0])
        for count in range(len(rows), 0, -1)
    ]
    view.labels.add(Label(at, faces, Priority.PANEL, gap=12, colour=colours.text))


def _draw_rows(
    rows: list[tuple[str, str, str]], widths: list[int], colours: WorldColours, painter: QPainter, box: QRectF
) -> None:
    draw_plate(painter, box, colours, 240)
    for number, row in enumerate(rows):
        x, y, colour = box.left() + 8, box.top() + 4, colours.chosen
        if number:  # A test, beneath the heading.
            y += 3 + number * _LINE
            colour = colours.alarmed if row[2] == "fails" else colours.text
        painter.setPen(QColor(colour))
        for cell, text in enumerate(row):
            side = _Align.AlignRight if cell else _Align.AlignLeft
            painter.drawText(QRectF(x, y, widths[cell] - 11, _LINE), side | _Align.AlignVCenter, text)
            x += widths[cell]
