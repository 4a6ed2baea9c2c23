"""The heading of a section of a form."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from studio.look.theme import Look

_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class SectionHeader(QAbstractButton):
    """A section's title, which is clicked to fold it. While it is folded, a summary follows."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.title = self.summary = self.tone = ""
        self.is_folded: bool | None = None  # None if it has no rows.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height() + 10)

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.key() in _KEYS
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow = Qt.Key.Key_Right if self.is_folded else Qt.Key.Key_Left
        if event.key() in _KEYS or (event.key() == arrow and self.is_folded is not None):
            self.click()
        elif event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, is_empty = self._look, self.is_folded is None
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.colour("accent") if self.hasFocus() else Qt.GlobalColor.transparent)
            fill = look.colour("line")
            fill.setAlpha(255 if self.underMouse() else 45 if is_empty else 120)
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            if not is_empty:
                arrow = "chevron-right" if self.is_folded else "chevron-down"
                look.draw_icon(painter, QRect(2, (self.height() - 18) // 2, 18, 18), arrow, "dim")
            area, bold = self.rect().adjusted(22, 0, -6, 0), self.font()
            bold.setWeight(QFont.Weight.Normal if is_empty else QFont.Weight.DemiBold)
            for font, role, text in (
                (bold, self.tone or "text", self.title),
                (self.font(), "dim", self.summary),
            ):
                painter.setFont(font)
                painter.setPen(look.colour(role))
                fitting = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, fitting)
                area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(text) + 9)
