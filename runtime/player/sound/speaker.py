"""Plays waves through SDL's mixer, on its own thread. With no audio device it is silent."""

import ctypes
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from runtime.platform.sdl import load_sdl
from runtime.player.sound.synth import RATE, Wave

LOOPS = 2  # The first channels are kept for the music.
_CHANNELS = 24
_BUFFER = 512  # Samples.


class Speaker:
    """The audio output, through SDL's mixer."""

    def __init__(self) -> None:
        self._mixer = _open_mixer()
        self._chunks: dict[
            Callable[[], Wave], tuple[Any, object]
        ] = {}  # Each with the samples that it reads.

    @property
    def is_open(self) -> bool:
        return self._mixer is not None

    def play(self, make: Callable[[], Wave], volume: float, pan: float = 0.0) -> None:
        """`make` is called once. `pan` runs from -1, left, to 1. With no channel free, nothing is played."""
        if (mixer := self._mixer) and volume > 0:
            free = (channel for channel in range(LOOPS, _CHANNELS) if not mixer.Mix_Playing(channel))
            if (channel := next(free, None)) is not None:
                self.set_volume(channel, volume)
                mixer.Mix_SetPanning(channel, round(255 * min(1, 1 - pan)), round(255 * min(1, 1 + pan)))
                mixer.Mix_PlayChannel(channel, self._chunk(make), 0)

    def loop(self, *layers: Callable[[], Wave]) -> None:
        """They start together, each on the channel of its index, and silent."""
        if mixer := self._mixer:
            for channel, chunk in enumerate([self._chunk(make) for make in layers]):
                self.set_volume(channel, 0)
                mixer.Mix_PlayChannel(channel, chunk, -1)

    def set_volume(self, channel: int, volume: float) -> None:
        if self._mixer:
            self._mixer.Mix_Volume(channel, round(self._mixer.MIX_MAX_VOLUME * volume))

    def close(self) -> None:
        if mixer := self._mixer:
            for chunk, _ in self._chunks.values():
                mixer.Mix_FreeChunk(chunk)
            mixer.Mix_CloseAudio()
            load_sdl().SDL_QuitSubSystem(load_sdl().SDL_INIT_AUDIO)
            self._mixer, self._chunks = None, {}

    def __del__(self) -> None:
        self.close()  # Or the mixer would go on reading samples that have been freed.

    def _chunk(self, make: Callable[[], Wave]) -> Any:
        if make not in self._chunks:
            samples = np.repeat((np.clip(make(), -1, 1) * 32767).astype(np.int16), 2)
            start = samples.ctypes.data_as(ctypes.POINTER(ctypes.c_ubyte))
            self._chunks[make] = self._mixer.Mix_QuickLoad_RAW(start, samples.nbytes), samples
        return self._chunks[make][0]


def _open_mixer() -> Any:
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
        if sdlmixer.Mix_OpenAudioDevice(RATE, sdl.AUDIO_S16SYS, 2, _BUFFER, None, 0) != 0:
            sdl.SDL_QuitSubSystem(sdl.SDL_INIT_AUDIO)
            return None
    sdlmixer.Mix_AllocateChannels(_CHANNELS)
    return sdlmixer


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
