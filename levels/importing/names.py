"""Turns names from other programs into names that a project can keep."""

import re
from collections.abc import Iterable

from behaviours.assets.library import composed

_KEPT_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def safe_name(text: str, fallback: str) -> str:
    """One that can be a file's on every system."""
    name = re.sub(r"[^\w-]+", "_", composed(text)).strip("_")[:48] or fallback
    return f"{name}_" if _KEPT_BY_WINDOWS.fullmatch(name) else name


class Names:
    """A set of names in use, which hands out each name once, whatever its case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._last_number = {name.casefold(): 1 for name in taken}

    def claim(self, wanted: str) -> str:
        name, folded = wanted, wanted.casefold()
        while name.casefold() in self._last_number:
            self._last_number[folded] += 1
            name = f"{wanted}_{self._last_number[folded]}"
        self._last_number[name.casefold()] = 1
        return name
