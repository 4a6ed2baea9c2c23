"""Seeded random trees."""

from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from behaviours import PolledCondition, param
from behaviours.custom.plain import adapted
from behaviours.custom.wrapping import wrapped
from tests.support.trees import key, node, tree

KEYS = {
    "a": {"type": "bool"},
    "b": {"type": "bool", "scope": "team"},
    "c": {"type": "bool", "scope": "world"},
    "n": {"type": "int"},
    "m": {"type": "int", "scope": "world"},
    "t": {"type": "float", "default": 0.05},
}
ABORTS = ["none", "self", "lower_priority", "both", "both"]


def tide(frame, period):
    return frame // period % 2 == 0


class Tide(PolledCondition):
    """Stands for a condition on the world: its answer changes with no write."""

    period: int = param(doc="Frames between turns.")

    def check(self):
        return tide(self.frame, self.period)


def random_value(rng, name):
    return rng.choice(
        {"bool": [False, True], "int": [0, 1, 2], "float": [0, 0.05, 0.1, -1]}[KEYS[name]["type"]]
    )


class TreeMaker:
    def __init__(self, rng):
        self.rng = rng
        self.names = 0

    def trees(self):
        """A main tree, and the subtree that it may use."""
        sub_keys = {"a": KEYS["a"], "n": KEYS["n"]}
        return {"main": tree(self.node(3, True), KEYS), "sub": tree(self.node(2, False), sub_keys)}

    def edited(self, _trees):
        """The biggest edit there is."""
        return self.trees()

    def node(self, depth, subtrees):
        rng = self.rng
        made = self.composite(depth, subtrees) if depth and rng.random() < 0.25 * depth + 0.2 else self.task()
        made["decorators"] = self.decorators()
        made["services"] = [self.service() for _ in range(rng.choice([0, 0, 0, 0, 0, 1]))]
        return made

    def composite(self, depth, subtrees):
        rng = self.rng
        kind = rng.choice(["Selector"] * 4 + ["Sequence"] * 2 + ["Parallel", "SimpleParallel", "RunSubtree"])
        if kind == "RunSubtree":
            bind = rng.choice([{}, {"a": key("b")}, {"n": key("m")}, {"n": 1}])
            return node(kind, tree="sub", bind=bind) if subtrees else self.task()
        count = 2 if kind == "SimpleParallel" else rng.randint(1, 4)
        params = {}
        if kind == "Parallel" and rng.random() < 0.7:
            params = {"successes": rng.randint(1, count), "failures": rng.randint(1, count)}
        elif kind == "SimpleParallel":
            params = {"finish": rng.choice(["immediate", "delayed"])}
        return node(kind, *(self.node(depth - 1, subtrees) for _ in range(count)), **params)

    def task(self):
        rng = self.rng
        if rng.random() < 0.15:
            name = rng.choice(list(KEYS))
            return node("SetKey", key=name, value=random_value(rng, name))
        if rng.random() < 0.1:
            return node("Wait", seconds=self.seconds(), deviation=rng.choice([0, 0.05]))
        results = rng.choices(["success", "failure"], k=rng.randint(1, 3))
        return node("Stub", name=self.name(), seconds=self.seconds(), results=results)

    def service(self):
        rng = self.rng
        name = rng.choice(list(KEYS))
        values = [random_value(rng, name) for _ in range(3)]
        return node(
            "StubService", name=self.name(), interval=rng.choice([0, 0.1, 0.3]), key=name, values=values
        )

    def decorators(self):
        rng = self.rng
        made = [self.condition() for _ in range(rng.choice([0, 0, 1, 1, 1, 2]))]
        if rng.random() < 0.15:
            made.append(
                node("Cooldown", seconds=self.seconds(), abort=rng.choice(["none", "lower_priority"]))
            )
        if rng.random() < 0.12:
            made.append(node("TimeLimit", seconds=self.seconds()))
        if rng.random() < 0.12:
            made.append(
                node(
                    "Loop", count=rng.choice([0, 0, 2, 3]), until=rng.choice(["failure", "success", "never"])
                )
            )
        elif rng.random() < 0.08:
            made.append(node("LoopWhile", **self.test()))
        made += [node(kind) for kind in ("ForceSuccess", "ForceFailure", "Invert") if rng.random() < 0.05]
        rng.shuffle(made)
        return made

    def condition(self):
        rng = self.rng
        if rng.random() < 0.2:
            return node(
                "Tide",
                period=rng.randint(2, 20),
                interval=rng.choice([0, 0.05, 0.2]),
                abort=rng.choice(ABORTS),
            )
        return node(
            "KeyTest", abort=rng.choice(ABORTS), notify=rng.choice(["result", "value"]), **self.test()
        )

    def test(self):
        rng = self.rng
        if rng.random() < 0.5:
            return {"key": rng.choice("abc"), "test": rng.choice(["set", "unset"])}
        value = rng.choice([0, 1, 1, key("m")])
        return {
            "key": rng.choice("nm"),
            "test": rng.choice(["==", "!=", "<", "<=", ">", ">="]),
            "value": value,
        }

    def seconds(self):
        return key("t") if self.rng.random() < 0.1 else self.rng.choice([0, 0, 1, 2, 5, 12, 40]) / 60

    def name(self):
        self.names += 1
        return f"s{self.names}"


RICH_KEYS = KEYS | {
    "hit": {"type": "trigger", "of": "int", "expires": 0.1},
    "call": {"type": "trigger", "scope": "team", "expires": 0},
    "items": {"type": "list", "of": "int", "default": [1, 2]},
}
CONDITIONS = [
    "a and n < 2",
    "b or m == n",
    "not c",
    "n in items",
    "floor(time() * 7) % 2 == 0 or a",
    "len(items) > 1",
]
SCRIPTS = [
    "n = (n + 1) % 3",
    "m = floor(random(0, 3)); a = not a",
    "hit = n",
    "items = n ? [n] : [0, 1, 2]",
    "items = []",
]
NUMBERS = ["1", "n", "m + 0.5", "a ? 2 : 0", "random(0, 2)", "time() % 0.7"]


class Tally(Behaviour):
    """A plain py_trees behaviour, with state of its own."""

    def __init__(self, name):
        super().__init__(name)
        self.updates = []

    def update(self):
        self.updates.append(len(self.updates) % 4)
        return [Status.RUNNING, Status.SUCCESS, Status.RUNNING, Status.FAILURE][self.updates[-1]]


OWN_NODES = [Tide, wrapped(adapted(Tally), Path(__file__).parent, Path(__file__))]


class RichTreeMaker(TreeMaker):
    """Adds all that the plain reference interpreter does not know."""

    def trees(self):
        trees = super().trees()
        return trees | {"main": trees["main"] | {"keys": RICH_KEYS}}

    def composite(self, depth, subtrees):
        rng = self.rng
        if rng.random() < 0.6:
            return super().composite(depth, subtrees)
        children = [self.node(depth - 1, subtrees) for _ in range(rng.randint(1, 4))]
        if rng.random() < 0.2:
            return node("Slot", children[0], slot=rng.choice(["filled", "empty"]) if subtrees else "empty")
        by_chance = rng.random() < 0.5
        for child in rng.sample(children, rng.randint(len(children) - 1, len(children))):
            number = rng.choice(NUMBERS)
            rating = (
                node("Weight", weight=number)
                if by_chance
                else node("Score", input=number, curve=[[0, 0], [2, 1]])
            )
            child["decorators"].append(rating)
        if by_chance:
            return node("RandomSelector", *children)
        return node(
            "UtilitySelector", *children, interval=rng.choice([0, 0.1]), hysteresis=rng.choice([0, 0.2])
        )

    def task(self):
        rng = self.rng
        others = [
            node("Assign", script=rng.choice(SCRIPTS)),
            node("Fire", key=rng.choice(["hit", "call"])),
            node("WaitFor", condition=rng.choice(CONDITIONS), interval=0.05),
            node("WaitFor", trigger="hit", into="n", condition=rng.choice([None, *CONDITIONS])),
            node("Tally"),
        ]
        return super().task() if rng.random() < 0.7 else rng.choice(others)

    def service(self):
        scripts = {name: self.rng.choice([None, *SCRIPTS]) for name in ("entering", "each", "leaving")}
        timing = {"interval": 0.15, "deviation": self.rng.choice([0, 0.1])}
        return self.rng.choice([super().service(), node("UpdateKeys", **timing, **scripts)])

    def condition(self):
        rng = self.rng
        lower = rng.choice(["none", "lower_priority"])
        others = [
            node("Check", condition=rng.choice(CONDITIONS), interval=0.1, abort=rng.choice(ABORTS)),
            node("OnTrigger", key=rng.choice(["hit", "call"]), abort=rng.choice(ABORTS)),
            node(
                "Claim",
                group="g",
                capacity=rng.choice([1, 2]),
                scope=rng.choice(["team", "world"]),
                abort=lower,
            ),
        ]
        return super().condition() if rng.random() < 0.5 else rng.choice(others)

    def decorators(self):
        rng, made = self.rng, super().decorators()
        for part in made:
            if part["type"] == "Cooldown" and rng.random() < 0.6:
                scope, starts = rng.choice(["agent", "team", "world"]), rng.choice(["entry", "exit"])
                part["params"] |= {"group": "g", "scope": scope, "starts": starts}
        name = rng.choice(list(KEYS))
        if rng.random() < 0.2:
            made.append(node("Commit"))
        if rng.random() < 0.1:
            made.append(node("HoldKey", key=name, value=random_value(rng, name)))
        if rng.random() < 0.08:
            made.append(node("ClearKeys", keys=rng.sample(list(RICH_KEYS), 2)))
        if rng.random() < 0.1 and not any(part["type"].startswith("Loop") for part in made):
            made.append(
                node("ForEach", items="items", into="n", until=rng.choice(["failure", "success", "never"]))
            )
        return made
