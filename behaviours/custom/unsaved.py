"""Finds what a project's code reads that no saved state holds: dice, the clock and changed globals."""

import dis
import inspect
import random
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import takewhile
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

from behaviours.custom.definitions import Definitions, codes_in, definitions_of
from behaviours.custom.encoding import Writer

_DICE, _CLOCK = "Python's own dice", "the wall clock"
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_GENERATORS = ("Random", "default_rng", "RandomState")
_first_values: WeakKeyDictionary[Definitions, dict[str, int]] = WeakKeyDictionary()


def note_first_values(definitions: Definitions) -> None:
    """Of its modules' and classes' variables, before any node has run."""
    _first_values[definitions] = {name: _digest(definitions, name) for name in definitions.variables}


def unsaved_inputs(thing: type | FunctionType) -> list[str]:
    """Phrases such as "uses Python's own dice (random.random, at nodes/a.py line 5)".

    They are read from its code and the project's code that this names, so they need not have run.
    """
    definitions = definitions_of(thing)
    first, found = _first_values.get(definitions, {}), dict[str, str]()
    changed = {
        definitions.variables[name][1]: name for name in first if _digest(definitions, name) != first[name]
    }
    for code, variables in _code_reached(thing, definitions):
        steps = list(dis.get_instructions(code))
        for at, step in enumerate(steps):
            what = name = ""
            if step.opname in ("LOAD_GLOBAL", "LOAD_ATTR") and step.argval in changed:
                name = changed[step.argval].partition(".")[2]
                is_global = inspect.ismodule(definitions.variables[changed[step.argval]][0])
                what = f"a {'module global' if is_global else 'class variable'} that has changed"
            elif step.opname == "LOAD_GLOBAL":
                name, what = _outside_call(variables.get(step.argval), steps[at : at + 6])
            if what:
                file = "/".join(Path(code.co_filename).parts[-2:])
                line = step.positions.lineno if step.positions else code.co_firstlineno
                found.setdefault(name, f"uses {what} ({name}, at {file} line {line})")
    return list(found.values())


def _digest(definitions: Definitions, variable: str) -> int:
    holder, name = definitions.variables[variable]
    value = vars(holder).get(name)
    with suppress(TypeError):
        return hash(repr(Writer(definitions, names_constants=False).attribute("", value)))
    return hash(repr(value)) if type(value).__module__ == "itertools" else id(value)


def _code_reached(start: object, definitions: Definitions) -> Iterator[tuple[CodeType, dict[str, Any]]]:
    waiting, seen = [start], set[int]()
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, type):
            own = [base for base in thing.__mro__ if definitions.is_own(base)]
            waiting += [member for base in own for member in vars(base).values()]
        elif isinstance(thing, staticmethod | classmethod | property):
            waiting.append(thing.fget if isinstance(thing, property) else thing.__func__)
        elif isinstance(thing, FunctionType) and definitions.is_own(thing):
            function = inspect.unwrap(thing)
            for code in codes_in(function.__code__):
                yield code, function.__globals__
                named = [function.__globals__.get(name) for name in code.co_names]
                modules = [vars(one) for one in named if inspect.ismodule(one)]
                waiting += named + [module.get(name) for module in modules for name in code.co_names]
        elif definitions.is_own(type(thing)):
            waiting.append(type(thing))


def _outside_call(value: Any, steps: list[dis.Instruction]) -> tuple[str, str]:
    """The dotted name that these steps load, and which of the dice and the clock it is, if either."""
    path = list(takewhile(lambda step: step.opname in ("LOAD_ATTR", "LOAD_METHOD"), steps[1:]))
    for step in path:
        value = (
            getattr(value, step.argval, None) if inspect.ismodule(value) or isinstance(value, type) else None
        )
    name = ".".join(step.argval for step in (steps[0], *path))
    if not inspect.isroutine(value) and value is not random.Random:
        return name, ""
    owner, module, own = getattr(value, "__self__", None), getattr(value, "__module__", ""), value.__name__
    if own in _GENERATORS:
        call = next((step for step in steps[1 + len(path) :] if step.opname != "PUSH_NULL"), None)
        return f"{name}() with no seed", _DICE if call and "CALL" in call.opname and not call.arg else ""
    is_dice = isinstance(owner, random.Random) or type(owner).__name__ == "RandomState"
    if is_dice or module == "secrets" or own in ("urandom", "uuid4"):
        return name, _DICE
    is_today = (owner is datetime or owner is date) and own in ("now", "utcnow", "today")
    return name, _CLOCK if is_today or (module == "time" and own.removesuffix("_ns") in _CLOCKS) else ""
