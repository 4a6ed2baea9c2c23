"""A passing message at the top of the window, over both the game and its menus."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from runtime.player.drawing.panels import BACK, BAD, TEXT, WARM
from runtime.player.drawing.zooming import zoom_for
from runtime.player.menus.menu import Menu
from runtime.view.lettering import font_of

_WIDEST, _NARROWEST = 620, 260


class Toast(QLabel):
    """A short-lived message at the top of the window."""

    def __init__(self, window: QWidget, menu: Menu) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText, alignment=Qt.AlignmentFlag.AlignCenter)
        self._window, self._menu = window, menu
        self._going = QTimer(self, singleShot=True)
        menu.toggled.connect(self.place)
        self._going.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setWordWrap(True)
        self.hide()

    def tell(self, text: str, is_bad: bool = False) -> None:
        edge = f"border: 1px solid {BAD if is_bad else WARM}; border-radius: 6px"
        self.setStyleSheet(f"background: {BACK}; color: {TEXT}; {edge}; padding: 8px 14px")
        self.setText(text.replace("/", "/\u200b").replace("\\", "\\\u200b"))  # So that a path can wrap.
        self._going.start(2500 + 50 * len(text))
        self.show()
        self.place()

    def place(self) -> None:
        """Beside the menu, if that is open."""
        zoom = zoom_for(self._window.width(), self._window.height())
        self.setFont(font_of(round(13 * zoom)))
        widest = max(map(self.fontMetrics().horizontalAdvance, self.text().split("\n")))
        room, left = self._window.width(), self._menu.edge if self._menu.is_open else 0
        left = left if room - left > _NARROWEST else 0
        width = min(widest + 48, round(_WIDEST * zoom), room - left - 24)
        self.setGeometry((left + room - width) // 2, round(72 * zoom), width, self.heightForWidth(width))
        self.raise_()
