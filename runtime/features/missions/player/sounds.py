"""What a finished mission sounds like."""

from typing import ClassVar

from behaviours.engine.events import Event
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import chime
from runtime.world.world import World


class MissionSounds(Sounds):
    """The chime for a mission that is done."""

    effects: ClassVar = {
        "mission": lambda: chime((69, 73, 76, 81), 0.1, 0.8, 0.22),
    }

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        return Cue("mission") if event.kind == "mission" and event.detail == "done" else None
