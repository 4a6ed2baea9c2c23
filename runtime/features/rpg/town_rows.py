"""The town's options in project.json, and the rows of its tables."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number
from runtime.features.rpg.rows import ItemType, Quality, Rarity, Title

QUESTS, WARES, DIALOGUE = "quests", "wares", "dialogue"
STASH = "stash"  # The tag of a thing that opens the stash.
QuestState = Literal["locked", "offered", "active", "ready", "done"]
_HeroLevel = Annotated[int, Meta(ge=1, le=100, description="The level that the hero needs.")]
_LONGEST = 400  # Characters, which is what the page has room for.


class TownOptions(msgspec.Struct, frozen=True):
    """An RPG's currency and prices. With these, it also has quests, trade and a stash."""

    currency: Annotated[str, Meta(min_length=1, max_length=16, description="What players call it.")] = "gold"
    drop_chance: Annotated[
        float,
        number("That a normal monster drops some. Elites and bosses always do.", "%", 0, 100),
        labelled("Chance of coins"),
    ] = 35.0
    drop_share: Annotated[
        float,
        number("The usual amount, as a share of the experience for the kill.", "×", 0, 1000),
        labelled("Coins dropped"),
    ] = 0.25
    price_growth: Annotated[
        float, number("What each item level adds to its price.", "×", 0, 100), labelled("Price growth")
    ] = 0.4
    quality_price: Annotated[
        float,
        number("Each step of quality multiplies the price by this.", "×", 1, 10),
        labelled("Price of quality"),
    ] = 3.0
    sell_share: Annotated[
        float, number("The share of its price that an item sells for.", "×", 0, 1), labelled("Sells for")
    ] = 0.06


class Quest(msgspec.Struct, frozen=True):
    """A task that one of the townsfolk sets, and its reward: a row of the quests table."""

    giver: Annotated[str, naming("archetypes", "The townsperson who offers it, and pays for it.")]
    title: Title = ""
    kind: Annotated[
        Literal["slay", "gather", "reach", "visit"],
        Meta(description="Kill monsters, find what they carry, get to a floor, or talk to someone."),
    ] = "slay"
    count: Annotated[int, Meta(ge=1, le=10**6, description="How many to slay or to gather.")] = 1
    target: Annotated[
        str, naming("archetypes", "Whom to kill or to visit. Those that extend it count. With none, any foe.")
    ] = ""
    rarity: Annotated[Rarity | None, Meta(description="If given, only monsters of this rarity count.")] = None
    undead: Annotated[bool, Meta(description="Whether only the undead count.")] = False
    floor: Annotated[
        int, Meta(ge=0, le=10**6, description="The floor to reach, or the first on which kills count.")
    ] = 0
    chance: Annotated[float, Meta(gt=0, le=100, description="Gather: the % of kills that give one.")] = 50.0
    after: Annotated[str, naming(QUESTS, "A quest that must be done first.")] = ""
    level: _HeroLevel = 1
    repeats: Annotated[bool, Meta(description="Whether it is offered again once it is paid.")] = False
    coins: Annotated[int, Meta(ge=0, le=10**9, description="Reward: the currency.")] = 0
    experience: Annotated[float, Meta(ge=0, le=1e9, description="Reward: experience.")] = 0.0
    item: Annotated[str, naming("items", "Reward: an item of this kind, at the hero's level.")] = ""
    quality: Annotated[Quality | None, Meta(description="Reward: its quality; by itself, any item.")] = None
    task: Annotated[str, Meta(max_length=_LONGEST, description="What the quest log says to do.")] = ""
    offer: Annotated[str, Meta(max_length=_LONGEST, description="What its giver says in offering it.")] = ""
    thanks: Annotated[str, Meta(max_length=_LONGEST, description="What its giver says in paying.")] = ""


class Ware(msgspec.Struct, frozen=True):
    """Items that one of the townsfolk sells, rolled at the hero's level: a row of the wares table."""

    seller: Annotated[str, naming("archetypes", "The townsperson. Whoever sells anything also buys.")]
    item: Annotated[str, naming("items", "Their kind. With none, any that suits the level.")] = ""
    types: Annotated[tuple[ItemType, ...], Meta(description="With no item, only these types.")] = ()
    quality: Annotated[Quality, Meta(description="Their quality.")] = "common"
    count: Annotated[int, Meta(ge=1, le=50, description="How many are in stock.")] = 1
    endless: Annotated[bool, Meta(description="Whether they never sell out.")] = False
    level: _HeroLevel = 1


class Topic(msgspec.Struct, frozen=True):
    """Something that the player can ask, and the reply: a row of the dialogue table."""

    speaker: Annotated[str, naming("archetypes", "The townsperson who is asked.")]
    ask: Annotated[str, Meta(max_length=60, description="What the player says.")]
    reply: Annotated[str, Meta(max_length=_LONGEST, description="The answer.")]
    after: Annotated[str, naming(QUESTS, "A quest that must be done first.")] = ""


TOWN_TABLES: dict[str, type[msgspec.Struct]] = {QUESTS: Quest, WARES: Ware, DIALOGUE: Topic}
# By heading, the kind that a cell of those tables names.
TOWN_COLUMNS = {
    **dict.fromkeys(("giver", "target", "seller", "speaker"), "archetypes"),
    "after": QUESTS,
    "item": "items",
}
