"""A project whose tree uses a game's own node types."""

import json
from typing import Literal

from py_trees.behaviour import Behaviour

from behaviours import Key, Point, PolledCondition, Service, Task, declare_nodes, key_param, param
from tests.support.trees import node, part, tree


class Bark(Task):
    """Barks at a place."""

    icon, label = "dog", "{mood}, {times} times"

    mood: Literal["wary", "angry"] = param("wary", doc="How it sounds.")
    times: int = param(2, doc="How often.", minimum=1)
    at: Point | None = param(None, doc="Where it looks.")
    count: Key | None = key_param(doc="Where it counts its barks.", writes=True, optional=True)

    def update(self):
        raise AssertionError("the game's code has run")


class IsAwake(PolledCondition):
    """Whether the game has it awake."""


class Sniff(Service):
    """Smells the air."""


class Wag(Behaviour):
    """Wags its tail."""

    def __init__(self, name, speed: float = 1.0):
        super().__init__(name)

    def update(self):
        raise AssertionError("the game's code has run")


NODES = [Bark, IsAwake, Sniff, Wag]


def project_for_a_game(folder):
    bark = node("Bark", id="bark", mood="angry", services=[part("Sniff", interval=0.5)])
    awake = node("Sequence", bark, node("Wag", id="wag", speed=2), id="awake", on=[part("IsAwake")])
    level = {"tiles": ["......"] * 4, "agents": [{"id": "dog", "at": [1.5, 1.5], "tree": "dog"}]}
    files = {
        "project": {},
        "levels/yard": level,
        "trees/dog": tree(node("Selector", awake, node("Wait", seconds=9), id="top"), {}),
    }
    for name, document in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_text(json.dumps({"format": 1} | document))
    declare_nodes(folder, NODES)
    return folder
