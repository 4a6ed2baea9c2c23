"""Asks SDL for the layout in use on a Mac."""

from runtime.platform.sdl import load_sdl
from runtime.player.keyboard.positions import US, Layout


def layouts() -> list[Layout]:
    sdl = load_sdl()
    # SDL reads the layout as its video starts. If that went on, polling the pads would take Qt's events.
    if sdl is None or sdl.SDL_InitSubSystem(sdl.SDL_INIT_VIDEO) != 0:
        return []
    codes = {position: sdl.SDL_GetScancodeFromName(position.encode()) for position in US}
    codes["IntlBackslash"] = sdl.SDL_SCANCODE_NONUSBACKSLASH
    keys = {position: sdl.SDL_GetKeyFromScancode(code) for position, code in codes.items()}
    sdl.SDL_QuitSubSystem(sdl.SDL_INIT_VIDEO)
    typed = {position: chr(key) for position, key in keys.items() if 0 < key < sdl.SDLK_SCANCODE_MASK}
    # SDL knows nothing of Shift. Digits are on the same keys wherever there are any.
    return [{own: (plain, own if own.isdigit() else _capital(plain)) for own, plain in typed.items()}]


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else ""
