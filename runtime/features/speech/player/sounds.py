"""What a line sounds like: its recording, or else a murmur."""

import random
import zlib
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from behaviours.assets.problems import Report
from behaviours.engine.events import Event
from behaviours.senses.events import SMALL_TALK
from runtime.features.speech.lines import topics_of
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import Wave, mixed, shaped, tone
from runtime.world.world import World

_PITCHES = (105, 135, 190)  # Hertz, of each voice.
_SYLLABLES = (3, 6, 9)
_VOWELS = ((730, 1090), (530, 1840), (400, 2000), (570, 840), (440, 1020))  # Their first two formants.
_CARRIES = 2.5  # A line fades to nothing at so many times its loudness.


def murmur(pitch: float, syllables: int, is_shout: bool) -> Wave:
    """Vowels with no words, whose tune falls at the end."""
    dice, parts, start = random.Random(pitch * syllables), [], 0.0
    for index in range(syllables):
        seconds, formants = dice.uniform(0.09, 0.17), dice.choice(_VOWELS)
        base = pitch * (1.6 if is_shout else 1) * dice.uniform(0.92, 1.15) * (1 - 0.15 * index / syllables)
        partials = tuple(
            0.5 / number + sum(1 / (1 + ((number * base - peak) / 110) ** 2) for peak in formants)
            for number in range(1, 15)
        )
        wave = shaped(tone(seconds, base, base * dice.uniform(0.88, 1.04), partials), 0.025, 0.7)
        parts.append((start, 0.6 if is_shout else 0.35, wave))
        start += seconds + dice.choice((0.0, 0.01, 0.05))
    return mixed(*parts)


class SpeechSounds(Sounds):
    """The sounds of lines. A speaker keeps its voice, and a longer line has more syllables."""

    order = 30
    murmurs: ClassVar = {
        (voice, length, is_shout): f"{'shout' if is_shout else 'murmur'}_{voice + 1}{'abc'[length]}"
        for voice in range(len(_PITCHES))
        for length in range(len(_SYLLABLES))
        for is_shout in (False, True)
    }
    unlisted: ClassVar = {
        name: partial(murmur, _PITCHES[voice], _SYLLABLES[length], is_shout)
        for (voice, length, is_shout), name in murmurs.items()
    }

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        if (said := _line_behind(world, event)) is None:
            return None
        voice, length = zlib.crc32(said.agent.encode()) % len(_PITCHES), min(2, len(said.detail[1]) // 20)
        return _cue(self.murmurs[voice, length, event.subject != SMALL_TALK], event)

    def files_for(self, world: World, event: Event, has_sounded: bool) -> Iterator[Cue]:
        if said := _line_behind(world, event):
            lines = topics_of(world.project, Report()).get(said.subject, ())
            yield from (_cue(line.row.sound, event) for line in lines if line.name == said.detail[0])


def _line_behind(world: World, event: Event) -> Event | None:
    cause = world.log.get(event.cause) if event.kind == "noise" and event.cause is not None else None
    return cause if cause and cause.kind == "said" else None


def _cue(effect: str, noise: Event) -> Cue:
    return Cue(effect, noise.detail[0], carries=_CARRIES * max(1.0, noise.detail[1]))
