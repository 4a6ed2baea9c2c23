"""A player's character, and its items, as plain data that outlasts any one level."""

import math
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from behaviours.keys.types import Point
from behaviours.projects.archetypes import Look
from runtime.features.rpg.options import Difficulty
from runtime.features.rpg.rows import Colour, ItemType, Quality, WeaponClass
from runtime.features.rpg.survivor import Survivor

TOP_LEVEL = 100
BAR_SLOTS = 10
ATTACK = "attack"  # The ability that stands for whatever its weapon does.
CONSUMABLE = "item:"  # On the action bar, this and an item's base stand for any such that is carried.
FLASKS = ("flask 1", "flask 2", "flask 3")  # Slots, and the abilities that drink from them.
SLOTS: dict[str, ItemType] = {
    "weapon": "weapon",
    "off hand": "weapon",
    "helmet": "helmet",
    "shoulders": "shoulders",
    "armour": "armour",
    "back": "back",
    "gloves": "gloves",
    "legs": "legs",
    "boots": "boots",
    "amulet": "amulet",
    "ring 1": "ring",
    "ring 2": "ring",
    "relic": "relic",
    **dict.fromkeys(FLASKS, "flask"),
}


class Item(msgspec.Struct, frozen=True, omit_defaults=True):
    """One piece of loot: a weapon, something to wear or a consumable.

    It holds what it was rolled with, so it is the same whatever becomes of the tables.
    """

    id: int
    base: str
    title: str
    type: ItemType
    quality: Quality = "common"
    level: int = 1
    innate: dict[str, float] = {}  # From its base.
    stats: dict[str, float] = {}  # Rolled.
    effect: str = ""
    spell: str = ""
    weapon_class: WeaponClass | None = None


class Drop(msgspec.Struct, frozen=True, omit_defaults=True):
    """An item that lies on the ground."""

    item: Item
    at: Point
    is_dropped: bool = False  # By the hero.
    is_underfoot: bool = False  # The hero has not walked away from it since.


class Coins(msgspec.Struct, frozen=True):
    """A pile of the currency that lies on the ground."""

    amount: Annotated[int, Meta(ge=0)]
    at: Point


class Sale(msgspec.Struct, frozen=True):
    """An item that has been sold, and can be bought back for what was paid."""

    item: Item
    price: Annotated[int, Meta(ge=0)]


class Ledger(msgspec.Struct, frozen=True, omit_defaults=True):
    """A character's dealings with the town: its money, quests and trade."""

    coins: Annotated[int, Meta(ge=0)] = 0
    active: dict[str, int] = {}  # The quests that it has accepted, and how far each has got.
    paid: dict[str, int] = {}  # How often each has been paid for.
    delivery: str = ""  # The stock from which
    bought: tuple[str, ...] = ()  # these wares are gone.
    sold: tuple[Sale, ...] = ()
    bound_for: Annotated[int, Meta(ge=0)] = 0  # The floor that it has chosen to go to next, if any.
    identity: str = ""  # It tells the stash this character from a deleted one of the same name.
    transfers: Annotated[int, Meta(ge=0)] = 0  # How many it has made to or from the stash.


_NO_DEALINGS = Ledger()


class Delve(msgspec.Struct, frozen=True):
    """A character's saved progress on one floor of the dungeon.

    It is enough to put the character back there as it was left.
    """

    seed: int
    level: int  # Of the monsters.
    at: Point
    health: float
    mana: float
    slain: tuple[str, ...] = ()
    broken: tuple[tuple[int, int], ...] = ()
    drops: tuple[Drop, ...] = ()
    done: tuple[str, ...] = ()  # Missions.
    living: tuple[Survivor, ...] = ()  # Any that it leaves out are as the level places them.
    explored: str = ""  # A digit for each tile, row by row: from 0, unknown, to 9.
    coins: tuple[Coins, ...] = ()


class Character(msgspec.Struct, frozen=True):
    """A player's character: its level, talents and items, which outlast any one floor."""

    name: str = "Adventurer"
    look: Look | None = None  # With none, and no colour, it looks as the hero's archetype does.
    colour: Colour | None = None
    hardcore: bool = False
    difficulty: Difficulty = "normal"
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] = 1
    experience: float = 0.0  # Towards the next level.
    talents: dict[str, int] = {}  # Ranks.
    sustained: tuple[str, ...] = ()  # The talents that are switched on.
    equipped: dict[str, Item] = {}  # By slot.
    inventory: tuple[Item, ...] = ()
    bar: tuple[str, ...] = ("",) * BAR_SLOTS  # Abilities.
    items_made: int = 0  # The next item's id.
    floor: Annotated[int, Meta(ge=0)] = 0  # Where it is; 0 is the town.
    deepest: Annotated[int, Meta(ge=1)] = 1  # The floor that the town leads to.
    delve: Delve | None = None
    augments: dict[str, str] = {}  # The spell that each is on, or "". Any other is on its row's spell.
    town: Ledger | UnsetType = UNSET  # Unset, so that a game with no town is stored as it always was.

    @property
    def ledger(self) -> Ledger:
        return self.town or _NO_DEALINGS


def with_ledger(character: Character, **fields: Any) -> Character:
    return msgspec.structs.replace(character, town=msgspec.structs.replace(character.ledger, **fields))


def experience_for(level: int) -> float:
    """What it takes to get from this level to the next."""
    return float(round(120 * math.sqrt(math.sqrt(level**7))))


def with_experience(character: Character, gained: float) -> Character:
    level, left = character.level, character.experience + gained
    while level < TOP_LEVEL and left >= experience_for(level):
        level, left = level + 1, left - experience_for(level)
    return msgspec.structs.replace(character, level=level, experience=left if level < TOP_LEVEL else 0.0)
