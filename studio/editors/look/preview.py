"""A look as the game draws it, playing one pose in one direction."""

from PySide6.QtCore import QElapsedTimer, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent, QTransform
from PySide6.QtWidgets import QWidget

from runtime.looks.sheet import Cue, Shot
from runtime.view.lettering import font_of
from runtime.view.own_art import FEET, OwnArt
from runtime.view.own_figures import draw_own, mark_under
from runtime.view.sprites import STILL, Figure, put, sprite_of
from studio.look.theme import Look

_RADIUS = 0.3  # Metres: the usual body.
_PAUSE = 0.6  # Seconds for which an animation that ends is held, before it is played again.


class LookPreview(QWidget):
    """The animated preview of a look, on a grid of metres. A click or a drag on it sets the anchor."""

    anchored = Signal(list)  # A pixel of the frame.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._art: OwnArt | None = None
        self._pose, self._facing = "idle", 90
        self._clock, self._ticker = QElapsedTimer(), QTimer(self, interval=25)
        self._ticker.timeout.connect(self._advance)
        self._seconds = 0.0
        self._held: QPointF | None = None  # Where the anchor is being dragged to.
        self.setMinimumSize(100, 90)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip("Click the point that it stands on, or turns about")

    def play(self, art: OwnArt | None, pose: str, facing: int) -> None:
        if (pose, facing) != (self._pose, self._facing):
            self._clock.start()
        self._art, self._pose, self._facing = art, pose, facing
        self.update()

    @property
    def shot(self) -> Shot | None:
        return self._art.shot(self._cue(self._art), self._facing) if self._art else None

    def showEvent(self, event: QShowEvent) -> None:
        self._clock.start()
        self._ticker.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticker.stop()

    def _advance(self) -> None:
        before, self._seconds = self.shot, self._clock.elapsed() / 1000
        if self.shot != before:
            self.update()

    def _cue(self, art: OwnArt) -> Cue:
        clip = art.sheet.clip(self._pose, self._facing)[0]
        is_once = not clip.loops or self._pose in ("die", "hurt", "knocked_down")
        return Cue(self._pose, self._seconds % (clip.seconds + (_PAUSE if is_once else 0)), plays_once=True)

    def _layout(self, art: OwnArt) -> tuple[QPointF, float]:
        """The body's middle, and the pixels to the metre at which a frame fills most of the widget."""
        side, metres = max(art.sheet.frames[art.front].canvas), art.metres_per_pixel(_RADIUS)
        zoom = 0.84 * min(self.width(), self.height()) / side
        zoom = int(zoom) if art.is_crisp and zoom > 3 else zoom
        extent = art.extent(_RADIUS, zoom / metres)
        return QPointF(self.width() / 2, 0.47 * self.height() - extent.center().y()), zoom / metres

    def _from_frame(self, art: OwnArt, shot: Shot) -> QTransform:
        at, scale = self._layout(art)
        own = art.transform(shot, art.zoom(_RADIUS, scale), FEET * _RADIUS * scale)
        return own * QTransform.fromTranslate(at.x(), at.y())

    def paintEvent(self, event: QPaintEvent) -> None:
        look, art, shot, ratio = self._look, self._art, self.shot, self.devicePixelRatioF()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.theme.world.floor)
            if art is None or shot is None:
                return
            at, scale = self._layout(art)
            anchor = self._from_frame(art, shot).map(art.anchor(shot.frame))
            painter.setPen(QPen(look.colour("faint"), 1, Qt.PenStyle.DotLine))
            reach = int(max(self.width(), self.height()) / scale) if scale >= 6 else -1
            for metres in range(-reach, reach + 1):
                x, y = (anchor + QPointF(metres, metres) * scale).toPoint().toTuple()
                painter.drawLine(x, 0, x, self.height())
                painter.drawLine(0, y, self.width(), y)
            if self.width() > 2 * self.height():  # A built-in figure, to judge its size by.
                person = sprite_of(
                    Figure("person", look.theme.dim, "", _RADIUS), scale, ratio, STILL, False, ""
                )
                painter.setOpacity(0.35)
                put(painter, at - QPointF(self.height(), 0), person)
                painter.setOpacity(1)
            figure = Figure("", look.theme.world.player, "", _RADIUS, art)
            if mark := mark_under(figure, scale, ratio):
                put(painter, at, mark)
            draw_own(painter, figure, self._cue(art), self._facing, at, scale)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for role, width in (("deep", 3.5), ("running", 1.5)):
                painter.setPen(QPen(look.colour(role), width))
                for arm in (QPointF(5, 0), QPointF(0, 5)):
                    painter.drawLine((self._held or anchor) - arm, (self._held or anchor) + arm)
            painter.setFont(font_of(11))
            painter.setPen(look.colour("dim"))
            high = art.bounds.height() * art.metres_per_pixel(_RADIUS)
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
            painter.drawText(self.rect().adjusted(0, 0, -8, -4), corner, f"frame {shot.frame} · {high:.2f} m")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = event.position()
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            self._held = event.position()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Only now does the picture move, or it would slide from under the pointer."""
        art, shot, held, self._held = self._art, self.shot, self._held, None
        if art and shot and held is not None and self.rect().contains(held.toPoint()):
            self.anchored.emit(list(self._from_frame(art, shot).inverted()[0].map(held).toPoint().toTuple()))
        self.update()
