"""Senses whose numbers follow keys, named levels of alert, chosen targets, and cones of any shape."""

import json
import math
import random

import pytest

from runtime import EditAssets, GoTo, MakeNoise, Remove, Spawn, Teleport, World, WriteKey
from runtime.features.senses.perceiving import all_seen, cones_holding, level_of, senses_of
from runtime.features.senses.player.hud_parts import Alertness
from runtime.lint.checking import check_project
from runtime.names.asset_renaming import follow_name
from runtime.names.key_renaming import rename_key
from runtime.project.schemas import schema_of
from tests.support.geometry import crossed, random_map
from tests.support.runs import play, run_of, why
from tests.support.trees import key, node, tree, when
from tests.support.worlds import KEYS, REST, SIGHT, once, project, room

NAMES = ["calm", "wary", "searching", "hunting"]
MORE_KEYS = KEYS | {
    "far": {"type": "float", "default": 4},
    "crowd": {"type": "list", "of": "actor"},
    "mood": {"type": "enum", "values": NAMES},
}
LEVELS = {
    "hunting": {"at": 3, "calm_after": 2, "floor": "wary"},
    "calm": {"at": 0},
    "searching": {"at": 2, "calm_after": 1},
    "wary": {"at": 0.5, "shown_as": "idle"},
}
METER = {"levels": LEVELS, "decay": 1, "writes": {"level": "x", "state": "mood"}}
HIDDEN = (1.5, 10.5)


def scene(others=(HIDDEN,), root=REST, tiles=None, placed=(), **senses):
    them = [
        {"id": f"t{n}", "team": "them", "tree": None, "archetype": None, "at": list(at)}
        for n, at in enumerate(others)
    ]
    extra = {"trees/main.json": tree(root, MORE_KEYS), "archetypes/a.json": {"tree": "main"} | senses}
    return project([{"id": "me", "at": [5.5, 5.5]} | dict(placed), *them], tiles, extra=extra)


def after(world, frames, *commands):
    for command in commands:
        world.send(command)
    world.step(frames)
    return world.agents["me"].keys


def problems(made):
    return [problem.message for problem in check_project(made)]


def test_a_bound_range_takes_effect_at_once_and_why_has_it_as_it_was():
    run = run_of(
        scene([(11.5, 5.5)], sight={"range": key("far"), "interval": 0, "writes": {"seen": "target"}})
    )
    play(run, 11, [(10, WriteKey("me", "far", 7))])
    assert run.snapshot.agents["me"].keys["target"] == "t0"
    assert "Its sight range is 7, from far." in why(run, "me")
    run.seek_frame(5)
    assert senses_of(run.snapshot.agents["me"]).sight.range == 4
    assert "past its sight range of 4 m" in why(run, "me")


@pytest.mark.parametrize(("value", "used"), [(-3, 0), (1e6, 4096), (None, 4), (math.nan, 4)])
def test_a_value_that_a_sense_cannot_use_is_replaced_and_told(value, used):
    world = World(scene(hearing={"range": key("far")}))
    world.agents["me"].mind.keys["far"].set(value)
    assert senses_of(world.agents["me"]).hearing.range == used
    [told] = [event for event in world.events("me") if event.kind == "unusable"]
    assert told.subject == "hearing range" and told.detail.endswith(f"so it uses {used}")


def test_a_spawned_agent_is_recorded_with_its_bound_sense():
    run = run_of(scene(sight={"range": key("far")}))
    play(run, 9, [(2, Spawn({"id": "new", "archetype": "a", "at": [3, 3], "keys": {"far": 6}}))])
    run.seek_frame(5)
    assert senses_of(run.snapshot.agents["new"]).sight.range == 6


def test_a_memory_whose_span_is_cut_forgets_at_once():
    world = World(
        scene([(8, 5.5)], sight=SIGHT, memory={"seconds": key("far"), "writes": {"enemy_at": "goal"}})
    )
    after(world, 1)
    assert after(world, 70, Teleport("t0", HIDDEN))["goal"] == (8, 5.5)
    assert after(world, 1, WriteKey("me", "far", 1))["goal"] is None


def test_clearing_the_enemy_key_forgets_that_enemy_and_sight_losing_it_does_not():
    world = World(scene([(8, 5.5)], sight=SIGHT, memory={"writes": {"enemy": "target", "enemy_at": "goal"}}))
    after(world, 1)
    assert after(world, 1, Teleport("t0", HIDDEN))["goal"] == (8, 5.5)
    after(world, 1, WriteKey("me", "target", "t0"), WriteKey("me", "target", None))
    assert world.agents["me"].state.memories == [] and world.agents["me"].keys["goal"] is None


@pytest.mark.parametrize(
    ("senses", "message"),
    [
        ({"sight": {"range": key("fur")}}, 'did you mean "far"'),
        ({"touch": {"reach": key("goal")}}, "needs a key that holds a number"),
        ({"sight": {"range": key("x")}}, "x has no default, so this starts at 0"),
        ({"hearing": {"through_walls": key("far")}}, "far starts at 4, which this cannot be"),
        ({"sight": {"choose": "helth(candidate)"}}, 'did you mean "health"'),
        ({"sight": {"choose": "random(0, 1)"}}, "cannot be random"),
        ({"sight": {"writes": {"all_seen": "target"}}}, "needs a key of type list"),
        ({"suspicion": METER | {"levels": LEVELS | {"berserk": {"at": 9}}}}, "needs 5 choices"),
        ({"suspicion": {"levels": {"a": {}, "b": {}}}}, '"a" starts at 1 too'),
        ({"suspicion": {"levels": {"a": {"falls_to": "b"}, "b": {"at": 2}}}}, '"b" is not beneath "a"'),
        ({"suspicion": {"levels": {"a": {"at": 0}}}}, "needs a level that starts above 0"),
        ({"suspicion": {"noises": {"*": {}}}}, "it has no hearing"),
        ({"suspicion": {"noises": {"blast": {}}}, "hearing": {}}, "nothing makes this noise"),
        (
            {"suspicion": METER, "root": once(node("ChangeSuspicion", alert_level="wry"))},
            'did you mean "wary"',
        ),
        ({"root": once(node("ChangeSuspicion"))}, "has no suspicion meter"),
        ({"sight": {}, "placed": {"at": [5.5, 0.5], "facing": 270, "mounted": True}}, "me can see nothing"),
    ],
)
def test_a_sense_that_cannot_work_is_a_problem(senses, message):
    assert any(message in text for text in problems(scene(**senses))), problems(scene(**senses))


def test_renames_follow_keys_ids_and_levels_into_senses():
    sight = {"cones": {"back": {"range": key("far")}}, "choose": "far - distance(candidate, 't0')"}
    made = scene(sight=sight, suspicion=METER, root=once(node("ChangeSuspicion", alert_level="wary")))
    made = made.edited(rename_key(made, "trees/main.json", "far", "reach"))
    made = made.edited(follow_name(made, "alert_levels", "wary", "uneasy"))
    assert problems(made) == []
    kind = made.edited(follow_name(made, "entities", "t0", "thief")).documents["archetypes/a.json"]
    assert kind["sight"] == {
        "cones": {"back": {"range": key("reach")}},
        "choose": "reach - distance(candidate, 'thief')",
    }
    assert kind["suspicion"]["levels"]["hunting"]["floor"] == "uneasy"


def test_the_schema_lets_a_senses_number_be_a_key():
    cone = schema_of("archetype")["$defs"]["Cone"]["properties"]["range"]
    assert [option["type"] for option in cone["anyOf"]] == ["number", "object"] and cone["maximum"] == 4096


def moods(world):
    return [(event.frame, event.subject) for event in world.events("me") if event.kind == "mood"]


def test_named_levels_rise_at_their_thresholds_calm_in_their_times_and_stop_at_the_floor():
    run = run_of(scene([(8, 5.5)], sight=SIGHT, suspicion=METER))
    play(run, 600, [(200, Teleport("t0", HIDDEN))])
    expected = [(29, "wary"), (119, "searching"), (179, "hunting"), (319, "searching"), (379, "wary")]
    assert moods(run.snapshot) == expected
    assert [run.snapshot.agents["me"].keys[name] for name in ("x", "mood")] == [0.5, "wary"]
    assert "It calms down no further, since it has been hunting." in why(run, "me")
    run.seek_frame(330)
    assert level_of(run.snapshot.agents["me"]).name == "searching"


def test_a_write_to_either_of_suspicions_keys_sets_it():
    world = World(scene(suspicion=METER, keys={"mood": "searching"}))
    assert after(world, 0)["x"] == 2
    assert after(world, 1, WriteKey("me", "x", 99))["mood"] == "hunting"
    assert after(world, 400)["mood"] == "wary"
    assert after(world, 1, WriteKey("me", "mood", "calm"))["x"] == 0
    assert after(world, 1, WriteKey("me", "x", 1))["mood"] == "wary"
    assert after(world, 70)["mood"] == "calm"


def test_a_trees_write_is_obeyed_within_its_pass():
    steps = node(
        "Sequence",
        node("SetKey", key="x", value=2.5),
        node("SetKey", key="stop", value=True, on=[when("mood", test="==", value="searching")]),
    )
    assert after(World(scene(root=once(steps), suspicion=METER)), 1)["stop"]


@pytest.mark.parametrize(
    ("params", "reading", "mood"),
    [
        ({"amount": 0.5}, 2.5, "searching"),
        ({"amount": 9}, 3, "hunting"),
        ({"amount": 9, "alert_level": "wary"}, 2, "searching"),
        ({"how": "calm", "amount": 1.5}, 0.5, "wary"),
        ({"how": "at_least", "alert_level": "wary"}, 2, "searching"),
        ({"how": "at_least"}, 3, "hunting"),
        ({"how": "set", "alert_level": "calm"}, 0, "calm"),
    ],
)
def test_a_task_raises_calms_or_sets_suspicion(params, reading, mood):
    root = once(node("ChangeSuspicion", **params))
    world = World(scene(root=root, suspicion=METER, keys={"mood": "searching"}))
    assert after(world, 1)["mood"] == mood
    assert world.bodies["suspicion"][0] == pytest.approx(reading, abs=0.03)


def test_a_noise_stirs_by_its_kind_and_by_how_loud_it_arrives():
    noises = {
        "*": {"by": 1, "faint": 0.2, "up_to": "wary"},
        "blast": {"by": 9},
        "hush": {"by": -1, "faint": 1},
    }
    run = run_of(scene(hearing={}, suspicion=METER | {"decay": 0, "noises": noises}))
    readings = []
    for frame, kind in enumerate(("step", "step", "blast", "hush")):
        play(run, frame + 1, [(frame, MakeNoise((5.5 + 7.5, 5.5), 10, kind))])
        readings.append(run.snapshot.bodies["suspicion"][0])
    assert readings == pytest.approx([0.4, 0.5, 3 - 0.5 / 60, 2 - 2 / 60])  # It calms in each frame.
    assert "was calmed from 3 to 2 by the hush" in why(run, "me") and "heard the hush" in why(run, "me")


def test_an_edit_that_takes_away_its_level_leaves_it_where_the_meter_says():
    made = scene(suspicion=METER, keys={"mood": "hunting"})
    world, kind = World(made), made.documents["archetypes/a.json"]
    fewer = kind | {"suspicion": METER | {"levels": LEVELS | {"hunting": None}}}
    assert after(world, 1, EditAssets({"archetypes/a.json": fewer}))["mood"] == "searching"
    assert after(world, 300)["mood"] == "wary"


CHOOSY = SIGHT | {
    "choose": "distance(self, candidate) > 7 ? none : 10 - distance(self, candidate)",
    "writes": {"seen": "target", "all_seen": "crowd"},
}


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


@pytest.mark.parametrize("seed", range(3))
def test_a_restored_state_has_the_same_future_and_the_past_is_what_was_live(seed):
    rng = random.Random(seed)
    sight = CHOOSY | {"range": key("far"), "interval": 0.1, "sweep": 60, "cones": {"back": {"turn": 180}}}
    meter = METER | {"noises": {"*": {}}, "levels": LEVELS | {"searching": {"at": key("far")}}}
    made = scene(
        [(8, 5), (9, 6), (4, 4)], sight=sight, suspicion=meter, hearing={}, memory={"seconds": key("far")}
    )

    def command():
        at = rng.uniform(2, 12), rng.uniform(2, 9)
        moves = [Teleport(f"t{n}", at) for n in range(3)]
        writes = WriteKey("me", "far", rng.uniform(-1, 8)), WriteKey("me", "mood", rng.choice(NAMES))
        return rng.choice([*moves, *writes, MakeNoise(at)])

    def view(world):
        me = world.agents["me"]
        return me.keys, all_seen(me), level_of(me), senses_of(me).sight

    commands, run, live, saves = [(frame, command()) for frame in range(3, 300, 6)], run_of(made), {}, {}
    for frame in range(20, 301, 20):
        play(run, frame, commands)
        live[frame], saves[frame] = view(run.snapshot), json.dumps(run.snapshot.save(), sort_keys=True)
    end, other = run.snapshot.state_hash(), World(made)
    for frame in (200, 60, 140):
        other.restore(json.loads(saves[frame]))
        for when_due, sent in commands:
            if when_due >= frame:
                other.send(sent, when_due)
        other.step(300 - frame)
        assert other.state_hash() == end
    for frame in list(live)[:-1]:
        run.seek_frame(frame)
        assert view(run.snapshot) == live[frame]


def test_the_key_starts_at_the_lowest_level_whatever_the_order_of_its_enum():
    keys = MORE_KEYS | {"mood": {"type": "enum", "values": NAMES[::-1]}}
    world = World(scene(suspicion=METER).edited({"trees/main.json": tree(REST, keys)}))
    assert after(world, 1)["mood"] == "calm"


def test_the_hud_names_the_highest_level_among_a_players_opponents():
    def alarm(**more):
        return Alertness.named_alarm(None, World(scene(keys={"mood": "searching"}, **more)), None)

    assert alarm(suspicion=METER) == (1, "searching")
    assert alarm(suspicion=METER, player=True) is None and alarm(suspicion={}) is None
