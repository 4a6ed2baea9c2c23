"""The search against a plain, exhaustive one, on small random levels.

That one shares no code with it. It runs a level with no intruder in it, asks the senses which places are in
view, and tries every sequence of half-second moves. It keeps a little further from each cone in space and
time, so that what it finds is safe between its samples too.
"""

import math
import os
import random

import numpy as np
from msgspec.structs import replace

from runtime import World
from runtime.features.senses.perceiving import cones_holding
from tests.support.sneaking import drawn, first_route, played

SEEDS = int(os.environ.get("SKULK_SEEDS", 20))
COLUMNS, ROWS, SECONDS = 13, 8, 16
SAMPLES = 5  # In each half-second move.
NEAR, SPRINT_NOISE, BERTH = 3.0, 5.0, 1.2
# Gait, moves that a tile takes, and tiles in a move. The thief walks at 2 m/s, and crouches at half that.
GAITS = (("walk", 1, 1), ("crouch", 2, 1), ("sprint", 1, 2))
THIEF = {"speed": 2.02, "crouch_pace": 0.5, "sprint_pace": 2, "sprint_noise": SPRINT_NOISE}


def random_level(dice):
    tiles = [
        [
            "#" if x in (0, COLUMNS - 1) or y in (0, ROWS - 1) or dice.random() < 0.13 else "."
            for x in range(COLUMNS)
        ]
        for y in range(ROWS)
    ]
    tiles[dice.randrange(1, ROWS - 1)][1], tiles[dice.randrange(1, ROWS - 1)][-2] = "S", "G"
    middle = [(x, y) for y in range(ROWS) for x in range(4, COLUMNS - 2) if tiles[y][x] == "."]
    guards, patrols = [], {}
    for number, (x, y) in enumerate(dice.sample(middle, dice.randint(2, 3)), 1):
        tiles[y][x] = str(number)
        sight = {"range": dice.uniform(3, 6), "half_angle": dice.uniform(20, 55), "near_range": NEAR}
        sight["far_sees_crouching"] = dice.random() < 0.5
        guard = {"facing": dice.uniform(0, 360), "sight": sight, "hearing": {"through_walls": 1}}
        if (kind := dice.random()) < 0.5:
            stops = [{"at": [x + 0.5, y + 0.5]} for x, y in dice.sample(middle, 3)]
            patrols[str(number)], guard["patrol"] = {"points": stops}, str(number)
        elif kind < 0.85:
            sight |= {"sweep": dice.uniform(40, 120), "sweep_seconds": dice.uniform(2, 5)}
        guards.append(guard)
    project, request = drawn("\n".join(map("".join, tiles)), guards, THIEF, patrols=patrols)
    return project, replace(request, seconds=SECONDS)


def dangers(project):
    """For each gait, whether it is unsafe, by sample and by quarter of a metre down and across."""
    level = project.documents["levels/here.json"]
    *guards, _ = level["agents"]
    world = World(project.edited({"levels/here.json": level | {"agents": guards}}), "here")
    down, across = np.mgrid[: 4 * ROWS, : 4 * COLUMNS]
    points = np.column_stack((across.ravel(), down.ravel())) / 4
    unsafe = {gait: np.zeros((2 * SECONDS * SAMPLES + 1, len(points)), bool) for gait, *_ in GAITS}
    for sample in range(2 * SECONDS * SAMPLES + 1):
        in_view = cones_holding(world, points)
        for fields in guards:
            guard = world.agents[fields["id"]]
            gaps, seen = np.hypot(*(points - guard.at).T), np.zeros(len(points), bool)
            seen[in_view[in_view[:, 0] == guard.row, 1]] = True
            unsafe["walk"][sample] |= seen | (gaps < BERTH)
            unsafe["sprint"][sample] |= seen | (gaps < SPRINT_NOISE + 0.3)
            is_near = (gaps <= NEAR + 0.1) | fields["sight"]["far_sees_crouching"]
            unsafe["crouch"][sample] |= (seen & is_near) | (gaps < BERTH)
        world.step(30 // SAMPLES)
    return {
        gait: table.reshape(-1, 4 * ROWS, 4 * COLUMNS) for gait, table in unsafe.items()
    }, world.grid.solid


def exhaustive(project, request):
    """The least seconds to the goal, or None."""
    unsafe, solid = dangers(project)
    start = tuple(map(int, project.documents["levels/here.json"]["agents"][-1]["at"]))
    reached = [{start}, *(set() for _ in range(2 * SECONDS + 2))]
    for move in range(2 * SECONDS - 1):
        if tuple(map(int, request.to)) in reached[move]:
            return move / 2
        for x, y in reached[move]:
            ways = [("crouch", 1, 0, 0)]
            for gait, moves, tiles in GAITS:
                ways += [
                    (gait, moves, dx * tiles, dy * tiles) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
                ]
            for gait, moves, dx, dy in ways:
                (left, right), (top, bottom) = sorted((x, x + dx)), sorted((y, y + dy))
                if min(left, top) < 0 or solid[top : bottom + 1, left : right + 1].any():
                    continue
                during = slice(max(0, move * SAMPLES - 2), (move + moves) * SAMPLES + 3)
                over = during, slice(4 * top + 2, 4 * bottom + 3), slice(4 * left + 2, 4 * right + 3)
                if not unsafe[gait][over].any():
                    reached[move + moves].add((x + dx, y + dy))
    return None


def test_it_finds_a_route_whenever_an_exhaustive_search_does_and_no_slower_a_one():
    waited = unsolved = 0
    for seed in range(SEEDS):
        project, request = random_level(random.Random(seed))
        least, route = exhaustive(project, request), first_route(project, request).quickest
        if route:
            assert played(project, request, route) == [], seed
        if least is None:
            unsolved += route is None
            continue
        assert route, f"seed {seed}: there is a route of {least} s"
        assert route.seconds <= least + 0.5, seed
        waited += least > math.dist(route.steps[0].at, request.to) / 2 + 1
    # Some levels need a wait or a detour, and some cannot be done.
    assert min(waited, unsolved) >= SEEDS // 8


def test_it_tries_a_rock_where_it_was_first_held_up_and_not_only_where_time_ran_out():
    project, request = random_level(random.Random(45))
    kind = project.documents["archetypes/thief.json"]
    project = project.edited({"archetypes/thief.json": kind | {"abilities": ["rock"]}})
    assert first_route(project, replace(request, seconds=11.5)).quickest
