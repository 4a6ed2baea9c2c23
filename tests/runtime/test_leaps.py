"""Jumping and mantling."""

import os
import random

import pytest

from runtime import Jump, Steer, World
from runtime.kernels.geometry import push_out
from tests.support.runs import play, run_of
from tests.support.trees import node
from tests.support.worlds import once, project, results, room, world_of


def before(tiles, **kind):
    """Running right from x = 2, towards these tiles, which start at x = 6 and span the room."""
    rows = [row if "." not in row else row[:6] + tiles + row[6 + len(tiles) :] for row in room()]
    world = world_of({"at": [2, 5.5], "tree": None, **kind}, tiles=rows)
    world.send(Steer("a0", (1, 0)))
    return world, world.agents["a0"]


def test_a_jump_rises_to_its_height_and_cannot_be_repeated_in_the_air():
    world, agent = before("", jump_height=0.8)
    for frame in (0, 10):
        world.send(Jump("a0"), frame)
    heights = [world.step() or agent.height for _ in range(40)]
    assert max(heights) == pytest.approx(0.8, abs=0.005) and heights[-1] == 0
    assert [event.detail for event in world.events() if event.kind == "reject"] == ["it is in the air"]


@pytest.mark.parametrize(
    "tiles, kind, presses, crosses",
    [
        ("=", {}, [70], False),
        ("=", {"jump_height": 0.7}, [62], False),
        ("=", {"jump_height": 1.4}, [56], True),
        ("=", {"mantle_height": 1}, [80], True),
        ("=o", {"mantle_height": 1}, [80], False),
        ("=o", {"mantle_height": 1.3}, [80], True),
        ("=====", {"mantle_height": 1.3}, [80], False),
        ("=#", {"mantle_height": 2.5, "jump_height": 1.4}, [56, 150], False),
        ("|", {"jump_height": 1.2}, [56, 76], False),
        ("|", {"jump_height": 1.2, "air_jumps": 1}, [56, 76], True),
        ("|", {"jump_height": 1.2, "wall_jump": True}, [56, 76], True),
        ("|", {"jump_height": 1.2, "wall_jump": True}, [20, 40], False),
        ("#", {"jump_height": 3, "air_jumps": 2, "mantle_height": 2.5}, [56, 76, 96], False),
        ("~", {"jump_height": 1.4, "mantle_height": 2.5}, [56, 150], False),
    ],
)
def test_what_can_be_crossed(tiles, kind, presses, crosses):
    world, agent = before(tiles, **kind)
    for frame in presses:
        world.send(Jump("a0"), frame)
    world.step(260)
    assert (agent.at[0] > 6) == crosses and agent.height == 0


def test_a_tree_can_jump_and_waits_for_the_landing():
    world = world_of({"at": [3, 3], "jump_height": 0.9}, {"at": [6, 3]}, root=once(node("Jump", id="go")))
    world.step(30)
    assert results(world) == [("a1", "failure", "it cannot jump")]
    world.step(10)
    assert results(world, agent="a0") == [("a0", "success", None)]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 4))))
def test_no_leaper_ends_up_in_anything_and_every_leap_rewinds(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 60)
    rng = random.Random(seed)
    rows = ["....." + "".join(rng.choices(".=o|#~", (12, 2, 2, 1, 1, 1), k=6)) for _ in range(2)]
    rows += ["".join(rng.choices(".=o|#~", (12, 2, 2, 1, 1, 1), k=11)) for _ in range(9)]
    kind = {"tree": None, "jump_height": 1.2, "air_jumps": 1, "wall_jump": True, "mantle_height": 1.3}
    game = project([{"at": [1 + index, 1], "radius": 0.2 + index / 12, **kind} for index in range(4)], rows)
    commands, poses = [], {}
    for frame in range(0, 900, 3):
        own = f"a{rng.randrange(4)}"
        commands.append(
            (frame, rng.choice([Jump(own), Steer(own, (rng.uniform(-1, 1), rng.uniform(-1, 1)))]))
        )

    def note(run):
        poses[run.moment.frame] = [
            (agent.pose == "mantle", agent.height) for agent in run.live.agents.values()
        ]
        for agent in run.live.agents.values():
            x, y, fits = push_out(run.live.grid.solid, *agent.at, agent.radius)
            assert agent.is_aloft or (fits and (x, y) == pytest.approx(agent.at, abs=1e-4))
            assert run.live.grid.tops[int(agent.at[1]), int(agent.at[0])] < 3

    run = play(run_of(game), 900, commands, note)
    hashed = run.live.state_hash()
    assert any(mantles for pose in poses.values() for mantles, _ in pose)
    for frame in range(0, 900, 13):
        run.seek_frame(frame)
        past = [
            (agent.pose == "mantle", pytest.approx(agent.height, abs=1e-5))
            for agent in run.snapshot.agents.values()
        ]
        assert past == poses[frame]
    for frame in rng.sample(range(900), 3):
        assert run.resume(frame) and play(run, 900).live.state_hash() == hashed
    restored = World(game)
    restored.restore(run.live.save())
    for world in (restored, run.live):
        world.step(60)
    assert restored.state_hash() == run.live.state_hash()
