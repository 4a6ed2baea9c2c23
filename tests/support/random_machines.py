"""Seeded random trees that have state machines in them."""

import copy

from tests.support.random_trees import CONDITIONS, KEYS, RICH_KEYS, SCRIPTS, RichTreeMaker, TreeMaker
from tests.support.trees import key, node, part, tree

TRIGGERS = {name: RICH_KEYS[name] for name in ("hit", "call")}


def machines_in(raw):
    if raw["type"] == "StateMachine":
        yield raw
    for child in raw.get("children", []):
        yield from machines_in(child)


class MachineMaker(TreeMaker):
    """A maker of trees that the plain reference interpreter knows. Their expressions are also Python."""

    conditions = (
        "a",
        "not a",
        "b or m == n",
        "not c",
        "n > 0",
        "floor(time() * 7) % 2 == 0",
        "floor(time() * 11) % 3 == n",
    )
    scripts = ("a = not a", "n = (n + 1) % 3", "hit = n", "c = not c; m = n", "a = [b, c][m]; b = not b")

    def __init__(self, rng):
        super().__init__(rng)
        self._states = []  # The ids in each machine that is being made, from the outermost.

    def trees(self):
        trees = super().trees()
        if not any(machines_in(trees["main"]["root"])):
            trees["main"]["root"] = self.machine(3, True)
        return trees | {"main": trees["main"] | {"keys": trees["main"]["keys"] | TRIGGERS}}

    def node(self, depth, subtrees):
        rng = self.rng
        if not depth or rng.random() < 0.6:
            made = super().node(depth, subtrees)
        else:
            made = self.machine(depth, subtrees)
            made["decorators"] += self.decorators()
        if rng.random() < 0.4:  # Or most states would be refused.
            made["decorators"] = [one for one in made["decorators"] if "abort" not in one.get("params", {})]
        return made

    def machine(self, depth, subtrees):
        rng = self.rng
        self._states.append([self.name() for _ in range(rng.randint(1, 4))])
        states = [self.state(name, depth - 1, subtrees) for name in self._states[-1]]
        if len(states) > 1 and rng.random() < 0.05:
            rng.choice(states)["disabled"] = True
        from_any = [self.transition("FromAnyState") for _ in range(rng.choice([0, 0, 1, 2, 3]))]
        self._states.pop()
        made = node(
            "StateMachine",
            *states,
            otherwise=rng.choice(["end", "end", "repeat", "wait"]),
            least_time=rng.choice([0, 0, 0.05, 0.2]),
            remembers=rng.random() < 0.4,
        )
        return made | {"decorators": from_any}

    def state(self, name, depth, subtrees):
        rng, made = self.rng, self.node(depth, subtrees)
        made["decorators"] += [self.transition("Transition") for _ in range(rng.choice([0, 1, 2, 2, 3]))]
        if rng.random() < 0.15:
            made["decorators"].append(node("LeastTime", seconds=rng.choice([0, 0.1, 0.3])))
        if rng.random() < 0.1:
            made["decorators"].append(node("FinalState"))
        return made | {"id": name}

    def transition(self, kind):
        rng = self.rng
        states = rng.choice(self._states) if rng.random() < 0.4 else self._states[-1]
        fields = {
            "when": (0.6, rng.choice(self.conditions)),
            "trigger": (0.2, rng.choice(list(TRIGGERS))),
            "after": (0.3, rng.choice([1 / 60, 0.05, 0.2, key("t")])),
            "do": (0.3, rng.choice(self.scripts)),
            "urgent": (0.2, True),
            "interval": (0.7, rng.choice([0, 0.05, 0.3])),
            "on": (0.45, rng.choice(["success", "failure", "end"])),
        }
        given = {name: value for name, (chance, value) in fields.items() if rng.random() < chance}
        return part(kind, to=rng.choice(states), **given)

    def edited(self, trees):
        """A copy in which one machine has had the kinds of edit that a designer makes."""
        rng, trees = self.rng, copy.deepcopy(trees)
        if rng.random() < 0.1:
            return self.trees()
        self.names = 1000 * rng.randrange(1, 10**6)  # Clear of the ids that are in use.
        machine = rng.choice(list(machines_in(trees["main"]["root"])))
        states = machine["children"]
        self._states = [[state["id"] for state in states]]
        index = rng.randrange(len(states))
        match rng.choice(["replace", "add", "disable", "reorder", "transitions", "settings"]):
            case "replace":
                states[index] = self.state(states[index]["id"], 1, True)
            case "add":
                states.insert(index, self.state(self.name(), 1, True))
            case "disable":
                states[index]["disabled"] = not states[index].get("disabled")
            case "reorder":
                rng.shuffle(states)
                rng.shuffle(states[index]["decorators"])
            case "transitions":
                states[index]["decorators"][-1:] = [self.transition("Transition")]
                machine["decorators"].insert(0, self.transition("FromAnyState"))
            case "settings":
                machine["params"] = self.machine(1, True)["params"]
        self._states = []
        return trees


class BareMachineMaker(MachineMaker):
    """A maker of little else but machines, so that their rarer rules come into play and agents sleep."""

    scripts = (*MachineMaker.scripts, "hit = 1", "hit = 2")

    def trees(self):
        root = self.machine(2, False)
        return {"main": tree(root, KEYS | TRIGGERS), "sub": tree(node("Wait", seconds=1))}

    def node(self, depth, subtrees):
        rng = self.rng
        if depth and rng.random() < 0.25:
            layers = [self.machine(1, False) for _ in range(2)]
            made = node("Parallel", *layers, successes=rng.randint(1, 2))
        elif depth and rng.random() < 0.3:
            made = self.machine(depth, False)
        else:
            made = self.task()
        conditions = [node("KeyTest", **self.test())] if rng.random() < 0.25 else []
        return made | {"decorators": made.get("decorators", []) + conditions}


class RichMachineMaker(MachineMaker, RichTreeMaker):
    """A maker of machines in the whole language, with BehaviorTree.CPP's nodes too."""

    conditions = (*MachineMaker.conditions, *CONDITIONS)
    scripts = (*MachineMaker.scripts, *SCRIPTS)

    def composite(self, depth, subtrees):
        rng = self.rng
        if rng.random() < 0.7:
            return super().composite(depth, subtrees)
        kind, count, params = rng.choice(
            [
                ("ReactiveSequence", 2, {}),
                ("ReactiveFallback", 2, {}),
                ("SequenceWithMemory", 2, {"pauses": rng.random() < 0.5}),
                ("SkippingSequence", 2, {"pauses": rng.random() < 0.5}),
                ("SkippingFallback", 2, {}),
                ("SkippingParallel", 2, {"successes": rng.choice([-1, 1])}),
                ("ParallelAll", 2, {}),
                ("IfThenElse", 3, {}),
                ("WhileDoElse", 3, {}),
                ("TryCatch", 2, {"catch_on_halt": rng.random() < 0.5}),
                ("Switch", 2, {"variable": key("n"), "cases": {"case_1": "1"}}),
                ("Repeat", 1, {"count": 3}),
                ("RetryUntilSuccessful", 1, {"count": 3}),
                ("KeepRunningUntilFailure", 1, {}),
                ("Timeout", 1, {"msec": 100}),
                ("Delay", 1, {"msec": 50}),
                ("RunOnce", 1, {}),
                ("Precondition", 1, {"condition": "not a", "otherwise": "running", "retests": True}),
                ("WhenUpdated", 1, {"key": rng.choice(list(KEYS))}),
            ]
        )
        return node(kind, *(self.node(depth - 1, subtrees) for _ in range(count)), **params)

    def decorators(self):
        rng, condition = self.rng, self.rng.choice(CONDITIONS)
        others = [
            node("While", condition=condition),
            node("Unless", condition=condition, then=rng.choice(["skipped", "success"])),
            node("Afterwards", when=rng.choice(["end", "abort"]), script=rng.choice(SCRIPTS)),
        ]
        return super().decorators() + [one for one in others if rng.random() < 0.04]
