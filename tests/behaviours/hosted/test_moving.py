"""The moving nodes, in a game's own bodies."""

import math
from itertools import groupby

import pytest

from tests.support.games import Plain, game_of
from tests.support.trees import key, node, part
from tests.support.worlds import SIGHT, errand, once, results, room, walker, world_of

WALLED = ["#" * 12, "#....#...#.#", "#....#...#.#", "#....#...#.#", "#........#.#", "#" * 12]
BEAT = {"mode": "ping_pong", "points": [[3, 3], {"at": [9, 3], "wait": 0.5, "facing": 270}, [12, 1.5]]}
MARK = {"id": "mark", "at": [9, 6], "tree": None, "team": "others"}
ROUND = node("Sequence", node("NextWaypoint", into="goal"), node("MoveTo", goal=key("goal")))


@pytest.mark.parametrize(
    "task",
    [
        node("MoveTo", goal=[14, 2], pace=1.5),
        node("MoveTo", goal="mark", within=0),
        node("MoveDirectly", goal=[4, 9]),
        node("TurnTo", target="mark", within=5),
        node("LookAround", angle=70, pause=0.2),
        node("Wander", radius=2),
        node("Flee", threat="mark", distance=2),
        node("KeepDistance", target="mark", distance=2),
        node("KeepDistance", target="mark", distance=5),
        node("WalkPatrol"),
        node("Sequence", ROUND, on=[node("Loop")]),
        node("MoveTo", goal=[5, 9], services=[part("HoldFocus", on="target")]),
    ],
    ids=lambda task: task["type"],
)
def test_on_open_floor_an_agent_moves_as_it_does_in_skulks_world(tmp_path, task):
    agents = {"at": [6, 4], "patrol": "beat", "keys": {"target": "mark"}}, MARK
    setting = {"root": once(task | {"id": "go"}), "patrols": {"beat": BEAT}}
    world, (runner, game) = world_of(*agents, **setting), game_of(tmp_path, *agents, **setting)
    poses = set()
    for _ in range(420):
        world.step()
        runner.step()
        theirs = world.agents["a0"]
        assert math.dist(game.at["a0"], theirs.at) < 0.1
        assert abs((game.faces["a0"] - theirs.facing + 180) % 360 - 180) < 7
        poses.add((game.at["a0"], game.faces["a0"]))
    assert results(runner) == results(world)
    assert len(poses) > 4


def test_it_walks_round_a_wall_by_the_games_path(tmp_path):
    runner, game = game_of(tmp_path, walker((2.5, 1.5), (7.5, 1.5)), tiles=WALLED)
    runner.step()
    assert max(y for _, y in runner.path("a0")) > 4
    runner.step(240)
    assert results(runner) == [("a0", "success", None)] and math.dist(game.at["a0"], (7.5, 1.5)) <= 0.25


def test_a_goal_out_of_reach_fails_the_move_unless_it_settles_for_the_nearest(tmp_path):
    agent = walker((2.5, 1.5), (10.5, 1.5))
    runner, _ = game_of(tmp_path, agent, tiles=WALLED)
    runner.step(3)
    assert results(runner) == [("a0", "failure", "there is no path to the goal")]
    runner, game = game_of(tmp_path, agent, tiles=WALLED, root=errand(partial=True))
    runner.step(300)
    assert results(runner) == [("a0", "success", None)] and game.at["a0"] == pytest.approx(
        (8.5, 1.5), abs=0.02
    )


def test_a_body_that_the_game_holds_back_gives_up(tmp_path):
    class Glued(Plain):
        def walk(self, id, to):
            pass

    runner, _ = game_of(tmp_path, walker((2, 2), (9, 2)), game_type=Glued)
    runner.step(125)
    assert results(runner) == [("a0", "failure", "it is stuck")]


def test_a_game_may_move_its_bodies_in_a_physics_step_of_its_own_at_its_own_rate(tmp_path):
    class Physical(Plain):
        wanted = None

        def walk(self, id, to):
            self.wanted = [(to[axis] - self.at[id][axis]) * 60 for axis in (0, 1)]

    runner, game = game_of(tmp_path, walker((2, 2), (17, 9)), game_type=Physical)
    for _ in range(200):
        game.wanted = (0, 0)
        runner.advance(1 / 30)
        game.at["a0"] = tuple(at + speed / 30 for at, speed in zip(game.at["a0"], game.wanted, strict=True))
    assert results(runner) == [("a0", "success", None)]


def test_it_follows_one_that_moves_and_fails_when_that_one_goes(tmp_path):
    root = node("MoveTo", id="go", goal=key("target"), within=1)
    runner, game = game_of(tmp_path, {"at": [6, 6], "keys": {"target": "mark"}}, MARK, root=root)
    for frame in range(300):
        game.at["mark"] = 9 + frame / 40, 6 + frame / 100
        runner.step()
    assert math.dist(game.at["a0"], game.at["mark"]) < 1.3
    game.at["mark"] = 2, 2
    runner.step(5)
    runner.despawn("mark")
    del game.at["mark"]
    runner.step()
    assert runner.agents["a0"].keys["target"] is None and runner.path("a0") == []
    assert results(runner)[-1][1] == "failure"


def test_one_with_its_back_to_a_wall_flees_along_it(tmp_path):
    root = once(node("Flee", id="go", threat="mark", distance=5))
    runner, game = game_of(tmp_path, {"at": [9, 10.5]}, MARK, root=root)
    runner.step(150)
    assert results(runner) == [("a0", "success", None)] and math.dist(game.at["a0"], (9, 6)) > 6


def test_a_camera_sweeps_and_predicts_as_in_skulks_world(tmp_path):
    sight = SIGHT | {"sweep": 60, "sweep_seconds": 1, "half_angle": 10, "follows_target": False}
    camera = {"at": [4, 4], "sight": sight, "prediction": {"writes": {"predicted_at": "goal"}}}
    setting = {"root": node("Wait", seconds=99), "tiles": room()}
    world, (runner, game) = world_of(camera, MARK, **setting), game_of(tmp_path, camera, MARK, **setting)
    seen = []
    for _ in range(240):
        world.step()
        runner.step()
        assert game.faces["a0"] == pytest.approx(world.agents["a0"].facing)
        assert dict(runner.agents["a0"].keys) == world.agents["a0"].keys
        seen.append(runner.agents["a0"].keys["target"])
    assert len(list(groupby(seen))) >= 4 and runner.agents["a0"].keys["goal"] == (9, 6)
