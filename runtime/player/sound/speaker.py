"""Plays waves and files through SDL's mixer, on its own thread. With no audio device it is silent."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from runtime.player.sound.mixer import close_mixer, open_mixer
from runtime.player.sound.sound_files import open_effect, open_music
from runtime.player.sound.synth import Wave
from runtime.project.media import MediaFile

LOOPS = 2  # The first channels are kept for the music.
_CHANNELS = 24
_AMBIENT = range(_CHANNELS, _CHANNELS + 4)  # And these for effects that loop.

Sound = Callable[[], Wave] | MediaFile


class Speaker:
    """The audio output, through SDL's mixer."""

    def __init__(self) -> None:
        self._mixer = open_mixer()
        self._chunks: dict[Sound, tuple[Any, object]] = {}  # Each with the samples that it reads.
        self._looping: dict[Sound, int] = {}  # Each with its channel.
        self._stream: tuple[Any, MediaFile] | None = None
        if self._mixer:
            self._mixer.Mix_AllocateChannels(_AMBIENT.stop)

    @property
    def is_open(self) -> bool:
        return self._mixer is not None

    def play(self, sound: Sound, volume: float, pan: float = 0.0) -> None:
        """It is made or decoded once. `pan` runs from -1, left, to 1. With no channel free, it is dropped."""
        if (mixer := self._mixer) and volume > 0:
            free = (channel for channel in range(LOOPS, _CHANNELS) if not mixer.Mix_Playing(channel))
            if (channel := next(free, None)) is not None and (chunk := self._chunk(sound)):
                self.set_volume(channel, volume)
                mixer.Mix_SetPanning(channel, round(255 * min(1, 1 - pan)), round(255 * min(1, 1 + pan)))
                mixer.Mix_PlayChannel(channel, chunk, 0)

    def loop(self, *layers: Callable[[], Wave]) -> None:
        """They start together, each on the channel of its index, and silent."""
        if mixer := self._mixer:
            for channel, chunk in enumerate([self._chunk(make) for make in layers]):
                self.set_volume(channel, 0)
                mixer.Mix_PlayChannel(channel, chunk, -1)

    def keep_looping(self, volumes: Mapping[Sound, float]) -> None:
        """These loop from now on, and any others that it was given stop."""
        if (mixer := self._mixer) is None:
            return
        for sound in self._looping.keys() - volumes.keys():
            mixer.Mix_HaltChannel(self._looping.pop(sound))
        for sound, volume in volumes.items():
            free = (channel for channel in _AMBIENT if channel not in self._looping.values())
            if (channel := self._looping.get(sound) or next(free, None)) and (chunk := self._chunk(sound)):
                self.set_volume(channel, volume)
                if sound not in self._looping:
                    self._looping[sound] = channel
                    mixer.Mix_PlayChannel(channel, chunk, -1)

    def set_volume(self, channel: int, volume: float) -> None:
        if self._mixer:
            self._mixer.Mix_Volume(channel, round(self._mixer.MIX_MAX_VOLUME * volume))

    def stream(
        self, file: MediaFile | None, volume: float = 0.0, start: float = 0.0, loops: bool = True
    ) -> None:
        """Plays a file as it is decoded, from `start` seconds, in place of any other. None stops it."""
        if (mixer := self._mixer) is None:
            return
        if self._stream:
            mixer.Mix_FreeMusic(self._stream[0])
        music = open_music(mixer, file) if file else None
        self._stream = (music, file) if file and music else None
        if self._stream:
            self.set_stream_volume(volume)
            mixer.Mix_FadeInMusicPos(music, -1 if loops else 1, 0, start)

    def set_stream_volume(self, volume: float) -> None:
        if self._stream:
            self._mixer.Mix_VolumeMusic(round(self._mixer.MIX_MAX_VOLUME * volume))

    @property
    def stream_position(self) -> float | None:
        """In seconds. None if nothing is being streamed."""
        if self._stream and self._mixer.Mix_PlayingMusic():
            return max(0.0, float(self._mixer.Mix_GetMusicPosition(self._stream[0])))
        return None

    def forget(self, is_stale: Callable[[MediaFile], bool]) -> None:
        """Frees the samples of files that will not be played again."""
        for file in [one for one in self._chunks if isinstance(one, MediaFile) and is_stale(one)]:
            self._free(file)

    def close(self) -> None:
        if self._mixer:
            self.stream(None)
            for sound in list(self._chunks):
                self._free(sound)
            close_mixer(self._mixer)
            self._mixer = None

    def __del__(self) -> None:
        self.close()  # Or the mixer would go on reading samples that have been freed.

    def _free(self, sound: Sound) -> None:
        if chunk := self._chunks[sound][0]:
            self._mixer.Mix_FreeChunk(chunk)
        del self._chunks[sound]

    def _chunk(self, sound: Sound) -> Any:
        if sound in self._chunks:
            return self._chunks[sound][0]
        if isinstance(sound, MediaFile):
            self._chunks[sound] = open_effect(self._mixer, sound), None
        else:
            samples = np.repeat((np.clip(sound(), -1, 1) * 32767).astype(np.int16), 2)
            start = samples.ctypes.data_as(ctypes.POINTER(ctypes.c_ubyte))
            self._chunks[sound] = self._mixer.Mix_QuickLoad_RAW(start, samples.nbytes), samples
        return self._chunks[sound][0]
