"""Melee, and the knight: each as the world shows it."""

import copy
import math
import os
import random

import numpy as np
import pytest

from behaviours.trees.document import walk
from runtime import Aim, GiveOrder, GoTo, Remove, Steer, Teleport, Use, World, open_project
from runtime.features.combat.blocks import block_of
from runtime.features.combat.stamina import stamina_of
from runtime.features.combat.swing_kernels import STEP, sweep
from runtime.kernels.body_table import Bodies
from tests.support.duellists import Fencer, Looper
from tests.support.runs import play, run_of
from tests.support.worlds import run_until

LEVEL = "levels/duel.json"
GAME = open_project("duel")
BUT_THE_SLASH = ("feint", "cleave")


def facing_off(gap, facing=180, without=(), **knight):
    """The knight stands at a post, with the hero this far to its left. Its trees lack the nodes `without`."""
    trees = copy.deepcopy({file: one for file, one in GAME.documents.items() if "trees/knight" in file})
    for part in [part for tree in trees.values() for _, part in walk(tree) if "children" in part]:
        part["children"] = [child for child in part["children"] if child["id"] not in without]
    agents = [
        {"id": "knight", "archetype": "knight", "at": [17.5, 10.5], "facing": facing} | knight,
        {"id": "hero", "archetype": "swordsman", "at": [17.5 - gap, 10.5]},
    ]
    world = World(GAME.edited(trees | {LEVEL: GAME.documents[LEVEL] | {"agents": agents}}))
    return world, world.agents["knight"], world.agents["hero"]


def subjects(world, kind, agent):
    return [event.subject for event in world.events(agent) if event.kind == kind]


@pytest.mark.parametrize("seed", range(10))
def test_a_sweep_agrees_with_brute_force(seed):
    rng, bodies = random.Random(seed), Bodies()
    for side in range(40):
        moving = {"vx": rng.uniform(-30, 30), "vy": rng.uniform(-30, 30)} if seed % 2 else {}
        place = {"x": 10 + rng.uniform(-3, 3) * bool(side), "y": 10 + rng.uniform(-3, 3) * bool(side)}
        bodies.set(bodies.add(), collides=True, side=side, radius=rng.choice([0.05, 0.4]), **place, **moving)
    first, reach, width = rng.uniform(-4, 4), rng.uniform(1.5, 3), rng.choice([0, 0.2])
    last = first + rng.uniform(-6, 6)  # All in one frame.
    hits = {
        int(row): (part, x, y)
        for part, row, x, y in sweep(
            bodies.rows, 0, *np.degrees([first, last]), reach, width, np.zeros((20, 20), bool)
        )
    }
    times, lengths = np.linspace(0, 1, 1500)[:, None], np.linspace(0, reach, 300)

    def place(row):
        return (bodies["x"][row] + 1j * bodies["y"][row]) - (bodies["vx"][row] + 1j * bodies["vy"][row]) * (
            1 - times
        ) / 60

    blade = place(0) + lengths * np.exp(1j * (first + (last - first) * times))
    for row in range(1, 40):
        gaps = abs(blade - place(row)).min(axis=1) - bodies["radius"][row] - width
        if abs(gaps.min()) > STEP:
            assert (row in hits) == (gaps.min() < 0)
        if row in hits:
            part, x, y = hits[row]
            now = round(part * 1499)
            assert gaps[: now + 1].min() > -3 * STEP or part == 0, "it is the first touch"
            assert abs(x + 1j * y - place(row)[now, 0]) <= bodies["radius"][row] + STEP
            assert abs(blade[now] - (x + 1j * y)).min() <= width + 2 * STEP
    assert 0 < len(hits) < 39


def test_a_swing_has_a_timeline_hits_once_and_leaves_the_legs_free():
    world, knight, hero = facing_off(1.4, tree=None, sight=None)
    world.send(Aim("hero", 0))
    world.send(Steer("hero", (0, 0.2)))
    world.send(Use("hero", "sword"))
    phases = [world.step() or (hero.phase, hero.legs) for _ in range(50)]
    assert [phases.count((phase, "walk")) for phase in ("wind_up", "active", "recovery")] == [15, 8, 24]
    (impact,) = (event for event in world.events() if event.kind == "impact")
    assert knight.health == 200 and math.dist(impact.detail[0], knight.at) == pytest.approx(0.42, abs=0.01)


@pytest.mark.parametrize("frame", range(0, 36, 5))
def test_an_interrupted_swing_never_hits(frame):
    world, _, hero = facing_off(1.3, without=BUT_THE_SLASH)
    run_until(world, lambda: subjects(world, "wind_up", "knight") == ["longsword"])
    world.send(Use("hero", "punch"), world.frame + frame)
    world.step(46)
    staggered = (
        next(event.frame for event in world.events("knight") if event.kind == "reel") if frame < 30 else None
    )
    assert (hero.health == 100) == (staggered is not None)
    assert not any(
        event.subject == "longsword" and event.kind == "sweep" and event.frame > (staggered or 99)
        for event in world.events()
    )


def test_a_kick_knocks_it_down_and_it_lies_still_until_it_has_risen():
    world, knight, hero = facing_off(1.3)
    world.send(Use("hero", "kick"))
    run_until(world, lambda: knight.pose == "knocked_down")
    world.send(GoTo("hero", (12, 10.5)))
    lay, poses = (knight.at, knight.facing), []
    while world.step() or knight.is_staggered:
        poses.append(knight.pose)
        assert (knight.at, knight.facing) == lay
    assert (poses.count("knocked_down"), poses.count("rising")) == (59, 30)
    run_until(world, lambda: math.dist(knight.at, hero.at) <= 1.9, seconds=4)


def test_it_charges_on_sight_and_knocks_down_one_who_stands_still():
    world, _, hero = facing_off(8)
    run_until(world, lambda: hero.pose == "knocked_down", seconds=3)
    assert subjects(world, "used", "knight") == ["charge"] and hero.health == 85
    world.send(Steer("hero", (-1, 0)))
    world.send(Use("hero", "sword"))
    lay = hero.at
    world.step(30)
    assert math.dist(hero.at, lay) < 0.3 and subjects(world, "reject", "hero") == ["Use"]


def test_it_lets_one_who_is_down_rise_before_it_strikes_again():
    world, _, hero = facing_off(8)
    run_until(world, lambda: hero.pose == "knocked_down", seconds=3)
    run_until(world, lambda: not hero.is_staggered, seconds=3)
    assert set(subjects(world, "wind_up", "knight")) - {"shield"} == {"charge"} and hero.health == 85
    run_until(world, lambda: hero.health < 85, seconds=3)


def test_a_charge_that_is_dodged_still_leads_to_the_fight():
    world, knight, hero = facing_off(6)
    run_until(world, lambda: knight.phase == "active")
    world.send(GoTo("hero", (11.5, 12.5)))
    run_until(world, lambda: knight.phase == "")
    assert hero.health == 100
    run_until(world, lambda: hero.health < 100, seconds=5)


def test_it_bashes_one_who_rushes_it_before_they_arrive():
    world, knight, hero = facing_off(2.4, without=("take_turn", "covered"))
    world.send(Steer("hero", (1, 0)), 8)
    run_until(world, lambda: subjects(world, "wind_up", "knight"), seconds=1)
    assert subjects(world, "wind_up", "knight") == ["shield_bash"] and math.dist(knight.at, hero.at) > 1.15
    run_until(world, lambda: hero.pose == "stagger", seconds=1)


def test_its_slash_keeps_to_a_cooldown_and_it_goes_back_to_its_patrol_when_it_loses_sight():
    world, knight, _ = facing_off(1.7, without=BUT_THE_SLASH, patrol="ring")
    world.step(330)
    frames = [one.frame for one in world.events("knight") if (one.kind, one.subject) == ("used", "longsword")]
    assert len(frames) >= 2 and min(np.diff(frames)) >= 60 * (0.55 + 0.15 + 0.75 + 1.1)
    world.send(Teleport("hero", (2.5, 13.5)))
    world.step(180)
    assert knight.keys["quarry"] == "hero" and knight.at[0] < 17
    world.send(Remove("hero"))
    run_until(
        world, lambda: knight.keys["quarry"] is None and math.dist(knight.at, (17.5, 8.5)) < 0.3, seconds=40
    )


def test_one_who_blocks_and_dodges_wins_most_duels():
    assert sum(Fencer(GAME, "duel", seed).play() for seed in range(3)) >= 2


@pytest.mark.parametrize("keys", [("sword", "kick", "punch"), ("sword",)])
def test_a_blind_loop_is_read_and_loses(keys):
    player = Looper(GAME, "duel", 0, keys, chases=True)
    assert not player.play() and "riposte" in subjects(player.world, "used", "knight")


def test_it_is_lost_through_player_input_alone():
    world = World(GAME)
    world.send(GoTo("hero", (14.5, 10.5)))
    run_until(world, lambda: world.outcome, seconds=60)
    assert world.outcome == "lost"


def test_a_knight_placed_in_the_courtyard_fights_the_squad():
    courtyard, file = open_project("courtyard"), "levels/courtyard.json"
    brought = {
        name: document
        for name, document in GAME.documents.items()
        if name not in courtyard.documents and not name.startswith(("levels", "scenarios"))
    }
    level = courtyard.documents[file]
    knight = {"id": "knight", "archetype": "knight", "at": [9.5, 37.5], "facing": 180, "team": "guards"}
    world = World(courtyard.edited(brought | {file: level | {"agents": [*level["agents"], knight]}}))
    run_until(world, lambda: any(agent.pose == "knocked_down" for agent in world.agents.values()), seconds=5)
    world.send(GiveOrder("rifleman", "attack", target="knight"))
    run_until(world, lambda: world.agents["knight"].health < 220)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 4))))
def test_a_duel_rewinds_and_its_past_shows_each_pose(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    rng, poses = random.Random(seed), {}
    commands = [(0, Teleport("hero", (21.5, 11.5)))]
    for frame in sorted(rng.sample(range(1, 700), 70)):
        steer, use = (
            Steer("hero", (rng.uniform(-0.5, 0.4), rng.uniform(-0.5, 0.4))),
            Use("hero", rng.choice(["sword", "punch", "kick", "block", "roll"])),
        )
        commands.append((frame, rng.choice([steer, use, use, Aim("hero", rng.uniform(150, 280))])))

    def seen(run):
        return [
            (agent.is_staggered and agent.pose, agent.phase, agent.task, stamina_of(agent), block_of(agent))
            for agent in run.snapshot.agents.values()
        ]

    run = play(
        run_of(GAME, seed=seed), 700, commands, lambda run: poses.update({run.moment.frame: seen(run)})
    )
    hashed = run.live.state_hash()
    assert "reel" in {event.kind for event in run.live.events()}
    for frame in range(0, 700, 9):
        run.seek_frame(frame)
        assert seen(run) == poses[frame]
    for frame in rng.sample(range(700), 5):
        assert run.resume(frame) and play(run, 700).live.state_hash() == hashed
