"""A grid of projects, each with its picture."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from studio.look.theme import Look
from studio.look.widgets import tip
from studio.welcome.templates import Entry

_LEAST_WIDTH, _PICTURE_HEIGHT, _GAP, _PADDING = 215, 104, 12, 9


class Card(QAbstractButton):
    """A button with a project's picture, title and description."""

    def __init__(self, look: Look, entry: Entry) -> None:
        super().__init__()
        self._look, self.entry = look, entry
        self._picture = QPixmap()
        if entry.picture.is_file():
            self._picture.loadFromData(entry.picture.read_bytes())  # By its name, Qt would cache an old one.
        self.setAccessibleName(entry.title)
        self.setToolTip(tip(f"{entry.title}\n{entry.description}"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, _PICTURE_HEIGHT + 4 * self.fontMetrics().lineSpacing() + 2 * _PADDING)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isCheckable():
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, outline = self._look, QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, look.colour("picked" if self.isChecked() else "raised"))
            painter.save()
            painter.setClipPath(outline)
            self._paint_picture(painter, QRect(0, 0, self.width(), _PICTURE_HEIGHT))
            painter.restore()
            is_lit = self.isChecked() or self.hasFocus() or self.underMouse()
            painter.strokePath(outline, QPen(look.colour("accent" if is_lit else "line"), 2 if is_lit else 1))
            self._paint_words(painter, self.rect().adjusted(_PADDING, _PICTURE_HEIGHT + 6, -_PADDING, -6))

    def _paint_picture(self, painter: QPainter, box: QRect) -> None:
        painter.fillRect(box, self._look.colour("deep"))
        if self._picture.isNull():
            self._look.draw_icon(painter, box.adjusted(0, 34, 0, -34), "folder-outline", "faint")
            return
        ratio = self.devicePixelRatio()
        picture = self._picture.scaled(
            box.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatioByExpanding,
            Qt.TransformationMode.SmoothTransformation,
        )
        part = QRect(box.topLeft(), box.size() * ratio)
        part.moveCenter(picture.rect().center())
        painter.drawPixmap(box, picture, part)

    def _paint_words(self, painter: QPainter, box: QRect) -> None:
        bold, text = self.font(), self.entry.description
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(self._look.colour("text"))
        title = painter.fontMetrics().elidedText(self.entry.title, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.TextFlag.TextSingleLine, title)
        painter.setFont(self.font())
        painter.setPen(self._look.colour("dim"))
        box.setTop(box.top() + self.fontMetrics().lineSpacing() + 3)
        needed = self.fontMetrics().boundingRect(box, Qt.TextFlag.TextWordWrap, text)
        if needed.width() > box.width() or needed.height() > box.height():  # As a long path is.
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, round(2.6 * box.width()))
            painter.drawText(box, Qt.TextFlag.TextWrapAnywhere, text)
        else:
            painter.drawText(box, Qt.TextFlag.TextWordWrap, text)


class CardGrid(QWidget):
    """Cards in as many columns as fit."""

    chosen = Signal(str)  # The card's source.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.cards: dict[str, Card] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        for card in self.cards.values():
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self.cards = {entry.source: Card(self._look, entry) for entry in entries}
        for source, card in self.cards.items():
            card.clicked.connect(lambda _=False, source=source: self.chosen.emit(source))
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def _lay_out(self) -> None:
        columns = max(1, (self.width() + _GAP) // (_LEAST_WIDTH + _GAP))
        for index, card in enumerate(self.cards.values()):
            self._grid.addWidget(card, *divmod(index, columns))
        for column in range(max(columns, self._grid.columnCount())):
            self._grid.setColumnStretch(column, int(column < columns))
            self._grid.setColumnMinimumWidth(column, int(column < columns))  # An empty one has its gap too.
