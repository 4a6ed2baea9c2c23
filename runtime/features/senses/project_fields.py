"""The field that the senses add to project.json."""

from typing import Annotated

from msgspec import Meta, field

from behaviours.assets.annotations import SOUNDS, media
from runtime.plugins.fields import AddedFields


class NoiseSounds(AddedFields):
    """The project's own sounds for noises."""

    noise_sounds: Annotated[
        dict[str, Annotated[str, media("What a player hears of this kind of noise.", SOUNDS)]],
        Meta(title="Sounds of noises", description="What a player hears, by the kind of noise."),
    ] = field(default_factory=dict)
