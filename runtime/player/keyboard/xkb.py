"""Asks X11 or Wayland for its layouts, through libraries that Qt has loaded already.

SDL will not do: it knows one layout of several, and under Wayland not which of them is in use.
"""

import ctypes
import mmap
import os
from ctypes import c_int, c_uint32, c_void_p
from functools import cache
from typing import Any

from PySide6.QtGui import QGuiApplication

from runtime.player.keyboard.positions import ACCENTS, XKB, Layout

_XKB, _X11, _WAYLAND = "libxkbcommon.so.0", "libxkbcommon-x11.so.0", "libwayland-client.so.0"
_EFFECTIVE_LAYOUT, _TEXT_FORMAT = 1 << 7, 1
_DEAD_KEYS = dict(enumerate(ACCENTS, 0xFE50))  # XKB gives these no character.
# The numbers of Wayland's requests and events.
_GET_KEYBOARD, _RELEASE = 1, 0
_KEYMAP, _MODIFIERS = 0, 4


class _Argument(ctypes.Union):
    """An argument of a Wayland event."""

    _fields_ = (("number", c_uint32), ("pointer", c_void_p))


_Dispatcher = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint32, c_void_p, ctypes.POINTER(_Argument))


def x11_layouts() -> list[Layout]:
    connection = c_void_p(_native().connection())
    device = _library(_X11).xkb_x11_get_core_keyboard_device_id(connection)
    keymap = _new(_X11, "xkb_x11_keymap_new_from_device", _context(), connection, device, 0)
    if not keymap:
        return []
    state = _new(_X11, "xkb_x11_state_new_from_device", keymap, connection, device)
    in_use = _library(_XKB).xkb_state_serialize_layout(state, _EFFECTIVE_LAYOUT) if state else 0
    _library(_XKB).xkb_state_unref(state)
    return _take_layouts(keymap, in_use)


def wayland_layouts() -> list[Layout]:
    """A compositor sends each new keyboard object the keymap and, if it has the focus, the layout in use."""
    native, wayland = _native(), _library(_WAYLAND)
    if not native.keyboard():
        return []
    text, in_use = b"", 0

    def on_event(_: int, keyboard: int, event: int, message: int, arguments: Any) -> int:
        nonlocal text, in_use
        if event == _KEYMAP:
            with os.fdopen(arguments[1].number, "rb") as file:
                if size := arguments[2].number:
                    text = mmap.mmap(file.fileno(), size, access=mmap.ACCESS_COPY).read()
        elif event == _MODIFIERS:
            in_use = arguments[4].number
        return 0

    # On a queue of its own, so that waiting for the answer delivers none of Qt's events.
    display, dispatcher = c_void_p(native.display()), _Dispatcher(on_event)
    queue = _new(_WAYLAND, "wl_display_create_queue", display)
    seat = _new(_WAYLAND, "wl_proxy_create_wrapper", c_void_p(native.seat()))
    wayland.wl_proxy_set_queue(seat, queue)
    interface = ctypes.byref(c_void_p.in_dll(wayland, "wl_keyboard_interface"))
    keyboard = _new(_WAYLAND, "wl_proxy_marshal_constructor", seat, _GET_KEYBOARD, interface, None)
    wayland.wl_proxy_add_dispatcher(keyboard, dispatcher, None, None)
    wayland.wl_display_roundtrip_queue(display, queue)
    if wayland.wl_proxy_get_version(keyboard) >= 3:
        wayland.wl_proxy_marshal(keyboard, _RELEASE)
    wayland.wl_proxy_destroy(keyboard)
    wayland.wl_proxy_wrapper_destroy(seat)
    wayland.wl_event_queue_destroy(queue)
    return layouts_in(text, in_use) if text else []


def layouts_in(keymap: bytes, in_use: int) -> list[Layout]:
    """Those of a keymap in XKB's text format."""
    compiled = _new(_XKB, "xkb_keymap_new_from_string", _context(), keymap, _TEXT_FORMAT, 0)
    return _take_layouts(compiled, in_use) if compiled else []


def _take_layouts(keymap: c_void_p, in_use: int) -> list[Layout]:
    """It frees the keymap."""
    xkb = _library(_XKB)

    def typed(code: int, layout: int, level: int) -> str:
        symbols = ctypes.POINTER(c_uint32)()
        if not xkb.xkb_keymap_key_get_syms_by_level(keymap, code, layout, level, ctypes.byref(symbols)):
            return ""
        character = xkb.xkb_keysym_to_utf32(symbols[0])
        return chr(character) if character else _DEAD_KEYS.get(symbols[0], "")

    numbers = sorted(range(xkb.xkb_keymap_num_layouts(keymap)), key=lambda number: number != in_use)
    layouts = [
        {position: (typed(code, number, 0), typed(code, number, 1)) for code, position in XKB.items()}
        for number in numbers
    ]
    xkb.xkb_keymap_unref(keymap)
    return layouts


def _native() -> Any:
    app: Any = QGuiApplication.instance()
    return app.nativeInterface()


@cache
def _context() -> c_void_p:
    return _new(_XKB, "xkb_context_new", 1)  # With no folders to search: a server's keymap is complete.


@cache
def _library(name: str) -> ctypes.CDLL:
    return ctypes.CDLL(name)


def _new(library: str, name: str, *arguments: object) -> c_void_p:
    """Calls a function that returns a pointer, which ctypes would cut down to an int."""
    function = getattr(_library(library), name)
    function.restype = c_void_p
    return c_void_p(function(*arguments))
