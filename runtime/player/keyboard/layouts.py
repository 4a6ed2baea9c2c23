"""The user's keyboard layouts, kept up to date as they switch between them."""

from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from runtime.player.keyboard import macos, windows, xkb
from runtime.player.keyboard.positions import US, Layout


class Keyboard(QObject):
    """The keyboard layouts that the user has set up, with the one in use first.

    It is US where the system names none.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.layouts = [US]
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.applicationStateChanged.connect(self.reread)
            app.inputMethod().localeChanged.connect(self.reread)
            self.reread()

    def reread(self) -> None:
        self._adopt(read_layouts() or [US])

    def notice(self, position: str, typed: str) -> None:
        """A key has typed this by itself. On Linux, Qt may give no other sign of a switch of layout."""
        if not is_same_letter(self.layouts[0].get(position, ("", ""))[0], typed):
            first, *others = read_layouts() or self.layouts
            plain, shifted = first.get(position, ("", ""))
            if not is_same_letter(plain, typed):
                first = first | {position: (typed, shifted)}
            self._adopt([first, *others])

    def label(self, position: str) -> str:
        """What is printed on that key. A digit counts for more than the sign that it shares a key with."""
        plain, shifted = self.layouts[0].get(position, ("", ""))
        if shifted.isascii() and shifted.isdigit():
            return shifted
        if plain and shifted.lower().startswith(plain):  # Not `upper`: ß has no capital, and Turkish has İ.
            return shifted
        return plain or position

    def position_typing(self, character: str) -> str | None:
        for layout in (*self.layouts, US):
            for position, typed in layout.items():
                if any(is_same_letter(own, character) for own in typed):
                    return position
        return None

    def _adopt(self, layouts: list[Layout]) -> None:
        if layouts != self.layouts:
            self.layouts = layouts
            self.changed.emit()


def keyboard() -> Keyboard:
    return _keyboard_of(QGuiApplication.instance())


@cache
def _keyboard_of(app: QObject | None) -> Keyboard:
    """By application, so that one made before Qt started is not kept."""
    return Keyboard()


def read_layouts() -> list[Layout]:
    platform = QGuiApplication.platformName()
    if platform == "xcb":
        return xkb.x11_layouts()
    if platform.startswith("wayland"):
        return xkb.wayland_layouts()
    if platform == "windows":
        return windows.layouts()
    return macos.layouts() if platform == "cocoa" else []


def is_same_letter(one: str, other: str) -> bool:
    return one.upper() == other.upper()
