"""The engine behind a runner."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.engine import Engine
from behaviours.engine.mind import Mind, save_keys
from behaviours.engine.part import Part
from behaviours.engine.plan import TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.keys.values import Key


class HostedEngine(Engine):
    """The engine of a `Runner`, which also holds the game's own object for each agent."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.hosts: dict[str, Any] = {}
        self.bodies: Mapping[str, Any] = {}  # By agent, where the game has given them some.
        self.is_stepping = False
        self._dormant: dict[str, Any] = {}  # Saved shared keys that no agent has declared since.

    def name_hosts(self) -> None:
        """Before nodes are saved or loaded, so that one which holds a host gets that back, and no copy."""
        self.outsiders = {f"host {own}": host for own, host in self.hosts.items() if host is not None}
        self.outsider_names = {id(host): name for name, host in self.outsiders.items()}

    def key_called(self, subject: str, spec: KeySpec) -> Key:
        key = super().key_called(subject, spec)
        if saved := self._dormant.pop(subject.removeprefix("/"), None):
            key.load(saved)
        return key

    def save_shared(self) -> dict[str, Any]:
        """A runner's shared keys outlast the agents that declare them."""
        shared = self._dormant | save_keys(self._shared)
        return {"frame": self.frame, "events": self.log.end, "shared": dict(sorted(shared.items()))}

    def save(self) -> dict[str, Any]:
        self.name_hosts()
        state = super().save()
        for mind in self.minds.values():
            state["minds"][mind.id]["result"] = mind.result.name
        return state

    def load(self, data: Mapping[str, Any]) -> None:
        self.name_hosts()
        super().load(data)
        self._dormant = {name: saved for name, saved in data["shared"].items() if name not in self._shared}
        for mind in self.minds.values():
            mind.result = Status[data["minds"][mind.id]["result"]]

    def add(self, agent: str, plan: TreePlan, team: str = "", body: Any = None, index: int = -1) -> Mind:
        return super().add(agent, plan, team, body or self.bodies.get(agent), index)


def host_of(node: Part) -> Any:
    """What `Runner.add` was given as this node's agent's `host`; None in Skulk's own world."""
    engine = node.mind.engine
    return engine.hosts.get(node.mind.id) if isinstance(engine, HostedEngine) else None
