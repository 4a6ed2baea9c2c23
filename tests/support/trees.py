"""Short ways to write a tree and run it."""

from behaviours.assets.library import Library
from behaviours.assets.problems import Report
from behaviours.engine.engine import Engine
from behaviours.trace.alone import run_alone, trace_line
from behaviours.trees.catalog import catalog_of, worldless_nodes
from behaviours.trees.compiler import compile_tree

KEYS = {"a": {"type": "bool"}, "b": {"type": "bool"}, "n": {"type": "int"}, "x": {"type": "float"}}


def node(type_, *children, id=None, name=None, on=(), services=(), **params):
    fields = {
        "type": type_,
        "id": id,
        "name": name,
        "params": params,
        "decorators": list(on),
        "services": list(services),
        "children": list(children),
    }
    return {field: value for field, value in fields.items() if value}


def part(type_, **params):
    """A decorator or a service, whose parameters can have any name."""
    return {"type": type_, "params": params}


def stub(name, frames=600, *results, **more):
    return node("Stub", id=name, name=name, seconds=frames / 60, results=list(results or ["success"]), **more)


def when(key, abort="none", test="set", **params):
    return node("KeyTest", key=key, test=test, abort=abort, **params)


def key(name):
    return {"key": name}


def tree(root, keys=KEYS, **fields):
    return {"format": 1, "keys": keys, "root": root, **fields}


def compiled(main, extra_nodes=(), report=None, blackboards=None, slots=None, **subtrees):
    """The plan for a tree document or a root node. With no `report`, it must compile."""
    trees = {"main": main if "root" in main else tree(main), **subtrees}
    documents = {f"trees/{name}.json": document for name, document in trees.items()}
    documents |= {f"blackboards/{name}.json": document for name, document in (blackboards or {}).items()}
    problems = report or Report()
    plan = compile_tree(
        Library(documents), "main", worldless_nodes() | catalog_of(extra_nodes), problems, slots=slots
    )
    if report is None:
        problems.raise_errors()
    return plan


def problems_of(main, **more):
    report = Report()
    compiled(main, report=report, **more)
    return [str(problem) for problem in report.problems]


def trace(main, frames, *settings, **more):
    plan = compiled(main, **more)
    return [line for event in run_alone(plan, frames, settings) if (line := trace_line(event, plan))]


class Run:
    """One agent that a test can poke between frames."""

    def __init__(self, main, **more):
        self.engine = Engine()
        self.mind = self.engine.add("agent", compiled(main, **more))
        self._read = 0

    def step(self, frames=1, **keys):
        """Sets keys, runs, and returns what the stubs have done since the last call."""
        self.engine.log.turn_to("agent")
        for name, value in keys.items():
            self.mind.keys[name].set(value)
        self.passes = 0
        for _ in range(frames):
            self.engine.step()
            self.passes += self.engine.passes
        events, self._read = list(self.engine.log.since(self._read)), self.engine.log.end
        kinds = ("start", "success", "failure", "abort")
        return [
            f"{e.kind} {e.subject}" for e in events if e.kind in kinds and not e.subject.startswith("root")
        ]

    def events(self, kind):
        return [event for event in self.engine.log.since() if event.kind == kind]
