"""The sound effects that every game has. A feature adds its own with a `Sounds` in `player/sounds.py`."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar, NamedTuple

from behaviours.engine.events import Event
from behaviours.keys.types import Point
from runtime.player.sound.synth import BRASSY, Wave, chime, mixed, shaped, tone
from runtime.world.world import World


class Cue(NamedTuple):
    """An effect to play, and where it comes from, if anywhere."""

    effect: str
    place: Point | None = None
    is_under_way: bool = False  # An earlier event has started it, and this one adds no sound.
    carries: float = 34.0  # The metres at which it has faded to nothing.


class Sounds:
    """The base of a set of sound effects, which says what event makes which."""

    order: ClassVar[int] = 50  # Where several have a cue for an event, the lowest is heard.
    effects: ClassVar[dict[str, Callable[[], Wave]]] = {}
    unlisted: ClassVar[Mapping[str, Callable[[], Wave]]] = {}  # More, which a project cannot replace by name.
    # The effect for each kind of event whose detail starts with its place.
    by_kind: ClassVar[dict[str, str]] = {}
    tense_effects: ClassVar[tuple[str, ...]] = ()  # To hear one of these makes the music tense.
    priority = 0  # Where two sets have a cue for an event, the higher is heard.

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        """`has_sounded` is whether the event's cause has made a sound already."""
        effect = self.by_kind.get(event.kind)
        return Cue(effect, event.detail[0]) if effect else None

    def files_for(self, world: World, event: Event, has_sounded: bool) -> Iterable[Cue]:
        """Cues whose effects are paths in the project. The first that can be played replaces any other."""
        return ()

    def ambience(self, world: World) -> Mapping[str, float]:
        """The effects that are to loop now, each with its gain."""
        return {}

    def is_tense(self, world: World) -> bool:
        return False


class CommonSounds(Sounds):
    """The sounds of the menus, of a teleport and of a game's end."""

    effects: ClassVar = {
        "teleport": lambda: mixed((0, 0.22, shaped(tone(0.22, 300, 1900, BRASSY), 0.02, 1.2))),
        "won": lambda: chime((60, 64, 67, 72, 76, 79, 84), 0.11, 1.5, 0.2),
        "lost": lambda: chime((57, 53, 50, 45), 0.28, 1.6),
        "move": lambda: chime((76,), 0, 0.07, 0.18),
        "choose": lambda: chime((69, 76), 0.05, 0.18, 0.22),
        "back": lambda: chime((69, 62), 0.05, 0.16, 0.2),
    }
    by_kind: ClassVar = {"teleport": "teleport"}

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        if event.kind == "outcome":
            return Cue("lost" if event.subject.startswith("lost") else "won")
        return super().cue_for(world, event, has_sounded)
