"""What can be added to a runner, such as senses."""

from typing import TYPE_CHECKING, Any

from behaviours.assets.files import Document
from behaviours.embedding.agents import Agent
from behaviours.embedding.loading import Tree

if TYPE_CHECKING:
    from behaviours.trace.kinds import EventKind


class Extension:
    """The base of a part of a runner that works round its trees. List one in `Runner.extensions`."""

    name = ""  # Of its part of a saved state, if it has one.
    events: "tuple[EventKind, ...]" = ()  # The kinds that it logs.

    def before_trees(self) -> None:
        """In each frame."""

    def after_trees(self) -> None:
        """In each frame."""

    def removed(self, agent: Agent) -> None:
        """It has left the runner, by `remove` or by a restore."""

    def edited(self, agent: Agent, tree: Tree, cause: int) -> None:
        """It has just taken up that revision of its tree."""

    def report(self) -> None:
        """Tells `Runner.view` what has changed. It is called between frames, while there is a recorder."""

    def described(self, body: str) -> Document:
        """What a trace's list of entities is to say of a body that has no tree."""
        return {}

    def recorded(self, agent: str) -> Document:
        """The agent's fields in a trace's saved state: those that a viewer cannot get from events."""
        return {}

    def save(self) -> Any:
        """Its state, as data that `json` can write."""

    def restoring(self, agent: Agent, tree: Tree) -> None:
        """Before `load`: the revision that it was saved in. If that is an old one, `edited` follows."""

    def load(self, saved: Any) -> None:
        """The runner has the state's agents, keys and nodes by now. None if the state has no such part."""
