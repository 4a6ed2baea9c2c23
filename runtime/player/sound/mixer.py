"""Opens SDL's mixer, which is one for the whole process and counts those who have it open."""

import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from runtime.platform.sdl import load_sdl
from runtime.player.sound.synth import RATE

_BUFFER = 512  # Samples.


def open_mixer(buffer: int = _BUFFER) -> Any:
    """The `sdlmixer` module, or None if there is no library or no audio device."""
    if (sdl := load_sdl()) is None:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            from sdl2 import sdlmixer
    except ImportError:
        return None
    with _hushed():
        if sdl.SDL_InitSubSystem(sdl.SDL_INIT_AUDIO) != 0:
            return None
        if sdlmixer.Mix_OpenAudioDevice(RATE, sdl.AUDIO_S16SYS, 2, buffer, None, 0) != 0:
            sdl.SDL_QuitSubSystem(sdl.SDL_INIT_AUDIO)
            return None
    return sdlmixer


def close_mixer(mixer: Any) -> None:
    mixer.Mix_CloseAudio()
    load_sdl().SDL_QuitSubSystem(load_sdl().SDL_INIT_AUDIO)


@contextmanager
def mixer_for_decoding() -> Iterator[Any]:
    """It decodes only while it is open. Unless something is playing, it is opened on no real device."""
    if (sdl := load_sdl()) is None:
        yield None
        return
    sdl.SDL_SetHintWithPriority(b"SDL_AUDIODRIVER", b"dummy", sdl.SDL_HINT_OVERRIDE)
    mixer = open_mixer(64)  # Closing waits for the end of a buffer.
    sdl.SDL_ResetHint(b"SDL_AUDIODRIVER")
    try:
        yield mixer
    finally:
        if mixer:
            close_mixer(mixer)


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of errors straight to standard error."""
    with ExitStack() as undoing:
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            kept = os.dup(2)
            undoing.callback(os.close, kept)
            undoing.callback(os.dup2, kept, 2)
            os.dup2(nowhere.fileno(), 2)
        yield
