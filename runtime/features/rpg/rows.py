"""The rows of the RPG's tables."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import hex_colour, naming
from runtime.features.rpg.ability_fields import DamageType

ItemType = Literal[
    "helmet",
    "armour",
    "legs",
    "boots",
    "gloves",
    "back",
    "shoulders",
    "ring",
    "amulet",
    "relic",
    "flask",
    "weapon",
    "consumable",
]
Quality = Literal["common", "magical", "rare", "epic", "legendary", "unique"]
Rarity = Literal["normal", "elite", "boss"]
WeaponClass = Literal["sword", "axe", "mace", "dagger", "staff", "bow"]
Need = Literal["damage", "damage_or_healing", "weapon", "shot", "blast", "aim", "cost", "cooldown"]
ITEM_TYPES: tuple[ItemType, ...] = get_args(ItemType)
QUALITIES: tuple[Quality, ...] = get_args(Quality)
# What a stat can be kept to, by the type of item.
FAMILY_OF = dict.fromkeys(ITEM_TYPES[:7], "armour") | {"ring": "jewellery", "amulet": "jewellery"}

Title = Annotated[str, Meta(description="What players see; by default its name.")]
Words = Annotated[str, Meta(description="What its tip says.")]
Icon = Annotated[str, naming("icons", "A Material Design icon's name.")]
Colour = Annotated[str, hex_colour()]
Amount = Annotated[float, Meta(ge=-1e9, le=1e9)]
Amounts = Annotated[dict[str, Amount], Meta(description="Stats and amounts, as in: armour 5, speed -10.")]
Change = Annotated[float, Meta(ge=-100, le=1000)]
Level = Annotated[int, Meta(ge=1, le=1000, description="The lowest level at which it is used.")]
Weight = Annotated[float, Meta(ge=0, le=1e9, description="Its share of the chances.")]


class Stat(msgspec.Struct, frozen=True):
    """A number that characters, monsters and items can have: a row of the stats table."""

    title: Title = ""
    percent: Annotated[bool, Meta(description="Whether it is shown with %.")] = False
    base: Annotated[Amount, Meta(description="What everyone has.")] = 0.0
    per_level: Annotated[Amount, Meta(description="What a character gains with each level.")] = 0.0
    most: Annotated[Amount | None, Meta(description="The most that levels, gear and talents give.")] = None
    feeds: Annotated[Amounts, Meta(description="What each point of it gives, as in: health 4.")] = {}
    roll: Annotated[float, Meta(ge=0, le=1e9, description="The most on an item of level 1; 0 for never.")] = (
        0.0
    )
    roll_per_level: Annotated[float, Meta(ge=0, le=1e9, description="What each item level adds to that.")] = (
        0.0
    )
    only_on: Annotated[
        tuple[Literal["armour", "jewellery", "flask", "relic", "weapon"], ...],
        Meta(description="The only families of item that it is rolled on."),
    ] = ()


class Status(msgspec.Struct, frozen=True):
    """A buff or a debuff: a row of the statuses table."""

    title: Title = ""
    description: Words = ""
    icon: Icon = "circle-outline"
    colour: Colour = "#c9ced8"
    harmful: Annotated[bool, Meta(description="Whether it is for enemies, who can save against it.")] = True
    seconds: Annotated[float, Meta(ge=0, le=1e6, description="How long it lasts.")] = 3.0
    stuns: Annotated[bool, Meta(description="Whether its bearer can neither move nor act.")] = False
    stats: Amounts = {}
    damage: Annotated[Amount, Meta(description="Each second; below 0 it heals.")] = 0.0
    share: Annotated[float, Meta(ge=0, le=1000, description="More each second, as a share of the blow.")] = (
        0.0
    )
    damage_type: Annotated[DamageType, Meta(description="Of that damage.")] = "physical"
    aura: Annotated[
        float, Meta(ge=0, le=64, description="If not 0, the damage goes to enemies this near.")
    ] = 0.0
    chance: Annotated[str, naming("stats", "The stat that is the % chance of inflicting it with a hit.")] = ""


class TalentTree(msgspec.Struct, frozen=True):
    """A group of talents, and the stats that points spent in it grant."""

    title: Title = ""
    description: Words = ""
    icon: Icon = "star-four-points"
    colour: Colour = "#559ff5"
    rates: Annotated[Amounts, Meta(description="It grants points × level × each of these.")] = {}


class Talent(msgspec.Struct, frozen=True):
    """One rank of a talent: a row of the talents table."""

    title: Title = ""
    description: Words = ""
    icon: Icon = "star-four-points"
    tree: Annotated[str, naming("talent_trees", "A row of talent_trees.")] = ""
    tier: Annotated[int, Meta(ge=1, le=5, description="Each needs 5 more points in those below.")] = 1
    kind: Annotated[
        Literal["active", "passive", "augment", "sustained"],
        Meta(description="It teaches a spell, gives stats, changes a spell, or holds a status."),
    ] = "passive"
    stats: Amounts = {}
    spell: Annotated[
        str, naming("abilities", "The spell that it teaches, at its own rank; or an augment's first spell.")
    ] = ""
    needs: Annotated[
        tuple[Need, ...],
        Meta(description="An augment: what it needs of a spell. With none, it stays on its spell."),
    ] = ()
    becomes: Annotated[DamageType | None, Meta(description="An augment: the spell's new damage type.")] = None
    more: Annotated[Amount, Meta(description="An augment: the % that it adds to the damage.")] = 0.0
    bounces: Annotated[int, Meta(ge=0, le=100, description="An augment: the bounces that it adds.")] = 0
    pellets: Annotated[
        int, Meta(ge=0, le=14, description="An augment: the shots that it adds, in a fan.")
    ] = 0
    area: Annotated[Change, Meta(description="An augment: the % that it adds to the blast's radius.")] = 0.0
    reach: Annotated[Change, Meta(description="An augment: the % that it adds to the range.")] = 0.0
    cost: Annotated[Change, Meta(description="An augment: the % that it adds to the mana cost.")] = 0.0
    cooldown: Annotated[Change, Meta(description="An augment: the % that it adds to the cooldown.")] = 0.0
    leech: Annotated[
        float, Meta(ge=0, le=1000, description="An augment: the % of the damage that heals the caster.")
    ] = 0.0
    status: Annotated[
        str, naming("statuses", "What an augment inflicts or gives its caster, or a sustained talent holds.")
    ] = ""
    status_chance: Annotated[float, Meta(ge=0, le=100, description="An augment: the % chance of that.")] = (
        100.0
    )
    reserves: Annotated[
        float, Meta(ge=0, le=95, description="Sustained: the % of a resource that it holds.")
    ] = 0.0
    resource: Annotated[Literal["mana", "health"], Meta(description="Which resource.")] = "mana"


class Base(msgspec.Struct, frozen=True):
    """A kind of item."""

    title: Title = ""
    description: Words = ""
    icon: Icon = "cube-outline"
    type: Annotated[ItemType, Meta(description="Where it is worn.")] = "consumable"
    weapon_class: Annotated[WeaponClass | None, Meta(description="For a weapon.")] = None
    level: Level = 1
    stats: Annotated[Amounts, Meta(description="What every one has, at item level 1.")] = {}
    growth: Annotated[float, Meta(ge=0, le=1000, description="The % that each item level adds to those.")] = (
        0.0
    )
    spell: Annotated[
        str, naming("abilities", "A weapon's attack, or what a flask or a consumable casts.")
    ] = ""
    unique: Annotated[bool, Meta(description="Whether it is fixed, and only drops as unique.")] = False
    effect: Annotated[str, naming("affixes", "A unique's effect, from affixes.")] = ""
    rolls: Annotated[
        dict[str, Annotated[float, Meta(gt=0, le=1000)]],
        Meta(description="A unique's other stats, as multiples of the best roll at its level: dodge 1.5."),
    ] = {}
    price: Annotated[float, Meta(ge=0, le=1e9, description="Of a common one of level 1, in a town.")] = 20.0


class Affix(msgspec.Struct, frozen=True):
    """A prefix, a suffix or an effect that an item can be rolled with."""

    title: Title = ""
    place: Annotated[
        Literal["prefix", "suffix", "effect"],
        Meta(description="In an item's name; or an effect that it has."),
    ] = "prefix"
    level: Level = 1
    pool: Annotated[tuple[str, ...], Meta(description="The stats that it lets an item roll.")] = ()
    when: Annotated[Literal["hit", "kill", "hurt"], Meta(description="An effect: what sets it off.")] = "hit"
    status: Annotated[
        str, naming("statuses", "An effect: a harmful one goes to the enemy, another to you.")
    ] = ""
    chance: Annotated[float, Meta(ge=0, le=100, description="An effect: its % chance.")] = 100.0


class Drops(msgspec.Struct, frozen=True):
    """The odds of how many items a monster drops, and of their quality.

    A monster uses the row of its rarity with the highest level that is not above its own.
    """

    rarity: Annotated[Rarity, Meta(description="Of the monster.")] = "normal"
    level: Level = 1
    none: Weight = 0.0
    one: Weight = 0.0
    two: Weight = 0.0
    three: Weight = 0.0
    four: Weight = 0.0
    common: Weight = 0.0
    magical: Weight = 0.0
    rare: Weight = 0.0
    epic: Weight = 0.0
    legendary: Weight = 0.0
    unique: Weight = 0.0


TABLES: dict[str, type[msgspec.Struct]] = {
    "stats": Stat,
    "statuses": Status,
    "talent_trees": TalentTree,
    "talents": Talent,
    "items": Base,
    "affixes": Affix,
    "drops": Drops,
}
