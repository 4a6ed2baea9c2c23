"""Every stat has an effect; and the sums that the rules make."""

from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

from runtime import Steer, Use
from runtime.features.rpg.ability_fields import DamageType
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.rows import WeaponClass
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.stats import total_stats
from runtime.features.rpg.systems import Rpg
from tests.support.delver import GAME, pit, wearing

RULES = rules_of(GAME)
DUMMY = {"archetypes/dummy.json": {"team": "monsters", "speed": 0, "health": 5000}}


@cache
def brawl(kind, weapon_class, stats):
    """All that can be seen of a scripted fight, in which each side does everything that a stat bears on."""
    hit = {"range": 2.9, "wind_up": 0.1, "recovery": 0.1, "damage": 10, "damage_type": kind}
    edits = DUMMY | {
        "abilities/jab.json": hit | {"weapon_share": 1, "status": "slowed"},
        "abilities/zap.json": hit
        | {"range": 9, "delivery": "shot", "blast": 1.2, "cost": 7, "cooldown": 0.65},
    }
    tough = {"rarity": "elite", "stats": {f"{kind}_resistance": 50}}
    dagger = Item(2, "dirk", "Dirk", "weapon", weapon_class=weapon_class)
    worn = {"off hand": dagger, "flask 1": Item(3, "life_flask", "Flask", "flask", spell="drink_life")}
    needs = {"life_on_block": {"block": 50}, "life_on_dodge": {"dodge": 50}}
    given = {"spell_crit": 30, "weapon_crit": 30} | {name: 30 for more in needs.values() for name in more}
    character = wearing(
        given | {name: given.get(name, 0) + 25 for name in stats}, weapon_class, equipped=worn
    )
    world, hero, *_ = pit(
        ("dummy", 1.5, {"creature": tough, "abilities": ["jab", "zap"]}),
        ("dummy", 2.4, {"health": 1}),
        ("dummy", 3.0),
        character=replace(character, talents={"raise_dead": 1}),
        hero={"abilities": ["jab", "zap"], "health": 900, "creature": None},
        seed=1,
        edits=edits | {"archetypes/skeleton.json": DUMMY["archetypes/dummy.json"]},
    )
    world.bodies["health"][hero.row], seen = 300, []
    world.send(Steer("hero", (0, 0.05)))
    for turn in range(30):
        world.send(Use("m0", ("jab", "zap")[turn % 2], hero.at))
        world.send(
            Use("hero", {26: "flask 1", 0: "raise_dead"}.get(turn, ("jab", "zap")[turn % 2]), (11.5, 10))
        )
        world.step(20)
        seen.append([(one.at, one.health, Rpg.of(world).mana_of(one)) for one in world.agents.values()])
    world.step(300)
    moments = ("used", "relieved", "launch")
    return seen, hero.max_health, [(e.frame, e.detail) for e in world.events() if e.kind in moments]


@pytest.mark.parametrize("stat", RULES.stats)
def test_each_stat_changes_an_outcome(stat):
    family = stat.split("_")[0]
    kind = family if family in get_args(DamageType) else "physical"
    weapon_class = family if family in get_args(WeaponClass) else "sword"
    more = ("slow_chance",) * (stat == "curses")
    assert brawl(kind, weapon_class, (*more, stat)) != brawl(kind, weapon_class, more)


def test_the_same_fight_with_a_stat_that_is_not_used_is_no_different():
    assert brawl("physical", "sword", ("holy_increase", "bow_damage")) == brawl("physical", "sword", ())


def test_twenty_points_in_fire_at_level_twenty_give_400_intelligence_and_20_percent_resistance():
    ranks = dict.fromkeys(("fireball", "storm_core", "meteor", "infernal_form", "wildfire", "deep_well"), 3)
    plain, burning = (
        total_stats(RULES, Character(level=20, talents=one)) for one in ({}, ranks | {"kindling": 2})
    )
    assert burning["intelligence"] - plain["intelligence"] == 400
    assert (burning["fire_resistance"], burning["spell_power"] - plain["spell_power"]) == (20, 100)


def test_gear_stops_at_a_stats_limit_and_a_creatures_own_does_not():
    assert total_stats(RULES, wearing({"fire_resistance": 200}))["fire_resistance"] == 75
    assert total_stats(RULES, None, [{"bleed_resistance": 100}])["bleed_resistance"] == 100


@pytest.mark.parametrize("level, through", [(1, 0.5), (7, 2 / 3)])
def test_armour_counts_against_the_attackers_level(level, through):
    exact = {"weapon_crit": -5, "strength": -5 - (level - 1)}
    world, _, dummy = pit(
        ("dummy", 1.2, {"health": 1000, "creature": {"stats": {"armour": 57.5}}}),
        character=wearing(exact, level=level),
        edits=DUMMY,
    )
    world.send(Use("hero", "attack"))
    world.step(20)
    assert dummy.max_health - dummy.health == pytest.approx(10 * through)
