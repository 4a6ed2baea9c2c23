"""What a door sounds like."""

from typing import ClassVar

from behaviours.engine.events import Event
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import hiss, knock, mixed, shaped
from runtime.world.world import World


class DoorSounds(Sounds):
    """The sound of a door that opens or shuts, heard wherever it is."""

    effects: ClassVar = {
        "door": lambda: mixed(
            (0, 0.5, shaped(hiss(0.6, 60, 260), 0.08, 0.7)), (0.5, 1, knock(0.25, 90, 50, 700, 0.6))
        ),
    }

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        return Cue("door") if event.kind == "door" else None
