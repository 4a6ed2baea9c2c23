"""The dungeon's floors: their themes and packs, and a new character's chances on the first."""

import math
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import pytest
from msgspec.structs import replace

from behaviours.assets.problems import BadInput, Report
from runtime import World
from runtime.features.rpg import floors
from runtime.features.rpg.player.roster import read_character
from tests.support.delver import CAVES, GAME, caves
from tests.support.newcomer import Newcomer

THEMES = GAME.documents[CAVES]["generator"]["themes"]
SAMPLE = Path(__file__).parents[2] / "samples" / "character-1.skulkhero"


def packs_on(**fields):
    world, packs = World(caves(**fields), "caves"), defaultdict(list)
    for agent in world.agents.values():
        if agent.mind:
            packs[agent.keys["pack"]].append(agent)
    return world, packs.pop(0), list(packs.values())


def test_each_theme_has_its_own_ground_monsters_and_boss_and_then_they_repeat():
    kinds, grounds = [], []
    for floor in range(1, 6):
        world, (boss,), packs = packs_on(floor=floor, size=56, count=70, easing=0)
        theme = THEMES[(floor - 1) % 4]
        assert (boss.id, world.level.missions["boss"].title) == (theme["boss"], theme["boss_quest"])
        line_ups = [[one.placement.archetype for one in pack] for pack in packs]
        assert len(packs) == 10 and all({"members": one} in theme["packs"] for one in line_ups)
        kinds.append({boss.id}.union(*line_ups))
        grounds.append(world.level.baked["terrain"]["layers"]["f"]["name"])
    assert grounds == ["moss", "ice", "ash", "dust", "moss"]
    assert not any(one & other for one, other in combinations(kinds[:4], 2))


def test_packs_near_the_entrance_are_small_and_have_no_elite():
    world, _, packs = packs_on(elites=1, count=210)
    nearest = min(packs, key=lambda pack: math.dist(pack[0].at, world.agents["hero"].at))
    assert len(nearest) < 5 and sum(map(len, packs)) > 160
    assert {(len(pack) == 7, pack[0].spec.archetype.creature.rarity) for pack in packs} == {
        (True, "elite"),
        (False, "normal"),
    }


def test_a_misspelt_member_is_named_with_its_place():
    with pytest.raises(BadInput, match='did you mean "goblin"'):
        World(caves(size=48, count=7, themes=[{"packs": [{"members": ["gobiln"]}]}]), "caves")
    report = Report()
    caves(themes=[{"packs": [{"members": ["rat"] * 8}]}]).level("caves", report)
    assert [one.place for one in report.errors] == [("generator", "themes", 0, "packs", 0, "members")]


def test_the_dead_of_a_floor_that_was_saved_before_it_had_themes_stay_dead():
    character = read_character(SAMPLE)
    delve = character.delve
    delve = replace(delve, slain=(*delve.slain, "keeper"), done=("boss",))
    world = floors.enter(GAME, replace(character, delve=delve), 0)
    world.apply_commands()
    numbers = {own.split()[-1] for own in delve.slain}
    gone = world.level.agents.keys() - world.agents.keys()
    assert {own.split()[-1] for own in gone} - numbers == {"brood_mother"} and len(gone) > 12
    assert not numbers & {own.split()[-1] for own in world.agents}
    assert all(math.dist(one.at, delve.at) > 4 for one in world.agents.values() if one.id != "hero")


def test_a_new_character_with_only_a_sword_outlives_its_first_packs():
    player = Newcomer(GAME, 0, "sword")
    assert player.play(seconds=45) is None and len(player.world.level.agents) - len(player.world.agents) > 8
