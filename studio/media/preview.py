"""A large view of one picture, or the outline of one sound."""

import numpy as np
from PySide6.QtCore import QLineF, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QVBoxLayout, QWidget

from behaviours.assets.annotations import SOUNDS
from runtime.project.media import MediaFile, kind_of
from runtime.project.project import Project
from studio.look.theme import Look
from studio.media.listening import ListenButton
from studio.media.thumbnails import draw_board, draw_fitted, whole_picture

_PICTURE_HIGH, _SOUND_HIGH = 220, 64
_MARGIN = 8
_BARS = 72


class MediaPreview(QWidget):
    """A picture on a chequered board, or a sound's outline with a button that plays it."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._image, self._fitted = QImage(), QPixmap()
        self._sound: MediaFile | None = None
        self._peaks: list[float] = []
        self.listen = ListenButton(look, with_text=True)
        self.listen.setObjectName("form_button")
        self._layout = QVBoxLayout(self)
        self._layout.addWidget(self.listen, alignment=Qt.AlignmentFlag.AlignLeft)

    def show_file(self, project: Project, path: str) -> None:
        sound = project.media.get(path) if kind_of(path) == SOUNDS else None
        image = QImage() if sound else whole_picture(project, path)
        if image.cacheKey() != self._image.cacheKey():
            self._image, self._fitted = image, QPixmap()
        if sound is not self._sound:
            self._sound, self._peaks = sound, _peaks_of(sound) if sound else []
        self.listen.offer(sound)
        self.listen.setVisible(sound is not None)
        above = _PICTURE_HIGH if sound is None else _SOUND_HIGH + _MARGIN if self._peaks else 0
        self._layout.setContentsMargins(0, above, 0, 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._peaks:
                self._draw_outline(painter)
            elif self._sound is None and not self._image.isNull():
                draw_board(painter, QRect(0, 0, self.width(), _PICTURE_HIGH), self._look)
                painter.drawPixmap(_MARGIN, _MARGIN, self._fitted_picture())

    def _fitted_picture(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        size = QRect(0, 0, max(1, self.width() - 2 * _MARGIN), _PICTURE_HIGH - 2 * _MARGIN).size() * ratio
        if self._fitted.size() != size:
            self._fitted = QPixmap(size)
            self._fitted.fill(Qt.GlobalColor.transparent)
            with QPainter(self._fitted) as painter:
                draw_fitted(painter, self._fitted.rect(), self._image)
            self._fitted.setDevicePixelRatio(ratio)
        return self._fitted

    def _draw_outline(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.width(), _SOUND_HIGH, self._look.colour("deep"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        step, middle = (self.width() - 2 * _MARGIN) / len(self._peaks), _SOUND_HIGH / 2
        painter.setPen(QPen(self._look.colour("accent"), 0.6 * step, c=Qt.PenCapStyle.RoundCap))
        for index, peak in enumerate(self._peaks):
            x, reach = _MARGIN + (index + 0.5) * step, 0.01 + peak * (middle - 4)
            painter.drawLine(QLineF(x, middle - reach, x, middle + reach))


def _peaks_of(sound: MediaFile) -> list[float]:
    """Music has none, since it is not decoded whole."""
    from runtime.player.sound.sound_files import samples_of  # Here, so that the studio starts without SDL.

    loudness = np.abs(samples_of(sound).astype(np.int32))
    parts = np.array_split(loudness, _BARS) if len(loudness) >= _BARS else []
    return [float(part.max()) / 32768 for part in parts]
