"""What a player hears of noises and alarms."""

from collections.abc import Iterator
from typing import ClassVar

from behaviours.engine.events import Event
from behaviours.senses.events import FOOTSTEPS
from runtime.features.senses.columns import ALERT
from runtime.features.senses.project_fields import NoiseSounds
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import BRASSY, knock, mixed, shaped, tone
from runtime.world.world import World


class SenseSounds(Sounds):
    """The sounds of footsteps, calls and reports. The music is tense while anyone is alert."""

    effects: ClassVar = {
        "step": lambda: knock(0.07, 110, 70, 900, 0.22),
        "thud": lambda: knock(0.12, 260, 140, 1800, 0.5),
        "call": lambda: mixed(
            (0, 0.2, shaped(tone(0.16, 1300, 2100), 0.03, 0.6)),
            (0.18, 0.2, shaped(tone(0.3, 2100, 1500), 0.03, 0.8)),
        ),
        "alarm": lambda: mixed(
            *(
                (0.13 * beat, 0.3, shaped(tone(0.2, 466 + 156 * beat, partials=BRASSY), 0.01, 1))
                for beat in (0, 1)
            )
        ),
    }
    by_kind: ClassVar = {"report": "alarm"}

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        if event.kind == "noise" and not has_sounded:
            if event.subject == FOOTSTEPS:
                return Cue("step", event.detail[0])
            return Cue("call" if event.detail[2] else "thud", event.detail[0])
        return super().cue_for(world, event, has_sounded)

    def files_for(self, world: World, event: Event, has_sounded: bool) -> Iterator[Cue]:
        if event.kind == "noise" and not has_sounded:
            yield Cue(sound_of_noise(world, event.subject), event.detail[0])

    def is_tense(self, world: World) -> bool:
        bodies = world.bodies.rows
        return bool((bodies["present"] & bodies["collides"] & (bodies["alertness"] == ALERT)).any())


def sound_of_noise(world: World, kind: str) -> str:
    return NoiseSounds.of(world.loaded.settings).noise_sounds.get(kind, "")
