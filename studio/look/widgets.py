"""Small widgets that keep users' text as plain text."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from operator import or_

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAction, QHelpEvent, QPainter, QPaintEvent, QPalette, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QMessageBox,
    QSizePolicy,
    QStyledItemDelegate,
    QTabBar,
    QToolButton,
    QToolTip,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)


def tip(text: str) -> str:
    """A tooltip. Qt would otherwise take anything that looks like markup for markup."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    """Text for a tab, menu or button, where "&" would underline the next letter."""
    return text.replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    """Colours a widget's text by the name of a theme colour."""
    if (widget.property("tone") or "") != tone:
        widget.setProperty("tone", tone)
        widget.style().polish(widget)


def label(text: str = "", tone: str = "", wrap: bool = False, bold: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("tone", tone)
    if bold:
        made.setStyleSheet("font-weight: 600")
    if wrap:
        made.setMinimumWidth(1)
    return made


def ask(
    parent: QWidget | None,
    icon: QMessageBox.Icon,
    text: str,
    buttons: QMessageBox.StandardButton | Mapping[QMessageBox.StandardButton, str],
    default: QMessageBox.StandardButton,
) -> int:
    """The buttons can be given with their labels."""
    labels = buttons if isinstance(buttons, Mapping) else {}
    standard = reduce(or_, buttons) if isinstance(buttons, Mapping) else buttons
    box = QMessageBox(icon, "Skulk", text, standard, parent)
    for button, label in labels.items():
        box.button(button).setText(label)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(default)
    return box.exec()


def ask_for_name(
    parent: QWidget | None, title: str, name: str, use: Callable[[str], object], asking: str = "Name:"
) -> None:
    """Asks again for as long as `use` raises `ValueError`, and says why."""
    prompt = asking
    while True:
        name, accepted = QInputDialog.getText(parent, title, tip(prompt), text=name)
        if not accepted:
            return
        try:
            use(name.strip())
            return
        except ValueError as error:
            prompt = f"{error}\n{asking}"


def listed(items: Iterable[str], most: int = 8) -> str:
    """One to a line, for a question."""
    lines = list(items)
    if len(lines) > most:
        lines[most - 1 :] = [f"and {len(lines) - most + 1:,} more"]
    return "\n".join(lines)


def confirm(text: str) -> bool:
    """Asks before something that is probably a mistake."""
    yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
    return ask(QApplication.activeWindow(), QMessageBox.Icon.Warning, text, yes | no, no) == yes


def header(*widgets: QWidget | None) -> QFrame:
    """The strip along the top of a panel. None stands for the space that stretches."""
    frame = QFrame()
    frame.setObjectName("header")
    row = QHBoxLayout(frame)
    row.setContentsMargins(2, 0, 6, 0)
    row.setSpacing(3)
    for widget in widgets:
        if widget:
            row.addWidget(widget)
        else:
            row.addStretch()
    return frame


def strip(*widgets: QWidget | None) -> QFrame:
    """A row of controls inside a panel."""
    row = header(*widgets)
    row.setObjectName("body")
    row.setContentsMargins(3, 3, 0, 3)
    return row


def chip(text: str, on: bool | None = None, hint: str = "") -> QToolButton:
    """A small button with a word on it; a switch, if `on` is given."""
    button = QToolButton()
    button.setText(text)
    button.setToolTip(hint)
    button.setCheckable(on is not None)
    button.setChecked(bool(on))
    button.setProperty("chip", True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def action_button(action: QAction, side: int = 16) -> QToolButton:
    button = QToolButton()
    button.setIconSize(QSize(side, side))
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setDefaultAction(action)
    return button


def tab_bar(*titles: str) -> QTabBar:
    bar = QTabBar(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideNone)
    bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    for title in titles:
        bar.addTab(title)
    return bar


def column(owner: QWidget, *widgets: QWidget) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget)
    return layout


class ShortLabel(QLabel):
    """One line that ends in "…" rather than widen its panel. Its tooltip is then the whole text."""

    def __init__(self, tone: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("tone", tone)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.sizeHint().width() > self.width():
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.drawFrame(painter)
            area = self.contentsRect()
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width() + 1)
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(area, self.alignment(), text)


class Choice(QComboBox):
    """A combo box that lets the wheel scroll past it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._has_opened = False  # Qt makes its list when that is first asked for, which is slow.
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    @property
    def is_open(self) -> bool:
        return self._has_opened and self.view().isVisible()

    def offer(self, texts: list[str], current: str) -> None:
        """Leaves it alone while it is open."""
        if not self.is_open:
            if texts != [self.itemText(index) for index in range(self.count())]:
                self.clear()
                self.addItems(texts)
            self.setCurrentText(current)

    def showPopup(self) -> None:
        if not self._has_opened:
            self._has_opened = True
            self.setItemDelegate(QStyledItemDelegate(self))  # Its own takes no notice of the style sheet.
        self.view().setMinimumWidth(min(420, self.view().sizeHintForColumn(0) + 24))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().color(QPalette.ColorRole.PlaceholderText), 1.4))
            tip_at = QPointF(self.width() - 11, self.height() / 2 + 2)
            painter.drawPolyline([tip_at + QPointF(-3.5, -3.5), tip_at, tip_at + QPointF(3.5, -3.5)])


class Listing(QTreeWidget):
    """Rows with no header, and a line of advice while there are none."""

    def __init__(self, columns: int = 1, advice: str = "") -> None:
        super().__init__()
        self.advice = advice
        self.setColumnCount(columns)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.ensurePolished()  # Or the first rows would be measured without the style sheet's padding.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.indexAt(QPoint(1, 1)).isValid():
            with QPainter(self.viewport()) as painter:
                draw_advice(painter, self.viewport(), self.advice)


def draw_advice(painter: QPainter, widget: QWidget, text: str) -> None:
    """What an empty panel says."""
    painter.setPen(widget.palette().color(QPalette.ColorRole.PlaceholderText))
    area = widget.rect().adjusted(16, 8, -16, -8)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
