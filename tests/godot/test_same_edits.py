"""Live edits in the add-on against those in Skulk's own engine."""

import copy
import json
import os
import random
import re

from behaviours.assets.problems import BadInput
from behaviours.engine.editing import change_tree
from behaviours.engine.engine import Engine
from behaviours.expressions.functions import FUNCTIONS
from behaviours.plan.data import value_data
from behaviours.plan.writing import plan_data
from tests.godot.test_same_decisions import MAKERS, PART_EVENTS, TEAMS, exact, in_godot
from tests.support.godot import needs_godot
from tests.support.random_machines import MachineMaker
from tests.support.random_trees import KEYS, OWN_NODES, random_value
from tests.support.trees import compiled

pytestmark = needs_godot

SEEDS = max(72, int(os.environ.get("SKULK_SEEDS", 0)))
FRAMES = 40
LISTS = ("children", "decorators", "services")


def parts_in(raw):
    yield raw
    for field in LISTS:
        for part in raw.get(field, ()):
            yield from parts_in(part)


def small_edit(rng, maker, trees):
    """One such as a designer makes. It may not compile."""
    if isinstance(maker, MachineMaker) and rng.random() < 0.4:
        return maker.edited(trees)
    trees = copy.deepcopy(trees)
    document = trees["main" if rng.random() < 0.7 else rng.choice(list(trees))]
    parts, donors = list(parts_in(document["root"])), list(parts_in(maker.trees()["main"]["root"]))
    part, field = rng.choice(parts[: rng.choice([1, 4, 99])]), rng.choice(LISTS)
    items, spare = part.setdefault(field, []), [item for one in donors for item in one.get(field, ())]
    match rng.choice(["add", "add", "remove", "shuffle", "tune", "tune", "default", "retype", "rename"]):
        case "add" if spare:
            items.insert(rng.randint(0, len(items)), rng.choice(spare))
        case "remove" if items:
            items.pop(rng.randrange(len(items)))
        case "shuffle":
            rng.shuffle(items)
        case "tune":
            for one in rng.sample(parts, min(4, len(parts))):
                if alike := [donor for donor in donors if donor["type"] == one["type"]]:
                    one["params"] = rng.choice(alike).get("params", {})
        case "default" | "retype" as how if "n" in document["keys"]:
            document["keys"]["n"] = {"type": "int" if how == "default" else "float", "default": 2}
        case "rename":
            return json.loads(re.sub(r"(?<![\\\w])a\b", "armed", json.dumps(trees)))
    return trees


def plan_of(trees):
    subtrees = {name: one for name, one in trees.items() if name != "main"}
    return compiled(trees["main"], OWN_NODES, slots={"filled": "sub"}, **subtrees)


def random_case(seed):
    """What Godot is given, and the lines that Skulk's engine logs for it."""
    rng = random.Random(seed)
    maker = MAKERS[seed % len(MAKERS)](rng)
    plans = {0: plan_of(trees := maker.trees())}
    for frame in rng.sample(range(1, FRAMES - 4), 5):
        plans[frame] = None
    for frame in sorted(plans)[1:]:
        while plans[frame] is None:
            try:
                plans[frame] = plan_of(edited := small_edit(rng, maker, trees))
            except (BadInput, IndexError):  # An earlier edit may have left no machine to edit.
                continue
        trees = edited
    agents, writes = dict(list(TEAMS.items())[: rng.choice([1, 1, 2])]), {}
    engine, plan = Engine(seed), plans.pop(0)
    minds = {name: engine.add(name, plan, team) for name, team in agents.items()}
    for mind in minds.values():
        mind.keys["self"].value, mind.keys["self.team"].value = mind.id, mind.team
    for frame in range(FRAMES):
        for mind in minds.values() if frame in plans else ():
            change_tree(mind, plans[frame])
        mind, label = rng.choice(list(minds.values())), rng.choice(list(KEYS))
        if label in mind.keys and rng.random() < 0.25:
            writes[frame] = value_data([(mind.id, label, value := random_value(rng, label))])
            engine.log.turn_to(mind.id)
            mind.keys[label].set(value)
        engine.step()
    edits = [(frame, plan_data(plans[frame], FUNCTIONS)) for frame in sorted(plans)]
    case = {"plan": plan_data(plan, FUNCTIONS), "seed": seed, "agents": agents, "frames": FRAMES}
    return case | {"writes": writes, "edits": edits}, list(lines_of(engine, [plan, *plans.values()]))


def lines_of(engine, plans):
    """Without what is ever a composite, since Skulk does not log idle passes."""
    composites = {own for plan in plans for own, part in plan.parts.items() if part.cls.kind == "composite"}
    for event in engine.log.since():
        if event.kind in ("write", "fire"):
            yield f"{event.frame} {event.kind} {event.subject} {exact(event.detail)}"
        elif event.kind in PART_EVENTS and event.subject not in composites:
            yield f"{event.frame} {event.agent} {event.kind} {event.subject}"


def test_random_edits_of_random_trees_keep_and_abort_the_same(tmp_path):
    cases, logs = zip(*map(random_case, range(SEEDS)), strict=True)
    for case, log, lines in zip(cases, logs, in_godot(tmp_path / "game", cases), strict=True):
        assert lines == log, f"seed {case['seed']}"
