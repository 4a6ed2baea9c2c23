"""The hot loops, compiled by numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from runtime.world.kernels.caching import cache_on_disk

F = TypeVar("F", bound=Callable[..., Any])

# A numpy array or record, whose fields and shapes the type checker cannot follow into compiled code.
Array = Any


def kernel(function: F, **options: bool) -> F:
    """Compiles on first use, caches on disk, and keeps floating point exact."""
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    cache_on_disk(compiled)
    return cast(F, compiled)


def inner(function: F) -> F:
    """A kernel that makes no array. It counts no references, which would cost more than its own work does."""
    return kernel(function, _nrt=False, forceinline=True)


def helper(function: F) -> F:
    """As `inner`, for one that only kernels call. With no way in from Python, it compiles far sooner."""
    return cast(F, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function))
