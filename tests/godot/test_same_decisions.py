"""The add-on against Skulk's own engine, in one process of Godot."""

import json
import os
import random
import struct

import msgspec

from behaviours.engine.engine import Engine
from behaviours.expressions.functions import FUNCTIONS
from behaviours.plan.data import value_data
from behaviours.plan.writing import plan_data
from runtime.godot.needs import addon_types
from tests.support.godot import ROOT, bare_project, needs_godot, run_script
from tests.support.random_expressions import ExpressionMaker
from tests.support.random_machines import BareMachineMaker, MachineMaker, RichMachineMaker
from tests.support.random_trees import KEYS, OWN_NODES, RichTreeMaker, TreeMaker, random_value
from tests.support.trees import compiled, node, stub, tree, when

pytestmark = needs_godot

SEEDS = max(1000, int(os.environ.get("SKULK_SEEDS", 0)))
FRAMES = 32
NATIVE = addon_types()
WORKED = ("docs/tracing/worked-traces.json", "tests/samples/conformance.json", "../shared/conformance.json")
# One name is longer than a block of the hash that seeds its dice.
TEAMS = {"ann": "red", "bé" * 50: "red", "cy": "blue"}
PART_EVENTS = ("start", "success", "failure", "abort", "tick", "transition")

# Random cases seldom save between these two frames.
OPEN_WATCHER = {
    "name": "a branch that failed while open does not fire for a new value",
    "tree": tree(node("Selector", stub("try", 0, "failure", on=[when("n", "lower_priority")]), stub("rest"))),
    "frames": 4,
    "set": ["0:n=1", "2:n=2"],
    "trace": ["0 start try", "0 failure try", "0 start rest"],
}


class NativeMachineMaker(MachineMaker, RichTreeMaker):
    """A maker of machines in the whole language, but for BehaviorTree.CPP's nodes."""

    conditions, scripts = RichMachineMaker.conditions, RichMachineMaker.scripts


MAKERS = [RichTreeMaker, NativeMachineMaker, ExpressionMaker, RichTreeMaker, BareMachineMaker, TreeMaker]


def in_godot(folder, cases):
    (bare_project(folder) / "cases.jsonl").write_bytes(b"\n".join(map(msgspec.json.encode, cases)))
    done = run_script(folder, "run_cases.gd")
    assert (done.returncode, done.stderr[:3000]) == (0, "")
    return json.loads((folder / "results.json").read_bytes())


def exact(value):
    if isinstance(value, float):
        return struct.pack("<d", value + 0.0).hex()
    if isinstance(value, tuple):
        return f"[{','.join(map(exact, value))}]"
    return json.dumps(value, ensure_ascii=False)


def random_case(seed):
    """What Godot is given, and the lines that Skulk's engine logs for it."""
    rng = random.Random(seed)
    trees = MAKERS[seed % len(MAKERS)](rng).trees()
    main = trees.pop("main")
    plan = compiled(main, OWN_NODES, slots={"filled": "sub"}, **trees)
    agents, writes = dict(list(TEAMS.items())[: rng.choice([1, 1, 1, 1, 2, 3])]), {}
    for frame in rng.sample(range(FRAMES), FRAMES // 4):
        if (name := rng.choice([*KEYS, "hit"])) in plan.keys:
            value = rng.randrange(3) if name == "hit" else random_value(rng, name)
            writes[frame] = [(rng.choice(list(agents)), name, value)]
    case = {
        "plan": plan_data(plan, FUNCTIONS),
        "seed": seed,
        "agents": agents,
        "frames": FRAMES,
        "saved_at": rng.randrange(1, FRAMES),
        "writes": {frame: value_data(listed) for frame, listed in writes.items()},
    }
    return case, in_skulk(plan, seed, agents, writes)


def in_skulk(plan, seed, agents, writes):
    engine = Engine(seed)
    minds = {name: engine.add(name, plan, team) for name, team in agents.items()}
    for mind in minds.values():
        mind.keys["self"].value, mind.keys["self.team"].value = mind.id, mind.team
    for frame in range(FRAMES):
        for name, label, value in writes.get(frame, ()):
            engine.log.turn_to(name)
            minds[name].keys[label].set(value)
        engine.step()
    lines = []
    for event in engine.log.since():
        if event.kind in ("write", "fire"):
            lines.append(f"{event.frame} {event.kind} {event.subject} {exact(event.detail)}")
        elif event.kind in PART_EVENTS and plan.parts[event.subject].cls.kind != "composite":
            lines.append(f"{event.frame} {event.agent} {event.kind} {event.subject}")
    return lines


def types_in(raw):
    yield raw["type"]
    for part in (*raw.get("decorators", ()), *raw.get("services", ()), *raw.get("children", ())):
        yield from types_in(part)


def worked_cases():
    """Those of native nodes. A file that is a copy of another counts once."""
    for text in dict.fromkeys((ROOT / name).read_bytes() for name in WORKED if (ROOT / name).exists()):
        for case in json.loads(text):
            trees = [case["tree"], *case.get("subtrees", {}).values()]
            if all(NATIVE.issuperset(types_in(one["root"])) for one in trees):
                yield case


def test_every_worked_case_and_a_thousand_random_ones_give_the_same_trace(tmp_path):
    worked = [*worked_cases(), OPEN_WATCHER]
    given = [
        {
            "plan": plan_data(compiled(case["tree"], **case.get("subtrees", {})), FUNCTIONS),
            "frames": case["frames"],
            "set": case["set"],
        }
        for case in worked
    ]
    cases, logs = zip(*map(random_case, range(SEEDS)), strict=True)
    results = in_godot(tmp_path / "game", [*given, *cases])

    assert all(case in worked for case in json.loads((ROOT / WORKED[1]).read_bytes()))
    assert {kind for case in worked for kind in types_in(case["tree"]["root"])} == NATIVE
    for case, lines in zip(worked, results, strict=False):
        assert lines == [case["trace"]] * 2, case["name"]
    for case, log, (straight, restored) in zip(cases, logs, results[len(worked) :], strict=True):
        assert straight == log, f"seed {case['seed']}"
        later = [line for line in log if int(line.partition(" ")[0]) >= case["saved_at"]]
        assert restored == later, f"seed {case['seed']}, restored"
