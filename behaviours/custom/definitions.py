"""Names what a project's Python had defined once it was loaded. A saved state can refer to nothing else."""

import dataclasses
import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

SCALARS = frozenset({type(None), bool, int, float, str})


class Definitions:
    """The classes, functions and constant objects of one package, by names such as "guards.Patrol.Phase"."""

    def __init__(self, package: str = "") -> None:
        self.package = package
        self.things: dict[str, Any] = {}
        self.names: dict[int, str] = {}  # Of those, by `id`.
        self.lambdas: dict[str, tuple[CodeType, dict[str, Any]]] = {}  # Each with its globals.
        self.variables: dict[str, tuple[object, str]] = {}  # The module or class of each, and its name there.
        for name in sorted(name for name in list(sys.modules) if name.startswith(f"{package}.")):
            self._add_members(name.partition(".")[2], sys.modules[name])

    def is_own(self, thing: object) -> bool:
        return str(getattr(thing, "__module__", "")).partition(".")[0] == self.package

    def _add_members(self, prefix: str, holder: object) -> None:
        for name, value in list(vars(holder).items()):
            if isinstance(value, staticmethod | classmethod):
                value = value.__func__
            is_code = isinstance(value, type | FunctionType) or inspect.ismodule(value)
            if not is_code and not name.startswith("__"):
                self.variables[f"{prefix}.{name}"] = holder, name
            if isinstance(value, FunctionType) or not name.startswith("__"):
                self._add(f"{prefix}.{name}", value)
            if type(value) in (dict, list, tuple) and not name.startswith("__"):
                for key, item in value.items() if type(value) is dict else enumerate(value):
                    if type(item) not in SCALARS and (type(key) in SCALARS or isinstance(key, Enum)):
                        self._add(f"{prefix}.{name}[{key!r}]", item)

    def _add(self, name: str, value: Any) -> None:
        if isinstance(value, type):
            is_data = issubclass(value, Enum) or dataclasses.is_dataclass(value) or hasattr(value, "_fields")
            is_wanted = is_data or self.is_own(value)
        elif isinstance(value, FunctionType):
            is_wanted = self.is_own(value)
        else:
            is_shared = type(value) is object or type(value).__name__ in ("Random", "Generator")
            is_wanted = is_shared or (self.is_own(type(value)) and not isinstance(value, Enum | tuple))
        if not is_wanted:
            return
        self.things[name] = value
        if self.names.setdefault(id(value), name) != name:
            return
        if isinstance(value, FunctionType):
            function = inspect.unwrap(value)
            found = (code for code in codes_in(function.__code__) if code.co_name == "<lambda>")
            self.lambdas |= {f"{name}/{at}": (code, function.__globals__) for at, code in enumerate(found)}
        elif isinstance(value, type) and self.is_own(value) and not issubclass(value, Enum):
            self._add_members(name, value)


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Itself, and that of the functions and comprehensions inside it."""
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from codes_in(inner)


class GameDefinitions(Definitions):
    """The enums, dataclasses and named tuples that a game's module can name. It saves its others itself."""

    def __init__(self, module: object) -> None:
        super().__init__()
        self._add_types(module, 2)

    def _add_types(self, holder: object, depth: int) -> None:
        for value in list(vars(holder).values()):
            if isinstance(value, type):
                self._add(f"{value.__module__}.{value.__qualname__}", value)
            if depth and (isinstance(value, type) or _is_beside(value, holder)):
                self._add_types(value, depth - 1)


def _is_beside(value: object, holder: object) -> bool:
    """Whether both are modules of one folder, as after `import states`."""
    files = [vars(one).get("__file__") if inspect.ismodule(one) else None for one in (value, holder)]
    return all(files) and Path(str(files[0])).parent == Path(str(files[1])).parent


_NONE = Definitions()
_of_games: dict[type, Definitions] = {}
_known: dict[str, Definitions] = {}


def note_definitions(package: str) -> Definitions:
    """To be called when it has just been loaded."""
    _known[package] = Definitions(package)
    return _known[package]


def note_game_class(cls: type, module: object) -> None:
    """For a game's own node class, which that module defines."""
    _of_games[cls] = GameDefinitions(module)


def definitions_of(thing: type | FunctionType) -> Definitions:
    """Those of the project that a function, a class or one of its bases is from."""
    line = thing.__mro__ if isinstance(thing, type) else (thing,)
    if _of_games and (found := next((_of_games[base] for base in line if base in _of_games), None)):
        return found
    packages = (base.__module__.partition(".")[0] for base in line)
    return next((_known[package] for package in packages if package in _known), _NONE)
