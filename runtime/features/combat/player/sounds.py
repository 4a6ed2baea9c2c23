"""What a fight sounds like."""

from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar

from behaviours.assets.problems import Report
from behaviours.engine.events import Event
from runtime.features.combat.abilities import Ability, read_ability
from runtime.features.senses.player.sounds import sound_of_noise
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import chime, knock, mixed, whoosh
from runtime.world.world import World


class CombatSounds(Sounds):
    """The sounds of shots, swings, wounds and blasts."""

    effects: ClassVar = {
        "shot": lambda: knock(0.28, 190, 50, 3500, 0.8),
        "throw": lambda: whoosh(0.3, 300, 900),
        "swing": lambda: whoosh(0.2, 700, 2200),
        "ricochet": lambda: knock(0.09, 1500, 700, 6000, 0.25),
        "hit": lambda: knock(0.16, 150, 60, 1100, 0.7),
        "blocked": lambda: knock(0.14, 520, 240, 4200, 0.55),
        "parried": lambda: mixed(
            (0, 1, knock(0.08, 1400, 900, 7000, 0.4)), (0, 1, chime((91, 98), 0.01, 0.5, 0.2))
        ),
        "guard_broken": lambda: knock(0.4, 330, 45, 2600, 0.85),
        "dodge": lambda: whoosh(0.26, 900, 260),
        "blast": lambda: knock(1.3, 80, 26, 420, 1.0),
        "heal": lambda: chime((72, 76, 79), 0.06, 0.4, 0.18),
        "shatter": lambda: mixed(
            *((0.05 * n, 1, knock(0.14, 420 - 70 * n, 110, 3200, 0.6 - 0.12 * n)) for n in range(4))
        ),
    }
    by_kind: ClassVar = {"sweep": "swing", "strike": "swing", "dash": "dodge"}
    tense_effects = ("shot", "hit", "blast")

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        kind, detail = event.kind, event.detail
        if kind == "launch":
            return Cue("shot" if detail[3] == "shot" else "throw", detail[0])
        if kind == "impact" and not detail[1]:
            return Cue("ricochet", detail[0])
        if kind == "wound":
            return Cue("hit" if detail[1] > 0 else "heal", detail[0])
        if kind == "blast" and detail[2]:
            return Cue("blast", detail[0])
        if kind == "defence" and event.subject != "dodged":
            return Cue(event.subject, detail[0])
        if kind == "shatter":
            return Cue("shatter", detail[1])
        return super().cue_for(world, event, has_sounded)

    def files_for(self, world: World, event: Event, has_sounded: bool) -> Iterator[Cue]:
        """An ability with no sound of its own has that of the noise that it makes."""
        is_use, name = event.kind in ("launch", "strike", "sweep", "dash"), event.subject
        if not (is_use or event.kind in ("impact", "blast")) or not (ability := _ability(world, name)):
            return
        noise, place = sound_of_noise(world, ability.noise_kind or name), event.detail[0]
        if is_use:
            is_under_way = event.kind == "sweep" and _has_swept(world, event)
            yield Cue(ability.sound or "", place, is_under_way)
            yield Cue(noise if ability.noise else "", place, is_under_way)
        elif (event.kind == "blast") == bool(ability.blast):
            yield Cue(ability.landing_sound or "", place)
            yield Cue(noise if ability.landing_noise else "", place)


def _has_swept(world: World, sweep: Event) -> bool:
    """A swing has an event for each of its frames."""
    since = takewhile(lambda event: event.frame >= sweep.frame - 1, reversed(world.shown))
    return any(
        one.kind == "sweep" and one.cause == sweep.cause and one.number < sweep.number for one in since
    )


def _ability(world: World, name: str) -> Ability | None:
    library = world.project.library
    return world.project.derived(
        (Ability, name), lambda report: read_ability(library, name, "", (), report), lambda _: True, Report()
    )
