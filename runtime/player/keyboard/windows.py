"""Asks Windows for its layouts. SDL will not do: there it gives Latin letters for a Russian layout."""

import ctypes
import sys

from runtime.player.keyboard.positions import WINDOWS, Layout

_SCAN_CODE_TO_KEY = 1
_SHIFT, _DOWN = 0x10, 0x80
_LEAVE_DEAD_KEYS = 4  # Or asking about an accent would put it on the next letter that is typed.


def layouts() -> list[Layout]:
    if sys.platform != "win32":
        return []
    user32 = ctypes.WinDLL("user32")
    user32.GetKeyboardLayout.restype = ctypes.c_void_p

    def typed(handle: ctypes.c_void_p, code: int, shift: bool) -> str:
        held, text = (ctypes.c_ubyte * 256)(), ctypes.create_unicode_buffer(8)
        held[_SHIFT] = _DOWN if shift else 0
        key = user32.MapVirtualKeyExW(code, _SCAN_CODE_TO_KEY, handle)
        count = user32.ToUnicodeEx(key, code, held, text, len(text), _LEAVE_DEAD_KEYS, handle)
        return text.value[: abs(count)]  # It is negative for a dead key.

    installed = (ctypes.c_void_p * user32.GetKeyboardLayoutList(0, None))()
    user32.GetKeyboardLayoutList(len(installed), installed)
    handles = dict.fromkeys([user32.GetKeyboardLayout(0), *installed])
    return [
        {position: (typed(one, code, False), typed(one, code, True)) for code, position in WINDOWS.items()}
        for one in map(ctypes.c_void_p, handles)
    ]
