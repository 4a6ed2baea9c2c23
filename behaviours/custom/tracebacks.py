"""The calls in a project's own code that led to an exception, with the values that each held."""

import linecache
import reprlib
import traceback
from enum import Enum
from pathlib import Path
from types import FrameType
from typing import Any

from behaviours.engine.part import Part
from behaviours.keys.values import Key

_MOST_CALLS, _MOST_VALUES = 12, 10


class _Brief(reprlib.Repr):
    """A formatter of short values for tracebacks.

    It runs no `__repr__` of the project's, which might hang, or give an address that no two runs share.
    """

    def repr_instance(self, x: Any, level: int) -> str:
        if isinstance(x, Key):
            return f"Key({self.repr1(x.value, level)})"
        if x is None or isinstance(x, bool | float | Enum):
            return str(x)
        return f"<{type(x).__name__}>"


def is_own_file(path: Path, folder: Path) -> bool:
    """A game's folder may hold its virtual environment too."""
    return path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts


def own_calls(error: BaseException, folder: Path) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if is_own_file(Path(frame.f_code.co_filename), folder)]
    return "\n".join(_call(*one) for one in own[-_MOST_CALLS:])


def _call(frame: FrameType, line: int) -> str:
    code = frame.f_code
    source = linecache.getline(code.co_filename, line).strip()
    text = f"{Path(code.co_filename).name}, line {line}, in {code.co_name}\n    {source}"
    values = [f"{name} = {_Brief().repr(value)}" for name, value in _values(frame).items()]
    return text + (f"\n    with {', '.join(values[:_MOST_VALUES])}" if values else "")


def _values(frame: FrameType) -> dict[str, Any]:
    """A function's variables, and then its node's parameters and state."""
    values = {name: value for name, value in frame.f_locals.items() if name in frame.f_code.co_varnames}
    if isinstance(part := values.pop("self", None), Part):
        declared = (*(param.attribute for param in part.params.values()), *part.state_fields)
        values |= {f"self.{name}": getattr(part, name, None) for name in declared}
    return values
