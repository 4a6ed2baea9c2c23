"""Trails are left, fade, are found once, and are followed from where they are."""

import json
import math
import os
import random

import pytest

from runtime import EditAssets, GoTo, Remove, SetGait, Steer, Teleport, World, WriteKey
from runtime.features.senses.perceiving import sees_place
from runtime.features.things.commands import SetThingKey
from runtime.features.trails import marks
from runtime.features.trails.finding import finds_of, known_to
from runtime.features.trails.traits import marks_of
from runtime.kernels.geometry import line_is_clear
from runtime.lint.checking import check_project
from tests.support.runs import play, run_of, why
from tests.support.scenarios import all_results, expect, fact, finished
from tests.support.things import GAP, PLAYER, thing, two_rooms
from tests.support.trails import FOLLOW, PRINTS, all_marks, finds, hunt, painted, walk
from tests.support.trees import node, when
from tests.support.worlds import REST, once, results, room, run_until

STREAM = painted(room(), "w", range(9, 12), range(1, 11))
MUD = painted(room(), ",", range(2, 6), range(1, 11))
EYES = {"sight": {"range": 8, "half_angle": 60}, "facing": 270}
LOOKS = {"smells": [], "sees": ["prints"]}
FOLLOWING = node(
    "Selector", once(FOLLOW) | {"decorators": [when("goal", "lower_priority")]}, REST | {"id": "idle"}
)


def let_go(world):
    """Where the dog went, and how it ended."""
    world.send(WriteKey("dog", "stop", True))
    way = []
    run_until(world, lambda: way.append(world.agents["dog"].at) or results(world))
    return way, results(world)[0][1:]


def test_a_scent_fades_and_its_marks_are_freed():
    world = World(hunt({"scent": {"lasts": 3}}))
    walk(world, (8.5, 5.5))
    assert len(all_marks(world)) == 8
    world.step(120)
    assert all(mark.at[0] > 5 for mark in all_marks(world)) and all_marks(world)
    world.step(180)
    assert not marks_of(world).trails


def test_a_trail_keeps_only_its_latest_marks(monkeypatch):
    monkeypatch.setattr(marks, "MOST_MARKS", 5)
    walk(world := World(hunt()), (8.5, 5.5))
    assert sorted(marks_of(world).near((5, 5), 9, world.frame)) == all_marks(world)
    assert [mark.step for mark in all_marks(world)] == [4, 5, 6, 7, 8]


def test_a_dog_follows_the_way_that_the_thief_went_and_not_the_short_way():
    walk(world := World(hunt()), (16, 2), (16, 9.5), (8, 9.5))
    way, end = let_go(world)
    assert end == ("success", None) and min(math.dist(at, (16, 2)) for at in way) < 1.5
    assert math.dist(way[-1], (8, 9.5)) < 2


def test_it_cuts_out_a_loop_and_ignores_a_fresher_trail_that_crosses():
    other = {**PLAYER, "id": "other", "at": [7, 1.5], "trails": {"scent": {}}}
    walk(world := World(hunt(others=[other])), (17, 5.5), (17, 2), (11, 2), (11, 10))
    walk(world, (7, 10), who="other")
    way, end = let_go(world)
    assert end[0] == "success" and max(x for x, _ in way) < 12 and math.dist(way[-1], (11, 10)) < 2


def test_water_breaks_a_scent_and_the_far_side_is_found_afresh():
    walk(world := World(hunt(tiles=STREAM)), (17, 5.5))
    way, (kind, reason) = let_go(world)
    assert kind == "failure" and "the water breaks it" in reason and 8 < way[-1][0] < 9
    assert 8 < world.agents["dog"].keys["last_seen"][0] < 9
    world.send(Teleport("dog", (13, 6)))
    world.step(150)
    assert [event.detail[0] > 12 for event in finds(world)] == [False, True]


@pytest.mark.parametrize(("opens_doors", "ends"), [(False, "failure"), (True, "success")])
def test_a_shut_door_stops_only_one_who_cannot_open_it_even_with_a_way_round(opens_doors, ends):
    door = thing("door", GAP, keys={"open": True})
    world = World(hunt(tiles=two_rooms(5, 9), things=[door], dog={"opens_doors": opens_doors}))
    walk(world, (17, 5.5))
    world.send(SetThingKey("door", "open", False))
    way, (kind, reason) = let_go(world)
    assert kind == ends and (opens_doors or ("door is in the way" in reason and way[-1][0] < 10))


def test_it_fails_where_a_trail_has_faded_or_jumps_and_the_trail_outlasts_the_thief():
    world = World(hunt({"scent": {"sprinting": 0.02}}))
    for gait, x in (("walk", 7), ("sprint", 12), ("walk", 17)):
        world.send(SetGait("thief", gait))
        walk(world, (x, 5.5))
    assert "it has faded at" in let_go(world)[1][1]
    walk(world := World(hunt()), (7, 5.5))
    world.send(Teleport("thief", (15, 5.5)))
    world.send(Remove("thief"), world.frame + 5)
    assert "it breaks off at" in let_go(world)[1][1]


@pytest.mark.parametrize(("wall", "is_smelt"), [("#", False), ("|", True), ("*", True)])
def test_only_a_wall_keeps_a_smell_in(wall, is_smelt):
    tiles = painted(room(), wall, range(1, 19), [6])
    walk(world := World(hunt(tiles=tiles, tracking={"smell_range": 3}, dog={"at": [4.5, 7.5]})), (9, 5.5))
    assert bool(finds(world)) == is_smelt


def test_a_trail_is_reported_once_until_there_is_a_fresher_part():
    suspicion = {"at": [4, 10], "suspicion": {"decay": 0, "writes": {"level": "x"}}}
    world = World(hunt(tracking={"raises_by": 0.5, "again_after": 2}, dog=suspicion))
    walk(world, (12, 5.5))
    for x in (4, 9):
        world.send(Teleport("dog", (x, 6.2)))
        world.step(300)
        assert len(finds(world)) == 1 and world.agents["dog"].keys["x"] == 0.5
    walk(world, (9, 4.5))
    assert len(finds(world)) == 2 and world.agents["dog"].keys["target"] == "thief"


@pytest.mark.parametrize(
    ("dog", "hour", "is_seen"), [({}, 12, True), ({"facing": 90}, 12, False), ({}, 0, False)]
)
def test_footprints_are_seen_in_a_cone_by_the_light_there(dog, hour, is_seen):
    day = {"start": hour, "length": 0, "night_sight": 0.5}
    guard = EYES | {"at": [4.5, 9]} | dog
    walk(world := World(hunt({"prints": PRINTS}, LOOKS, MUD, dog=guard, daylight=day)), (17, 5.5))
    assert [event.kind for event in finds(world)] == ["saw_trail"] * is_seen


@pytest.mark.parametrize("sees_in_dark", [0, 1])
def test_one_that_sees_in_the_dark_finds_and_follows_footprints_there(sees_in_dark):
    dog, dark = (
        EYES | {"at": [4.5, 9], "sees_in_dark": sees_in_dark},
        {"ambient": 0, "dark_range": 0.05, "notice_within": 0},
    )
    walk(world := World(hunt({"prints": PRINTS}, LOOKS, MUD, dog=dog, lighting=dark)), (17, 5.5))
    assert len(finds(world)) == sees_in_dark
    world.send(WriteKey("dog", "goal", (3.5, 5.5)))
    assert ("too dark" in let_go(world)[1][1]) != sees_in_dark


def test_footprints_run_out_past_the_mud_and_cannot_be_followed_in_the_dark():
    walk(world := World(hunt({"prints": PRINTS}, LOOKS, MUD, dog=EYES)), (17, 5.5))
    assert len([mark for mark in all_marks(world) if mark.at[0] >= 6 and not mark.gap]) == 4
    assert "thief had left the mud behind" in let_go(world)[1][1]
    dark = {"start": 0, "length": 0, "night_sight": 0.1}
    dog = EYES | {"keys": {"goal": [3.5, 5.5]}}
    walk(world := World(hunt({"prints": PRINTS}, LOOKS, MUD, dog=dog, daylight=dark)), (17, 5.5))
    assert "too dark" in let_go(world)[1][1]


def random_hunt(rng):
    tiles = [
        "".join(one if one == "#" else rng.choice("......,,w#|*") for one in row) for row in room(14, 10)
    ]
    tiles = painted(tiles, ".", range(2, 5), range(5, 8))
    trails = {
        "scent": {"lasts": rng.uniform(1, 6), "crouching": rng.choice([0, 2]), "sprinting": 0.5},
        "prints": PRINTS | {"lasts": rng.uniform(2, 8), "steps_after": rng.randrange(4)},
    }
    tracking = {"smell_range": rng.uniform(1, 6), "sees": ["prints"], "again_after": rng.choice([0, 1])}
    root = node("Selector", node("FollowTrail", start={"key": "goal"}), node("Wander"), REST)
    commands = [
        (frame, command)
        for frame in range(0, 420, 35)
        for command in (
            Steer("thief", (rng.uniform(-0.7, 1), rng.uniform(-1, 1))),
            SetGait("thief", rng.choice(["walk", "walk", "crouch", "sprint"])),
        )
    ]
    return hunt(trails, tracking, tiles, dog=EYES, root=root), commands, trails, tracking


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 6))))
def test_the_marks_that_are_left_and_found_agree_with_brute_force(seed):
    project, commands, trails, tracking = random_hunt(random.Random(seed))
    world, laid, spare = World(project, seed=seed), [], 0
    thief, dog, last = world.agents["thief"], world.agents["dog"], None
    walls = world.grid.solid & world.grid.opaque
    for frame, command in commands:
        world.send(command, frame)
    for frame in range(420):
        world.step()
        if frame % 2 == 0 and math.dist(thief.at, last := last or thief.at) >= 0.6:
            last, tile = thief.at, thief.surroundings.tile_at(thief.at).name
            spare = {"mud": trails["prints"]["steps_after"] + 1, "water": 0}.get(tile, spare - 1)
            share = {"walk": 1, "crouch": trails["scent"]["crouching"], "sprint": 0.5}[thief.gait]
            at = round(last[0], 3), round(last[1], 3)
            laid += [("scent", at, frame, trails["scent"]["lasts"] * share)] * (tile != "water" and share > 0)
            laid += [("prints", at, frame, trails["prints"]["lasts"])] * (spare > 0)
        if frame % 5:
            continue
        there = [mark for mark in all_marks(world) if not mark.gap]
        left = {one[:2]: one[2] + 60 * one[3] - world.frame for one in laid}
        assert {one for one, frames in left.items() if frames > 1} <= {(one.kind, one.at) for one in there}
        assert all(left[mark.kind, mark.at] > -1 for mark in there)
        noticed = []
        for mark in there:
            gap, known = math.dist(dog.at, mark.at), known_to(dog).get(mark.trail)
            if known and (world.frame < known.quiet_until or (mark.stretch, mark.frame) <= known[:2]):
                continue
            if mark.kind == "scent":
                noticed += [gap] * (
                    gap <= tracking["smell_range"] and line_is_clear(walls, *dog.at, *mark.at)
                )
            else:
                noticed += [gap] * (gap < 5 and sees_place(dog, mark.at))
        find = finds_of(world, [dog]).get("dog")
        assert (find and math.dist(dog.at, find.mark.at)) == min(noticed, default=None)
    assert laid


@pytest.mark.parametrize("seed", range(2))
def test_the_past_shows_the_marks_that_were_live_and_a_saved_state_has_the_same_future(seed, monkeypatch):
    monkeypatch.setattr("behaviours.recording.recorder.CHECKPOINT_FRAMES", 120)
    project, commands, *_ = random_hunt(rng := random.Random(seed))
    level, live, saved = project.documents["levels/here.json"], {}, {}
    bare = level | {"agents": [level["agents"][0] | {"trails": {}}, level["agents"][1]]}
    edits = [(frame, EditAssets({"levels/here.json": one})) for frame, one in ((250, bare), (270, level))]
    commands = sorted(commands + edits, key=lambda sent: sent[0])

    def look(run):
        return all_marks(run.snapshot), dict(known_to(run.snapshot.agents["dog"]))

    def note(run):
        live[run.moment.frame] = look(run)
        if run.moment.frame == 150:
            saved.update(json.loads(json.dumps(run.live.save())))

    run = play(run_of(project, seed=seed), 400, commands, note)
    assert live[249][0] and not live[271][0] and any(known for _, known in live.values())
    for frame in [*rng.sample(range(400), 25), *range(235, 275, 4)]:
        run.seek_frame(frame)
        assert look(run) == live[frame], frame
    (world := World(project)).restore(saved)
    for frame, command in commands:
        if frame > 150:
            world.send(command, frame)
    world.step(250)
    assert world.state_hash() == run.live.state_hash()


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({}, "dog smelt thief's scent, 1.5 m away, left 0.0 s before."),
        ({"dog": {"at": [4, 10]}}, "the nearest new mark is 4.5 m away, and it smells within 2 m"),
        (
            {"tiles": painted(room(), "#", range(1, 19), [6]), "dog": {"at": [4, 7.4]}},
            "a wall or a shut door",
        ),
        ({"tracking": {"smells": ["blood"]}}, "thief's scent: it tracks only blood"),
        ({"tracking": {"attitude": "friendly"}}, "it heeds only those who are friendly"),
        ({"trails": {"scent": {"on": ["mud"]}}}, "no one else has left a trail, or it has faded"),
        ({"tracking": {"smells": [], "sees": ["scent"]}, "dog": EYES | {"facing": 90}}, "outside its cones"),
        (
            {
                "tracking": {"smells": [], "sees": ["scent"]},
                "dog": EYES,
                "daylight": {"start": 0, "length": 0, "night_sight": 0.2},
            },
            "in the light there it sees one within 1.0 m",
        ),
        (
            {"tiles": STREAM, "root": FOLLOWING, "dog": {"at": [4, 7.4], "speed": 2.5}},
            "as the water breaks it",
        ),
    ],
)
def test_why_says_how_a_trail_was_found_missed_or_lost(more, said):
    run = play(run_of(hunt(**more)), 240, [(0, GoTo("thief", (17, 5.5)))])
    assert said in why(run, "dog")


def test_a_scenario_can_expect_a_trail_to_be_found_and_followed_or_lost():
    def passes(tiles, until):
        facts = (
            fact("stimulus", "dog", stimulus="smelt_trail", of="thief"),
            fact("follows_trail", "dog", until=until),
        )
        inputs = [{"time": 0, "type": "GoTo", "agent": "thief", "point": [14, 5.5]}]
        scenario = {
            "level": "here",
            "seconds": 5,
            "inputs": inputs,
            "expect": [expect("eventually", one) for one in facts],
        }
        project = hunt(tiles=tiles, root=FOLLOWING, dog={"at": [4, 7.4], "speed": 2.5})
        return all_results(finished(project.edited({"scenarios/s.json": scenario})))[0].verdict == "passed"

    assert passes(None, "found") and passes(STREAM, "lost") and not passes(STREAM, "found")


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"tracking": {"smells": ["scnt"]}}, "no one leaves this trail"),
        ({"tracking": {"smells": []}}, "it finds nothing"),
        ({"tracking": {"sees": ["scent"]}}, "it has no sight"),
        ({"tracking": {"raises_by": 1}}, "it has no suspicion meter"),
        ({"trails": {"scent": {"on": ["mudd"]}}}, "kind of tile or ground"),
        ({"trails": {"scent": {"on": ["water"]}}}, "it is never left"),
        ({"dog": {"tracking": None}}, "no one who runs this has tracking"),
    ],
)
def test_lint_finds_a_trail_that_cannot_be_left_or_found(more, said):
    assert [said in str(problem) for problem in check_project(hunt(**more))].count(True) == 1
    assert not any(said in str(problem) for problem in check_project(hunt()))
