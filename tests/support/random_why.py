"""Random trees whose conditions Python can also evaluate, and a witness of what really happens in them."""

import inspect
import itertools
import re
from collections import defaultdict

from behaviours.engine.part import Part
from behaviours.keys.values import Key
from behaviours.nodes.decorators.check import Check
from behaviours.nodes.decorators.key_test import KeyTest
from runtime import open_project
from tests.support.trees import node, tree

NUMBERS = ("n", "m", "k", "s")
KEYS = {name: {"type": "int"} for name in NUMBERS} | {
    "s": {"type": "int", "scope": "world"},
    "ping": {"type": "trigger"},
}
VALUES = (0, 1, 2)
OWN_CODE = '''
import py_trees
from py_trees.common import Status
from behaviours import Condition, Key, PolledCondition, Service, Task, key_param, param

class Either(Condition):
    """Reads its second key only if the first does not settle it."""
    first: Key = key_param(doc="A key.", reads=True)
    second: Key = key_param(doc="A key.", reads=True)
    def check(self):
        return self.first.value > 1 or self.second.value > 0

class Late(PolledCondition):
    """True after half a second, or for a key."""
    first: Key = key_param(doc="A key.", reads=True)
    def check(self):
        return self.first.value > 1 or self.frame > 30

class Prying(Condition):
    """Reads a key through the mind, and one that it kept."""
    def attach(self, node):
        self.kept = [self.mind.keys["k"]]
    def check(self):
        return self.kept[0].value > 0 or self.mind.keys["m"].value > 0 or self.mind.body is None

class Scribble(Task):
    """Writes now and then, and as it ends."""
    key: Key = key_param(doc="A key.", writes=True)
    every: int = param(5, doc="Frames.")
    def update(self):
        if self.frame % self.every == 0:
            self.key.set((self.key.value + 1) % 3)
        return Status.SUCCESS if self.frame % 23 == 22 else Status.RUNNING
    def terminate(self, status):
        self.key.set(self.every % 3)

class Parting(Service):
    """Writes as it leaves."""
    key: Key = key_param(doc="A key.", writes=True)
    def run(self):
        pass
    def on_exit(self):
        self.key.set((self.key.value + 2) % 3)

class Plain(py_trees.behaviour.Behaviour):
    """Writes a key that no parameter names."""
    def __init__(self, name):
        super().__init__(name)
        self.board = self.attach_blackboard_client()
        self.board.register_key("m", access=py_trees.common.Access.WRITE)
        self.ticks = 0
    def update(self):
        self.ticks += 1
        if self.ticks % 7 == 0:
            self.board.m = self.ticks % 3
        return Status.FAILURE if self.ticks % 17 == 0 else Status.RUNNING
'''


def own_code(folder):
    (folder / "nodes").mkdir()
    (folder / "nodes" / "own.py").write_text(OWN_CODE)
    (folder / "project.json").write_text("{}")
    return open_project(folder, trust=True).code


class Maker:
    """The maker of a tree and its subtree. `formulas` has each condition and score as Python, by its id."""

    def __init__(self, rng):
        self.rng, self.formulas, self._ids = rng, {}, itertools.count()

    def documents(self):
        sub = tree(self.branch(1, may_nest=False), KEYS)
        root = self.part("Selector", *(self.branch(2) for _ in range(3)), self.task())
        return {"trees/main.json": tree(root, KEYS), "trees/sub.json": sub}

    def part(self, kind, *children, formula=None, **params):
        own = f"p{next(self._ids)}"
        self.formulas[own] = formula
        return node(kind, *children, id=own, name=own, **params)

    def branch(self, depth, may_nest=True):
        rng = self.rng
        if depth == 0 or rng.random() < 0.2:
            made = self.task()
            if may_nest and rng.random() < 0.2:
                made = self.part("RunSubtree", tree="sub", bind={"k": rng.choice(VALUES)})
        else:
            kind = rng.choice(
                ["Sequence", "Sequence", "Selector", "Parallel", "UtilitySelector", "StateMachine"]
            )
            children = [self.branch(depth - 1, may_nest) for _ in range(rng.randint(2, 3))]
            if kind == "UtilitySelector":
                for child in children:
                    score = "{} + {} * 2 + 0.5".format(*rng.sample(NUMBERS, 2))
                    child["decorators"].append(self.part("Score", formula=score, input=score))
            made = self.part(kind, *children, **({"interval": 0.1} if kind == "UtilitySelector" else {}))
            if kind == "StateMachine":
                made["params"] = {"otherwise": rng.choice(["end", "repeat", "wait"])}
                for child in children:
                    child["decorators"] += [self.transition(children) for _ in range(rng.randint(1, 2))]
        decorators = [self.condition() for _ in range(rng.choice([0, 1, 1, 2]))]
        if rng.random() < 0.2:
            decorators.append(self.part("HoldKey", key=rng.choice(NUMBERS), value=rng.choice(VALUES)))
        if rng.random() < 0.1:
            decorators.append(self.part("ClearKeys", keys=[rng.choice(NUMBERS)]))
        if rng.random() < 0.1:
            decorators.append(self.part("Loop", count=3, until="never"))
        return made | {"decorators": decorators, "services": [self.service()] if rng.random() < 0.3 else []}

    def transition(self, states):
        rng = self.rng
        text = self.compound(rng.sample([*self.atoms(), "time() > 0.5"], rng.randint(1, 3)))
        script = {"do": "{} = ({} + 1) % 3".format(*rng.choices(NUMBERS, k=2))} if rng.random() < 0.5 else {}
        made = self.part("Transition", formula=text, to=rng.choice(states)["id"], when=text, **script)
        made["params"]["on"] = rng.choice(["always", "always", "success", "end"])
        return made

    def atoms(self):
        return [f"{name} {self.rng.choice(['> 0', '< 2', '== 1', '!= 0'])}" for name in NUMBERS]

    def task(self):
        rng, key = self.rng, self.rng.choice(NUMBERS)
        return rng.choice(
            [
                lambda: self.part("Wait", seconds=rng.choice([0.05, 0.2, 2])),
                lambda: self.part("SetKey", key=key, value=rng.choice(VALUES)),
                lambda: self.part("Scribble", key=key, every=rng.randint(4, 12)),
                lambda: self.part("Scribble", key=key, every=rng.randint(4, 12)),
                lambda: self.part("Plain"),
                lambda: self.part("Fire", key="ping"),
            ]
        )()

    def service(self):
        rng = self.rng
        if rng.random() < 0.4:
            return self.part("Parting", key=rng.choice(NUMBERS), interval=1)
        scripts = {
            when: "{} = ({} + 1) % 3".format(*rng.choices(NUMBERS, k=2))
            for when in rng.sample(["entering", "each", "leaving"], 2)
        }
        return self.part("UpdateKeys", interval=0.2, **scripts)

    def condition(self):
        rng, (first, second) = self.rng, self.rng.sample(NUMBERS, 2)
        abort, roll = rng.choice(["none", "self", "lower_priority", "both"]), rng.random()
        if roll < 0.5:
            atoms = self.atoms()
            if rng.random() < 0.3:
                pick, sign = rng.choice(["min", "max"]), rng.choice("<>")
                atoms[:2] = [rng.choice([f"{pick}(n, m) {sign} 1", f"1 {sign} {pick}(n, m)", "1 in [n, m]"])]
            text = self.compound(rng.sample([*atoms, "time() > 0.5"], rng.randint(1, 4)))
            return self.part("Check", formula=text, condition=text, abort=abort, interval=0.1)
        if roll < 0.6:
            return self.part("KeyTest", formula=f"{first} < 2", key=first, test="<", value=2, abort=abort)
        if roll < 0.8:
            formula = f"{first} > 1 or {second} > 0"
            return self.part("Either", formula=formula, first=first, second=second, abort=abort)
        if roll < 0.93:
            return self.part("Late", formula=f"{first} > 1 or time() > 0.5", first=first, abort=abort)
        return self.part("OnTrigger", key="ping", abort=abort)

    def compound(self, atoms):
        if len(atoms) == 1:
            return atoms[0]
        cut, word = self.rng.randrange(1, len(atoms)), self.rng.choice(["and", "or"])
        text = f"({self.compound(atoms[:cut])}) {word} ({self.compound(atoms[cut:])})"
        return f"not ({text})" if self.rng.random() < 0.25 else text


def answers(formula, fixed):
    """All that a formula can come to with only these names fixed."""
    free = sorted(set(re.findall(r"\b(?:[nmks]|time)\b", formula)) - fixed.keys())
    code = compile(formula.replace("time()", "time"), "formula", "eval")
    return {
        eval(code, fixed | dict(zip(free, values, strict=True)))
        for values in itertools.product(VALUES, repeat=len(free))
    }


class Witness:
    """The truth of a run, taken from Python's stack and from the live keys, and not from any event."""

    def __init__(self, monkeypatch, own_conditions):
        self.writes = {}  # The writer's agent and address, and the value, by the number that it was logged at.
        self.history = defaultdict(list)  # Each key's (number, value).
        self.tests = defaultdict(list)  # Each condition's (number, frame, answer), by agent and address.
        self._kept, self._holders = {}, defaultdict(list)
        for name in ("store", "hold", "release"):
            monkeypatch.setattr(Key, name, self._watching(name, getattr(Key, name)))
        for cls, name in ((Check, "recheck"), *((one, "check") for one in (Check, KeyTest, *own_conditions))):
            monkeypatch.setattr(cls, name, self._timing(getattr(cls, name)))

    def before(self, key, number):
        """The write that a key's value came from, and that value."""
        return next((one for one in reversed(self.history[key]) if one[0] < number), (None, key.spec.default))

    def _watching(self, name, method):
        def watched(key, *arguments):
            writer, holders, written = _running_part(), self._holders[key], key.written
            if name == "hold":
                if not holders:
                    self._kept[key] = None, key.value
                holders.append(writer)
            elif name == "release":
                holders[:] = [one for one in holders if one != writer]
                writer = holders[-1] if holders else self._kept[key][0] or writer
            elif holders and arguments[0] != self._kept[key][1]:
                self._kept[key] = writer, arguments[0]
            method(key, *arguments)
            if key.written != written:
                self.writes[key.written] = writer, key.value
                self.history[key].append((key.written, key.value))

        return watched

    def _timing(self, method):
        def timed(part):
            answer = method(part)
            if mind := vars(part).get("mind"):  # Why's own copies have none.
                self.tests[mind.id, part.plan.address].append((mind.log.end, mind.frame, bool(answer)))
            return answer

        return timed


def _running_part():
    frame = inspect.currentframe()
    while frame := frame.f_back:
        if isinstance(part := frame.f_locals.get("self"), Part):
            return part.mind.id, part.plan.address
    return "outside"
