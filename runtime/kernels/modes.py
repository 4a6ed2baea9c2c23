"""What calling a kernel does if it has yet to be loaded. By default it is compiled, unless it is on disk."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

_MOST_PLAIN_ITEMS = 100_000  # In an array. Plain Python gets through so many sooner than numba compiles.


class NotCompiled(Exception):
    """A kernel was called where it must not be compiled."""


class Background(NamedTuple):
    """Compiling that goes on in other processes, while this thread goes on without it."""

    is_busy: Callable[[], bool]
    plain: Collection[object]  # Kernels that give the very same results as plain Python, and soon enough.


background: ContextVar[Background | None] = ContextVar("background", default=None)
_is_uncompiled = ContextVar("is_uncompiled", default=False)
_is_only_cached = ContextVar("is_only_cached", default=False)
_is_optional = ContextVar("is_optional", default=False)


@contextmanager
def uncompiled() -> Iterator[None]:
    """Kernels that are not loaded yet run as plain Python. For a few rays, that is quicker than loading."""
    with _switched_on(_is_uncompiled):
        yield


def only_cached() -> AbstractContextManager[None]:
    """A kernel that would have to be compiled raises `NotCompiled`."""
    return _switched_on(_is_only_cached)


@contextmanager
def unless_compiling() -> Iterator[None]:
    """For work that can be done later. It is given up if it needs a kernel from the `background`."""
    with suppress(NotCompiled), _switched_on(_is_optional):
        yield


def runs_as_python(kernel: object, arguments: tuple[Any, ...]) -> bool:
    """Of a kernel that is not loaded. Raises `NotCompiled` if the call is to be given up."""
    if _is_uncompiled.get():
        return True
    if (work := background.get()) is None or not work.is_busy():
        return False
    if kernel in work.plain and all(getattr(one, "size", 1) <= _MOST_PLAIN_ITEMS for one in arguments):
        return True
    if _is_optional.get():
        raise NotCompiled
    return False


def before_compiling() -> None:
    if _is_only_cached.get():
        raise NotCompiled


@contextmanager
def _switched_on(switch: ContextVar[bool]) -> Iterator[None]:
    token = switch.set(True)
    try:
        yield
    finally:
        switch.reset(token)
