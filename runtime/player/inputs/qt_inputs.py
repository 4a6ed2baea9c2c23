"""Names Qt's keys and mouse buttons as the bindings do."""

import sys

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent

from runtime.player.inputs.bindings import KEYPAD, MOUSE
from runtime.player.keyboard.layouts import keyboard
from runtime.player.keyboard.positions import MACOS, WINDOWS, XKB

_Button = Qt.MouseButton
_BUTTONS = {
    _Button.LeftButton: "left",
    _Button.RightButton: "right",
    _Button.MiddleButton: "middle",
    _Button.BackButton: "back",
    _Button.ForwardButton: "forward",
}


def input_of(event: QKeyEvent | QMouseEvent) -> str:
    """Empty for a key or a button that has no name."""
    if isinstance(event, QMouseEvent):
        return MOUSE + _BUTTONS[event.button()] if event.button() in _BUTTONS else ""
    name, position = QKeySequence(event.key()).toString(), _position_of(event)
    is_character = 0 < event.key() <= sys.maxunicode
    if position:
        is_typed = is_character and len(event.text()) == 1 and event.type() != QEvent.Type.KeyRelease
        if is_typed and not event.modifiers():
            keyboard().notice(position, event.text())
        return position
    if not name and not event.isAutoRepeat():  # On Linux, the key that switches layouts has no name.
        keyboard().reread()
    if not is_character:
        return "Tab" if name == "Backtab" else name
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier:
        return name if name.isdigit() else KEYPAD + name
    return keyboard().position_typing(name) or name  # An event that a program made up has only a character.


def _position_of(event: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        # The A key is number 0, which is also the number in an event that came from no keyboard.
        code = event.nativeVirtualKey()
        is_real = code or (QGuiApplication.platformName() == "cocoa" and event.key() < Qt.Key.Key_Escape)
        return MACOS.get(code) if is_real else None
    return (WINDOWS if sys.platform == "win32" else XKB).get(event.nativeScanCode())


def has_shift(event: QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
