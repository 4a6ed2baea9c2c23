"""The functions that a tree can call when it is loaded with no project."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import entry_points

from behaviours.expressions.functions import FUNCTIONS, Function


class InstalledFunctions(Mapping[str, Function]):
    """The language's own functions, and those that packages add by the entry point `skulk.functions`.

    The packages are loaded only for a name that the language lacks.
    """

    @cached_property
    def _all(self) -> dict[str, Function]:
        added = (point.load()() for point in entry_points(group="skulk.functions"))
        return FUNCTIONS | {name: function for functions in added for name, function in functions.items()}

    def __getitem__(self, name: str) -> Function:
        return FUNCTIONS.get(name) or self._all[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)
