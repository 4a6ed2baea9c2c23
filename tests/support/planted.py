"""Ten mistakes that a designer might make, each planted in an example.

They were chosen before the detectors were tuned. One that is missed stays, and counts as a miss.
"""

import copy
import shutil
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from behaviours.trees.document import walk
from levels import examples
from runtime import open_project

RULE = {
    "format": 1,
    "description": "A guard who sees the scout never goes on with its round.",
    "level": "practice",
    "seconds": 1,
    "expect": [
        {
            "when": "never",
            "invariant": True,
            "that": [
                {"type": "key", "agent": "gate", "key": "target", "test": "set"},
                {"type": "key", "agent": "gate", "key": "state", "test": "!=", "value": "alert"},
            ],
        }
    ],
}
# It forgets that a knight who is struck from behind has no foe yet.
TAUNT = '''
from py_trees.common import Status
from behaviours import Key, Task, key_param


class Taunt(Task):
    """Sizes up the foe."""

    foe: Key = key_param(doc="Whom.", types=("actor",))

    def update(self):
        foe = self.mind.body.world.agents[self.foe.value]
        return Status.SUCCESS if foe.health > 0 else Status.FAILURE
'''


class Mistake(NamedTuple):
    """`plant` changes a tree's document in place."""

    title: str
    example: str
    level: str
    tree: str
    plant: Callable[[dict], object]

    def projects(self, folder):
        """The example as it should be, and with the mistake."""
        source = shutil.copytree(examples.FOLDER / self.example, folder / self.example, dirs_exist_ok=True)
        if self.example == "duel":
            (source / "nodes").mkdir(exist_ok=True)
            (source / "nodes/taunt.py").write_text(TAUNT)
        sound = open_project(source, trust=True)
        if self.example == "practice":
            sound = sound.edited({"scenarios/rule.json": RULE})
        tree = copy.deepcopy(sound.documents[file := f"trees/{self.tree}.json"])
        self.plant(tree)
        return sound, sound.edited({file: tree})


def part(tree, own):
    return next(one for _, one in walk(tree) if one.get("id") == own)


def without(own):
    def plant(tree):
        gone = part(tree, own)
        for _, holder in list(walk(tree)):
            for group in ("children", "decorators"):
                if gone in holder.get(group, ()):
                    holder[group].remove(gone)

    return plant


def with_params(own, **params):
    return lambda tree: part(tree, own)["params"].update(params)


def retried(tree):
    part(tree, "go")["params"]["partial"] = False
    part(tree, "go")["decorators"] = [{"type": "Loop", "id": "retry", "params": {"until": "success"}}]


def flees_only_from_near(tree):
    afraid = part(tree, "afraid")["params"]
    afraid |= {"condition": f"{afraid['condition']} and distance(self, foe) < 3", "abort": "both"}


def taunts(tree):
    part(tree, "turn")["children"].insert(0, {"type": "Taunt", "id": "size_up", "params": {"foe": "foe"}})


MISTAKES = (
    Mistake("A glimpse is never forgotten", "courtyard", "courtyard", "guard", without("nothing")),
    Mistake(
        "A walk to a noise is retried until it succeeds", "courtyard", "courtyard", "investigate", retried
    ),
    Mistake(
        "Seeing does not interrupt the patrol",
        "practice",
        "practice",
        "guard",
        with_params("sees", abort="self"),
    ),
    Mistake("A search never counts its spots", "practice", "practice", "search", without("count")),
    Mistake("A turn is held for ever", "relics", "highlands", "drone", with_params("turn", hold=True)),
    Mistake("A state has no way back to duty", "manor", "grounds", "guard", without("finds_nothing")),
    Mistake(
        "Two states hand over to each other",
        "manor",
        "grounds",
        "guard",
        with_params("grows_sure", when="alertness >= 'searching'"),
    ),
    Mistake("Fleeing and fighting share one distance", "dungeon", "caves", "monster", flees_only_from_near),
    Mistake("A node reads a key that is unset", "duel", "duel", "off_guard", taunts),
    Mistake("A bot stops short of its weapon", "arena", "arena", "bot", with_params("fetch", within=1.5)),
)


@cache
def held_stare():
    """For tests, a mistake in `practice` that is quick to find: a searching guard turns, and holds that."""
    project, file = open_project("practice"), "trees/look_around.json"
    tree = copy.deepcopy(project.documents[file])
    with_params("turn", hold=True)(tree)
    return project.edited({file: tree})
