"""The same situation gives the same keys in a game as in Skulk's world."""

import json
import os
import random

import pytest

from behaviours import GameRunner, load_project
from runtime import GoTo, MakeNoise, Remove, SetGait, World, WriteKey
from runtime.project.project import Project
from tests.support.games import written
from tests.support.trees import key, node, tree, when

SEEDS = range(int(os.environ.get("SKULK_SEEDS", 4)))
# No thickets: a game has one kind of line, so its touch stops at them as its sight does.
TILES = ["#" * 16, *(f"#{row}#" for row in (["." * 14] * 3 + ["....##...##..."] * 2) * 2), "#" * 16]
TYPES = {
    "actor": "target touching about told_by enemy",
    "point": "last_seen heard_at touched_at reported_at enemy_at predicted_at",
    "float": "level gap speed",
    "string": "kind",
    "bool": "is_seen",
}
KEYS = {name: {"type": kind} for kind, names in TYPES.items() for name in names.split()} | {
    "all": {"type": "list", "of": "actor"},
    "state": {"type": "enum", "values": ["calm", "wary", "hunting", "alarmed"]},
    "reach": {"type": "float", "default": 7},
}
MEASURE = "gap = distance(self, enemy); speed = round(100 * x(velocity(enemy)))"
WATCH = node(
    "Selector",
    node(
        "Sequence",
        node("TellTeam", about=key("target")),
        node("MakeNoise", loudness=5),
        node("Assign", script="is_seen = true", on=[node("CanSee", target=key("target"), by="sight")]),
        node("Wait", seconds=0.7),
        on=[when("target", "both")],
    ),
    node("Sequence", node("Assign", script="is_seen = false"), node("Wait", seconds=1)),
    services=[node("UpdateKeys", each=MEASURE, interval=0.2)],
)


def writes(names):
    return {"writes": {name: name for name in names.split()}}


def random_watcher(dice):
    sight = {
        "range": dice.choice([5, 8, key("reach")]),
        "lose_range": dice.choice([None, 10]),
        "half_angle": dice.choice([40, 80, 180]),
        "near_range": dice.choice([None, 3]),
        "far_sees_crouching": dice.random() < 0.5,
        "interval": dice.choice([0, 0.1, 0.25]),
        "turn": dice.choice([0, 30]),
        "cones": dice.choice([{}, {"behind": {"turn": 180, "range": 2.5, "rate": 0.5}}]),
        "choose": dice.choice(["", "", "20 - distance(self, candidate)"]),
        "writes": {"seen": "target", "last_seen": "last_seen", "all_seen": dice.choice([None, None, "all"])},
    }
    levels = {
        "wary": {"at": 0.3},
        "hunting": {"at": 1, "calm_after": 1},
        "alarmed": {"at": 2, "floor": "wary"},
    }
    return {
        "sight": sight,
        "hearing": {"through_walls": dice.choice([0.4, 1])} | writes("heard_at kind"),
        "touch": {"reach": 0.3} | writes("touching touched_at"),
        "reports": {"range": 8} | writes("about reported_at told_by"),
        "memory": {"seconds": 1.5} | writes("enemy enemy_at"),
        "suspicion": {"far_rate": 0.4, "levels": dice.choice([{}, levels]), "noises": {"shout": {"by": 0.2}}}
        | writes("level state"),
    }


class Mirror:
    """A game whose bodies and walls are wherever a world's are."""

    def __init__(self, world):
        self.world = world

    def position(self, id):
        return self.world.entities[id].at

    def facing(self, id):
        return self.world.entities[id].facing

    def is_crouching(self, id):
        return self.world.agents[id].gait == "crouch"

    def line_is_clear(self, start, end):
        return self.world.agents["w0"].surroundings.sight_is_clear(start, end)


def somewhere(dice):
    return dice.uniform(1.5, 14.5), dice.choice([1, 6]) + dice.uniform(0.5, 2.5)


def both(folder, dice):
    watchers = [
        {"id": f"w{index}", "at": somewhere(dice), "facing": dice.uniform(0, 360), "tree": "watch"}
        | random_watcher(dice)
        for index in range(4)
    ]
    thieves = [{"id": f"t{index}", "at": somewhere(dice), "team": "thieves"} for index in range(3)]
    props = [{"at": somewhere(dice), "tags": [f"{index}"]} for index in range(dice.choice([0, 30]))]
    level = {"tiles": TILES, "agents": [*watchers, *thieves], "things": props}
    documents = json.loads(
        json.dumps({"project.json": {}, "trees/watch.json": tree(WATCH, KEYS), "levels/here.json": level})
    )
    world, project = World(Project(documents)), load_project(written(folder, documents), Mirror)
    runner = GameRunner(project, Mirror(world))
    runner.add_level(project.level())
    return world, runner


def meddle(world, runner, dice):
    thieves, roll = [own for own in world.agents if own[0] == "t"], dice.random()
    if roll < 0.06:
        goal = somewhere(dice) if roll < 0.04 else world.agents[f"w{dice.randrange(4)}"].at
        world.send(GoTo(dice.choice(thieves), goal))
    elif roll < 0.07:
        world.send(SetGait(dice.choice(thieves), dice.choice(["crouch", "walk"])))
    elif roll < 0.08:
        name, value = dice.choice([("reach", dice.uniform(2, 9)), ("level", 0.0), ("enemy", None)])
        world.send(WriteKey("w1", name, value))
        runner.apply({"type": "WriteKey", "agent": "w1", "key": name, "value": value})
    elif roll < 0.09:
        world.send(MakeNoise(at := somewhere(dice), 7))
        runner.noise(at, 7)
    elif world.frame >= 400 and len(thieves) == 3:
        world.send(Remove("t0"))
        runner.despawn("t0")
    world.apply_commands()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_senses_fill_the_same_keys_in_every_frame(tmp_path, seed):
    dice = random.Random(seed)
    world, runner = both(tmp_path, dice)
    for frame in range(500):
        meddle(world, runner, dice)
        runner.step()
        world.step()
        for own, agent in runner.agents.items():
            assert dict(agent.keys) == world.agents[own].keys, (frame, own)
    assert {"saw", "lost", "heard", "told", "mood", "forgot"} <= {event.kind for event in runner.events()}
