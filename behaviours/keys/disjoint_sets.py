"""Groups of keys that belong together. networkx has this too, but importing it would stall a window."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class DisjointSets(Generic[T]):
    """A union-find structure. Whatever it is asked about starts in a set of its own."""

    def __init__(self) -> None:
        self._parents: dict[T, T] = {}

    def members(self) -> list[T]:
        return list(self._parents)

    def set_of(self, member: T) -> T:
        """One member, which stands for the whole set."""
        while (parent := self._parents.setdefault(member, member)) != member:
            self._parents[member] = self._parents[parent]  # Halving the path keeps later searches short.
            member = self._parents[parent]
        return member

    def join(self, members: Iterable[T | None]) -> None:
        sets = [self.set_of(member) for member in members if member is not None]
        self._parents |= dict.fromkeys(sets[1:], sets[0]) if sets else {}
