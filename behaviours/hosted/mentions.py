"""Who may know of each entity, so that one which goes is looked for only among them."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from behaviours.bodies.leaving import actor_keys
from behaviours.engine.mind import Mind
from behaviours.keys.values import Key

T = TypeVar("T", bound=Hashable)


class Mentions(Generic[T]):
    """An index from an entity's id to whatever has held that id, such as an agent's senses or a key."""

    def __init__(self) -> None:
        self._holders: dict[str, set[T]] = {}
        self._held: dict[T, set[str]] = {}

    def add(self, holder: T, entity: str) -> None:
        if entity not in self._held.get(holder, ()):
            self._held.setdefault(holder, set()).add(entity)
            self._holders.setdefault(entity, set()).add(holder)

    def drop_holder(self, holder: T) -> None:
        for entity in self._held.pop(holder, ()):
            self._holders[entity].remove(holder)
            if not self._holders[entity]:
                del self._holders[entity]

    def take_holders(self, entity: str) -> set[T]:
        """It forgets them."""
        holders = self._holders.pop(entity, set())
        for holder in holders:
            self._held[holder].remove(entity)
        return holders


class KeyMentions:
    """An index from an entity's id to the minds that have it in a key."""

    def __init__(self) -> None:
        self._mentions = Mentions[Key]()
        self._keys: dict[str, list[Key]] = {}  # By agent, those that can hold an entity.
        self._minds: dict[Key, dict[str, Mind]] = {}  # A shared key has many.

    def follow(self, mind: Mind) -> None:
        """Call it again once the mind has been rebuilt."""
        self.unfollow(mind.id)
        self._keys[mind.id] = list(dict.fromkeys(mind.keys[label] for label in actor_keys(mind.plan)))
        for key in self._keys[mind.id]:
            self._minds.setdefault(key, {})[mind.id] = mind
            key.on_value = self._note
            self._note(key)

    def unfollow(self, agent: str) -> None:
        for key in self._keys.pop(agent, ()):
            del self._minds[key][agent]
            if not self._minds[key]:
                del self._minds[key]
                key.on_value = None
                self._mentions.drop_holder(key)

    def take_minds(self, entity: str) -> list[Mind]:
        """In the order of their turns."""
        minds = {mind for key in self._mentions.take_holders(entity) for mind in self._minds[key].values()}
        return sorted(minds, key=lambda mind: mind.index)

    def _note(self, key: Key) -> None:
        self._mentions.drop_holder(key)
        for value in key.all_values:
            for item in value if isinstance(value, tuple) else (value,):
                if isinstance(item, str):
                    self._mentions.add(key, item)
