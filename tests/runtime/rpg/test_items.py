"""Uniques that keep their worth, and items that are dropped and picked up again."""

import os
import random
from pathlib import Path

import msgspec
import pytest

from behaviours.engine.dice import Dice
from runtime import Kill, Teleport, World
from runtime.features.rpg import floors, loot, uniques
from runtime.features.rpg.character import Character, experience_for
from runtime.features.rpg.commands import Arrive
from runtime.features.rpg.hero import MOST_DROPS
from runtime.features.rpg.item_commands import DropItems, PickUpItem, SpawnItem
from runtime.features.rpg.player.roster import read_character
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.systems import Rpg
from runtime.lint.checking import check_project
from tests.benchmarks.uniques import standing
from tests.support.delver import GAME, pit, rejections, table_with
from tests.support.runs import check_past_and_saves

RULES = rules_of(GAME)
UNIQUES = [name for name, row in RULES.items.items() if row.unique]
SAMPLE = Path(__file__).parents[2] / "samples" / "character-1-augmented.skulkhero"
BAG = tuple(loot.roll_item(RULES, Dice(own, ""), own, 3, "rare") for own in range(12))


def amounts(item):
    return {stat: item.innate.get(stat, 0) + item.stats.get(stat, 0) for stat in item.innate | item.stats}


@pytest.mark.parametrize("name", UNIQUES)
def test_a_unique_has_seven_or_eight_stats_and_one_found_early_keeps_up_with_legendaries(name):
    assert len(amounts(loot.roll_item(RULES, Dice(0, ""), 0, 1, base=name))) in (7, 8)
    for level in (13, 50, 100):
        assert 1 < standing(name, level, rolls=20).worth < 2.5


def test_the_unique_sword_hits_harder_than_three_in_four_legendary_swords():
    assert all(standing("cinderfang", level, rolls=40).beats >= 0.75 for level in (1, 13, 30))


def test_uniques_that_are_worn_carried_or_picked_up_have_their_bearers_level():
    sword, boots = (
        loot.roll_item(RULES, Dice(0, ""), own, 1, base=base)
        for own, base in enumerate(("cinderfang", "seven_mile_boots"))
    )
    nearly = {"level": 12, "experience": experience_for(12) - 1, "items_made": 20}
    world, hero, _ = pit(
        ("rat", 20), character=Character(equipped={"weapon": sword}, inventory=(boots, BAG[5]), **nearly)
    )
    rejections(world, Kill("m0"), SpawnItem(hero.at, "misers_knot", level=2))
    world.step(6)
    rpg = Rpg.of(world)
    assert rpg.character.equipped["weapon"] == loot.roll_item(RULES, Dice(0, ""), 0, 13, base="cinderfang")
    assert [item.level for item in rpg.inventory] == [13, 3, 13]
    assert rpg.sheets["hero"].stats["weapon_damage"] == 52


def test_uniques_stored_before_they_grew_lose_nothing_and_gain_their_new_stats():
    stored = read_character(SAMPLE)
    now = floors.leave(pit(character=stored)[0])
    olds, news = ((*one.equipped.values(), *one.inventory) for one in (stored, now))
    for old, new in zip(olds, news, strict=True):
        assert (new.id, new.effect, new.level) == (old.id, old.effect, max(old.level, 45))
        for item in (new, uniques.grown(RULES, old, 1)):
            assert len(amounts(item)) in (7, 8)
            assert all(amounts(item)[stat] >= amount for stat, amount in amounts(old).items())
    weaker = rules_of(GAME.edited(table_with("items", {"cinderfang": {"rolls": "cleave 0.1", "growth": ""}})))
    assert amounts(uniques.grown(weaker, olds[0], 5)) == amounts(olds[0])


@pytest.mark.parametrize(
    "name, cells, message",
    [
        ("cinderfang", {"rolls": "cleave 2"}, "should have 7 or 8 stats, with its rolls; cinderfang has 2"),
        ("cinderfang", {"stats": "weapon_damage 9, dodge 1"}, "cinderfang has 9"),
        ("cinderfang", {"rolls": ""}, "cinderfang has no rolls, so it does not gain levels"),
        ("cinderfang", {"rolls": "cleav 2"}, 'rolls: unknown stat "cleav"; did you mean "cleave"?'),
        ("cinderfang", {"rolls": "minion_count 2"}, "has no roll to be a multiple of"),
        ("cap", {"rolls": "dodge 2"}, "only a unique has these"),
    ],
)
def test_lint_names_the_cell_of_a_unique_that_falls_short(name, cells, message):
    found = check_project(GAME.edited(table_with("items", {name: cells})))
    assert any(message in str(one) and ", column " in one.where for one in found), found


def carried(world):
    return [item.id for item in Rpg.of(world).inventory]


def everything(world):
    items = [*Rpg.of(world).inventory, *(one.item for one in world.game_state.drops)]
    return tuple(sorted(items, key=lambda item: item.id))


def test_a_dropped_item_stays_until_it_is_asked_for_or_left_and_walked_over():
    world, _ = pit(character=Character(inventory=BAG[:3], items_made=30))
    assert not rejections(world, DropItems("hero", (0, 1, 1)))
    world.step(60)
    assert carried(world) == [2] and Rpg.of(world).character.items_made == 30
    assert not rejections(world, PickUpItem("hero", 1), Teleport("hero", (20, 10)))
    world.step(6)
    refused = rejections(world, PickUpItem("hero", 0), PickUpItem("hero", 1), DropItems("hero", (2, 7)))
    assert len(refused) == 3 and carried(world) == [2, 1]
    world.send(Teleport("hero", world.game_state.drops[0].at))
    world.step(6)
    assert carried(world) == [2, 1, 0] and everything(world) == BAG[:3]


@pytest.mark.parametrize("way", ["won", "lost", "to town"])
def test_what_was_dropped_comes_back_once_when_the_place_is_left_and_loot_does_not(way):
    world, _ = pit(character=Character(inventory=BAG, items_made=30))
    assert not rejections(world, DropItems("hero", (0, 5)), SpawnItem((30, 10), "cap", "epic"))
    if way == "to town":
        left = floors.to_town(floors.leave(world))
    else:
        world.update_state(outcome=way)
        left = floors.leave(world)
    assert sorted(left.inventory, key=lambda item: item.id) == list(BAG) and left.delve is None


def test_what_is_dropped_beside_a_wall_lies_on_the_floor_and_no_amount_of_loot_clears_it_away():
    world, _ = pit(character=Character(inventory=BAG, items_made=30), hero={"at": [1.4, 1.4]})
    rejections(world, DropItems("hero", tuple(range(12))))
    assert not any(world.grid.blocker(*one.at) for one in world.game_state.drops)
    rejections(world, *[SpawnItem((30, 10), "cap", "epic")] * (MOST_DROPS + 20))
    assert everything(world)[:12] == BAG and len(world.game_state.drops) == MOST_DROPS + 12


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 3))))
def test_no_item_is_lost_or_doubled_by_dropping_walking_quitting_or_rewinding(seed):
    rng, project = random.Random(seed), pit()[0].project
    commands = [(0, Arrive("hero", Character(inventory=BAG, items_made=30)))]
    for frame in range(5, 240, 5):
        moves = (
            DropItems("hero", tuple(rng.sample(range(12), rng.randint(1, 2)))),
            PickUpItem("hero", rng.randrange(12)),
            Teleport("hero", (rng.uniform(8, 13), 10)),
        )
        commands.append((frame, rng.choices(moves, (3, 2, 1))[0]))
    run, lying = check_past_and_saves(project, 240, commands, lambda world: world.game_state.drops)
    assert len(set(map(len, lying))) > 2 and everything(run.live) == BAG
    world = World(project)
    for frame, command in commands:
        world.send(command, frame)
    for _ in range(6):
        world.step(40)
        stored = msgspec.json.decode(msgspec.json.encode(floors.leave(world)), type=Character)
        again = pit(character=stored)[0]
        assert everything(again) == everything(world) == BAG
        assert (carried(again), again.game_state.drops) == (carried(world), world.game_state.drops)
