"""Subtitles, for speakers who are within earshot and out of the picture."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from runtime.features.speech.earshot import is_in_earshot
from runtime.features.speech.game_fields import SpeechState
from runtime.features.speech.lines import spoken_name
from runtime.features.speech.view.bubbles import opacity_of, wrapped
from runtime.player.hud.part import HudLayout, HudPart
from runtime.view.labels import Face, Label, Priority, draw_plate
from runtime.view.lettering import draw_icon, font_of
from runtime.view.viewport import Viewport

_MOST = 2
_ARROWS = ("right", "bottom-right", "down", "bottom-left", "left", "top-left", "up", "top-right")


class Subtitles(HudPart):
    """The lines at the foot of the view. Each has an arrow towards its speaker."""

    def add_labels(self, view: Viewport, layout: HudLayout, zoom: float) -> None:
        world, camera = view.world, view.camera
        if not (talk := SpeechState.of(world.game_state).talk) or world.outcome:
            return
        ears = [world.agents[own] for own in self.player.selection.roster if own in world.agents]
        heard = [
            (speech, speaker)
            for speech in sorted(talk.speeches, key=lambda one: -one.request.priority)
            if (speaker := world.agents.get(speech.request.agent))
            and not camera.visible.contains(*speaker.at)
            and any(is_in_earshot(ear, speaker, speech.request.loudness) for ear in ears)
        ]
        at = QPointF(camera.width / 2, camera.height * 0.8)
        for speech, speaker in heard[:_MOST]:
            name, (x, y) = spoken_name(speaker.id), speaker.at
            arrow = _ARROWS[round(math.atan2(y - camera.y, x - camera.x) / (math.pi / 4)) % 8]
            face = _subtitle(view, f"{name[:1].upper()}{name[1:]}: {speech.text}", arrow, round(15 * zoom))
            view.painter.setOpacity(opacity_of(speech, world.frame))
            view.labels.add(Label(at, [face], Priority.PANEL, "above", reach=math.inf, covers=True))
        view.painter.setOpacity(1)


def _subtitle(view: Viewport, text: str, arrow: str, pixels: int) -> Face:
    width, height, flags = wrapped(text, pixels, False, min(36 * pixels, view.camera.width * 2 // 3))
    colours, indent = view.colours, 2 * pixels

    def draw(painter: QPainter, box: QRectF) -> None:
        draw_plate(painter, box, colours, 225)
        painter.setFont(font_of(pixels))
        painter.drawText(box.adjusted(indent, 5, -10, -5), flags, text)
        draw_icon(
            painter, QPointF(box.left() + pixels, box.center().y()), pixels, f"arrow-{arrow}", colours.chosen
        )

    return Face(width + indent + 10, height + 10, draw, text)
