"""Steps agents from a game's own loop."""

from collections.abc import Iterator
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.embedding.agents import Agent
from behaviours.embedding.hosting import HostedEngine
from behaviours.embedding.loading import Tree
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event


class Runner:
    """Any number of agents, who share the team and world keys and one clock of 60 frames a second."""

    def __init__(self, seed: int = 0) -> None:
        self._engine = HostedEngine(seed)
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
