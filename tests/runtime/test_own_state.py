"""What a project's nodes and rules keep is saved and comes back."""

import json
import random
import sys
import textwrap

import pytest

from behaviours.assets.problems import BadInput
from behaviours.custom.guarding import NodeError
from behaviours.custom.set_order import laid_out, layout_of
from runtime import EditAssets
from tests.support.extending import add_code, edit, world_in
from tests.support.trees import node, tree

HEAD = """
import enum, random, numpy
from collections import *
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple
class Phase(enum.Enum):
    A = 1
    B = 2
class Seen(enum.Flag):
    X = 1
    Y = 2
class Spot(NamedTuple):
    x: int
    trail: list
@dataclass(frozen=True)
class Tile:
    x: int
@dataclass(slots=True)
class Memory:
    n: int = 0
    def __post_init__(self): self.n += 1
class _Link:
    def __init__(self, to=None): self.to, self.n = to, 0
IDLE, BUSY = _Link(), _Link()
"""
# How it starts, what a frame does, and the number that shows it.
CASES = {
    "parameter": ("pass", "self.fuel -= 1", "self.fuel"),
    "two names": ("self.z = {'a': [0]}; self.b = self.z['a']", "self.b[0] += 1", "self.z['a'][0]"),
    "declared twice": ("self.b = self.log", "self.b.append(1)", "len(self.log)"),
    "declared object": ("pass", "self.memory.n += 1", "self.memory.n"),
    "enum": ("self.p = Phase.A", "self.p = Phase.B if self.frame > 25 else self.p", "self.p is Phase.B"),
    "flag": ("self.p = Seen.X | Seen.Y", "self.p = Seen(0) if self.frame > 25 else self.p", "self.p.value"),
    "named tuple": ("self.s = Spot(0, [])", "self.s = self.s._replace(x=self.s.x + 1)", "self.s.x"),
    "cycle": ("self.a = _Link(); self.a.to = _Link(self.a)", "self.a.to.to.n += 1", "self.a.n"),
    "owner": ("self.a = _Link(self)", "self.a.to.fuel += 1", "self.fuel"),
    "constant": ("self.a = IDLE", "self.a = BUSY if self.frame > 25 else self.a", "self.a is IDLE"),
    "defaultdict": ("self.d = defaultdict(list)", "self.d[self.frame].append(1)", "len(self.d)"),
    "lambda": ("self.d = defaultdict(lambda: self.fuel)", "self.d[self.frame] += 1", "sum(self.d.values())"),
    "counter": ("self.c = Counter()", "self.c[Tile(self.frame % 3)] += 1", "self.c.most_common(1)[0][1]"),
    "ordered": (
        "self.o = OrderedDict.fromkeys(range(7))",
        "self.o.move_to_end([*self.o][0])",
        "[*self.o][0]",
    ),
    "dice": ("self.r = random.Random(1)", "pass", "self.r.gauss(0, 1)"),
    "numpy dice": ("self.r = numpy.random.default_rng(1)", "pass", "self.r.random()"),
    "array": ("self.a = self.b = numpy.zeros(2)", "self.a += 1", "self.b[0]"),
    "frontier": ("self.s = {(x, 1) for x in range(90)}", "self.s.add((self.frame, 2))", "self.s.pop()[0]"),
    "method": ("self.m = self.one", "self.m = self.two if self.frame > 25 else self.m", "self.m()"),
    "fraction": ("self.f = Fraction(1, 3)", "self.f += Fraction(1, 7)", "self.f"),
}
MEMBERS = """
    fuel: float = param(100.0, doc="Fuel.")
    log: list = state([])
    memory: Memory = state(Memory())
    def one(self): return 1
    def two(self): return 2
"""
NODE = """
class Mine(Task):{members}
    def initialise(self): {}
    def update(self):
        {}
        self.mind.keys["out"].set(float({}))
        return Status.RUNNING
"""
RULE = """
class Mine(Rule):{members}
    @system("rules")
    def go(self):
        if self.frame == 0: {}
        {}
        self.write(self.world.agents["thief"], "out", float({}))
"""


def project_with(folder, case, kind=NODE, more=""):
    add_code(folder, HEAD + kind.format(*case, members=MEMBERS) + textwrap.dedent(more))
    root = node("Mine") if kind is NODE else node("Wait", seconds=99)
    edit(folder, "trees/errand.json", **tree(root, {"goal": {"type": "point"}, "out": {"type": "float"}}))
    if kind is RULE:
        edit(folder, "project.json", mine={})
    return folder


def shown(world, frames):
    return [world.step() or world.agents["thief"].keys["out"] for _ in range(frames)]


@pytest.mark.parametrize("kind", [NODE, RULE], ids=["node", "rule"])
@pytest.mark.parametrize("case", CASES)
def test_everyday_state_comes_back_in_the_same_world_and_in_a_new_one(starter, case, kind):
    world = world_in(project_with(starter, CASES[case], kind))
    world.step(20)
    saved = json.loads(json.dumps(world.save(), sort_keys=True))
    first, hashed = shown(world, 12), world.state_hash()
    assert len(set(first)) > 1
    for other in (world, world_in(starter)):
        other.restore(saved)
        assert (shown(other, 12), other.state_hash(), other.engine.warnings.problems) == (first, hashed, [])


def test_deleting_declared_state_is_the_nodes_fault_and_the_world_can_still_be_saved(starter):
    world = world_in(project_with(starter, ("pass", "del self.memory", "0")))
    with pytest.raises(NodeError, match="AttributeError"):
        world.step()
    world.restore(world.save())


@pytest.mark.parametrize("seed", range(60))
def test_a_set_of_numbers_goes_on_in_the_same_order(seed):
    def churn(items, seed, count):
        rng = random.Random(seed)
        for _ in range(count):
            rng.choice([items.add, items.add, items.discard])((rng.randrange(30), rng.randrange(9)))
            yield items.pop() if items and rng.random() < 0.3 else None

    list(churn(items := set(), -seed, seed * 9))
    copy = laid_out(list(items), layout_of(items))
    assert list(churn(copy, seed, 200)) == list(churn(items, seed, 200))


def test_an_edit_to_a_parameter_replaces_the_nodes_change_and_another_edit_keeps_it(starter):
    world = world_in(project_with(starter, CASES["parameter"]))
    world.step(10)
    document = world.project.documents["trees/errand.json"]
    world.send(
        EditAssets({"trees/errand.json": document | {"keys": document["keys"] | {"b": {"type": "int"}}}})
    )
    assert shown(world, 1) == [89]
    world.send(EditAssets({"trees/errand.json": document | {"root": node("Mine", fuel=50)}}))
    assert shown(world, 1) == [49]


def test_a_state_from_before_objects_were_saved_leaves_what_setup_made(starter):
    more = "Mine.setup = lambda self: setattr(self, 'made', Memory())"
    world = world_in(project_with(starter, ("pass", "pass", "self.made.n"), more=more))
    saved = world.save()
    for part in saved["trees"]["minds"]["thief"]["parts"].values():
        part["attributes"] = {}
    world.restore(saved)
    assert shown(world, 1) == [1]


@pytest.mark.parametrize(
    "data",
    [
        {"defined": "this.s"},
        {"object": [{"defined": "subprocess.Popen"}]},
        {"object": [{"type": "list"}]},
        {"type": "eval"},
        {"enum": ["mine.Phase", "GONE"]},
        {"same": ["nothing", 0]},
        {"table": [[1 << 40, 0, [], []]]},
    ],
)
def test_a_state_can_name_only_what_the_project_has_loaded(starter, data):
    world = world_in(project_with(starter, CASES["enum"]))
    saved = world.save()
    for part in saved["trees"]["minds"]["thief"]["parts"].values():
        part["attributes"] = {"p": data}
    with pytest.raises(BadInput, match=r"saved state: Mine\.p: it (needs|is damaged)"):
        world.restore(saved)
    assert "this" not in sys.modules
