"""Python values as JSON data from which the same types, and the same sharing of objects, come back.

Reading imports nothing and calls no constructor of a project's. It makes only the types that are listed
here, and those among the project's `Definitions`.
"""

import dataclasses
import random
import struct
import sys
from base64 import b64decode, b64encode
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from enum import Enum, Flag
from fractions import Fraction
from types import CellType, FunctionType, MemberDescriptorType, MethodType, SimpleNamespace
from typing import Any

from py_trees.common import Status

from behaviours.custom.definitions import SCALARS, Definitions
from behaviours.custom.set_order import has_fixed_hash, laid_out, layout_of
from behaviours.engine.dice import Dice

_DEEPEST = 100
_MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (dict, Counter, OrderedDict)}
_TYPES: dict[str, Any] = _MAPPINGS | {
    kind.__name__: kind for kind in (bool, int, float, str, list, tuple, set, deque, SimpleNamespace, Dice)
}
# Values that never change, each with the arguments that make it.
_VALUES: dict[type, Callable[[Any], list[Any]]] = {
    complex: lambda value: [value.real, value.imag],
    range: lambda value: [value.start, value.stop, value.step],
    Fraction: lambda value: [value.numerator, value.denominator],
    Decimal: lambda value: [str(value)],
}
_VALUE_TYPES = {kind.__name__: kind for kind in _VALUES}
_BIT_GENERATORS = ("PCG64", "PCG64DXSM", "MT19937", "Philox", "SFC64")
PYGAME_TYPES = ("Vector2", "Vector3", "Rect", "FRect", "Color")  # Each is a few numbers.
_TWISTER = struct.Struct("<625I")

# Gives the objects that are not an owner's to save, such as its keys, by names that stay the same.
Surroundings = Callable[[], Mapping[str, object]]


class Writer:
    """The encoder of one owner's attributes. An object that it meets again is written as a reference."""

    def __init__(
        self,
        definitions: Definitions,
        surroundings: Surroundings = dict,
        names_constants: bool = True,
        outsiders: Mapping[int, str] | None = None,
    ) -> None:
        self._definitions, self._surroundings = definitions, surroundings
        self._outsiders = outsiders or {}  # More surroundings, by `id`, of which there may be many.
        self._names_constants = names_constants  # Or it writes what such an object holds.
        self._seen: dict[int, tuple[str, int, object]] = {}  # The attribute, and the place among its objects.
        self._given: dict[int, str] = {}
        self._name, self._first = "", 0
        self.sharing: set[str] = set()  # The attributes that hold an object which has two names.

    def attribute(self, name: str, value: Any) -> Any:
        """Raises `TypeError`, with what it holds, if it cannot be saved."""
        self._name, self._first = name, len(self._seen)
        try:
            return self._write(value, 0)
        except (TypeError, ValueError) as error:
            while len(self._seen) > self._first:
                self._seen.popitem()
            raise TypeError(str(error)) from None

    def _write(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in SCALARS:
            return value
        if depth > _DEEPEST:
            raise TypeError(f"values that are nested more than {_DEEPEST} deep")
        if id(value) in self._outsiders:
            return {"given": self._outsiders[id(value)]}
        if seen := self._seen.get(id(value)):
            self.sharing |= {self._name, seen[0]}
            return {"same": list(seen[:2])}
        name = self._definitions.names.get(id(value))
        if name and (self._names_constants or kind is object or isinstance(value, type | FunctionType)):
            return {"defined": name}
        if data := self._unchanging(value, depth + 1):
            return data
        if kind not in (list, dict, set):
            self._given = self._given or {id(thing): name for name, thing in self._surroundings().items()}
            if id(value) in self._given:
                return {"given": self._given[id(value)]}
        self._seen[id(value)] = self._name, len(self._seen) - self._first, value
        return self._changing(value, depth + 1)

    def _each(self, values: Iterable[Any], depth: int) -> list[Any]:
        return [value if type(value) in SCALARS else self._write(value, depth) for value in values]

    def _unchanging(self, value: Any, depth: int) -> dict[str, Any] | None:
        kind, definitions = type(value), self._definitions
        if kind is tuple:
            return {"tuple": self._each(value, depth)}
        if kind is frozenset:
            return {"frozenset": self._each(sorted(value, key=_sort_key), depth)}
        if kind is Status:
            return {"status": value.name}
        if kind is bytes:
            return {"bytes": _text(value)}
        if kind in _VALUES:
            return {kind.__name__: _VALUES[kind](value)}
        if kind is type and value in _TYPES.values():
            return {"type": value.__name__}
        if kind is MethodType and id(value.__func__) in definitions.names:
            return {"method": self._each((value.__func__, value.__self__), depth)}
        if kind is FunctionType and not value.__kwdefaults__:
            for name, (code, _) in definitions.lambdas.items():
                if code is value.__code__:
                    cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
                    return {"lambda": [name, *self._each((value.__defaults__, cells), depth)]}
        if _is_numbers(value) and not value.shape:
            return _array(value)
        if (own := definitions.names.get(id(kind))) and isinstance(value, Enum):
            return {"enum": [own, value.value if isinstance(value, Flag) else value.name]}
        if own and isinstance(value, tuple) and not getattr(value, "__dict__", None):
            return {"namedtuple": [own, *self._each(value, depth)]}
        return None

    def _changing(self, value: Any, depth: int) -> dict[str, Any]:
        kind = type(value)
        if kind is list:
            return {"list": self._each(value, depth)}
        if kind is deque:
            return {"deque": [value.maxlen, *self._each(value, depth)]}
        if kind is set:
            if value and all(map(has_fixed_hash, value)) and (layout := layout_of(value)):
                return {"table": [layout, *self._each(value, depth)]}
            return {"set": self._each(sorted(value, key=_sort_key), depth)}
        if kind is defaultdict or _MAPPINGS.get(kind.__name__) is kind:
            factory = [self._write(value.default_factory, depth)] if kind is defaultdict else []
            return {kind.__name__: factory + [self._each(pair, depth) for pair in value.items()]}
        if kind is bytearray:
            return {"bytearray": _text(value)}
        if kind is random.Random:
            _, words, gauss = value.getstate()
            return {"Random": [_text(_TWISTER.pack(*words)), gauss]}
        if _is_numbers(value):
            return _array(value)
        if kind.__name__ in PYGAME_TYPES and kind is getattr(sys.modules.get("pygame"), kind.__name__, None):
            return {"pygame": [kind.__name__, *value]}
        is_generator = kind.__name__ == "Generator" and kind.__module__.startswith("numpy.")
        if is_generator and type(value.bit_generator).__name__ in _BIT_GENERATORS:
            return {"Generator": Writer(self._definitions).attribute("", value.bit_generator.state)}
        if _is_plain_class(kind, self._definitions):
            fields = sorted(_fields_of(value).items())
            named = [[name, self._write(item, depth)] for name, item in fields]
            return {"object": [self._write(kind, depth), *named]}
        raise TypeError(f"a value of type {kind.__name__}")


class Reader:
    """The decoder of what a `Writer` wrote. It must be given the attributes in the same order."""

    def __init__(self, definitions: Definitions, surroundings: Surroundings = dict) -> None:
        self._definitions, self._surroundings = definitions, surroundings
        self._objects: dict[str, list[Any]] = {}
        self._made: list[Any] = []

    def attribute(self, name: str, data: Any) -> Any:
        """Raises `ValueError` if it is damaged, or names something that the project does not define."""
        self._made = self._objects[name] = []
        try:
            return self._read(data)
        except (
            LookupError,
            TypeError,
            AttributeError,
            ArithmeticError,
            RecursionError,
            struct.error,
        ) as error:
            raise ValueError(f"it is damaged ({type(error).__name__}: {error})") from None

    def _read(self, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        ((kind, items),) = data.items()
        match kind:
            case "same":
                return self._objects[items[0]][items[1]]
            case "defined":
                return _named(self._definitions.things, items)
            case "given":
                return _named(self._surroundings(), items)
            case "type":
                return _TYPES[items]
            case "status":
                return Status[items]
            case "bytes":
                return b64decode(items)
            case "tuple":
                return tuple(map(self._read, items))
            case "frozenset":
                return frozenset(map(self._read, items))
            case "method":
                return MethodType(*map(self._read, items))
            case "lambda":
                code, variables = _named(self._definitions.lambdas, items[0])
                defaults, cells = map(self._read, items[1:])
                return FunctionType(code, variables, None, defaults, tuple(map(CellType, cells)))
            case "enum":
                cls = _named(self._definitions.things, items[0])
                return cls(items[1]) if issubclass(cls, Flag) else _named(cls.__members__, items[1])
            case "namedtuple":
                cls = _named(self._definitions.things, items[0])
                return tuple.__new__(cls, [self._read(item) for item in items[1:]])
            case "array":
                return self._array(*items)
        return _VALUE_TYPES[kind](*items) if kind in _VALUE_TYPES else self._changing(kind, items)

    def _changing(self, kind: str, items: Any) -> Any:
        """Each is noted before what it holds is read, since that may refer back to it."""
        made: Any
        if kind in ("list", "deque"):
            self._made.append(made := [] if kind == "list" else deque(maxlen=items[0]))
            made.extend([self._read(item) for item in items[kind == "deque" :]])
        elif kind == "set":
            self._made.append(made := set())
            made.update([self._read(item) for item in items])
        elif kind == "table":  # Its items hold nothing that can refer to it.
            place = len(self._made)
            self._made.append(None)
            made = self._made[place] = laid_out([self._read(item) for item in items[1:]], items[0])
        elif kind == "defaultdict" or kind in _MAPPINGS:
            self._made.append(made := _MAPPINGS.get(kind, defaultdict)())
            if kind == "defaultdict":
                made.default_factory, items = self._read(items[0]), items[1:]
            for pair in items:
                name, item = map(self._read, pair)
                made[name] = item
        elif kind == "bytearray":
            self._made.append(made := bytearray(b64decode(items)))
        elif kind == "Random":
            self._made.append(made := random.Random(0))
            made.setstate((random.Random.VERSION, _TWISTER.unpack(b64decode(items[0])), items[1]))
        elif kind == "Generator":
            self._made.append(made := _generator(Reader(self._definitions).attribute("", items)))
        elif kind == "pygame" and items[0] in PYGAME_TYPES:
            self._made.append(made := getattr(sys.modules["pygame"], items[0])(*items[1:]))
        elif kind == "object":
            made = self._object(self._read(items[0]), items[1:])
        else:
            raise KeyError(kind)
        return made

    def _object(self, cls: Any, fields: list[Any]) -> object:
        if not _is_plain_class(cls, self._definitions):
            raise TypeError("that is no class of plain objects")
        self._made.append(made := SimpleNamespace() if cls is SimpleNamespace else object.__new__(cls))
        slots = _slots_of(cls)
        for name, data in fields:
            if name in slots:
                slots[name].__set__(made, self._read(data))
            else:
                object.__getattribute__(made, "__dict__")[name] = self._read(data)
        return made

    def _array(self, dtype: str, shape: list[int], data: str) -> Any:
        import numpy as np  # Only a project that has imported it can have saved one.

        made = np.frombuffer(bytearray(b64decode(data)), dtype).reshape(shape)[()]
        if shape:
            self._made.append(made)
        return made


def _generator(state: dict[str, Any]) -> Any:
    import numpy as np

    bits = _named({name: getattr(np.random, name) for name in _BIT_GENERATORS}, state["bit_generator"])(0)
    bits.state = state
    return np.random.Generator(bits)


def _named(things: Mapping[str, Any], name: str) -> Any:
    if name not in things:
        raise ValueError(f"it needs {name}, which the project's Python does not define")
    return things[name]


def _text(data: bytes | bytearray) -> str:
    return b64encode(data).decode()


def _is_numbers(value: Any) -> bool:
    is_numpy = type(value).__module__ == "numpy" and getattr(value, "dtype", None) is not None
    return is_numpy and value.dtype.kind in "biuf"


def _array(value: Any) -> dict[str, Any]:
    return {"array": [value.dtype.str, list(value.shape), _text(value.tobytes())]}


def _is_plain_class(cls: type, definitions: Definitions) -> bool:
    """Whether its objects are no more than their attributes."""
    return cls in (SimpleNamespace, Dice) or (
        id(cls) in definitions.names
        and all(
            definitions.is_own(base) or dataclasses.is_dataclass(base) or base.__module__ in ("abc", "typing")
            for base in cls.__mro__[:-1]
        )
    )


def _slots_of(cls: type) -> dict[str, Any]:
    members = ((name, one) for base in reversed(cls.__mro__) for name, one in vars(base).items())
    return {name: one for name, one in members if type(one) is MemberDescriptorType and name != "__dict__"}


def _fields_of(value: object) -> dict[str, Any]:
    fields = dict(vars(value)) if type(value).__dictoffset__ else {}
    fields.pop("__orig_class__", None)  # A generic class's note of its type arguments.
    return fields | {name: getattr(value, name) for name in _slots_of(type(value)) if hasattr(value, name)}


def _sort_key(item: object) -> str:
    """The same in every process, so that equal sets are saved alike."""
    if isinstance(item, Enum):
        return repr((type(item).__name__, item.name))
    if isinstance(item, tuple | frozenset):
        keys = map(_sort_key, item)
        return f"{{'tuple': [{', '.join(keys)}]}}" if isinstance(item, tuple) else repr(sorted(keys))
    if type(item) in SCALARS or type(item) is bytes or type(item) in _VALUES or _is_numbers(item):
        return repr(item)
    return repr(sorted((name, one) for name, one in _fields_of(item).items() if type(one) in SCALARS))


def value_words(data: Any) -> str:
    """Much as Python would write the value. It needs none of the project's classes."""
    if not isinstance(data, dict):
        return repr(data)
    ((kind, items),) = data.items()

    def joined(values: Iterable[Any]) -> str:
        return ", ".join(map(value_words, values))

    def short(name: str) -> str:
        return name.rpartition(".")[2]

    match kind:
        case "list":
            return f"[{joined(items)}]"
        case "deque":
            return f"deque([{joined(items[1:])}])"
        case "tuple":
            return f"({joined(items)}{',' if len(items) == 1 else ''})"
        case "set" | "frozenset" | "table":
            return f"{{{joined(items[kind == 'table' :])}}}" if items else "set()"
        case "dict" | "Counter" | "OrderedDict" | "defaultdict":
            pairs = (": ".join(map(value_words, pair)) for pair in items[kind == "defaultdict" :])
            return f"{{{', '.join(pairs)}}}"
        case "object":
            fields = (f"{name}={value_words(item)}" for name, item in items[1:])
            return f"{value_words(items[0])}({', '.join(fields)})"
        case "namedtuple":
            return f"{short(items[0])}({joined(items[1:])})"
        case "enum":
            return (
                f"{short(items[0])}.{items[1]}" if type(items[1]) is str else f"{short(items[0])}({items[1]})"
            )
        case "same":
            return f"<an object of {items[0]}>" if items[1] else f"<{items[0]}>"
        case "defined" | "type" | "status":
            return short(items)
        case "method":
            return value_words(items[0])
        case "array":
            return f"<array of {' × '.join(map(str, items[1]))}>" if items[1] else "<a numpy number>"
    return f"{kind}({joined(items)})" if kind in _VALUE_TYPES else f"<{items if kind == 'given' else kind}>"
