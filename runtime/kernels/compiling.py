"""Marks functions as kernels. numba is slow to import, so it is loaded only when one is first called."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# A numpy array or record, whose fields and shapes the type checker cannot follow into compiled code.
Array = Any

_INLINED = {"_nrt": False, "forceinline": True}
_unregistered: list[Callable[..., Any]] = []  # The helpers that numba has yet to be told of.
_loading = threading.RLock()
_is_uncompiled = ContextVar("is_uncompiled", default=False)


class Kernel:
    """A function that is compiled, or loaded from the cache on disk, on its first call."""

    # As a slot, `__call__` is each kernel's own, and later calls go straight to numba's dispatcher.
    __slots__ = ("__call__", "_dispatcher", "_function", "_options")

    def __init__(self, function: Callable[..., Any], options: dict[str, bool]) -> None:
        self._function, self._options = function, options
        self._dispatcher: Any = None
        self.__call__ = self._first_call

    @property
    def dispatcher(self) -> Any:
        with _loading:
            if self._dispatcher is None:
                import numba
                from numba.extending import register_jitable

                from runtime.kernels.caching import cache_on_disk

                while _unregistered:
                    register_jitable(error_model="numpy", **_INLINED)(_unregistered.pop())
                self._dispatcher = numba.njit(nogil=True, error_model="numpy", **self._options)(
                    self._function
                )
                cache_on_disk(self._dispatcher)
                self.__call__ = self._dispatcher
        return self._dispatcher

    @property
    def _numba_type_(self) -> Any:
        """What numba takes it for, where another kernel calls it."""
        return self.dispatcher._numba_type_

    def _first_call(self, *arguments: Any) -> Any:
        return (self._function if _is_uncompiled.get() else self.dispatcher)(*arguments)


def kernel(function: F) -> F:
    """Compiles on first use, caches on disk, and keeps floating point exact."""
    return cast(F, Kernel(function, {}))


def inner(function: F) -> F:
    """A kernel that makes no array. It counts no references, which would cost more than its own work does."""
    return cast(F, Kernel(function, _INLINED))


def helper(function: F) -> F:
    """As `inner`, for one that only kernels call. With no way in from Python, it compiles far sooner."""
    _unregistered.append(function)
    return function


@contextmanager
def uncompiled() -> Iterator[None]:
    """Kernels that are not loaded yet run as plain Python. For a few rays, that is quicker than loading."""
    token = _is_uncompiled.set(True)
    try:
        yield
    finally:
        _is_uncompiled.reset(token)


def settle(compiled: Any, *arguments: object) -> None:
    """Calls a kernel. From then on a whole number is turned into a float, and causes no second compile.

    One that has met whole numbers already goes on compiling, as numba could not choose among its versions.
    """
    compiled(*arguments)
    compiled.dispatcher.disable_compile(len(compiled.dispatcher.signatures) == 1)
