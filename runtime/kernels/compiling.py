"""Marks functions as kernels. numba is slow to import, so it is loaded only when one is first called."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# A numpy array or record, whose fields and shapes the type checker cannot follow into compiled code.
Array = Any

_undeclared: list[Callable[..., Any]] = []  # The helpers that numba has yet to be told of.
_loading = threading.RLock()


class Kernel:
    """A function that is compiled, or loaded from the cache on disk, on its first call."""

    # As a slot, `__call__` is each kernel's own, and later calls go straight to numba's dispatcher.
    __slots__ = ("__call__", "_allocates", "_dispatcher", "_type", "function")

    def __init__(self, function: Callable[..., Any], allocates: bool) -> None:
        self.function, self._allocates = function, allocates
        self._dispatcher: Any = None
        self._type: Any = None
        self.__call__ = self._first_call

    @property
    def dispatcher(self) -> Any:
        with _loading:
            if self._dispatcher is None:
                from runtime.kernels.pipeline import dispatcher_of

                self._declare()
                self._dispatcher = dispatcher_of(self.function)
        return self._dispatcher

    def _declare(self) -> Any:
        from runtime.kernels.pipeline import declare

        while _undeclared:
            declare(_undeclared.pop(), allocates=False)
        if self._type is None:
            self._type = declare(self.function, self._allocates)
        return self._type

    _numba_type_ = property(_declare)  # What numba takes it for, where another kernel calls it.

    def _first_call(self, *arguments: Any) -> Any:
        # Not at the top, where a change to it would have every kernel compiled again.
        from runtime.kernels.modes import python_for

        if plain := python_for(self, arguments):
            return plain(*arguments)
        result = self.dispatcher(*arguments)
        self.__call__ = self._dispatcher
        return result


def kernel(function: F) -> F:
    """Compiles on first use, caches on disk, and keeps floating point exact."""
    return cast(F, Kernel(function, allocates=True))


def inner(function: F) -> F:
    """A kernel that makes no array. It counts no references, which would cost more than its own work does."""
    return cast(F, Kernel(function, allocates=False))


def helper(function: F) -> F:
    """As `inner`, for one that only kernels call. From Python it stays plain Python."""
    _undeclared.append(function)
    return function


def settle(compiled: Any, *arguments: object) -> None:
    """Calls a kernel. From then on a whole number is turned into a float, and causes no second compile.

    One that has met whole numbers already goes on compiling, as numba could not choose among its versions.
    """
    compiled(*arguments)
    compiled.dispatcher.disable_compile(len(compiled.dispatcher.signatures) == 1)
