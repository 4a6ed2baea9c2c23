"""Decides what is heard: effects by where they are in the view, and music by how much danger there is."""

import math
from collections.abc import Sequence
from itertools import takewhile
from weakref import WeakKeyDictionary

from behaviours.assets.annotations import SOUNDS
from behaviours.assets.problems import Report
from behaviours.engine.clock import frames
from behaviours.engine.events import Event
from behaviours.keys.types import Point
from runtime.player.sound import music
from runtime.player.sound.effects import CommonSounds, Cue, Sounds
from runtime.player.sound.sound_files import facts_of
from runtime.player.sound.speaker import Sound, Speaker
from runtime.player.storage.options import LOUDEST, OptionValues
from runtime.plugins.discovery import classes_of
from runtime.project.media import MediaFile, kind_of
from runtime.project.project import Project
from runtime.world.world import World

_DANGER = frames(6)  # How long the music stays tense after the danger has passed.
_FADE = 1.2  # Seconds.
_SWITCH = 0.4  # Seconds for one file to fade out, and as long for the next to fade in.
_SOUNDS = sorted(
    [CommonSounds(), *(kind() for kind in classes_of("player.sounds", Sounds))],
    key=lambda sounds: sounds.order,
)
_SOUNDS.sort(key=lambda sounds: -sounds.priority)
EFFECTS = {name: make for sounds in _SOUNDS for name, make in sounds.effects.items()}
_ALL_EFFECTS = EFFECTS | {name: make for sounds in _SOUNDS for name, make in sounds.unlisted.items()}
_TENSE_EFFECTS = [name for sounds in _SOUNDS for name in sounds.tense_effects]


class Soundtrack:
    """The chooser of a game's sound effects and music. A built-in sound stands in for a bad file."""

    def __init__(self, chosen: OptionValues, project: Project) -> None:
        self._chosen, self._project, self._media = chosen, project, project.media
        self._settings = project.settings(Report())
        self.speaker = Speaker()
        self._world: World | None = None
        self._heard = self._tense_until = -1  # The latest event, and a frame.
        self._levels = [0.0, 0.0]  # Of each layer of the built-in music.
        self._has_begun = False
        self._ambience: dict[str, float] = {}  # The gain of each effect that loops.
        self._track: MediaFile | None = None
        self._track_level = 0.0
        self._left_at: WeakKeyDictionary[MediaFile, float] = WeakKeyDictionary()

    def play(self, name: str, gain: float = 1.0, pan: float = 0.0) -> None:
        """`name` is a built-in effect's, which the project may have replaced, or a file's path."""
        if sound := self._sound(name):
            self.speaker.play(sound, gain * _loudness(self._chosen.effects), pan)

    def listen(self, world: World, ears: Sequence[Point]) -> None:
        """Plays what has happened since the last call, as the nearest of `ears` hears it."""
        if world is not self._world:
            self._world, self._heard, self._tense_until = world, -1, -1
        fresh = list(takewhile(lambda event: event.number > self._heard, reversed(world.shown)))
        self._heard = fresh[0].number if fresh else self._heard
        loudest: dict[str, tuple[float, float]] = {}  # A volley is one sound, or it would only be louder.
        sounded: set[int | None] = set()
        is_tense = any(sounds.is_tense(world) for sounds in _SOUNDS)
        for event in reversed(fresh):
            cues = (sounds.cue_for(world, event, event.cause in sounded) for sounds in _SOUNDS)
            usual = next(filter(None, cues), None)
            if cue := self._own_cue(world, event, event.cause in sounded) or usual:
                name, place, is_under_way, carries = cue
                sounded |= {event.number, event.cause} - {None}
                heard = (1.0, 0.0) if place is None else max(_heard_from(ear, place, carries) for ear in ears)
                if not is_under_way:
                    loudest[name] = max(heard, loudest.get(name, heard))
                is_tense |= bool(usual and usual.effect in _TENSE_EFFECTS and heard[0])
        for name, (gain, pan) in loudest.items():
            self.play(name, gain, pan)
        if is_tense:
            self._tense_until = world.frame + _DANGER

    def keep_time(self, seconds: float, is_playing: bool, is_in_level: bool = True) -> None:
        """Fades the music towards what the game calls for. Outside a level, it is the project's."""
        if (media := self._project.media) is not self._media:
            self._media, current = media, set(media.files.values())
            self.speaker.forget(lambda file: file not in current)
        volume, world = _loudness(self._chosen.music), self._world if is_in_level else None
        is_tense = is_playing and world is not None and world.frame < self._tense_until and not world.outcome
        self._fade_ambience(world if is_playing else None, seconds)
        track = self._track_for(world, is_tense) if volume else None
        self._fade_to(track, seconds, volume)
        if volume and track is None and not self._has_begun:
            self._has_begun = True
            self.speaker.loop(music.calm, music.tense)
        for layer, goal in enumerate((track is None, track is None and is_tense)):
            self._levels[layer] = _towards(self._levels[layer], goal, seconds / _FADE)
            self.speaker.set_volume(layer, volume * self._levels[layer])

    def _sound(self, name: str) -> Sound | None:
        return self._file(self._settings.sounds.get(name, name)) or _ALL_EFFECTS.get(name)

    def _fade_ambience(self, world: World | None, seconds: float) -> None:
        goals = {name: gain for one in _SOUNDS for name, gain in one.ambience(world).items()} if world else {}
        gains = {
            name: _towards(self._ambience.get(name, 0.0), goals.get(name, 0.0), seconds / _FADE)
            for name in self._ambience | goals
        }
        if gains:
            self._ambience = {name: gain for name, gain in gains.items() if gain}
            volume = _loudness(self._chosen.effects)
            sounds = ((self._sound(name), gain) for name, gain in self._ambience.items())
            self.speaker.keep_looping({sound: gain * volume for sound, gain in sounds if sound})

    def _file(self, path: object, is_music: bool = False) -> MediaFile | None:
        file = self._project.media.get(path) if isinstance(path, str) and kind_of(path) == SOUNDS else None
        return file if file and not facts_of(file).fault_as(is_music) else None

    def _own_cue(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        cues = (cue for sounds in _SOUNDS for cue in sounds.files_for(world, event, has_sounded))
        return next((cue for cue in cues if self._file(cue.effect)), None)

    def _track_for(self, world: World | None, is_tense: bool) -> MediaFile | None:
        """A level's own music goes with its own tense music, or with none."""
        level = world.level.document if world else {}
        paths = [level.get("tense_music") if is_tense else None, level.get("music")]
        paths += [self._settings.tense_music if is_tense else None, self._settings.music]
        return next(filter(None, (self._file(path, is_music=True) for path in paths)), None)

    def _fade_to(self, track: MediaFile | None, seconds: float, volume: float) -> None:
        """The mixer streams one file at a time. One that comes back goes on from where it was left."""
        self._track_level = _towards(self._track_level, track is self._track is not None, seconds / _SWITCH)
        position = self.speaker.stream_position
        if track is not self._track and not self._track_level:
            if self._track and position:
                self._left_at[self._track] = position
            self._track = track
            self.speaker.stream(track, start=self._left_at.get(track, 0.0) if track else 0.0)
        elif self._track and position is None:  # The studio has played a file in its place.
            self.speaker.stream(self._track)
        self.speaker.set_stream_volume(volume * self._track_level)


def _towards(level: float, goal: float, most: float) -> float:
    return min(max(goal, level - most), level + most)


def _loudness(volume: int) -> float:
    """The ear hears ratios, so the steps are smaller at the quiet end."""
    return float((volume / LOUDEST) ** 1.6)


def _heard_from(ear: Point, place: Point, carries: float) -> tuple[float, float]:
    nearness = max(0.0, 1 - math.dist(ear, place) / carries)
    return nearness**1.5, min(max((place[0] - ear[0]) / 18, -0.8), 0.8)
