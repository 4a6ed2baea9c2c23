"""Keeps compiled kernels on disk, for as long as the source that went into them is unchanged.

numba's own cache looks only at the file that defines a kernel, and not at the helpers that it inlines.
"""

import hashlib
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

from runtime.kernels.modes import before_compiling

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^from ((?:behaviours|levels|runtime)\.[\w.]+) import", re.MULTILINE)


def cache_on_disk(dispatcher: Any) -> None:
    """With nowhere to write, as in a read-only install with no home folder, it is compiled in each run."""
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(dispatcher.py_func)


@cache
def source_stamp(file: Path, root: Path = _ROOT) -> bytes:
    """A hash of a module, and of all of Skulk's that it takes names from, however indirectly."""
    files, digest = [file], hashlib.sha256()
    for one in files:
        digest.update(source := one.read_bytes())
        for name in _IMPORT.findall(source):
            stem = root.joinpath(*name.decode().split("."))
            imported = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
            if imported not in files:
                files.append(imported)
    return digest.digest()


class _Stamped:
    """A mixin for numba's cache locators, which stamps a kernel with all the source that went into it."""

    _py_file: str

    def get_source_stamp(self) -> bytes:
        return source_stamp(Path(self._py_file))

    def ensure_cache_path(self) -> None:
        """With no home folder, numba would make one called ~ in the working directory."""
        if self.get_cache_path().startswith("~"):  # type: ignore[attr-defined]
            raise FileNotFoundError
        super().ensure_cache_path()  # type: ignore[misc]


class _Storage(CompileResultCacheImpl):  # type: ignore[misc]
    """numba's storage of compiled kernels, with `_Stamped` locators."""

    _locator_classes = tuple(
        type(locator.__name__, (_Stamped, locator), {}) for locator in CompileResultCacheImpl._locator_classes
    )


class _Files(IndexDataCacheFile):  # type: ignore[misc]
    """A kernel's index, and a file of code for each entry in it.

    numba writes the index first. If it is stopped there, or another process writes too, an entry leads to
    code of other source or other types. So each file also says which it is.
    """

    def save(self, key: Any, data: Any) -> None:
        super().save(key, ((self._source_stamp, key), data))

    def load(self, key: Any) -> Any:
        found = super().load(key)
        return found[1] if found and found[0] == (self._source_stamp, key) else None


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's cache of one function, kept in a `_Storage`."""

    _impl_class = _Storage

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _Files(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba's own first imports all that it can compile, which takes longer than loading every kernel."""
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            if (found := self._load_overload(signature, context)) is not None:
                return found
        before_compiling()  # Now, or numba would import all that before it could be stopped.
        return None
