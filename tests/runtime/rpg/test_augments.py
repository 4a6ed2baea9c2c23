"""Augments go on any spell that they suit, and do there what they say."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from runtime import Use, World
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg import augments
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.commands import Arrive, Learn, SetAugment
from runtime.features.rpg.item_commands import Equip
from runtime.features.rpg.player.roster import read_character
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.traits import RpgTraits
from runtime.lint.checking import check_project
from tests.benchmarks.builds import BUILDS, Veteran, character_of
from tests.support.delver import GAME, TOWN, caves, pit, rejections, table_with, wearing
from tests.support.runs import check_past_and_saves
from tests.support.scenarios import finished
from tests.support.worlds import room

RULES = rules_of(GAME)
AUGMENTS = [name for name, ranks in RULES.talents.items() if ranks[0].kind == "augment"]
TAUGHT = [ranks[0].spell for ranks in RULES.talents.values() if ranks[0].kind == "active"]
WIELDED = list(dict.fromkeys(row.spell for row in RULES.items.values() if row.type == "weapon"))
SAMPLE = Path(__file__).parents[2] / "samples" / "character-1-augmented.skulkhero"
DUMMY = {"archetypes/dummy.json": {"team": "monsters", "speed": 0, "health": 1e5}}
# Every talent is open, adds nothing by its tree, and is sure of its status.
OPEN = (
    DUMMY
    | table_with("talents", {name: {"tier": "1", "status_chance": "100"} for name in RULES.talents})
    | table_with("talent_trees", {name: {"rates": ""} for name in RULES.talent_trees})
)
OPEN_GAME = GAME.edited(OPEN)


class Cast(NamedTuple):
    """What came of casting a spell once, at the first of a line of dummies."""

    first: float  # The first blow at it, or else the first healing.
    types: set
    shots: int
    bounces: int
    blast: float
    mana: float
    cooldown: int
    healed: float
    statuses: set
    drawn_as: str


@cache
def range_with(gap):
    dummies = [
        {"id": f"m{index}", "archetype": "dummy", "at": [5 + gap + 1.5 * index, 10]} for index in range(9)
    ]
    hero = {"id": "hero", "archetype": "hero", "at": [5, 10], "health": 5000, "creature": None}
    return OPEN_GAME.edited({TOWN: {"tiles": room(46, 20), "agents": [hero, *dummies]}})


@cache
def cast(spell, augment=None, gap=1.3):
    name, world = spell if spell in TAUGHT else "attack", World(range_with(gap))
    ranks = {own: 3 for own in (spell, augment) if own in RULES.talents}
    exact = {"spell_crit": -5, "weapon_crit": -5, "mana_regen": -5 - 0.15 * 5, "constitution": -5}
    character = wearing(exact, spell="slash" if spell in TAUGHT else spell, level=6, talents=ranks)
    world.send(Arrive("hero", character))
    assert not rejections(world, *([SetAugment("hero", augment, name)] if augment else []))
    rpg, hero = Rpg.of(world), world.agents["hero"]
    world.bodies["health"][hero.row], mana, mark = 1000, rpg.mana_of(hero), world.log.end
    world.send(Use("hero", name, world.agents["m0"].at))
    world.step(110 if gap > 2 or RULES.spell(spell).delivery == "shot" else 45)
    events = list(world.log.since(mark))
    blows = [one for one in events if one.kind == "blow" and one.detail[5] == name]
    launches = [one.frame for one in events if one.kind == "launch"]
    used = next((one.frame for one in events if one.kind == "used"), 0)
    return Cast(
        next((one.detail[1] for one in blows if one.subject == "m0"), hero.health - 1000),
        {one.detail[2] for one in blows},
        launches.count(used),
        len(launches) - launches.count(used),
        next((one.detail[1] for one in events if one.kind == "blast"), 0),
        mana - rpg.mana_of(hero),
        supply_of(hero, name).ready - used,
        hero.health - 1000,
        {(one.agent, one.subject) for one in events if one.kind == "afflicted"},
        abilities_of(hero.spec)[name].damage_type,
    )


def suited_by(augment):
    return [
        own
        for own in (*TAUGHT, *WIELDED)
        if not augments.why_unsuited(RULES, augment, own, RULES.spell(own), {})
    ]


@pytest.mark.parametrize("augment", AUGMENTS)
def test_an_augment_has_every_one_of_its_effects_on_every_spell_that_it_suits(augment):
    row = RULES.talents[augment][-1]
    assert {RULES.talents[own][0].tree for own in suited_by(augment) if own in TAUGHT} == {
        *RULES.talent_trees
    }
    for spell in suited_by(augment):
        plain, changed = cast(spell), cast(spell, augment)
        if row.more:
            assert changed.first == pytest.approx(plain.first * (1 + row.more / 100), rel=0.03), spell
            assert plain.first > 0, spell
        if row.becomes:
            assert changed.types == {row.becomes} != plain.types and changed.drawn_as == row.becomes, spell
        if row.bounces:
            assert changed.bounces == plain.bounces + row.bounces, spell
        if row.pellets:
            assert changed.shots == plain.shots + row.pellets, spell
        if row.area:
            assert 0 < changed.blast == pytest.approx(plain.blast * (1 + row.area / 100)), spell
        if row.reach:
            far = 1.45 * RULES.spell(spell).range
            assert (
                cast(spell, augment, far).first > 1.05 * (1 + row.more / 100) * cast(spell, None, far).first
            )
        if row.cost:
            assert 0 < changed.mana == pytest.approx(plain.mana * (1 + row.cost / 100)), spell
        if row.cooldown:
            assert 0 < changed.cooldown == pytest.approx(plain.cooldown * (1 + row.cooldown / 100), abs=1)
        if row.leech:
            assert changed.healed >= 0.99 * changed.first * row.leech / 100 > plain.healed == 0, spell
        if row.status:
            added = ("m0" if RULES.statuses[row.status].harmful else "hero", row.status)
            assert added not in plain.statuses, spell
            assert changed.statuses >= {added, *(one for one in plain.statuses if one[0] == "m0")}, spell


def test_a_status_takes_hold_as_often_as_its_augment_says():
    ranks = {"whirlwind": 3, "iron_skin": 2, "serration": 1}
    character = wearing({}, level=6, talents=ranks, augments={"serration": "attack"})
    world, *_ = pit(("dummy", 1.3), character=character, edits=DUMMY)
    for _ in range(100):
        world.send(Use("hero", "attack"))
        world.step(30)
    assert 23 <= sum(one.kind == "afflicted" for one in world.events("m0")) <= 47  # Of 35 in 100.


def places(world):
    return {own: list(held) for own, held in Rpg.of(world).sheets["hero"].augments.items() if held}


def test_a_spell_that_does_not_suit_is_refused_with_the_reason():
    world, _ = pit(character=wearing({}, level=100, talents=dict.fromkeys(RULES.talents, 1)), edits=OPEN)
    moves = {
        ("ricochet", "whirlwind"): "Ricochet does not suit Whirlwind: it is not a shot",
        ("cataclysm", "fireball"): "it has no cooldown",
        ("thrift", "attack"): "it costs no mana",
        ("grave_chill", "frost_nova"): "its damage is frost already",
        ("grave_chill", "fireball"): "Storm core makes it lightning already",
        ("serration", "bone_spear"): "it gives Bleeding already",
        ("siphon", "slam"): 'unknown known spell "slam"',
        ("kindling", "fireball"): 'unknown learned augment "kindling"',
    }
    before = places(world)
    for move, reason in moves.items():
        assert reason in rejections(world, SetAugment("hero", *move))[0]
    assert places(world) == before
    (refused,) = rejections(
        world, *(SetAugment("hero", own, "fireball") for own in ("siphon", "thrift", "doom"))
    )
    assert "it has 3 augments already" in refused


def test_a_new_augment_finds_a_spell_and_waits_while_its_own_does_not_suit():
    bow = Item(5, "hunting_bow", "Bow", "weapon", spell="arrow")
    world, hero = pit(character=wearing({}, level=9, inventory=(bow,)), edits=OPEN)
    assert not rejections(world, *(Learn("hero", own) for own in ("soul_bolt", "storm_core", "ricochet")))
    assert places(world) == {"soul_bolt": ["storm_core", "ricochet"]}
    assert not rejections(
        world, Learn("hero", "fireball"), Equip("hero", 5), SetAugment("hero", "ricochet", "attack")
    )
    assert places(world) == {"attack": ["ricochet"], "soul_bolt": ["storm_core"]}
    rejections(world, Equip("hero", 0))
    assert "attack" not in places(world) and abilities_of(hero.spec)["attack"].bounces == 0
    rejections(world, Equip("hero", 5), Learn("hero", "storm_core", True))
    assert places(world) == {"attack": ["ricochet"]} and "storm_core" not in Rpg.of(world).character.augments


def test_the_past_and_a_save_have_each_augment_where_it_was():
    ranks = {"fireball": 3, "kindling": 2, "storm_core": 1, "soul_bolt": 1}
    commands = [
        (0, Arrive("hero", Character(level=7, talents=ranks))),
        (50, SetAugment("hero", "storm_core", "soul_bolt")),
        (70, Use("hero", "soul_bolt", (14, 10))),
        (90, SetAugment("hero", "storm_core")),
    ]

    def types(world):
        return [
            abilities_of(RpgTraits.of(world).hero.spec)[own].damage_type for own in ("fireball", "soul_bolt")
        ]

    _, seen = check_past_and_saves(pit(("dummy", 4), edits=DUMMY)[0].project, 120, commands, types)
    assert seen[-3:] == [["lightning", "shadow"], ["fire", "lightning"], ["fire", "shadow"]]


def test_the_scenario_of_a_moved_augment_fails_if_it_is_not_moved():
    scenario = GAME.documents[file := "scenarios/moved_augment.json"]
    inputs = [one for one in scenario["inputs"] if one["type"] != SetAugment.__name__]
    unmoved = GAME.edited({file: scenario | {"inputs": inputs}})
    assert [finished(one, names=["moved_augment"]).passed for one in (GAME, unmoved)] == [(1, 1), (0, 1)]


def test_an_augment_with_no_needs_keeps_to_its_spell_and_replaces_its_status():
    edits = table_with("talents", {"cataclysm": {"needs": "", "tier": "1"}, "meteor": {"tier": "1"}})
    world, hero = pit(character=Character(level=9, talents={"meteor": 1, "cataclysm": 1}), edits=edits)
    assert abilities_of(hero.spec)["meteor"].status == "stunned"
    assert "cannot be moved" in rejections(world, SetAugment("hero", "cataclysm"))[0]


def test_a_character_stored_with_fixed_augments_has_them_on_the_same_spells():
    stored = read_character(SAMPLE)
    world, _ = pit(character=stored)
    assert replace(Rpg.of(world).character, equipped={}) == replace(stored, equipped={}, inventory=())
    assert places(world) == {
        "fireball": ["storm_core"],
        "meteor": ["cataclysm"],
        "whirlwind": ["serration"],
        "soul_bolt": ["plague_bolt"],
    }


def test_each_tier_can_be_passed_without_any_two_of_its_talents_and_has_three_kinds_of_them():
    for tree in RULES.talent_trees:
        for tier in range(1, 6):
            own = [
                ranks for ranks in RULES.talents.values() if (ranks[0].tree, ranks[0].tier) == (tree, tier)
            ]
            assert sum(sorted(map(len, own))[:-2]) >= 5
            assert len({ranks[0].kind for ranks in own}) >= (3 if tier > 1 else 2), (tree, tier)


@pytest.mark.parametrize(
    "cells, message",
    [
        ({"needs": "damage, wings"}, 'needs: unknown choice "wings"'),
        ({"needs": "weapon, shot, blast"}, "storm_core suits no spell that a hero can have"),
        ({"needs": "cooldown"}, "storm_core does not suit fireball: it has no cooldown"),
        ({"becomes": "", "more": "", "status": ""}, "storm_core is an augment that changes nothing"),
    ],
)
def test_lint_names_the_cell_of_an_augment_that_cannot_work(cells, message):
    found = check_project(GAME.edited(table_with("talents", {"storm_core": cells})))
    assert any(message in str(one) and ", column " in one.where for one in found), found


@pytest.mark.parametrize("tree", RULES.talent_trees)
def test_a_tree_has_two_builds_with_no_talent_in_common_that_both_win_a_small_floor(tree):
    first, second = (character_of(build) for build in BUILDS if build.casefold().startswith(tree))
    own = [name for name, ranks in RULES.talents.items() if ranks[0].tree == tree]
    assert sorted([*first.talents, *second.talents]) == sorted(own)
    for character in (first, second):
        assert Veteran(caves(size=48, count=8), 0, character=character).play(120) == "won"
