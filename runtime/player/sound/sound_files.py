"""Opens a project's WAV and Ogg files with SDL's mixer, and says what is wrong with one."""

import ctypes
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.problems import BadInput
from runtime.platform.sdl import load_sdl
from runtime.player.sound.mixer import mixer_for_decoding
from runtime.project.media import MediaFile

_PAGE_HEADER = 27  # Bytes of an Ogg page. The last counts the lengths that follow.
_SHORTEST = 0.001  # Seconds. The mixer frees memory twice if a sound comes to no samples.
_UNKNOWN_LENGTH = 0x7FFF_0000  # A WAV that was written to a pipe claims this or more.


class SoundFacts(NamedTuple):
    """What the header of a sound's file says, or why it cannot be played."""

    seconds: float = 0.0
    fault: str = ""
    is_only_music: bool = False  # The mixer streams some encodings that it cannot decode whole.

    def fault_as(self, is_music: bool) -> str:
        most, noun = (limits.MUSIC_SECONDS, "music") if is_music else (limits.SOUND_SECONDS, "a sound effect")
        if self.seconds > most:
            return f"it lasts {self.seconds:,.1f} seconds; the limit for {noun} is {most:,}"
        if self.is_only_music and not is_music:
            return "a sound effect cannot be in this encoding; save it with 8, 16, 24 or 32 bits"
        return self.fault


_known: WeakKeyDictionary[MediaFile, SoundFacts] = WeakKeyDictionary()


def facts_of(file: MediaFile) -> SoundFacts:
    """It is quick however long the sound is, since a long one is judged by its header."""
    if file not in _known:
        _known[file] = _facts_of(file)
    return _known[file]


def open_effect(mixer: Any, file: MediaFile) -> Any:
    """A chunk, decoded whole, for the caller to free. It is false if the file cannot serve as an effect."""
    return not facts_of(file).fault_as(is_music=False) and mixer.Mix_LoadWAV_RW(_reader(file.read()), 1)


def open_music(mixer: Any, file: MediaFile) -> Any:
    """As `open_effect`, but it is decoded as it plays. Keep the file until it is freed."""
    return not facts_of(file).fault_as(is_music=True) and mixer.Mix_LoadMUS_RW(_reader(file.read()), 1)


def samples_of(file: MediaFile) -> NDArray[np.int16]:
    """Left and right by turns. There are none if it cannot serve as an effect."""
    with mixer_for_decoding() as mixer:
        if not (chunk := mixer and open_effect(mixer, file)):
            return np.zeros(0, np.int16)
        data = ctypes.string_at(chunk.contents.abuf, chunk.contents.alen)
        mixer.Mix_FreeChunk(chunk)
    return np.frombuffer(data, np.int16)


def _facts_of(file: MediaFile) -> SoundFacts:
    try:
        data = file.read()
    except BadInput as error:
        return SoundFacts(fault=error.problems[0].message)
    # The mixer would try its other formats too, and some of those, such as MIDI, open other files.
    if not (data.startswith(b"OggS") or (data.startswith(b"RIFF") and data[8:12] == b"WAVE")):
        return SoundFacts(fault="the file is damaged, or is not a WAV or Ogg sound")
    if _is_cut_short(data):
        return SoundFacts(fault="the sound is cut short or damaged")
    with mixer_for_decoding() as mixer:
        if mixer is None:
            return SoundFacts()  # Nothing is played on this machine.
        if not (music := mixer.Mix_LoadMUS_RW(_reader(data), 1)):
            cause = mixer.Mix_GetError().decode(errors="replace")
            return SoundFacts(fault=f"the sound is damaged, or oddly encoded ({cause})")
        seconds = mixer.Mix_MusicDuration(music)
        mixer.Mix_FreeMusic(music)
    if not seconds >= _SHORTEST:
        return SoundFacts(fault="the sound is empty or damaged")
    is_short_wav = seconds <= limits.SOUND_SECONDS and data.startswith(b"RIFF")
    return SoundFacts(seconds, is_only_music=is_short_wav and not _has_samples(data))


def _has_samples(wav: bytes) -> bool:
    sdl = load_sdl()
    spec, samples, length = sdl.SDL_AudioSpec(0, 0, 0, 0), ctypes.POINTER(ctypes.c_uint8)(), ctypes.c_uint32()
    if not sdl.SDL_LoadWAV_RW(_reader(wav), 1, spec, ctypes.byref(samples), ctypes.byref(length)):
        return False
    sdl.SDL_FreeWAV(samples)
    return length.value > 0


def _is_cut_short(data: bytes) -> bool:
    """The mixer plays what there is of such a file, and says nothing."""
    if data.startswith(b"RIFF"):
        return len(data) < int.from_bytes(data[4:8], "little") < _UNKNOWN_LENGTH
    at = 0
    while data.startswith(b"OggS", at):
        if at + _PAGE_HEADER > len(data):
            return True
        lengths = at + _PAGE_HEADER
        count = data[lengths - 1]
        is_last, at = data[at + 5] & 4, lengths + count + sum(data[lengths : lengths + count])
        if is_last:
            return at > len(data)
    return True


def _reader(data: bytes) -> Any:
    return load_sdl().SDL_RWFromConstMem(data, len(data))
