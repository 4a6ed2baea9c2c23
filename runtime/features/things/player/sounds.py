"""What things sound like."""

from typing import ClassVar

from behaviours.engine.events import Event
from runtime.features.things.traits import ThingTraits
from runtime.player.sound.effects import Cue, Sounds
from runtime.player.sound.synth import knock, mixed, shaped, tone
from runtime.world.world import World


class ThingSounds(Sounds):
    """The sounds of bells and latches, and of an item that is taken."""

    order = 40
    effects: ClassVar = {
        "bell": lambda: mixed(
            *(
                (0, share, shaped(tone(1.8, pitch), 0.003, 3))
                for pitch, share in ((392, 0.4), (784, 0.25), (941, 0.2))
            )
        ),
        "latch": lambda: mixed(
            (0, 0.6, knock(0.06, 420, 300, 2600, 0.4)), (0.09, 1, knock(0.12, 150, 90, 900, 0.5))
        ),
    }

    def cue_for(self, world: World, event: Event, has_sounded: bool) -> Cue | None:
        if event.kind == "noise" and event.cause is not None and ThingTraits.find(world):
            is_of_a_use = (cause := world.log.get(event.cause)) is not None and cause.kind == "used_thing"
            return (
                Cue(event.subject if event.subject in self.effects else "thud", event.detail[0])
                if is_of_a_use
                else None
            )
        is_taken = event.kind == "item" and (agent := world.agents.get(event.detail[0])) is not None
        return Cue("treasure", agent.at) if is_taken and agent else None
