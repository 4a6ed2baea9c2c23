"""The few kinds of wave that every sound is made of. A wave's samples run from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
BRASSY = (1, 0.6, 0.4, 0.25)  # Partials.
Wave = NDArray[np.float32]


def hertz(note: float) -> float:
    """Of a MIDI note: 69 is concert A."""
    return float(440 * 2 ** ((note - 69) / 12))


def tone(seconds: float, start: float, end: float | None = None, partials: tuple[float, ...] = (1,)) -> Wave:
    """It glides from `start` to `end` hertz. `partials` are the strengths of its harmonics."""
    pitch = np.geomspace(start, end or start, round(seconds * RATE))
    phase = (np.cumsum(pitch / RATE) % 1 * 2 * np.pi).astype(np.float32)
    wave = np.zeros(len(phase), np.float32)
    for number, strength in enumerate(partials, 1):
        wave += strength / sum(partials) * np.sin(number * phase)
    return wave


def hiss(seconds: float, low: float, high: float) -> Wave:
    """Noise that is mostly between two frequencies."""
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(count).standard_normal(count))
    bands = np.fft.rfftfreq(count, 1 / RATE) + 1
    wave = np.fft.irfft(spectrum / (1 + (low / bands) ** 2 + (bands / high) ** 2), count)
    return np.asarray(wave / np.abs(wave).max(), np.float32)


def shaped(wave: Wave, attack: float = 0.003, fall: float = 3.0) -> Wave:
    """It swells for `attack` seconds and dies away to nothing, the sooner for a greater `fall`."""
    rise = np.minimum(1, np.arange(len(wave), dtype=np.float32) / (attack * RATE))
    return np.asarray(wave * rise * np.linspace(1, 0, len(wave), dtype=np.float32) ** fall, np.float32)


def mixed(*parts: tuple[float, float, Wave]) -> Wave:
    """Each part is when it starts, how loud it is, and its wave."""
    total = np.zeros(max(round(start * RATE) + len(wave) for start, _, wave in parts), np.float32)
    for start, gain, wave in parts:
        total[round(start * RATE) :][: len(wave)] += gain * wave
    return total


def chime(notes: tuple[int, ...], gap: float, seconds: float, gain: float = 0.3) -> Wave:
    waves = (shaped(tone(seconds, hertz(note), partials=(1, 0.3, 0.1))) for note in notes)
    return mixed(*((index * gap, gain, wave) for index, wave in enumerate(waves)))


def knock(seconds: float, start: float, end: float, bright: float, gain: float) -> Wave:
    body, crack = shaped(tone(seconds, start, end)), shaped(hiss(seconds, start, bright), fall=5)
    return mixed((0, 0.5 * gain, body), (0, 0.6 * gain, crack))


def whoosh(seconds: float, low: float, high: float) -> Wave:
    return mixed((0, 0.9, shaped(hiss(seconds, low, high), seconds / 2, 1.6)))
