"""Decides what is heard: effects by where they are in the view, and music by how much danger there is."""

import math
from collections.abc import Sequence
from itertools import takewhile

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from runtime.player.sound import music
from runtime.player.sound.effects import CommonSounds, Sounds
from runtime.player.sound.speaker import Speaker
from runtime.player.storage.options import LOUDEST, OptionValues
from runtime.plugins.discovery import classes_of
from runtime.world.world import World

_EARSHOT = 34.0  # Metres.
_DANGER = frames(6)  # How long the music stays tense after the danger has passed.
_FADE = 1.2  # Seconds.
_SOUNDS = [CommonSounds(), *(kind() for kind in classes_of("player.sounds", Sounds))]
_SOUNDS.sort(key=lambda sounds: -sounds.priority)
EFFECTS = {name: make for sounds in _SOUNDS for name, make in sounds.effects.items()}
_TENSE_EFFECTS = [name for sounds in _SOUNDS for name in sounds.tense_effects]


class Soundtrack:
    """The chooser of a game's sound effects and music."""

    def __init__(self, chosen: OptionValues) -> None:
        self._chosen = chosen
        self.speaker = Speaker()
        self._world: World | None = None
        self._heard = self._tense_until = -1  # The latest event, and a frame.
        self._levels = [0.0, 0.0]  # Of each layer of the music.
        self._has_begun = False

    def play(self, name: str, gain: float = 1.0, pan: float = 0.0) -> None:
        self.speaker.play(EFFECTS[name], gain * _loudness(self._chosen.effects), pan)

    def listen(self, world: World, ears: Sequence[Point]) -> None:
        """Plays what has happened since the last call, as the nearest of `ears` hears it."""
        if world is not self._world:
            self._world, self._heard, self._tense_until = world, -1, -1
        fresh = list(takewhile(lambda event: event.number > self._heard, reversed(world.shown)))
        self._heard = fresh[0].number if fresh else self._heard
        loudest: dict[str, tuple[float, float]] = {}  # A volley is one sound, or it would only be louder.
        sounded: set[int | None] = set()
        for event in reversed(fresh):
            cues = (sounds.cue_for(world, event, event.cause in sounded) for sounds in _SOUNDS)
            if cue := next(filter(None, cues), None):
                name, place = cue
                sounded |= {event.number, event.cause} - {None}
                heard = (1.0, 0.0) if place is None else max(_heard_from(ear, place) for ear in ears)
                loudest[name] = max(heard, loudest.get(name, heard))
        for name, (gain, pan) in loudest.items():
            self.play(name, gain, pan)
        is_heard = any(gain for name, (gain, _) in loudest.items() if name in _TENSE_EFFECTS)
        if is_heard or any(sounds.is_tense(world) for sounds in _SOUNDS):
            self._tense_until = world.frame + _DANGER

    def keep_time(self, seconds: float, is_playing: bool) -> None:
        """Fades the music's layers towards what the game calls for."""
        volume, world = _loudness(self._chosen.music), self._world
        if volume and not self._has_begun:
            self._has_begun = True
            self.speaker.loop(music.calm, music.tense)
        is_tense = is_playing and world is not None and world.frame < self._tense_until and not world.outcome
        for layer, goal in enumerate((1.0, float(is_tense))):
            level, most = self._levels[layer], seconds / _FADE
            self._levels[layer] = min(max(goal, level - most), level + most)
            self.speaker.set_volume(layer, volume * self._levels[layer])


def _loudness(volume: int) -> float:
    """The ear hears ratios, so the steps are smaller at the quiet end."""
    return float((volume / LOUDEST) ** 1.6)


def _heard_from(ear: Point, place: Point) -> tuple[float, float]:
    nearness = max(0.0, 1 - math.dist(ear, place) / _EARSHOT)
    return nearness**1.5, min(max((place[0] - ear[0]) / 18, -0.8), 0.8)
