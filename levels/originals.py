"""Copies of large arrays that cost only as much as they differ."""

import mmap
import tempfile
import weakref
from collections import deque
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Patches = Mapping[str, tuple[Any, Any]]  # By an array's name: an index into it, and the values to put there.
_LARGE = 100_000  # Items. A smaller array is copied as soon as it is mapped.
_PLAIN_COPIES = 4  # Writing the file takes about as long as so many.


class Original:
    """Named arrays that never change, and from which patched copies are made.

    Large ones go into a temporary file, and a copy is a copy-on-write mapping of it. So it is an ordinary
    array to a kernel, but only its patched pages take time and memory. Nothing may write to a copy.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._file: IO[bytes] | None = None
        self._offsets: dict[str, int] = {}
        self._copies = 0
        # Mappings that nothing uses any more. Undoing their patches is quicker than copying pages anew.
        self._spare: deque[tuple[mmap.mmap, Patches]] = deque(maxlen=3)

    def prepare(self) -> None:
        """Takes the time now, so that the first copies are quick too."""
        if self._file or all(array.size < _LARGE for array in self._arrays.values()):
            return
        file = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as this does)
        weakref.finalize(self, file.close)
        for name, array in self._arrays.items():
            file.write(bytes(-file.tell() % mmap.PAGESIZE))
            self._offsets[name] = file.tell()
            file.write(np.ascontiguousarray(array).data)
        file.flush()
        self._file = file

    def patched(self, patches: Patches) -> dict[str, NDArray[Any]]:
        """A copy of each of those arrays."""
        self._copies += 1
        if self._copies > _PLAIN_COPIES:
            self.prepare()
        if self._file:
            copies = self._mapped(self._file, patches)
        else:
            copies = {name: self._arrays[name].copy() for name in patches}
        for name, (where, values) in patches.items():
            copies[name][where] = values
        return copies

    def _mapped(self, file: IO[bytes], patches: Patches) -> dict[str, NDArray[Any]]:
        try:
            mapping, old = self._spare.pop()
        except IndexError:
            mapping, old = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), {}
        whole = np.frombuffer(mapping, np.uint8)  # Each view of it, however indirect, keeps it alive.
        weakref.finalize(whole, self._spare.append, (mapping, patches))
        for name, (where, _) in old.items():
            self._view(whole, name)[where] = self._arrays[name][where]
        return {name: self._view(whole, name) for name in patches}

    def _view(self, whole: NDArray[np.uint8], name: str) -> NDArray[Any]:
        array, start = self._arrays[name], self._offsets[name]
        return whole[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
