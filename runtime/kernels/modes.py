"""What calling a kernel does if it has yet to be loaded. By default it is compiled, unless it is on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

is_uncompiled = ContextVar("is_uncompiled", default=False)
_is_only_cached = ContextVar("is_only_cached", default=False)


class NotCompiled(Exception):
    """A kernel that is not in the cache was called inside `only_cached`."""


@contextmanager
def uncompiled() -> Iterator[None]:
    """Kernels that are not loaded yet run as plain Python. For a few rays, that is quicker than loading."""
    token = is_uncompiled.set(True)
    try:
        yield
    finally:
        is_uncompiled.reset(token)


@contextmanager
def only_cached() -> Iterator[None]:
    """A kernel that would have to be compiled raises `NotCompiled`."""
    token = _is_only_cached.set(True)
    try:
        yield
    finally:
        _is_only_cached.reset(token)


def before_compiling(function: Callable[..., Any]) -> None:
    if _is_only_cached.get():
        raise NotCompiled(function.__name__)
