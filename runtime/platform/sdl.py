"""Loads SDL, which gives the player its pads and its sound."""

import warnings
from functools import cache
from typing import Any


@cache
def load_sdl() -> Any:
    """The `sdl2` module, or None where its library is missing."""
    try:
        with warnings.catch_warnings(action="ignore"):  # It announces which binaries it uses.
            import sdl2
    except ImportError:
        return None
    sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")
    # The window is Qt's, so SDL never believes that it has the focus.
    sdl2.SDL_SetHint(sdl2.SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, b"1")
    return sdl2
