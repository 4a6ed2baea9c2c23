"""The engine behind a runner."""

from collections.abc import Mapping
from typing import Any

from behaviours.engine.engine import Engine
from behaviours.engine.mind import Mind
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan


class HostedEngine(Engine):
    """The engine of a `Runner`, which also holds the game's own object for each agent."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.hosts: dict[str, Any] = {}
        self.bodies: Mapping[str, Any] = {}  # By agent, where the game has given them some.
        self.is_stepping = False

    def add(self, agent: str, plan: TreePlan, team: str = "", body: Any = None, index: int = -1) -> Mind:
        return super().add(agent, plan, team, body or self.bodies.get(agent), index)


def host_of(node: Part) -> Any:
    """What `Runner.add` was given as this node's agent's `host`; None in Skulk's own world."""
    engine = node.mind.engine
    return engine.hosts.get(node.mind.id) if isinstance(engine, HostedEngine) else None
