"""The stealth game: each thing that a guard or a unit does, as the world shows it."""

import itertools
import math
import os
import random

import pytest

from runtime import GiveOrder, Kill, MakeNoise, SetGait, Teleport, World, open_project
from runtime.features.combat.weapons import abilities_of, is_marked, supply_of
from runtime.features.orders.giving import moves_of
from runtime.features.senses.perceiving import alertness_of
from tests.support.runs import play, run_of, view_of, why
from tests.support.squad import LEVER, UNITS, WINCH, Squad
from tests.support.worlds import run_until

LEVEL = "levels/courtyard.json"
GAME = open_project("courtyard")


def scene(*guards, **units):
    """The courtyard with only these: guards as (id, x, y, facing), and units by id at a point."""
    level = GAME.documents[LEVEL]
    agents = [
        {"id": own, "archetype": "guard", "at": [x, y], "facing": facing} for own, x, y, facing in guards
    ]
    agents += [agent | {"at": list(units[agent["id"]])} for agent in level["agents"] if agent["id"] in units]
    return GAME.edited({LEVEL: level | {"agents": agents, "objective": None}})


def started(*guards, holding=True, **units):
    world = World(scene(*guards, **units))
    for own in units if holding else ():
        world.send(GiveOrder(own, "hold_fire"))
    world.step(2)
    return world, *(world.agents[own] for own in (*(guard[0] for guard in guards), *units))


def happened(world, kind, agent=None):
    return [event for event in world.events(agent) if event.kind == kind]


def test_it_is_won_through_player_input_alone():
    """A patient player finds a way, with saved games. Only the orders that it kept are then played."""
    for seed in range(3, 12):
        Squad(planned := World(GAME, seed=seed)).sneak()
        if planned.outcome == "won":
            break
    world = World(GAME, seed=seed)
    for frame, command in planned.history:
        assert isinstance(command, GiveOrder | SetGait)
        world.send(command, frame)
    run_until(world, lambda: world.outcome, seconds=900)
    assert world.outcome == "won" and {agent.team for agent in world.agents.values()} == {"intruders"}


def test_it_is_lost_through_player_input_alone():
    world = World(GAME)
    for own in UNITS:
        world.send(GiveOrder(own, "hold_fire"))
        world.send(GiveOrder(own, "move", (24.5, 33.5)))
    run_until(world, lambda: world.outcome, seconds=90)
    assert world.outcome == "lost" and not world.agents.keys() & set(UNITS)


def test_the_gate_takes_two():
    world, scout, runner = started(scout=(24.5, 29.5), runner=(42.5, 30.5))
    squad = Squad(world)
    world.send(GiveOrder("scout", "move", LEVER))
    world.step(240)
    assert scout.at[1] > 28, "it is shut"
    assert squad.walk(runner, WINCH) and squad.walk(runner, (24.5, 29.5)) and world.grid.solid[27, 24]
    assert squad.walk(runner, WINCH) and squad.walk(scout, LEVER)
    assert squad.walk(runner, (24.5, 22.5)), "the lever has opened it for good"


def test_the_last_one_left_can_still_get_in():
    world, scout = started(scout=(42.5, 30.5))
    assert Squad(world).walk(scout, WINCH) and Squad(world).walk(scout, (24.5, 22.5))


def test_the_whistle_draws_the_guard_over_and_it_goes_back_to_its_post():
    world, guard, _ = started(("g", 16.5, 34.5, 0), scout=(11.5, 35.5))
    world.send(SetGait("scout", "crouch"))
    world.send(GiveOrder("scout", "use", ability="whistle"))
    world.send(Teleport("scout", (3.5, 37.5)), 30)
    run_until(world, lambda: math.dist(guard.at, (11.5, 35.5)) <= 1.05)
    run_until(
        world,
        lambda: guard.branch == "Patrol" and guard.facing == 0 and math.dist(guard.at, (16.5, 34.5)) < 0.3,
    )


def test_the_rock_only_turns_it():
    world, guard, _ = started(("g", 16.5, 34.5, 0), scout=(8.5, 37.5))
    world.send(GiveOrder("scout", "use", (16.5, 30.5), ability="rock"))
    run_until(world, lambda: guard.facing == pytest.approx(270))
    (thrown,), (landed,) = happened(world, "launch"), happened(world, "impact")
    assert landed.frame - thrown.frame > 40 and landed.detail[0] == (16.5, 30.5), "it flew there"
    run_until(world, lambda: guard.facing == 0)
    assert guard.walked == 0


def test_suspicion_rises_to_alert_at_two_and_a_suspicious_guard_stops_and_stares():
    world, guard, _ = started(("g", 16.5, 34.5, 0), rifleman=(24.5, 37.5))
    levels = []
    while alertness_of(guard) != "alert":
        assert (guard.keys["state"], guard.task, guard.walked) == ("suspicious", "Stare", 0)
        levels.append(world.bodies["suspicion"][0])
        world.step()
    assert levels == sorted(levels) and guard.keys["suspicion"] == 2 and guard.angle_to((24.5, 37.5)) < 1
    assert world.frame == pytest.approx(60 * 2 / (2.2 * 0.5), abs=2), "at half rate, in the far zone"


def test_a_lost_glimpse_decays_and_is_looked_into():
    world, guard, _ = started(("g", 16.5, 34.5, 0), rifleman=(24.5, 37.5))
    world.send(Teleport("rifleman", (2.5, 36.5)), 40)
    run_until(world, lambda: math.dist(guard.at, (24.5, 37.5)) <= 1.05)
    run_until(world, lambda: guard.branch == "Patrol")
    assert [event.subject for event in happened(world, "mood")] == ["suspicious", "idle"]


def test_an_alert_guard_shoots_reloads_and_tells_its_team_who_search_there():
    world, guard, mate, far, unit = started(
        ("g", 16.5, 34.5, 0), ("mate", 8.5, 30.5, 180), ("far", 46.5, 14.5, 0), rifleman=(21.5, 34.5)
    )
    world.bodies["health"][unit.row] = 1e6
    run_until(world, lambda: happened(world, "reloaded", "g"))
    assert len(happened(world, "used", "g")) == 4 and unit.health < 1e6 and guard.value_of("self.ammo") == 4
    assert (alertness_of(mate), alertness_of(far)) == ("alert", "idle") and mate.walked > 3
    world.send(Teleport("rifleman", (46.5, 4.5)))
    run_until(world, lambda: guard.task == "Look Around")
    assert math.dist(guard.at, (21.5, 34.5)) < 1.5
    run_until(world, lambda: guard.branch == "Patrol" and alertness_of(guard) == "idle")


def test_two_guards_pick_different_cover():
    world, first, second, unit = started(("a", 19.5, 29.5, 90), ("b", 18.5, 29.5, 90), rifleman=(18.9, 34.9))
    world.bodies["health"][unit.row] = 1e6
    run_until(
        world, lambda: all(one.mind.parts["cover/stay"].outcome == "running" for one in (first, second))
    )
    assert math.dist(first.at, second.at) > 0.7
    for guard in (first, second):
        assert world.grid.low_cover[int(guard.at[1]) + 1, int(guard.at[0])], "a crate is between them"
    world.send(GiveOrder("rifleman", "attack", target="a"))
    world.step(90)
    assert first.health == 60


def test_a_badly_hurt_guard_falls_back():
    world, guard, unit = started(("g", 24.5, 34.5, 180), rifleman=(20.5, 34.5))
    world.bodies["health"][guard.row] = 10
    guard.mind.keys["self.health"].value = 10
    run_until(world, lambda: guard.task == "Flee", seconds=3)
    world.step(90)
    assert math.dist(guard.at, unit.at) > 7


@pytest.mark.parametrize("facing, heard", [(0, False), (90, True), (180, True)])
def test_the_knife_walks_up_and_kills_silently_only_from_behind(facing, heard):
    world, _, mate, _ = started(("g", 16.5, 34.5, facing), ("mate", 16.5, 29.5, 270), scout=(14.5, 34.6))
    world.send(GiveOrder("scout", "use", target="g", ability="knife"))
    run_until(world, lambda: "g" not in world.agents, seconds=2)
    world.step(60)
    assert (mate.keys["noise_kind"] == "scuffle") == heard and world.bodies["fallen"][0]


@pytest.mark.parametrize(
    "at, gait, seen",
    [((19.5, 36.5), "crouch", False), ((19.5, 36.5), "walk", True), ((21.5, 35.5), "crouch", True)],
)
def test_a_bush_hides_only_one_who_crouches_in_it(at, gait, seen):
    world, guard, _ = started(("g", 24.5, 36.5, 180), scout=(2.5, 36.5))
    world.send(SetGait("scout", gait))
    world.send(Teleport("scout", at))
    world.step(10)
    assert (guard.keys["target"] == "scout") == seen


def test_gunfire_explosions_and_sprinting_are_heard():
    for order, kind in (
        (GiveOrder("rifleman", "attack", target="near"), "gunfire"),
        (GiveOrder("rifleman", "use", (18.5, 34.5), ability="grenade"), "explosion"),
        (GiveOrder("rifleman", "move", (13.5, 30.5)), "footsteps"),
    ):
        world, _, guard, _ = started(("near", 18.5, 34.5, 0), ("g", 9.5, 29.5, 270), rifleman=(11.5, 34.5))
        world.send(SetGait("rifleman", "sprint"))
        world.send(order)
        run_until(world, lambda kind=kind, guard=guard: guard.keys["noise_kind"] == kind, seconds=3)


def test_moves_queue_and_a_new_order_replaces_them_and_stop_stops():
    world, scout = started(scout=(3.5, 36.5))
    points = [(7.5, 36.5), (7.5, 30.5), (10.5, 30.5)]
    for point in points:
        world.send(GiveOrder("scout", "move", point, queued=True))
    for index, point in enumerate(points):
        run_until(world, lambda point=point: math.dist(scout.at, point) < 0.2)
        world.step(3)
        assert list(moves_of(scout)) == points[index + 1 :]
    world.send(GiveOrder("scout", "move", (30.5, 34.5)))
    world.send(GiveOrder("scout", "move", (10.5, 37.5)), world.frame + 30)
    world.send(GiveOrder("scout", "stop"), world.frame + 90)
    world.step(95)
    stopped = scout.at
    world.step(60)
    assert scout.at == stopped and 31 < stopped[1] < 35 and stopped[0] < 13


@pytest.mark.parametrize("holding", [False, True])
def test_a_unit_returns_fire_unless_it_holds_it_and_never_starts_a_fight(holding):
    world, *_ = started(("g", 24.5, 34.5, 0), holding=holding, rifleman=(20.5, 34.5))
    world.step(120)
    assert happened(world, "used") == []
    world.send(MakeNoise((20.5, 34.5), 5))
    run_until(world, lambda: happened(world, "used", "g"))
    world.step(60)
    assert bool(happened(world, "used", "rifleman")) != holding


def test_binoculars_mark_and_the_passives_tell():
    world, guard, scout, rifleman = started(("g", 24.5, 34.5, 0), scout=(6.5, 36.5), rifleman=(14.5, 34.5))
    world.send(GiveOrder("scout", "use", (23.5, 34.5), ability="binoculars"))
    run_until(world, lambda: is_marked(guard), seconds=2)
    world.send(GiveOrder("rifleman", "attack", target="g"))
    run_until(world, lambda: guard.health < 60)
    assert guard.health == 60 - 32 * 1.5 and scout.walked == 0
    assert [world.bodies["visibility"][one.row] for one in (scout, rifleman)] == [0.65, 1]


def test_ammo_health_and_grenades_are_picked_up_only_when_of_use():
    world, scout, rifleman = started(scout=(47.5, 32.5), rifleman=(48.5, 29.5))
    world.send(Teleport("rifleman", (48.5, 10.5)), 20)
    world.step(40)
    assert "bandages" in world.entities and not {"cartridges", "powder"} & world.entities.keys()
    assert (supply_of(rifleman, "rifle").spare, supply_of(rifleman, "grenade").spare) == (20, 3)
    world.bodies["health"][scout.row] = 55
    world.step(7)
    assert scout.health == scout.value_of("self.health") == 80 and "bandages" not in world.entities


def test_why_follows_an_attack_back_through_a_report_to_the_first_sighting():
    project = scene(
        ("g", 16.5, 34.5, 0), ("mate", 8.5, 30.5, 180), ("far", 46.5, 14.5, 0), rifleman=(21.5, 34.5)
    )
    run = play(run_of(project), 70, [(0, GiveOrder("rifleman", "hold_fire"))])
    text = why(run, "mate")
    steps = [
        "Alert took over",
        "mate's suspicion set state to alert",
        "mate was told by g",
        "g's Attack started",
        "g saw rifleman",
    ]
    assert [text.index(step) for step in steps] == sorted(text.index(step) for step in steps)
    assert "past its report range of 15 m" in why(run, "far")


def skirmish(seed):
    rng, sent = random.Random(seed), []
    for frame in sorted(rng.sample(range(10, 900), 40)):
        own, point, guard = (
            rng.choice(UNITS),
            (rng.uniform(8, 34), rng.uniform(29, 38)),
            rng.choice(["dozer", "gate", "track"]),
        )
        choices = [
            GiveOrder(own, "move", point, queued=rng.random() < 0.3),
            GiveOrder(own, "attack", target=guard),
            GiveOrder(own, "use", point, guard, rng.choice(["rock", "grenade", "whistle", "binoculars"])),
            GiveOrder(own, "use", target=guard, ability="knife"),
            GiveOrder(own, rng.choice(["stop", "hold_fire", "fire_at_will"])),
            SetGait(own, rng.choice(["walk", "crouch", "sprint"])),
            Teleport(own, rng.choice([point, WINCH, LEVER, (47.5, 32.5), (48.5, 29.5), (24.5, 13.5)])),
        ]
        sent.append((frame, Kill("winch") if len(sent) == 20 else rng.choice(choices)))
    return sent


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 4))))
def test_a_fight_rewinds_and_its_past_shows_what_was_live(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    rng, views = random.Random(seed), {}
    frames = rng.sample(range(900), 25)

    def seen(run):
        agents = run.snapshot.agents.values()
        kits = [
            (
                one.gait,
                alertness_of(one),
                is_marked(one),
                [supply_of(one, name) for name in abilities_of(one.spec)],
            )
            for one in agents
        ]
        drawn = [
            event.number
            for event in run.snapshot.recent
            if event.kind in ("launch", "impact", "noise", "wound")
        ]
        return [(own, view["keys"], view["task"]) for own, view in view_of(run)[3].items()], kits, drawn

    run = play(
        run_of(GAME, seed=seed),
        900,
        skirmish(seed),
        lambda run: run.moment.frame in frames and views.update({run.moment.frame: seen(run)}),
    )
    hashed = run.live.state_hash()
    assert {"launch", "died"} <= {event.kind for event in run.live.events()}
    for frame in frames:
        run.seek_frame(frame)
        assert seen(run) == views[frame]
    for agent in itertools.islice(run.snapshot.agents, 0, None, 3):
        assert "because\n\n" not in why(run, agent)
    for frame in frames[:3]:
        assert run.resume(frame) and play(run, 900).live.state_hash() == hashed
