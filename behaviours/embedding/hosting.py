"""The engine behind a runner."""

from typing import Any

from behaviours.engine.engine import Engine
from behaviours.engine.part import Part


class HostedEngine(Engine):
    """The engine of a `Runner`, which also holds the game's own object for each agent."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.hosts: dict[str, Any] = {}
        self.is_stepping = False


def host_of(node: Part) -> Any:
    """What `Runner.add` was given as this node's agent's `host`; None in Skulk's own world."""
    engine = node.mind.engine
    return engine.hosts.get(node.mind.id) if isinstance(engine, HostedEngine) else None
