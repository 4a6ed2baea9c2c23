"""The tree semantics written out plainly, visiting every agent on every frame. It shares no engine code."""

import operator

from behaviours.engine.dice import Dice
from tests.support.random_trees import tide
from tests.support.reference_machines import Machine

S, F, R = "success", "failure", "running"
TESTS = {
    "set": lambda held, _: bool(held),
    "unset": lambda held, _: not held,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
LOWER, SELF = ("lower_priority", "both"), ("self", "both")


class Trigger(list):
    """A key's cell that is fired by each write."""

    def __init__(self, world, expires):
        super().__init__([0])
        self.world, self.frames = world, max(1, round(expires * 60))
        self.last_frame, self.used_by = -1, set()

    def __setitem__(self, index, value):
        super().__setitem__(index, value)
        self.last_frame, self.used_by = self.world.frame + self.frames, set()

    def waits_for(self, agent):
        return self.world.frame <= self.last_frame and agent not in self.used_by


class ReferenceWorld:
    def __init__(self):
        self.frame, self.trace, self.agents, self.cells = 0, [], [], {}

    def add(self, name, team, trees):
        owners = {"agent": name, "team": team, "world": ""}
        cells = {
            key: self.cells.setdefault((owners[spec.get("scope", "agent")], key), self.cell(spec))
            for key, spec in trees["main"]["keys"].items()
        }
        self.agents.append(Node(trees["main"]["root"], (self, name, Dice(0, name), trees), cells))
        return cells

    def cell(self, spec):
        return Trigger(self, spec["expires"]) if spec["type"] == "trigger" else [spec.get("default", 0)]

    def step(self):
        for root in self.agents:
            root.visit() if root.running else root.enter()
        self.frame += 1


class Part:
    def __init__(self, raw, agent, cells):
        self.type, self.name, self.params = raw["type"], raw.get("name"), raw.get("params", {})
        self.world, self.agent, self.dice, self.trees = agent
        self.cells = cells
        self.count = self.due = 0
        self.left = self.answer = None

    def get(self, name, default=None):
        value = self.params.get(name, default)
        return self.cells[value["key"]][0] if isinstance(value, dict) else value

    @property
    def held(self):
        return self.cells[self.params["key"]][0]

    def say(self, event):
        if self.type in ("Stub", "StubService"):
            self.world.trace.append((self.world.frame, self.agent, event, self.name))

    def holds(self, entering=False):
        now = self.world.frame
        if self.type == "Cooldown":
            seconds = self.get("seconds")
            return seconds >= 0 and (self.left is None or now >= self.left + round(seconds * 60))
        if self.type == "Tide":
            if entering or now >= self.due:
                self.answer, self.due = (
                    tide(now, self.get("period")),
                    now + max(1, round(self.get("interval") * 60)),
                )
            return self.answer
        return TESTS[self.get("test")](self.held, self.get("value"))

    def notifies(self, modes):
        return self.get("abort") in modes and self.get("notify") == "value"

    def serve(self):
        self.say("tick")
        values = self.params["values"]
        self.cells[self.params["key"]][0] = values[self.count % len(values)]
        self.count += 1
        self.due = self.world.frame + max(1, round(self.get("interval") * 60))


class Node(Part):
    def __init__(self, raw, agent, cells, outer=None):
        super().__init__(raw, agent, cells)
        self.id = raw.get("id")
        self.machine = Machine(self, outer) if self.type == "StateMachine" else None
        self.decorators = [Part(part, agent, cells) for part in raw.get("decorators", [])]
        self.services = [Part(part, agent, cells) for part in raw.get("services", [])]
        self.conditions = self.of("KeyTest", "Cooldown", "Tide")
        self.children = [
            Node(child, agent, cells, self.machine or outer)
            for child in raw.get("children", [])
            if not child.get("disabled")
        ]
        self.running = self.waiting = False
        if self.type == "RunSubtree":
            bind = self.params["bind"].items()
            self.inner = cells | {
                name: cells[to["key"]] if isinstance(to, dict) else [to] for name, to in bind
            }
            self.children = [Node(self.trees["sub"]["root"], agent, self.inner)]

    def of(self, *types):
        return [part for part in self.decorators if part.type in types]

    def enter(self):
        if not all(condition.holds(entering=True) for condition in self.conditions):
            return self.modified(F)
        self.entry = [c.held for c in self.conditions if c.notifies(SELF)]
        limits = [limit.get("seconds") for limit in self.of("TimeLimit")]
        if limits and limits[0] < 0:
            self.say("start")
            self.say(F)
            return self.modified(F)
        self.deadline = self.world.frame + round(limits[0] * 60) if limits else None
        self.running, self.passes = True, 0
        for service in self.services:
            service.serve()
        return self.after(self.start())

    def visit(self):
        if not all(c.holds() for c in self.conditions if c.get("abort") in SELF):
            self.abort()
            return self.modified(F)
        if self.entry != [c.held for c in self.conditions if c.notifies(SELF)]:
            self.abort(cooldown=False)
            return self.enter()
        for service in self.services:
            if self.world.frame >= service.due:
                service.serve()
        return self.after(self.start() if self.waiting else self.go_on())

    def after(self, result):
        if result != R:
            self.passes += 1
            for loop in self.of("Loop"):
                self.waiting = result != loop.get("until") and self.passes != loop.get("count")
            for loop in self.of("LoopWhile"):
                self.waiting = loop.holds()
            if not self.waiting:
                self.leave()
                return self.modified(result)
        if self.deadline is not None and self.world.frame >= self.deadline:
            self.abort()
            return self.modified(F)
        return R

    def abort(self, cooldown=True):
        if not self.waiting:
            self.say("abort")
            if self.machine:
                self.machine.abort()
            self.abort_children()
        self.leave(cooldown)

    def abort_children(self):
        for child in self.children:
            if child.running:
                child.abort()

    def leave(self, cooldown=True):
        self.running = self.waiting = False
        for part in self.of("Cooldown") if cooldown else ():
            part.left = self.world.frame

    def modified(self, result):
        for part in reversed(self.of("ForceSuccess", "ForceFailure", "Invert")):
            result = {"ForceSuccess": S, "ForceFailure": F, "Invert": F if result == S else S}[part.type]
        return result

    def start(self):
        self.waiting, self.index, self.watchers, self.results = False, 0, [], {}
        if self.type in ("Stub", "Wait"):
            self.say("start")
            seconds, deviation = self.get("seconds"), self.get("deviation", 0)
            if seconds < 0:
                self.say(F)
                return F
            if deviation:
                seconds = max(0, seconds + self.dice.uniform(-deviation, deviation))
            self.due = self.world.frame + round(seconds * 60)
            self.count += 1
        if self.machine:
            self.machine.start()
        for name, value in self.params.get("bind", {}).items():
            if not isinstance(value, dict):
                self.inner[name][0] = value
        return self.go_on()

    def go_on(self):
        return getattr(self, self.type)()

    def run(self):
        return self.visit() if self.running else self.enter()

    def Wait(self):
        return S if self.world.frame >= self.due else R

    def Stub(self):
        if self.world.frame < self.due:
            return R
        results = self.params["results"]
        self.say(result := results[(self.count - 1) % len(results)])
        return result

    def SetKey(self):
        self.cells[self.params["key"]][0] = self.params["value"]
        return S

    def RunSubtree(self):
        return self.children[0].run()

    def StateMachine(self):
        return self.machine.run()

    def Sequence(self):
        while (result := self.children[self.index].run()) == S and self.index + 1 < len(self.children):
            self.index += 1
        return result

    def Selector(self):
        fired = []
        for watcher in self.watchers:
            index, path, (was_open, had) = watcher
            watcher[2] = is_open, has = self.look(path)
            if is_open and (not was_open or has != had):
                fired.append(index)
        if fired:
            self.abort_children()
            self.index = min(fired)
            self.watchers = [watcher for watcher in self.watchers if watcher[0] < self.index]
        while (result := self.children[self.index].run()) == F and self.index + 1 < len(self.children):
            self.watchers += [
                [self.index, path, self.look(path)] for path in self.children[self.index].watched()
            ]
            self.index += 1
        return result

    def watched(self):
        if any(c.get("abort") in LOWER for c in self.conditions):
            yield [self]
        if self.type in ("Selector", "RunSubtree"):
            yield from ([self, *path] for child in self.children for path in child.watched())

    @staticmethod
    def look(path):
        is_open = all(c.holds() for node in path for c in node.conditions)
        return is_open, [c.held for c in path[-1].conditions if c.notifies(LOWER)]

    def Parallel(self):
        needed = self.get("successes", len(self.children))
        for child in self.children:
            if child not in self.results and (result := child.run()) != R:
                self.results[child] = result
                won, lost = (list(self.results.values()).count(kind) for kind in (S, F))
                if won >= needed or lost >= self.get("failures", 1) or len(self.children) - lost < needed:
                    self.abort_children()
                    return S if won >= needed else F
        return R

    def SimpleParallel(self):
        main, background = self.children
        if main not in self.results:
            if (result := main.run()) == R:
                background.run()
                return R
            self.results[main] = result
        if self.get("finish") == "delayed" and background.running and background.visit() == R:
            return R
        self.abort_children()
        return self.results[main]
