"""What picking something up sounds like."""

from typing import ClassVar

from runtime.player.sound.effects import Sounds
from runtime.player.sound.synth import chime


class PickupSounds(Sounds):
    """The chime for a pickup."""

    effects: ClassVar = {
        "pickup": lambda: chime((81, 88), 0.07, 0.3),
    }
    by_kind: ClassVar = {"pickup": "pickup"}
