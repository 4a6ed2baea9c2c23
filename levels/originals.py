"""Copies of large arrays that cost only as much as they differ."""

import mmap
import tempfile
import weakref
from collections import deque
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Patches = Mapping[str, tuple[Any, Any]]  # By an array's name: an index into it, and the values to put there.
_LARGE = 100_000  # Items. A smaller array is copied as soon as it is mapped.
_PLAIN_COPIES = 4  # Writing the file takes about as long as so many.
_MOST_MAPPINGS = 128  # In the process. Each holds a file open, and macOS allows 256 of those.
_mappings: weakref.WeakSet[mmap.mmap] = weakref.WeakSet()


class Original:
    """Named arrays that never change, and from which patched copies are made.

    Large ones go into a temporary file, and a copy is a copy-on-write mapping of it. So it is an ordinary
    array to a kernel, but only its patched pages take time and memory. Nothing may write to a copy.
    Where the system has no room for the file or the mapping, the copy is a whole one, which is only slower.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._file: IO[bytes] | None = None
        self._offsets: dict[str, int] = {}
        self._copies = 0
        self._wants_a_file = any(array.size >= _LARGE for array in arrays.values())
        # Mappings that nothing uses any more. Undoing their patches is quicker than copying pages anew.
        self._spare: deque[tuple[mmap.mmap, Patches]] = deque(maxlen=3)

    def prepare(self) -> None:
        """Takes the time now, so that the first copies are quick too."""
        if not self._wants_a_file:
            return
        self._wants_a_file = False
        with suppress(OSError), ExitStack() as closing:
            file = closing.enter_context(tempfile.TemporaryFile())
            for name, array in self._arrays.items():
                file.write(bytes(-file.tell() % mmap.PAGESIZE))
                self._offsets[name] = file.tell()
                file.write(np.ascontiguousarray(array).data)
            file.flush()
            weakref.finalize(self, closing.pop_all().close)
            self._file = file

    def patched(self, patches: Patches) -> dict[str, NDArray[Any]]:
        """A copy of each of those arrays."""
        self._copies += 1
        if self._copies > _PLAIN_COPIES:
            self.prepare()
        copies = self._mapped(patches) or {name: self._arrays[name].copy() for name in patches}
        for name, (where, values) in patches.items():
            copies[name][where] = values
        return copies

    def _mapped(self, patches: Patches) -> dict[str, NDArray[Any]] | None:
        try:
            mapping, old = self._spare.pop()
        except IndexError:
            if (fresh := self._new_mapping()) is None:
                return None
            mapping, old = fresh, {}
        whole = np.frombuffer(mapping, np.uint8)  # Each view of it, however indirect, keeps it alive.
        weakref.finalize(whole, self._spare.append, (mapping, patches))
        for name, (where, _) in old.items():
            self._view(whole, name)[where] = self._arrays[name][where]
        return {name: self._view(whole, name) for name in patches}

    def _new_mapping(self) -> mmap.mmap | None:
        if self._file and len(_mappings) < _MOST_MAPPINGS:
            with suppress(OSError):
                _mappings.add(mapping := mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_COPY))
                return mapping
        return None

    def _view(self, whole: NDArray[np.uint8], name: str) -> NDArray[Any]:
        array, start = self._arrays[name], self._offsets[name]
        return whole[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
