"""The field that the senses add to project.json."""

from typing import Annotated

from msgspec import field

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import SOUNDS, labelled, media, naming


class NoiseSounds(AddedFields):
    """The project's own sounds for noises."""

    noise_sounds: Annotated[
        dict[str, Annotated[str, media("What a player hears of this kind of noise.", SOUNDS)]],
        naming("noises", "What a player hears, by the kind of noise."),
        labelled("Noises", "Sounds of noises"),
    ] = field(default_factory=dict)
