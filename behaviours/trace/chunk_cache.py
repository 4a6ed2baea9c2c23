"""Keeps what has lately been worked out from chunks, and lets it go with them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class ChunkCache(Generic[T]):
    """The latest results of a function whose first argument is a chunk.

    `lru_cache` cannot forget some of its entries, and would hold chunks that the recording has dropped.
    """

    def __init__(self, most: int, function: Callable[..., T]) -> None:
        self._most, self._function = most, function
        self._kept: dict[tuple[Any, ...], T] = {}

    def __call__(self, *arguments: Any) -> T:
        kept = self._kept
        result = kept[arguments] = kept.pop(arguments) if arguments in kept else self._function(*arguments)
        if len(kept) > self._most:
            del kept[next(iter(kept))]
        return result

    def forget_before(self, frame: int) -> None:
        self._kept = {key: result for key, result in self._kept.items() if key[0].first >= frame}
