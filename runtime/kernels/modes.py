"""What calling a kernel does if it has yet to be loaded. By default it is compiled, unless it is on disk."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from runtime.kernels.compiling import Kernel

T = TypeVar("T")
MOST_PLAIN_ITEMS = 100_000  # In an array. Plain Python gets through so many sooner than numba compiles.


class NotCompiled(Exception):
    """A kernel was called where it must not be compiled."""


class Background(NamedTuple):
    """Compiling that goes on in other processes, while this thread runs kernels as Python."""

    is_busy: Callable[[], bool]
    slow: Collection[object]  # Kernels that take so long as Python that what can wait for them does.


background: ContextVar[Background | None] = ContextVar("background", default=None)
_is_uncompiled = ContextVar("is_uncompiled", default=False)
_is_only_cached = ContextVar("is_only_cached", default=False)
_is_optional = ContextVar("is_optional", default=False)


@contextmanager
def uncompiled() -> Iterator[None]:
    """Kernels that are not loaded yet run as plain Python. For a few rays, that is quicker than loading."""
    with _set_to(_is_uncompiled, True):
        yield


def going_on_beside(work: Background) -> AbstractContextManager[None]:
    return _set_to(background, work)


def only_cached() -> AbstractContextManager[None]:
    """A kernel that would have to be compiled raises `NotCompiled`."""
    return _set_to(_is_only_cached, True)


@contextmanager
def unless_compiling() -> Iterator[None]:
    """For work that can be done later. It is given up if it needs a slow kernel from the `background`."""
    with suppress(NotCompiled), _set_to(_is_optional, True):
        yield


def python_for(kernel: Kernel, arguments: tuple[Any, ...]) -> Callable[..., Any] | None:
    """What to call for a kernel that is not loaded, or None to load it. Raises `NotCompiled` to give up."""
    if _is_uncompiled.get():
        return kernel.function
    if _is_only_cached.get() or (work := background.get()) is None or not work.is_busy():
        return None
    is_small = all(getattr(one, "size", 1) <= MOST_PLAIN_ITEMS for one in arguments)
    if _is_optional.get() and (kernel in work.slow or not is_small):
        raise NotCompiled
    if not is_small:
        return None
    from runtime.kernels.plain import as_python

    return as_python(kernel.function)


def before_compiling() -> None:
    if _is_only_cached.get():
        raise NotCompiled


@contextmanager
def _set_to(switch: ContextVar[T], value: T) -> Iterator[None]:
    token = switch.set(value)
    try:
        yield
    finally:
        switch.reset(token)
