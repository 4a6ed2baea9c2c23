"""One loop in two layers: a calm one that always plays, and drums and bass for danger."""

from functools import cache

import numpy as np

from runtime.player.sound.synth import RATE, Wave, hertz, hiss, mixed, shaped, tone

_BEAT = 0.625  # Seconds.
_BAR = 4 * _BEAT
# A minor, a chord a bar, and each bar's tune in half beats. 0 is a rest.
_CHORDS = ((45, 57, 60, 64), (45, 55, 60, 64), (41, 57, 60, 65), (41, 57, 60, 64))
_ANSWER = ((38, 57, 62, 65), (45, 57, 60, 64), (40, 57, 59, 64), (40, 56, 59, 64))
_TUNE = (
    (69, 0, 0, 72, 76, 0, 0, 0),
    (0, 0, 74, 72, 71, 0, 72, 0),
    (69, 0, 0, 72, 77, 0, 0, 0),
    (0, 0, 76, 0, 72, 0, 0, 0),
    (74, 0, 0, 77, 81, 0, 77, 0),
    (76, 0, 0, 72, 69, 0, 0, 0),
    (71, 0, 0, 74, 76, 0, 74, 0),
    (71, 0, 0, 0, 68, 0, 0, 0),
)
_BARS = (*_CHORDS, *_ANSWER) * 2  # The tune comes in the second time round.


@cache
def calm() -> Wave:
    held = cache(lambda note: shaped(tone(1.6 * _BAR, hertz(note), partials=(1, 0.35, 0.12)), 0.9, 0.9))
    plucked = cache(lambda note: shaped(tone(1.4, hertz(note), partials=(1, 0.25, 0.15, 0.05)), fall=5))
    parts = []
    for bar, chord in enumerate(_BARS):
        parts += [(bar * _BAR, 0.085, held(note)) for note in chord]
        broken = (chord[1], 0, 0, chord[3], 0, 0, chord[2], 0)
        notes = broken if bar < len(_TUNE) else _TUNE[bar - len(_TUNE)]
        parts += [(bar * _BAR + half * _BEAT / 2, 0.17, plucked(n)) for half, n in enumerate(notes) if n]
    dry = _looped(mixed(*parts))
    echo = round(0.75 * _BEAT * RATE)
    return np.asarray(dry + 0.3 * np.roll(dry, echo) + 0.12 * np.roll(dry, 2 * echo), np.float32)


@cache
def tense() -> Wave:
    kick, snare = shaped(tone(0.25, 130, 42)), shaped(hiss(0.18, 400, 3500), fall=4)
    tick = shaped(hiss(0.04, 5000, 11000))
    bass = cache(lambda note: shaped(tone(0.3, hertz(note), partials=(1, 0.7, 0.5, 0.3, 0.2)), fall=1.5))
    parts = []
    for bar, chord in enumerate(_BARS):
        for half in range(8):
            start = bar * _BAR + half * _BEAT / 2
            parts += [(start, 0.26, bass(chord[0] + 12 * (half in (3, 7))))]
            parts += [(start, 0.08, tick), (start + _BEAT / 4, 0.04, tick)]
            if half in (0, 3, 4):
                parts.append((start, 0.35, kick))
            elif half in (2, 6):
                parts.append((start, 0.25, snare))
    return _looped(mixed(*parts))


def _looped(wave: Wave) -> Wave:
    """What rings on past the end comes round to the start, so there is no seam."""
    length = round(len(_BARS) * _BAR * RATE)
    loop = np.zeros(length, np.float32)
    for start in range(0, len(wave), length):
        loop[: len(wave[start : start + length])] += wave[start : start + length]
    return loop
