"""Arrays, records and numpy's functions for a kernel that runs as Python, acting as they do when compiled.

numba computes in 64 bits, whatever an array holds. So these give Python's numbers, and never numpy's, whose
arithmetic keeps to their own width.
"""

import ctypes
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np

_whole_item = np.ndarray.__getitem__


class _Numbers(np.ndarray[Any, Any]):
    """An array whose elements are read as Python's numbers."""

    def __getitem__(self, key: Any) -> Any:
        if (len(key) if type(key) is tuple else 1) == self.ndim:
            try:
                return self.item(key)
            except TypeError:  # It has a slice or an array in it.
                pass
        return _whole_item(self, key)

    def __iter__(self) -> Any:
        return map(self.__getitem__, range(len(self)))


class _Records(_Numbers):
    """A table whose rows have their fields as attributes."""

    @cached_property
    def _rows(self) -> Any:
        return _table_type(self.dtype, len(self)).from_buffer(self.view(np.uint8, np.ndarray))

    def __getitem__(self, key: Any) -> Any:
        return self._rows[key] if type(key) is int else _whole_item(self, key)


class _Record(ctypes.Structure):
    """The base of a view of one row."""

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


@cache
def _record_type(dtype: Any) -> Any:
    return type("Record", (_Record,), {"_fields_": np.ctypeslib.as_ctypes_type(dtype)._fields_})


@lru_cache(maxsize=64)
def _table_type(dtype: Any, count: int) -> Any:
    return _record_type(dtype) * count


def for_kernel(value: Any) -> Any:
    """An array shares its memory with the result. A single record is a copy, so it can only be read."""
    if isinstance(value, np.ndarray):
        return value.view(_Records if value.dtype.kind == "V" else _Numbers)
    if isinstance(value, np.void):
        return _record_type(value.dtype).from_buffer_copy(value.tobytes())
    if isinstance(value, np.generic):
        return value.item()
    return _map_tuple(for_kernel, value)


def from_kernel(value: Any) -> Any:
    if isinstance(value, _Numbers):
        return value.view(np.ndarray)
    if isinstance(value, _Cast):
        return value.kind
    return _map_tuple(from_kernel, value)


def _map_tuple(change: Callable[[Any], Any], value: Any) -> Any:
    return tuple.__new__(type(value), map(change, value)) if isinstance(value, tuple) else value


class _Cast:
    """One of numpy's types of number. Calling it wraps or rounds a number to that type's width."""

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self._narrowed: Any = np.ctypeslib.as_ctypes_type(kind)
        self._is_whole = issubclass(kind, np.integer)

    def __call__(self, number: Any) -> Any:
        return self._narrowed(int(number) if self._is_whole else number).value


class PlainNumpy:
    """What `np` stands for in such a kernel."""

    def __getattr__(self, name: str) -> Any:
        own = found = getattr(np, name)
        if isinstance(own, type) and issubclass(own, np.generic):
            found = _Cast(own)
        elif callable(own):

            def found(*given: Any, **named: Any) -> Any:
                named = {key: from_kernel(value) for key, value in named.items()}
                return for_kernel(own(*from_kernel(given), **named))

        setattr(self, name, found)
        return found
