"""Keyboards with other layouts, whose events carry this system's numbers for their keys."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from runtime.player.keyboard.positions import MACOS, WINDOWS, XKB

_PLACES = "1234567890-=QWERTYUIOP[]ASDFGHJKL;'`\\ZXCVBNM,./"
_CODES = {place: code for code, place in {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, XKB).items()}


def _layout(plain, shifted):
    return dict(zip(_PLACES, zip(plain, shifted, strict=True), strict=True))


FRENCH = _layout(
    "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!", "1234567890°+AZERTYUIOP¨£QSDFGHJKLM%~µWXCVBN?./§"
)
RUSSIAN = _layout(
    "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю.", '!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЁ/ЯЧСМИТЬБЮ,'
)
DVORAK = _layout(
    "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz", '!@#$%^&*(){}"<>PYFGCRL?+AOEUIDHTNS_~|:QJKXBMWVZ'
)


class Typist:
    """A place is a key, called after what a US keyboard has there."""

    def __init__(self, layout):
        self.layout = layout

    def event(self, kind, place, shift=False):
        text, code = self.layout[place][shift], _CODES[place]
        held = Qt.KeyboardModifier.ShiftModifier if shift else Qt.KeyboardModifier.NoModifier
        return QKeyEvent(kind, ord(text.upper()), held, code, code, 0, text)

    def down(self, place, shift=False):
        QApplication.sendEvent(QApplication.focusWidget(), self.event(QEvent.Type.KeyPress, place, shift))

    def up(self, place, shift=False):
        QApplication.sendEvent(QApplication.focusWidget(), self.event(QEvent.Type.KeyRelease, place, shift))

    def tap(self, *places):
        for place in places:
            self.down(place)
            self.up(place)

    def hold(self, place, run, seconds=0.3):
        self.down(place)
        run(seconds)
        self.up(place)
