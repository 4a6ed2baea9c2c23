"""What the rules know of one agent."""

from dataclasses import dataclass, field

import msgspec

from behaviours.projects.specs import AgentSpec
from runtime.features.rpg.archetype_fields import Creature
from runtime.features.rpg.augments import Augments
from runtime.features.rpg.stats import Stats


class Affliction(msgspec.Struct):
    """A status that an agent bears."""

    until: int | None  # None while a sustained talent holds it.
    due: int  # The frame of its next tick.
    by: str
    rate: float  # Damage a second.
    event: int | None


class Minion(msgspec.Struct):
    """A summoned agent's master, strength and time of expiry."""

    master: str
    until: int
    might: float
    level: int


@dataclass
class Sheet:
    """One agent's character sheet: its level, stats and effects.

    All of it follows from the assets and the saved state.
    """

    spec: AgentSpec | None = None  # As the assets have it, before its stats have shaped its abilities.
    creature: Creature = field(default_factory=Creature)
    stats: Stats = field(default_factory=Stats)
    level: int = 1
    might: float = 1.0  # What its level, its rarity and the difficulty do to its damage.
    gear: tuple[str, ...] = ()  # The stats that what it wields adds to its weapon's damage.
    effects: tuple[str, ...] = ()
    augments: dict[str, Augments] = field(default_factory=dict)  # By spell.
