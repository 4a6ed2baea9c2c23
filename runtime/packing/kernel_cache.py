"""Where a standalone game keeps its compiled kernels.

numba's own rules go by a source file's path and age, so they would miss once the folder has been moved.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba.core.caching import UserProvidedCacheLocator


class BuildLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """The numba cache locator of a standalone game.

    `NUMBA_CACHE_DIR` is one build's own, so whatever is in it is current.
    """

    def get_cache_path(self) -> str:
        return str(Path(os.environ["NUMBA_CACHE_DIR"], Path(self._py_file).parent.name))

    def get_source_stamp(self) -> int:
        return 0

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "BuildLocator":
        return cls(function, file)
