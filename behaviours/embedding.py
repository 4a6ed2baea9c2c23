"""Runs trees in someone else's game loop, with their own tasks and no world."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, cast

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Composite
from py_trees.decorators import Decorator

from behaviours.assets.library import LooseFiles
from behaviours.assets.problems import BadInput, Report, quoted, unknown
from behaviours.custom.plain import adapted
from behaviours.engine.attachments import Condition, Service
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.engine import Engine
from behaviours.engine.events import Event
from behaviours.engine.mind import Mind
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan
from behaviours.engine.task import Task
from behaviours.keys.values import Key
from behaviours.nodes.btcpp.placeholders import Placeholder
from behaviours.trees.catalog import catalog_of, worldless_nodes
from behaviours.trees.compiler import compile_tree

_ADVICE = " (a node that needs Skulk's world, or one of your own, needs a class of its name in `nodes`)"


class Tree:
    """A checked tree, which any number of agents can run."""

    def __init__(self, plan: TreePlan, report: Report) -> None:
        self._plan = plan
        self.warnings = report.problems


def load_tree(path: str | os.PathLike[str], nodes: Iterable[type] = ()) -> Tree:
    """Reads a tree file, with its subtrees and blackboard. Raises `BadInput` if it cannot be built.

    Each class in `nodes` is the node type of its name.
    """
    library, report = LooseFiles(Path(path)), Report()
    library.note_on_unknown_types = _ADVICE
    own = catalog_of(map(_node_type, nodes))
    plan = compile_tree(library, Path(path).stem, worldless_nodes() | own, report)
    if plan is None:
        raise BadInput(*report.errors)
    for part in plan.parts.values():
        if part.cls is Placeholder and (name := part.values["stands_for"]) in own:
            message = f'it is a placeholder, and runs as a stub; to run your class, make its type "{name}"'
            report.warn(part.file, part.place, message)
    return Tree(plan, report)


def _node_type(cls: type) -> type[Part]:
    if isinstance(cls, type) and issubclass(cls, Task | Condition | Service):
        return cls
    if (
        isinstance(cls, type)
        and issubclass(cls, Behaviour)
        and not issubclass(cls, Part | Composite | Decorator)
    ):
        return adapted(cls)
    raise TypeError(f"expected the class of a task, condition, service or py_trees behaviour, got {cls!r}")


class Keys(Mapping[str, Any]):
    """An agent's declared keys. `self.health` and the like can be read and written too."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind

    def __getitem__(self, name: str) -> Any:
        return self._key(name).value

    def __setitem__(self, name: str, value: Any) -> None:
        """Wakes whatever watches the key. Raises `ValueError` if the value does not fit its type."""
        key, mind = self._key(name), self._mind
        try:
            key.spec.type.coerce(value)
        except ValueError as error:
            raise ValueError(f"the key {quoted(name)}: {error}") from None
        if not cast(_HostedEngine, mind.engine).is_stepping:  # Otherwise it is a running node's doing.
            mind.log.turn_to(mind.id)
        key.set(value)

    def __iter__(self) -> Iterator[str]:
        return (name for name, key in self._mind.keys.items() if key.spec.is_declared)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _key(self, name: str) -> Key:
        key = self._mind.keys.get(name)
        if key is None or key.spec.is_hidden:
            raise KeyError(unknown("key", str(name), self))
        return key


class Agent:
    """One copy of a tree, made by `Runner.add`."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self.id = mind.id
        self.keys = Keys(mind)

    @property
    def status(self) -> Status:
        """The root's. One that has ended starts again on the next frame."""
        return self._mind.result

    @property
    def running(self) -> list[str]:
        """The names of the running nodes, from the root down."""
        return [node.name for node in self._mind.running()]


class _HostedEngine(Engine):
    """The engine of a `Runner`, which also holds the game's own object for each agent."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.hosts: dict[str, Any] = {}
        self.is_stepping = False


def host_of(node: Part) -> Any:
    """What `Runner.add` was given as this node's agent's `host`; None in Skulk's own world."""
    engine = node.mind.engine
    return engine.hosts.get(node.mind.id) if isinstance(engine, _HostedEngine) else None


class Runner:
    """Any number of agents, who share the team and world keys and one clock of 60 frames a second."""

    def __init__(self, seed: int = 0) -> None:
        self._engine = _HostedEngine(seed)
        self._agents: dict[str, Agent] = {}
        self._owed = 0.0  # The part of a frame that `advance` has still to run.

    @property
    def frame(self) -> int:
        """How many frames have run."""
        return self._engine.frame

    def add(self, id: str, tree: Tree, host: Any = None, team: str = "") -> Agent:
        """`host` is your own object for the agent, which its nodes get from `host_of`."""
        self._check_between_frames()
        if id in self._agents:
            raise ValueError(f"there is an agent called {quoted(id)} already")
        self._engine.hosts[id] = host
        mind = self._engine.add(id, tree._plan, team)
        mind.keys["self"].value = id
        self._agents[id] = Agent(mind)
        return self._agents[id]

    def remove(self, agent: Agent) -> None:
        """Aborts what it is doing, and drops it."""
        self._check_between_frames()
        if self._agents.get(agent.id) is not agent:
            raise ValueError(f"the agent {quoted(agent.id)} is not in this runner")
        self._engine.remove(agent._mind)
        del self._agents[agent.id], self._engine.hosts[agent.id]

    def step(self, frames: int = 1) -> None:
        """An exception from one of your nodes passes through, and the runner cannot be used after it."""
        self._check_between_frames()
        self._engine.is_stepping = True
        for _ in range(frames):
            self._engine.step()
        self._engine.is_stepping = False

    def advance(self, seconds: float) -> None:
        """Runs the whole frames that have come due, for a loop that has a pace of its own."""
        if not 0 <= seconds < 1e9:
            raise ValueError(f"expected a time from 0 to 1e9 s, got {seconds}")
        self._owed += seconds * FRAMES_A_SECOND
        due = int(self._owed + 1e-6)
        self._owed -= due
        self.step(due)

    def events(self, agent: str | None = None) -> Iterator[Event]:
        """The latest events, oldest first."""
        return self._engine.log.since(0, agent)

    def _check_between_frames(self) -> None:
        if self._engine.is_stepping:
            raise RuntimeError("a frame is under way, or a node's exception cut one short")
