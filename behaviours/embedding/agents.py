"""What a game holds of each agent of a runner."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from py_trees.common import Status

from behaviours.assets.problems import quoted, unknown
from behaviours.embedding.hosting import HostedEngine
from behaviours.embedding.loading import Tree
from behaviours.engine.mind import Mind
from behaviours.keys.values import THE_GAME, Key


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
            value = key.spec.type.coerce(value)
        except ValueError as error:
            raise ValueError(f"the key {quoted(name)}: {error}") from None
        if cast(HostedEngine, mind.engine).is_stepping:  # It is a running node's doing.
            key.set(value)
        elif key.holds or key.spec.is_trigger or value != key.value:
            mind.log.turn_to(mind.id)
            key.store(value, None, THE_GAME)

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

    def __init__(self, mind: Mind, tree: Tree) -> None:
        self.id = mind.id
        self.keys = Keys(mind)
        self._take(mind, tree)

    def _take(self, mind: Mind, tree: Tree) -> None:
        self._mind = self.keys._mind = mind
        self._tree = tree  # As the runner first took it, before any edit.

    @property
    def status(self) -> Status:
        """The root's. One that has ended starts again on the next frame."""
        return self._mind.result

    @property
    def running(self) -> list[str]:
        """The names of the running nodes, from the root down."""
        return [node.name for node in self._mind.running()]
