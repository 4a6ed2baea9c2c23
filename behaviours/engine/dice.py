"""An agent's own random stream."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_64_BITS = (1 << 64) - 1


class Dice:
    """A seeded random number generator (SplitMix64).

    Its state is one number, where `random.Random` would add 2.5 kB an agent to each save.
    """

    __slots__ = ("state",)

    def __init__(self, seed: int, name: str) -> None:
        self.state = int.from_bytes(hashlib.blake2b(f"{seed}/{name}".encode(), digest_size=8).digest())

    def random(self) -> float:
        """Uniform in [0, 1)."""
        self.state = mixed = (self.state + 0x9E3779B97F4A7C15) & _64_BITS
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _64_BITS
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _64_BITS
        return ((mixed ^ (mixed >> 31)) >> 11) / (1 << 53)

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
