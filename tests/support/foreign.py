"""A recording as another program would write it: with types, events and columns of its own, and no level."""

import msgspec
import numpy as np
from py_trees.common import Status

from behaviours import Condition, Service, Task, param
from behaviours.assets.library import Library
from behaviours.assets.problems import Report
from behaviours.custom.stand_ins import declarations_of, signatures_of
from behaviours.engine.attachments import Modifier
from behaviours.engine.engine import Engine
from behaviours.engine.selecting import SelectorBase
from behaviours.expressions.functions import FUNCTIONS, Function
from behaviours.trace.checkpoints import PackedState, Packing, as_json
from behaviours.trace.chunks import Change, Layout, OpenChunk
from behaviours.trace.files import TraceWriter
from behaviours.trace.header import Declarations, Header
from behaviours.trace.kinds import EventKind, Mark, Stimulus
from behaviours.trees.catalog import catalog_of, worldless_nodes
from behaviours.trees.compiler import compile_tree
from tests.support.trees import node, tree, when

PING_FRAME, FRAMES = 30, 60


class Priority(SelectorBase):
    """Tries its children in turn."""


class Fly(Task):
    """Flies for good."""

    label = "at {height}"
    height: float = param(1.0, doc="How high.", unit="m")

    def update(self):
        return Status.RUNNING


class Docked(Condition):
    """Is never true."""

    def check(self):
        return False


class Quietly(Modifier):
    """Changes nothing."""

    def modify(self, result):
        return result


class Scan(Service):
    """Does nothing."""

    def run(self):
        pass


OWN = catalog_of((Priority, Fly, Docked, Quietly, Scan))
THREAT = {"threat": Function((), "float", "How bad things are.", lambda mind: 0.0, "clock")}
PING = EventKind(
    "ping",
    "radar",
    "picks up {it} {it.__class__}",
    "name",
    Mark("star", "world"),
    writer="radar",
    by_sense=True,
    stimulus=Stimulus("radar", "no-such-icon", "{it} on radar", "picked up {it}{gap}", "pings"),
)
ROOT = node(
    "Priority",
    node("Fly", id="charge", name="Charge", on=[node("Docked")]),
    node("Fly", id="flee", name="Flee", on=[node("Check", condition="alarm and threat() > 3")]),
    node("Fly", id="hunt", name="Hunt", height=5, on=[when("alarm", "both"), node("Quietly")]),
    node("Fly", id="hover", name="Hover", services=[node("Scan", interval=0.2)]),
    id="root",
)


def write_foreign(path, **changes):
    """A drone hovers until its radar sets `alarm`. `changes` are to the header."""
    documents = {"trees/drone.json": tree(ROOT, {"alarm": {"type": "bool"}})}
    library, engine = Library(documents), Engine()
    library.functions = FUNCTIONS | THREAT
    mind = engine.add("drone", compile_tree(library, "drone", worldless_nodes() | OWN, Report()))
    roll = [("drone", {"tree": "drone", "look": "dragon", "radar": {"range": 9}}, True)]
    state = PackedState(
        as_json({"roll": roll, "trees": engine.save_shared(), "weather": "fog"}),
        {},
        {"drone": msgspec.msgpack.encode(({}, mind.save_own()))},
        {"drone": as_json(mind.save_parts())},
        msgspec.msgpack.encode({}),
    )
    chunk = OpenChunk(Layout(("present", "fuel"), ("physics",)), 0, 0, Packing(msgspec.msgpack.encode(state)))
    chunk.rows, chunk.still = 1, np.array([1, 80], "<f4").tobytes()
    chunk.notes.commands.append((PING_FRAME, {"type": "Jam"}))
    chunk.notes.changes.append(Change(PING_FRAME, game_state={"weather": "rain"}))
    for frame in range(FRAMES):
        chunk.ready.append(engine.log.end)
        if frame == PING_FRAME:
            mind.keys["alarm"].set(True, engine.log.add_for("drone", "ping", "raider", "north"))
        engine.step()
        chunk.add(engine.log.records[chunk.end_event :])
        chunk.end += 1
        chunk.starts.append(engine.log.end)
        chunk.moved.append(0)
        chunk.timings.append(0.002)
    declared = Declarations(declarations_of(OWN), signatures_of(THREAT), [PING])
    header = Header(**{"release": "drones 3", "documents": documents, "built_in": declared} | changes)
    writer = TraceWriter(path, header)
    writer.add(chunk)
    writer.close("")
    return path
