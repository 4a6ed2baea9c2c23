"""Blocks, parries, dodges and stamina."""

import math

import pytest

from runtime import Aim, Block, EditAssets, Steer, Use, World, open_project
from runtime.features.combat.blocks import block_of
from runtime.features.combat.stamina import stamina_of
from runtime.scenarios.lint import check_with_scenarios
from tests.support.gamer import field
from tests.support.worlds import room, run_until

GAME = open_project("duel")
BLOCK = "abilities/block.json"
DART = {"format": 1, "delivery": "shot", "range": 9, "wind_up": 0.25, "damage": 20}


def sparring(facing=0, tree=None, **block):
    """Two swordsmen in reach of each other. The hero's rival faces it."""
    hero = {"id": "hero", "archetype": "swordsman", "at": [5.5, 5.5], "facing": facing}
    rival = hero | {"id": "rival", "at": [6.8, 5.5], "facing": 180, "team": "rivals"}
    rival["abilities"] = ["sword", "kick", "dart"]
    edits = {BLOCK: GAME.documents[BLOCK] | block, "abilities/dart.json": DART}
    if tree:
        edits["trees/own.json"], hero["tree"] = {"format": 1, "root": tree}, "own"
    world = World(field("duel", [hero, rival], tiles=room(14, 12)).edited(edits))
    return world, world.agents["hero"], world.agents["rival"]


def defences(world):
    kinds = ("blocked", "parried", "dodged", "guard_broken", "unblocked")
    return [event.kind for event in world.events("hero") if event.kind in kinds]


@pytest.mark.parametrize(
    ("facing", "attack", "block", "outcome", "health", "stamina"),
    [
        (0, "sword", {}, "blocked", 100, 75),
        (0, "dart", {}, "blocked", 100, 75),
        (60, "sword", {"block_share": 0.75}, "blocked", 95, 75),
        (80, "sword", {}, "unblocked", 80, 95),
        (0, "kick", {}, "guard_broken", 92, None),
        (0, "sword", {"block_cost": 5}, "guard_broken", 80, 0),
    ],
)
def test_a_block_trades_stamina_for_hits_from_the_front(facing, attack, block, outcome, health, stamina):
    world, hero, _ = sparring(facing, **block)
    world.send(Block("hero", "block"))
    world.send(Use("rival", attack), 60)
    world.step(90)
    assert (defences(world), hero.health) == ([outcome], health)
    assert hero.is_staggered == (block_of(hero) is None) == (outcome == "guard_broken")
    assert stamina is None or stamina_of(hero) == stamina


def test_a_hits_own_stagger_does_not_shorten_that_of_a_broken_guard():
    world, hero, _ = sparring(block_cost=5)
    world.send(EditAssets({"abilities/dart.json": DART | {"stagger": 0.1}}))
    world.send(Block("hero", "block"))
    world.send(Use("rival", "dart"))
    run_until(world, lambda: hero.is_staggered, seconds=1)
    world.step(55)
    assert hero.is_staggered


@pytest.mark.parametrize(("attack", "is_staggered"), [("sword", True), ("dart", False)])
def test_a_block_raised_just_in_time_parries_and_staggers_one_who_swung(attack, is_staggered):
    world, hero, rival = sparring()
    world.send(Use("rival", attack))
    world.send(Use("hero", "block"), 12)
    world.step(26)
    assert (defences(world), hero.health, stamina_of(hero)) == (["parried"], 100, 95)
    assert rival.is_staggered == is_staggered


@pytest.mark.parametrize(("frame", "health"), [(10, 100), (40, 80)])
@pytest.mark.parametrize("attack", ["sword", "dart"])
def test_nothing_hits_one_in_a_dodge(attack, frame, health):
    world, hero, _ = sparring()
    world.send(Use("rival", attack))
    world.send(Use("hero", "roll", (9, 5.5)), frame)  # Into the blow, so that it is not merely missed.
    world.step(45)
    assert hero.health == health and defences(world) == ["dodged"] * (health == 100)


def test_a_dodge_goes_its_range_backwards_unless_it_is_given_a_way():
    world, hero, _ = sparring()
    world.send(Use("hero", "roll"))
    world.send(Use("hero", "roll", (3.3, 9)), 40)
    world.step(40)
    assert hero.at == pytest.approx((3.3, 5.5), abs=0.01)
    world.step(40)
    assert hero.at == pytest.approx((3.3, 7.7), abs=0.01) and hero.facing == 0


def test_stamina_runs_out_and_comes_back_after_a_pause_but_not_behind_a_block():
    world, hero, _ = sparring(180, stamina_cost=85)
    world.send(Block("hero", "block"))
    world.send(Block("hero"), 120)
    world.send(Use("hero", "sword"), 140)
    world.step(156)
    assert stamina_of(hero) == 15
    assert [one.detail for one in world.events() if one.kind == "reject"] == [
        "sword takes 18 stamina, and it has 15"
    ]
    world.step(60)
    assert stamina_of(hero) == pytest.approx(55)


def test_a_block_slows_its_user_who_can_still_turn_and_it_survives_a_save():
    world, hero, _ = sparring()
    for command in (Block("hero", "block"), Steer("hero", (0, 1)), Aim("hero", 90)):
        world.send(command)
    world.step(30)
    other, start = World(world.project), hero.at
    other.restore(world.save())
    for one in (world, other):
        one.step(30)
    assert math.dist(start, hero.at) == pytest.approx(3.4 / 4) and hero.facing == 90
    assert other.state_hash() == world.state_hash()


def test_a_defence_cuts_a_wind_up_short_but_not_a_recovery():
    world, hero, rival = sparring()
    for frame, ability in ((0, "sword"), (5, "block"), (10, "sword"), (45, "roll")):
        world.send(Use("hero", ability), frame)
    world.step(70)
    assert [one.subject for one in world.events("hero") if one.kind == "used"] == ["block", "sword"]
    assert rival.health == 80 and block_of(hero) is None


def test_a_tree_holds_a_block_for_its_time_and_then_lowers_it():
    hold = {"type": "HoldBlock", "params": {"ability": "block", "seconds": 1}}
    rest = {"type": "Wait", "name": "Rest", "params": {"seconds": 9}}
    world, hero, _ = sparring(tree={"type": "Sequence", "children": [hold, rest]})
    assert sum(world.step() or bool(block_of(hero)) for _ in range(90)) == 60 and hero.task == "Rest"


def test_a_block_that_is_edited_into_something_else_comes_down():
    world, hero, _ = sparring()
    world.send(Block("hero", "block"))
    world.send(EditAssets({BLOCK: DART}), 5)
    world.send(Use("hero", "sword"), 6)
    world.step(8)
    assert hero.phase == "wind_up" and hero.stance_pace == 1


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("roll", {"stamina_cost": 101}, "swordsman has at most 100 stamina"),
        ("block", {"aim": "actor"}, 'its aim should be "self"'),
        ("parry", {"delivery": "direct", "damage": 1}, '"parry" is not a block'),
    ],
)
def test_lint_finds_a_defence_that_cannot_work(name, change, words):
    file = f"abilities/{name}.json"
    edits = {file: GAME.documents[file] | change} | {
        one: None for one in GAME.documents if "scenarios" in one
    }
    assert any(words in problem.message for problem in check_with_scenarios(GAME.edited(edits)))
