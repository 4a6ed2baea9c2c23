"""Shooting, and the drone: each as the world shows it."""

import math
import os
import random

import numpy as np
import pytest

from runtime import Aim, GoTo, Jump, MakeNoise, Reload, SetGait, Steer, Teleport, Use, World, open_project
from runtime.features.combat.sights import sights_of
from runtime.features.combat.view.corpses import archetype_of
from runtime.features.combat.weapons import ammo_of, recoil_of, supply_of
from tests.support.runs import play, run_of
from tests.support.seekers import Skirmisher, Stander, against_squad, against_warden, each_for_itself
from tests.support.worlds import room, run_until

LEVEL = "levels/highlands.json"
GAME = open_project("relics")


def field(gap=8, tiles=None, seed=0, edits=None, **drone):
    """Open floor, with a drone that faces a hardy seeker this far to its left."""
    agents = [
        {"id": "drone", "archetype": "drone", "at": [40.5, 30.5], "facing": 180} | drone,
        {"id": "seeker", "archetype": "seeker", "at": [40.5 - gap, 30.5], "health": 1e6},
    ]
    level = {"tiles": tiles or room(80, 60), "agents": agents}
    world = World(GAME.edited({LEVEL: level} | (edits or {})), seed=seed)
    return world, world.agents["drone"], world.agents["seeker"]


def details(world, kind):
    return [event.detail for event in world.events() if event.kind == kind]


def bearing(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


MOVES = {
    "stands": lambda frame: (0, 0),
    "strafes": lambda frame: (0, 0.8 if frame // 120 % 2 else -0.8),
    "comes and goes": lambda frame: (0.8 if frame // 180 % 2 else -0.8, 0),
    "circles": lambda frame: (0.8 * math.cos(frame / 90), 0.8 * math.sin(frame / 90)),
}


@pytest.mark.parametrize("name", MOVES)
def test_a_drone_holds_its_distance_its_facing_and_its_rate_of_fire(name):
    (world, drone, seeker), gaps, angles = field(), [], []
    for frame in range(0, 1920, 6):
        world.send(Steer("seeker", MOVES[name](frame)))
        world.step(6)
        gaps.append(math.dist(drone.at, seeker.at))
        angles.append(drone.angle_to(seeker.at))
    assert 5 < min(gaps[20:]) < max(gaps[20:]) < 7.2 and np.median(angles) < 1 and max(angles) < 20
    shots = np.diff([event.frame for event in world.events("drone") if event.kind == "used"]) / 60
    # It winds up for 0.25 s, and then waits for 0.8 to 1 s.
    assert 1.05 <= shots.min() < shots.max() <= 1.32 and shots.mean() == pytest.approx(1.19, abs=0.04)


def test_a_drone_dodges_one_to_two_metres_across_the_line_to_either_side():
    world, _, seeker = field(6)
    world.step(1800)
    turns = [(bearing(*hop) - bearing(hop[0], seeker.at)) % 360 for hop in details(world, "teleport")]
    assert {round(turn) for turn in turns} == {90, 270} and len(turns) > 20
    assert all(1 <= math.dist(*hop) <= 2 for hop in details(world, "teleport"))


def test_with_no_room_it_neither_dodges_into_a_wall_nor_stops_firing():
    corridor = ["#" * 80] * 30 + ["#" * 20 + "." * 23 + "#" * 37] + ["#" * 80]
    world, drone, _ = field(2, corridor)
    world.step(600)
    assert not details(world, "teleport") and len(details(world, "launch")) >= 8
    assert drone.at[0] == pytest.approx(42.6, abs=0.4), "it backs off as far as the floor goes"


def test_it_holds_its_fire_out_of_range_and_keeps_sight_further_than_it_finds_it():
    world, drone, _ = field(12, speed=0)
    world.step(30)
    assert drone.branch == "Patrol"
    for x, branch in ((31, "Engage"), (27, "Engage"), (26, "Pursue")):
        world.send(Teleport("seeker", (x, 30.5)))
        world.step(45)
        assert drone.keys["foe"] == ("seeker" if branch == "Engage" else None)
    assert not details(world, "launch")


def test_it_follows_to_where_it_lost_sight_and_then_goes_home():
    world, drone, _ = field(9.5)
    world.send(Teleport("seeker", (3, 3)), 12)
    run_until(world, lambda: math.dist(drone.at, (31, 30.5)) < 1.1, seconds=5)
    run_until(world, lambda: drone.branch == "Patrol" and math.dist(drone.at, (40.5, 30.5)) < 0.3)


@pytest.mark.parametrize("senses, aim", [({"hearing": None}, 0), ({"damage": None}, 90)])
def test_a_hit_or_the_noise_of_a_miss_brings_it_to_where_the_shot_came_from(senses, aim):
    world, drone, seeker = field(13, facing=0, **senses)
    start = seeker.at
    world.send(Use("seeker", "carbine", (start[0] + math.cos(math.radians(aim)), start[1] + bool(aim))))
    world.send(Teleport("seeker", (3, 3)), 5)
    run_until(world, lambda: math.dist(drone.at, start) < 1.6, seconds=8)
    assert (drone.branch, drone.health) == ("Investigate", 45 if aim == 0 else 60)


@pytest.mark.parametrize("lead, hits", [(0, False), (1, True)])
def test_a_shot_that_leads_meets_one_who_runs_across(lead, hits):
    bolt = GAME.documents["abilities/bolt.json"] | {"lead": lead, "spread": 0}
    world, _, seeker = field(7, edits={"abilities/bolt.json": bolt})
    world.send(Steer("seeker", (0, 1)))
    world.step(62)
    assert len(details(world, "launch")) == 1 and (seeker.health < 1e6) == hits


def test_recoil_builds_and_settles_and_the_magazine_runs_out():
    (world, _, seeker), recoils = field(tree=None, at=[70, 50]), []
    for _ in range(12):
        recoils.append(recoil_of(seeker))
        world.send(Use("seeker", "carbine"))
        world.step(10)
    strays = [abs(bearing(start, end)) for start, end, *_ in details(world, "launch")]
    assert recoils == sorted(recoils) and recoils[0] == 0 and recoils[-1] > 10
    assert (
        all(stray <= 0.5 + recoil for stray, recoil in zip(strays, recoils, strict=True)) and max(strays) > 4
    )
    world.send(Reload("seeker"))
    world.step(120)
    assert (recoil_of(seeker), supply_of(seeker, "carbine")[:2]) == (0, (12, 48))
    world.send(Reload("seeker"))
    world.step()
    assert details(world, "reject") == ["its carbine is full"]


def test_it_is_won_through_player_input_alone():
    player = Skirmisher(GAME, 0)
    assert player.play() and player.world.game_state.lit == ("tower",)
    assert "mantles" in {event.subject for event in player.world.events("seeker") if event.kind == "leap"}


@pytest.mark.parametrize("kind, wins", [(Stander, False), (Skirmisher, True)])
def test_the_warden_falls_to_one_who_answers_its_moves_and_not_to_one_who_stands(kind, wins):
    staged, errand = against_warden(GAME, 1)
    player = kind(staged, 1, errand)
    assert player.play(120) == wins == ("seeker" in player.world.agents)


def test_drones_who_work_together_do_more_harm_than_the_same_drones_each_for_itself():
    def harm(game, seed):
        staged, errand = against_squad(game, seed)
        (player := Skirmisher(staged, seed, errand)).play(25)
        return player.harm

    together, alone = (sum(harm(game, seed) for seed in range(5)) for game in (GAME, each_for_itself(GAME)))
    assert together > alone


def test_it_is_lost_through_player_input_alone():
    world = World(GAME)
    world.send(GoTo("seeker", (25.5, 37.5)))
    run_until(world, lambda: world.outcome, seconds=90)
    assert world.outcome == "lost"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 3))))
def test_a_fight_rewinds_and_its_past_shows_what_was(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    rng, views = random.Random(seed), {}
    commands = [(0, Teleport("seeker", (13.5, 16.5))), (0, MakeNoise((13.5, 16.5), 20))]
    for frame in sorted(rng.sample(range(1, 600), 90)):
        choices = [
            Steer("seeker", (rng.uniform(-1, 1), rng.uniform(-1, 0.8))),
            Aim("seeker", rng.uniform(0, 360)),
        ]
        choices += [Use("seeker", "carbine"), Jump("seeker"), Reload("seeker")]
        commands.append(
            (frame, rng.choice([*choices, SetGait("seeker", rng.choice(["walk", "crouch", "sprint"]))]))
        )

    def seen(run):
        agents = [
            (one.task, ammo_of(one), recoil_of(one), round(one.health))
            for one in run.snapshot.agents.values()
        ]
        return agents, run.snapshot.game_state, run.snapshot.light

    run = run_of(GAME, seed=seed)
    play(run, 600, commands, lambda run: views.update({run.moment.frame: seen(run)}))
    hashed = run.live.state_hash()
    assert details(run.live, "teleport")
    for frame in range(0, 600, 11):
        run.seek_frame(frame)
        assert seen(run) == views[frame]
    for frame in rng.sample(range(600), 4):
        assert run.resume(frame) and play(run, 600).live.state_hash() == hashed


def test_a_drone_that_was_launched_in_play_leaves_a_drones_wreck():
    assert archetype_of(World(GAME), "spotter#1").look == "drone"


def test_a_snipers_aim_and_the_wardens_storm_survive_a_rewind(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    places = {"seeker": [20.5, 12.5], "spotter": [20.5, 3.5], "sniper": [8.5, 12.5], "warden": [27.5, 12.5]}
    agents = [{"id": kind, "archetype": kind, "at": at, "facing": 90} for kind, at in places.items()]
    agents[-1]["boss"] = {"phases": [{}, {}, {}]}  # It starts in its last.
    level = {"tiles": room(40, 24), "agents": agents, "weather": {}}
    run, seen = run_of(GAME.edited({LEVEL: level})), {}

    def shown():
        return run.snapshot.air, sights_of(run.snapshot.agents["sniper"])

    play(run, 200, each=lambda run: seen.update({run.moment.frame: shown()}))
    hashed = run.live.state_hash()
    assert seen[100][0].sight < 1 and seen[100][1] and not seen[190][1]
    for frame in (20, 100, 190):
        run.seek_frame(frame)
        assert shown() == seen[frame]
    assert run.resume(100) and play(run, 200).live.state_hash() == hashed
