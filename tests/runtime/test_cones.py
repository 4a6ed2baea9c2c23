"""Cones of any shape, and the choice of a target among all that they hold."""

import math
import random

import pytest

from behaviours.senses.perceiving import all_seen
from behaviours.senses.sight import stirred_by
from runtime import GoTo, Remove, Teleport, World
from runtime.features.senses.perceiving import cones_holding
from tests.support.geometry import crossed, random_map
from tests.support.perception import CHOOSY, MORE_KEYS, after, scene
from tests.support.runs import check_past_and_saves, play, run_of, why
from tests.support.trees import tree
from tests.support.worlds import REST, SIGHT, project, room


def test_it_knows_all_that_it_sees_and_changes_target_only_when_clearly_and_long_beaten():
    run = run_of(scene([(9.5, 5.5), (10.5, 6.5), (13, 4.5)], sight=CHOOSY))
    me = run.snapshot.agents["me"]
    play(run, 60, [(5, Teleport("t1", (9.1, 6.3)))])
    assert (me.keys["target"], me.keys["crowd"]) == ("t0", ("t0", "t1", "t2"))
    assert "t1 6.312, t0 6, t2 none. It keeps to t0, who is not beaten by 10%." in why(run, "me", entity="t1")
    play(run, 90, [(60, Teleport("t1", (7.5, 6.3)))])
    assert me.keys["target"] == "t0"
    play(run, 91)
    assert me.keys["target"] == "t1"
    play(run, 93, [(91, Remove("t1")), (92, Remove("t0"))])
    assert (me.keys["target"], me.keys["crowd"]) == (None, ("t2",))
    assert [event.subject for event in run.snapshot.events("me") if event.kind == "lost"] == ["t1", "t0"]
    run.seek_frame(70)
    assert all_seen(run.snapshot.agents["me"]) == ["t0", "t1", "t2"]
    assert "beaten for" in why(run, "me")


def test_suspicion_rises_at_the_rate_of_the_best_cone_that_holds_the_target():
    sight = SIGHT | {"cones": {"corner": {"rate": 0.25}}}
    run = run_of(scene([(5.5, 7.5)], sight=sight, suspicion={}))
    play(run, 60)
    assert "It is in its cone “corner”." in why(run, "me")
    play(run, 120, [(60, Teleport("t0", (7.5, 5.5)))])
    assert run.snapshot.bodies["suspicion"][0] == pytest.approx(1.25)
    play(run, 122, [(120, Teleport("t0", (5.5, 9.5)))])
    assert "For its cone “corner”: t0 is 4.0 m away" not in why(run, "me")  # It keeps one further out.
    play(run, 124, [(122, Teleport("t0", (3, 5.5)))])
    assert "For its cone “corner”: t0 is 180°" in why(run, "me")


def test_a_camera_in_a_wall_sweeps_its_own_side_follows_whom_it_sees_and_never_moves():
    tiles = [*room(20, 6), *room(20, 6)[1:]]
    placed = {"at": [9.5, 5.5], "facing": 90, "mounted": True}
    sight = SIGHT | {"half_angle": 20, "sweep": 70, "sweep_seconds": 2}
    world = World(scene([(9.5, 3.5)], tiles=tiles, placed=placed, sight=sight))
    me, angles = world.agents["me"], []
    for _ in range(6):
        assert after(world, 60)["target"] is None
        angles.append(me.facing)
    assert angles == pytest.approx([160, 160, 90, 20, 20, 90], abs=1.5)
    assert after(world, 300, Teleport("t0", (14.5, 7.5)), GoTo("me", (9, 9)))["target"] == "t0"
    assert me.at == (9.5, 5.5) and me.angle_to((14.5, 7.5)) < 0.01


def eye_by_brute_force(tiles, at, facing, cone, is_mounted):
    def is_opaque(x, y):
        return not (0 <= x < len(tiles) and 0 <= y < len(tiles)) or tiles[int(y)][int(x)] in "#*"

    start = complex(*at)
    offset = complex(cone["ahead"], cone["aside"]) * 1j ** (facing / 90)
    eye = start + offset
    if not is_mounted:
        walls = [far for far, tile in crossed(tiles, at, (eye.real, eye.imag)).items() if tile in "#*"]
        return start + offset * max(0, min(walls) - 0.01) / abs(offset) if walls else eye
    way, middle = 1j ** ((facing + cone["turn"]) / 90), complex(eye.real // 1 + 0.5, eye.imag // 1 + 0.5)
    sides = [
        one
        for one in (1, 1j, -1, -1j)
        if (way / one).real > 0 and not is_opaque((middle + one).real, (middle + one).imag)
    ]
    if not (sides and is_opaque(eye.real, eye.imag)):
        return eye
    side = max(sides, key=lambda one: (way / one).real)
    return middle + side * complex(0.51, ((eye - middle) / side).imag)


@pytest.mark.parametrize("seed", range(4))
def test_cones_of_any_shape_agree_with_brute_force(seed):
    rng = random.Random(seed)
    tiles, spot = random_map(rng, "#*", 12)
    walls = [[x + 0.4, y + 0.6] for y, row in enumerate(tiles) for x, tile in enumerate(row) if tile == "#"]

    def cone():
        spans = {
            "range": (2, 8),
            "half_angle": (10, 120),
            "turn": (-180, 180),
            "ahead": (-1, 1),
            "aside": (-1, 1),
        }
        return {name: rng.uniform(*span) for name, span in spans.items()}

    shapes, watchers = [], []
    for index in range(8):
        shapes.append(own := [cone() for _ in range(rng.randint(1, 3))])
        writes = {"all_seen": "crowd"} if index % 2 else {}
        sight = own[0] | {
            "interval": 0,
            "cones": {f"c{n}": one for n, one in enumerate(own[1:])},
            "writes": writes,
        }
        at = rng.choice(walls) if index < 4 else spot()
        watchers.append(
            {"at": at, "mounted": index < 4, "speed": 0, "facing": rng.uniform(0, 360), "sight": sight}
        )
    things = [{"id": f"t{n}", "at": spot()} for n in range(25)]
    for watcher in watchers:
        watcher["sight"]["attitude"] = "neutral"
    world = World(project(watchers, tiles, extra={"trees/main.json": tree(REST, MORE_KEYS)}, things=things))
    world.step()
    held, counts = cones_holding(world, [thing["at"] for thing in things]).tolist(), set()
    for agent, own in zip(world.agents.values(), shapes, strict=True):
        expected = set()
        for one in own:
            eye = eye_by_brute_force(tiles, agent.at, agent.facing, one, agent.placement.mounted)
            for thing in things:
                line = (complex(*thing["at"]) - eye) / 1j ** ((agent.facing + one["turn"]) / 90)
                is_within = (
                    abs(line) <= one["range"]
                    and abs(math.degrees(math.atan2(line.imag, line.real))) <= one["half_angle"]
                )
                if is_within and not {"#", "*"} & set(
                    crossed(tiles, (eye.real, eye.imag), thing["at"]).values()
                ):
                    expected.add(thing["id"])
        assert {f"t{point}" for row, point in held if row == agent.row} == expected
        nearest = sorted(expected, key=lambda own: math.dist(agent.at, world.entities[own].at))[:1]
        assert set(all_seen(agent)) == (expected if agent.row % 2 else set(nearest))
        counts.add(len(expected))
    assert max(counts) > 2


@pytest.mark.parametrize(
    ("choose", "rate"), [("distance(self, candidate)", 1), ("candidate == 't0' ? 1 : none", 0.25)]
)
def test_suspicion_rises_for_the_most_visible_of_those_that_have_a_score(choose, rate):
    sight = CHOOSY | {"choose": choose, "cones": {"corner": {"rate": 0.25}}}
    start = scene([(5.5, 8), (7.5, 5.5)], sight=sight, suspicion={"alert_at": 9})
    run, _ = check_past_and_saves(
        start, 120, [(60, Remove("t1"))], lambda world: stirred_by(world.agents["me"])
    )
    assert run.live.agents["me"].keys["target"] == "t0"
    assert run.live.bodies["suspicion"][0] == pytest.approx(rate + 0.25, abs=0.02)
    run.seek_frame(30)
    assert f"rises by {rate:g} a second{' for t1' * (rate == 1)}." in why(run, "me", entity="t0")
