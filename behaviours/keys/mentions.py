"""Who knows of each entity, so that one which goes is looked for only among them."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Mentions(Generic[T]):
    """An index from an entity's id to whatever holds that id, such as a key or an agent's senses.

    `note` a holder that may have gained an id. It is read, with `held_by`, only when the index is next asked,
    so a run in which nothing leaves pays for the notes alone.
    """

    def __init__(self, held_by: Callable[[T], Iterable[str]]) -> None:
        self._held_by = held_by
        self._holders: dict[str, set[T]] = {}
        self._held: dict[T, tuple[str, ...]] = {}
        self._unread: set[T] = set()
        self.note = self._unread.add

    def drop(self, holder: T) -> None:
        self._unread.discard(holder)
        for entity in self._held.pop(holder, ()):
            holders = self._holders[entity]
            holders.remove(holder)
            if not holders:
                del self._holders[entity]

    def holders_of(self, entity: str) -> set[T]:
        """It may also give one that has lost the id since it was last noted."""
        for holder in list(self._unread):
            self.drop(holder)
            if held := tuple(set(self._held_by(holder))):
                self._held[holder] = held
                for other in held:
                    self._holders.setdefault(other, set()).add(holder)
        self._unread.clear()  # A set that has been large stays slow to read until it is cleared.
        return set(self._holders.get(entity, ()))
