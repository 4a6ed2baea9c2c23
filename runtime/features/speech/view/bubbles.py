"""Draws a bubble over each speaker."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen, QPolygonF, QRegion

from behaviours.senses.events import SMALL_TALK
from runtime.features.speech.game_fields import Speech, SpeechState, talk_in
from runtime.view.badges import head_of
from runtime.view.labels import Face, Label, Priority
from runtime.view.layer import LABELS, Layer, hiding_switch
from runtime.view.lettering import font_of
from runtime.view.viewport import Viewport

_MOST = 12  # Of a crowd's bubbles, the most pressing.
_PAPER, _LOUD_PAPER = "#f7f3e8", "#ffe2a8"
_PAD, _TAIL = (8, 4), 7  # Pixels.
_FADE = 8  # Frames.


class Bubbles(Layer):
    """The layer of speech bubbles."""

    order = LABELS + 40  # After the badges, which keep their places by the head.

    def paint(self, view: Viewport) -> None:
        if not SpeechState.of(view.world.game_state).talk or hiding_switch("agents") in view.switches:
            return
        world, seen = view.world, view.camera.visible
        shown = [
            (speech, agent)
            for speech in talk_in(world.game_state).speeches
            if (agent := world.agents.get(speech.request.agent)) and seen.contains(*agent.at)
        ]
        pixels = min(22, max(13, round(view.camera.height / 54)))
        for speech, agent in sorted(shown, key=lambda pair: -pair[0].request.priority)[:_MOST]:
            at, gap = head_of(view, agent)
            face = _bubble(speech.text, speech.request.noise_kind != SMALL_TALK, pixels, view.colours.ink, at)
            view.painter.setOpacity(opacity_of(speech, world.frame))
            view.labels.add(Label(at, [face], Priority.BADGE, "above", gap + _TAIL, 150, stacks=60))
        view.painter.setOpacity(1)


def opacity_of(speech: Speech, frame: int) -> float:
    return min(1.0, max(0.3, (speech.ends + 1 - frame) / _FADE))


@lru_cache(256)
def wrapped(text: str, pixels: int, is_bold: bool, widest: int) -> tuple[int, int, int]:
    """The width and height of a text in even lines, and the flags to draw it with."""
    metrics = QFontMetrics(font_of(pixels, is_bold))
    is_unbroken = any(metrics.horizontalAdvance(word) > widest for word in text.split())
    wrap = Qt.TextFlag.TextWrapAnywhere if is_unbroken else Qt.TextFlag.TextWordWrap
    flags = int(Qt.AlignmentFlag.AlignCenter | wrap)
    sizes = [
        metrics.boundingRect(QRect(0, 0, widest * share // 10, 0), flags, text) for share in range(10, 5, -1)
    ]
    size = [one for one in sizes if one.height() == sizes[0].height()][-1]
    return size.width() + 2, size.height(), flags


def _bubble(text: str, is_loud: bool, pixels: int, ink: str, speaker: QPointF) -> Face:
    width, height, flags = wrapped(text, pixels, is_loud, (15 if len(text) < 100 else 24) * pixels)

    def draw_paper(painter: QPainter, box: QRectF, clip: QRegion) -> None:
        shape = QPainterPath()
        shape.addRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        painter.save()
        painter.setClipRegion(clip, Qt.ClipOperation.IntersectClip)
        painter.setPen(QPen(QColor(ink), 1))
        painter.setBrush(QColor(_LOUD_PAPER if is_loud else _PAPER))
        painter.drawPath(shape.united(_tail(box, speaker)))
        painter.restore()

    def draw_tail(painter: QPainter, box: QRectF) -> None:
        reach = _tail(box, speaker).boundingRect().adjusted(-2, -2, 2, 2)
        draw_paper(painter, box, QRegion(reach.toAlignedRect()) - QRegion(box.toAlignedRect()))

    def draw(painter: QPainter, box: QRectF) -> None:
        draw_paper(painter, box, QRegion(box.toAlignedRect()))
        painter.setPen(QColor(ink))
        painter.setFont(font_of(pixels, is_loud))
        painter.drawText(box.adjusted(_PAD[0], _PAD[1], -_PAD[0], -_PAD[1]), flags, text)

    return Face(max(26, width + 2 * _PAD[0]), height + 2 * _PAD[1], draw, text, draw_tail)


def _tail(box: QRectF, speaker: QPointF) -> QPainterPath:
    """From inside the bubble to most of the way to its speaker, wherever the bubble has been put."""
    inner = box.adjusted(12, 7, -12, -7)
    root = QPointF(
        min(max(speaker.x(), inner.left()), inner.right()), min(max(speaker.y(), inner.top()), inner.bottom())
    )
    way = speaker - root
    length = max(1.0, QPointF.dotProduct(way, way) ** 0.5)
    across = QPointF(-way.y(), way.x()) * (6 / length)
    tip = root + way * (max(7 + _TAIL, length - 36) / length)
    path = QPainterPath()
    path.addPolygon(QPolygonF([root - across, tip, root + across]))
    path.closeSubpath()
    return path
