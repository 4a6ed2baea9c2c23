"""Given the same places and lines, the add-on's senses fill the keys that `GameRunner`'s do."""

import math
import os
import random

import pytest

from behaviours import GameRunner, load_project
from tests.support.godot import needs_godot
from tests.support.godot_scenes import demo_with, play, write_design
from tests.support.trees import key, node, stub, tree

pytestmark = needs_godot
FRAMES = 900
WALLS = [(3.01, 2.02, 0.5, 3), (5.03, 6.04, 3, 0.5)]
WRITES = {
    "sight": {"seen": "actor", "last_seen": "point", "all_seen": "list"},
    "hearing": {"heard_at": "point", "kind": "string"},
    "damage": {"hurt_by": "actor", "hurt_from": "point", "amount": "float"},
    "touch": {"touching": "actor", "touched_at": "point"},
    "reports": {"about": "actor", "reported_at": "point", "told_by": "actor"},
    "memory": {"enemy": "actor", "enemy_at": "point"},
    "suspicion": {"level": "float", "state": "enum"},
}
STATES = ["calm", "wary", "searching", "hunting"]
EXTRA = {"list": {"of": "actor"}, "enum": {"values": STATES}}
KEYS = {name: {"type": kind} | EXTRA.get(kind, {}) for own in WRITES.values() for name, kind in own.items()}
# The keys that numbers follow, with what each is set to in turn. The first is its default.
DIALS = {
    "reach": [5, 2, 9, -1],
    "near": [3, None, 1],
    "width": [62, 20, 400, None],
    "every": [0.1, 0.05, 0.2],
    "span": [0.7, 0.05, 2],
    "limit": [1.5, 0.25, 4],
}
TUNED = {
    "sight": {
        "range": key("reach"),
        "near_range": key("near"),
        "half_angle": key("width"),
        "interval": key("every"),
    },
    "hearing": {"range": key("reach")},
    "damage": {"least": key("limit")},
    "touch": {"reach": key("span")},
    "memory": {"seconds": key("span")},
    "suspicion": {"alert_at": key("limit"), "rise": key("reach")},
}
GAP = "distance(self, candidate)"
PICKY = {
    "sight": {
        "choose": f"{GAP} < near ? none : {GAP} + (is_target ? span : 0)",
        "attitude": "any",
        "switch_after": 0.2,
        "cones": {"rear": {"range": key("reach"), "half_angle": 120}},
        "writes": {"all_seen": None},
    },
    "suspicion": {"levels": {"searching": {"at": key("limit")}}},
}
PLAIN = {
    "sight": {"range": 5, "lose_range": 7, "half_angle": 62, "near_range": 3, "far_sees_crouching": False},
    "hearing": {"range": 7, "through_walls": 0.5},
    "damage": {"least": 2},
    "touch": {"reach": 0.4},
    "reports": {"range": 6},
    "memory": {"seconds": 0.7},
    "suspicion": {"rise": 3, "decay": 2, "calm_after": 0.6},
}
KEEN = {
    "sight": {"ahead": 0.25, "turn": 10, "cones": {"rear": {"turn": 180, "rate": 0.3, "half_angle": 50}}},
    "suspicion": {
        "levels": {
            "calm": {"at": 0},
            "wary": {"at": 0.5},
            "searching": {"at": 1.5, "calm_after": 0.5, "floor": "wary"},
            "hunting": {"at": 3, "calm_after": 0.4},
        },
        "alerted_to": "searching",
        "noises": {"*": {"by": 0.6, "up_to": "searching"}, "shout": {"by": -1}},
    },
}
PAUSE = node("Wait", seconds=0.9, deviation=0.5)
ROOT = node(
    "Sequence",
    *(PAUSE, node("TellTeam", about=[1, 2]), PAUSE, node("MakeNoise"), PAUSE),
    *(node("ChangeSuspicion", how="calm"), PAUSE, node("ChangeSuspicion", how="raise", amount=0.7)),
    node("TellTeam", about=key("enemy")),
)
BODIES = {"ann": "plain", "bob": "keen", "cat": "keen", "eve": "thief", "joe": "thief", "tom": "trader"}
BODIES |= {"dan": "tuned", "fay": "picky"}


def design():
    senses = {name: PLAIN[name] | {"writes": {one: one for one in own}} for name, own in WRITES.items()}
    senses["sight"]["writes"]["all_seen"] = None
    keen = KEEN | {"sight": KEEN["sight"] | {"writes": {"all_seen": "all_seen"}}}
    dials = {name: {"type": "float", "default": values[0]} for name, values in DIALS.items()}
    return {
        "project": {"name": "Senses", "attitudes": [{"teams": ["guards", "town"], "attitude": "neutral"}]},
        "trees/watch": tree(node("Sequence", stub("start", 1), ROOT), KEYS | dials),
        "archetypes/plain": {"tree": "watch", "team": "guards"} | senses,
        "archetypes/keen": {"extends": "plain"} | keen,
        "archetypes/tuned": {"extends": "plain"} | TUNED,
        "archetypes/picky": {"extends": "keen"} | PICKY,
        "archetypes/thief": {"team": "thieves"},
        "archetypes/trader": {"team": "town"},
    }


class Room:
    """The same walls and bodies, as a Python game."""

    def __init__(self, bodies):
        self.at = {body["id"]: body["at"] for body in bodies}
        self.angles = {body["id"]: body["facing"] for body in bodies}
        self.states = dict.fromkeys(self.at, (False, 1.0))

    def position(self, id):
        return self.at[id]

    def facing(self, id):
        return self.angles[id]

    def is_crouching(self, id):
        return self.states[id][0]

    def visibility(self, id):
        return self.states[id][1]

    def line_is_clear(self, start, end):
        return start == end or not any(crosses(start, end, wall) for wall in WALLS)


def crosses(start, end, wall):
    enters, leaves = 0.0, 1.0
    for a, b, low, size in zip(start, end, wall[:2], wall[2:], strict=True):
        if a != b:
            near, far = sorted(((low - a) / (b - a), (low + size - a) / (b - a)))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low <= a <= low + size:
            return False
    return enters <= leaves


def random_play(dice):
    def place():
        """Godot's 32 bits hold these exactly."""
        return [dice.randrange(9 * 64) / 64, dice.randrange(9 * 64) / 64]

    def cue():
        guard, anyone = dice.choice(list(BODIES)[:3]), dice.choice(["ann", "bob", "cat", "eve", "tom"])
        return dice.choice(
            [
                *[["put", anyone, *place()]] * 5,
                *[["face", guard, dice.randrange(360)]] * 2,
                ["noise", *place(), dice.randrange(1, 9), dice.choice(["shout", "footsteps"]), anyone],
                ["hurt", guard, dice.randrange(4), dice.choice(["eve", "tom", ""])],
                ["state", "eve", dice.random() < 0.4, dice.choice([0.5, 1.0, 1.25])],
                ["write", guard, *dice.choice([("level", 0.75), ("state", "calm"), ("enemy", None)])],
            ]
        )

    bodies = [{"id": id, "archetype": kind, "at": place(), "facing": 0} for id, kind in BODIES.items()]
    cues = {frame: [cue(), cue()] for frame in range(5, FRAMES, 9)} | {700: [["despawn", "joe"]]}
    for frame in range(8, FRAMES, 9):
        guard, dial = dice.choice(["dan", "fay"]), dice.choice(list(DIALS))
        cues.setdefault(frame, []).append(["write", guard, dial, dice.choice(DIALS[dial])])
        cues[frame].append(dice.choice([["put", guard, *place()], ["hurt", guard, dice.randrange(4), "tom"]]))
    return bodies, cues


def in_python(folder, bodies, cues, frames=FRAMES, record=lambda runner: None):
    room = Room(bodies)
    runner = GameRunner(load_project(folder, room), room)
    record(runner)
    for body in bodies:
        runner.spawn(body["id"], body["archetype"])
    actions = {
        "put": lambda id, *at: room.at.update({id: at}),
        "face": lambda id, angle: room.angles.update({id: angle}),
        "state": lambda id, *state: room.states.update({id: state}),
        "noise": lambda x, y, *more: runner.noise((x, y), *more),
        "write": lambda id, label, value: runner.agents[id].keys.__setitem__(label, value),
        "hurt": runner.hurt,
        "despawn": runner.despawn,
    }
    for frame in range(frames):
        for action, *arguments in cues.get(frame, ()):
            actions[action](*arguments)
        runner.step()
        yield {
            id: {label: listed(agent.keys[label]) for label in KEYS} for id, agent in runner.agents.items()
        }


def listed(value):
    return list(value) if isinstance(value, tuple) else value


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    folder = tmp_path_factory.mktemp("senses")
    return write_design(folder / "design", design()), demo_with(folder / "design", folder / "game")


@pytest.mark.parametrize("seed", range(math.ceil(int(os.environ.get("SKULK_SEEDS", 100)) / 100)))
def test_the_senses_fill_the_same_keys_in_the_same_frames(folders, seed):
    bodies, cues = random_play(random.Random(seed))
    frames = play(folders[1], bodies=bodies, walls=WALLS, cues=cues, frames=FRAMES)
    filled = {label: set() for label in KEYS}
    for frame, (ours, theirs) in enumerate(zip(frames, in_python(folders[0], bodies, cues), strict=True)):
        for id, keys in theirs.items():
            assert {label: ours[id][label] for label in KEYS} == keys, (frame, id)
            for label, value in keys.items():
                filled[label].add(str(value))
    assert seed or all(len(values) > 1 for values in filled.values()), filled
