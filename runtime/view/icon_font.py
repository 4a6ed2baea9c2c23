"""The Material Design icons, from QtAwesome's files. Importing it would have PySide6 build every class."""

from functools import cache

from PySide6.QtGui import QFont, QFontDatabase

from runtime.lint.icons import icon_file, icon_names


def icon_character(name: str, stand_in: str) -> str:
    """A project can name any icon, so one that there is none of gets the stand-in."""
    codes = icon_names()
    return chr(int(codes.get(name) or codes[stand_in], 16))


def icon_font(pixels: int, is_hinted: bool = False) -> QFont:
    font = QFont(_family())
    font.setPixelSize(pixels)
    if not is_hinted:
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _family() -> str:
    added = QFontDatabase.addApplicationFontFromData(icon_file(".ttf").read_bytes())
    return QFontDatabase.applicationFontFamilies(added)[0]
