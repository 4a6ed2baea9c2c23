"""Followers hold their places round corners and through doors, and take over from a leader who is gone."""

import json
import math
from itertools import combinations

import pytest

from runtime import EditAssets, Remove, Teleport, World, WriteKey
from runtime.features.bodies.falling import Falling
from runtime.features.formations.places import place_of
from runtime.features.formations.systems import Formations
from runtime.lint.checking import check_project
from tests.support.formations import DOOR, HOUSE, SQUARE, error_of, squad
from tests.support.runs import play, run_of, why
from tests.support.scenarios import all_results, expect, fact, finished
from tests.support.things import keys_of, uses
from tests.support.worlds import results, run_until


def ahead_and_aside(world, own="f0"):
    leader, (x, y) = world.agents["lead"], world.agents[own].at
    angle, x, y = math.radians(leader.facing), x - leader.at[0], y - leader.at[1]
    return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)


@pytest.mark.parametrize("points", [SQUARE, SQUARE[::-1]], ids=["inside", "outside"])
def test_a_pair_stay_abreast_round_corners_while_the_followers_tree_sleeps(points):
    world, errors, level = World(squad(points=points, speed=2.5)), [], []
    world.step(60)
    for _ in range(220):
        world.step(6)
        errors.append(error_of(world.agents["f0"]))
        level.append(abs(ahead_and_aside(world)[0]) < 0.25)
        assert 0.8 < math.dist(world.agents["f0"].at, world.agents["lead"].at) < 1.7
    assert max(errors) < 0.5 and sum(errors) / len(errors) < 0.1 and sum(level) > 0.75 * len(level)
    assert world.agents["lead"].walked > 52 and world.agents["f0"].mind.due > world.frame + 600


@pytest.mark.parametrize(("count", "shape"), [(1, "abreast"), (4, "wedge"), (3, "ring")])
def test_they_file_through_a_door_and_a_corridor_and_the_door_is_shut_once_behind_the_last(count, shape):
    world = World(squad(count, tiles=HOUSE, things=[DOOR], shape=shape, speed=2.5))
    followers = [world.agents[f"f{n}"] for n in range(count)]
    run_until(world, lambda: len(uses(world)) == 2 if world.frame % 10 == 0 else False)
    assert [use for *_, use in uses(world)] == ["open", "close"] and not keys_of(world, "door")["open"]
    assert all(agent.at[0] > 13 for agent in world.agents.values())
    run_until(world, lambda: world.agents["lead"].at[0] < 6 and world.agents["lead"].at[1] < 10)
    assert all(error_of(one) < 0.5 and not place_of(one)[1].is_in_file for one in followers)
    assert not any(results(world, "hold", one.id) for one in followers)


@pytest.mark.parametrize("waits", [True, False])
def test_a_leader_slows_for_a_follower_who_is_behind_unless_told_not_to(waits):
    world = World(squad(leader_waits=waits))
    world.send(Teleport("f0", (2, 12)))
    world.step(120)
    assert (world.agents["lead"].walked < 1.5) == waits
    world.send(Remove("f0"))
    world.step(2)
    assert world.bodies["pace"][0] == 1


@pytest.mark.parametrize("shape", ["abreast", "ring"])
def test_at_a_halt_they_face_as_the_leader_does_or_outwards_and_keep_still(shape):
    points = [(5.5, 5.5), {"at": [10.5, 5.5], "wait": 20, "facing": 270}]
    world = World(squad(2, points, "once", shape=shape))
    world.step(420)
    (x, y), end = world.agents["lead"].at, world.log.end
    for agent in map(world.agents.get, ("f0", "f1")):
        outwards = math.degrees(math.atan2(agent.at[1] - y, agent.at[0] - x)) % 360
        assert agent.facing == pytest.approx(outwards if shape == "ring" else 270, abs=1)
    world.step(60)
    assert world.log.end == end


def test_each_keeps_to_its_own_side_when_the_leader_turns_back():
    world = World(squad(points=[(5.5, 5.5), (11.5, 5.5)], mode="ping_pong"))
    for _ in range(100):
        world.step(6)
        assert world.agents["f0"].at[1] == pytest.approx(6.7, abs=0.2)
    assert world.agents["f0"].walked > 14


def test_an_offset_is_its_own_and_places_are_given_out_again_when_one_leaves():
    (world := World(squad(shape="offset", ahead=-2, aside=-1))).step(300)
    assert ahead_and_aside(world) == pytest.approx((-2, -1), abs=0.15)
    (world := World(squad(3))).step(200)
    assert all(math.dist(a.at, b.at) > 1 for a, b in combinations(world.agents.values(), 2))
    world.send(Remove("f0"))
    world.step(150)
    sides = sorted(ahead_and_aside(world, own)[1] for own in ("f1", "f2"))
    assert sides == pytest.approx([-1.2, 1.2], abs=0.15)


def test_the_follower_takes_over_the_patrol_where_the_leader_left_off():
    world = World(squad(speed=3))
    run_until(world, lambda: world.agents["lead"].at[1] > 9)
    world.send(Remove("lead"))
    world.step(30)
    assert results(world, "hold", "f0")[0][1] == "failure" and world.agents["f0"].keys["goal"] == SQUARE[2]
    assert place_of(world.agents["f0"]) is None and not Formations.of(world).by_leader


def test_a_follower_goes_on_alone_while_its_leader_is_stunned_and_then_falls_in_again():
    project = squad(speed=3, points=[(5.5, 5.5), (11.5, 5.5)])
    mortal = project.documents["archetypes/a.json"] | {"leaves_body": "always"}
    (world := World(project.edited({"archetypes/a.json": mortal}))).step(30)
    Falling.of(world).knock_out(world.agents["lead"], "", 1, None)
    world.step(30)
    assert results(world, "hold", "f0")[0][1] == "failure" and world.agents["f0"].path
    world.step(300)
    assert place_of(world.agents["f0"])


@pytest.mark.parametrize(("leader", "reason"), [("lead", "it is the leader"), ("f0", "f0 is following it")])
def test_no_one_follows_in_a_circle(leader, reason):
    (world := World(squad(speed=3))).step(5)
    world.send(WriteKey("lead", "target", leader))
    run_until(world, lambda: world.agents["lead"].at[1] > 7)
    assert results(world, "hold", "lead")[-1][2] == reason


def test_it_fails_if_it_is_cut_off_from_its_place():
    world = World(squad(tiles=[row[:3] + "#" + row[4:] for row in HOUSE]))
    world.send(Teleport("f0", (1.5, 5.5)), 10)
    world.step(30)
    assert "cannot be reached" in results(world, "hold", "f0")[0][2]


def test_the_past_shows_the_places_that_were_live_and_a_saved_state_has_the_same_future(monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    project, live, saved = squad(2, tiles=HOUSE, things=[DOOR], speed=2.5), {}, {}
    edit = EditAssets({"trees/main.json": squad(shape="wedge").documents["trees/main.json"]})

    def look(run):
        return [(place := place_of(agent)) and place[1] for agent in run.snapshot.agents.values()]

    def note(run):
        live[run.moment.frame] = look(run)
        if run.moment.frame in (130, 170, 260):
            saved[run.moment.frame] = json.loads(json.dumps(run.live.save()))

    run = play(run_of(project), 420, [(330, edit)], note)
    assert live[200][1].is_in_file and live[419][1].shape == "wedge"
    for frame in range(419, 0, -13):
        run.seek_frame(frame)
        assert look(run) == live[frame], frame
    for frame, state in saved.items():
        (world := World(project)).restore(state)
        world.send(edit, 330)
        world.step(420 - frame)
        assert world.state_hash() == run.live.state_hash()


def test_why_says_where_a_follower_is_and_for_whom_a_leader_slows():
    run = play(run_of(squad(tiles=HOUSE, things=[DOOR], speed=2.5)), 170, [(0, Teleport("f0", (4, 7)))])
    assert "in file for now, as there is no room" in why(run, "f0")
    run.seek_frame(20)
    assert "lead is going slowly, to let f0 keep up" in why(run, "lead")
    run.seek_frame(110)
    assert "f0 has place 1 (abreast), and is 0." in why(run, "lead") and "slowly" not in why(run, "lead")


def test_a_scenario_can_expect_a_place_to_be_held():
    def passes(when, **fields):
        that = fact("in_formation", "f0", **fields)
        scenario = {"level": "here", "seconds": 4, "expect": [expect(when, that)]}
        project = squad(tiles=HOUSE, things=[DOOR], speed=2.5).edited({"scenarios/s.json": scenario})
        return all_results(finished(project))[0].verdict == "passed"

    assert passes("eventually", in_file=True) and passes("eventually", in_file=False) and not passes("always")


def test_lint_finds_a_place_that_cannot_be_held():
    def problems(project):
        return " ".join(map(str, check_project(project)))

    assert problems(squad()) == "" and "too near for bodies 0.6 m wide" in problems(squad(spacing=0.5))
    assert "it will hold lead back" in problems(squad(pace=0.5))
    level = squad(things=[DOOR]).documents["levels/here.json"]
    for leader, said in (("f0", "each the other's leader"), ("door", "which is not an agent")):
        agents = [level["agents"][0] | {"keys": {"target": leader}}, level["agents"][1]]
        assert said in problems(squad().edited({"levels/here.json": level | {"agents": agents}}))
