"""The numbers of an agent's senses that follow a key, written as `{"key": name}`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from behaviours.assets.fields import type_info, unwrapped
from behaviours.assets.files import Document
from behaviours.assets.limits import NUMBER
from behaviours.engine.declaring import bound_key
from behaviours.senses.declaring import senses_in

T = TypeVar("T")
Path = tuple[str, ...]


class Binding(NamedTuple):
    """A sense's number that follows a key, with what that number can be."""

    path: Path  # From the archetype.
    key: str
    least: float
    most: float
    is_whole: bool
    is_optional: bool
    default: float | None

    @property
    def words(self) -> str:
        return " ".join(self.path).replace("_", " ")

    def usable(self, value: Any, otherwise: float | None) -> float | None:
        """The nearest to a key's value that the number can be; `otherwise` if that is no number."""
        if type(value) not in (int, float) or value != value:
            return None if value is None and self.is_optional else otherwise
        nearest = min(max(value, self.least), self.most)
        return round(nearest) if self.is_whole else float(nearest)


def bindings_in(fields: Document, archetype: type[msgspec.Struct]) -> list[Binding]:
    """The fields are raw, and may have errors."""
    senses = _senses_of(archetype).items()
    return [
        one for name, kind in senses if name in fields for one in _under(fields[name], kind, (name,), None)
    ]


def unbound(fields: Document, archetype: type[msgspec.Struct]) -> Document:
    """With its default in place of each binding, so that it can be read as a struct."""
    for binding in bindings_in(fields, archetype):
        fields = with_number(fields, binding.path, binding.usable(binding.default, binding.usable(0, None)))
    return fields


def with_number(holder: T, path: Path, value: Any) -> T:
    """A copy of some fields, raw or read, with one changed."""
    name = path[0]
    changed = {name: with_number(number_at(holder, (name,)), path[1:], value) if path[1:] else value}
    copy: Any = holder | changed if isinstance(holder, dict) else msgspec.structs.replace(holder, **changed)  # type: ignore[type-var]
    return copy  # type: ignore[no-any-return]


def number_at(holder: Any, path: Path) -> Any:
    for name in path:
        holder = holder[name] if isinstance(holder, dict) else getattr(holder, name)
    return holder


@lru_cache(maxsize=16)
def _senses_of(archetype: type[msgspec.Struct]) -> dict[str, inspect.Type]:
    return {name: type_info(kind) for name, kind in senses_in(archetype).items()}


def _under(raw: Any, info: inspect.Type, path: Path, default: Any) -> Iterator[Binding]:
    if not isinstance(raw, dict):
        return
    kind, is_optional, _ = unwrapped(info)
    if isinstance(kind, inspect.FloatType | inspect.IntType) and (key := bound_key(raw)) is not None:
        least, most = -NUMBER if kind.ge is None else kind.ge, NUMBER if kind.le is None else kind.le
        yield Binding(path, key, least, most, isinstance(kind, inspect.IntType), is_optional, default)
    elif isinstance(kind, inspect.StructType):
        for field in kind.fields:
            if isinstance(inner := raw.get(field.name), dict):
                yield from _under(inner, field.type, (*path, field.name), field.default)
    elif isinstance(kind, inspect.DictType):
        for name, value in raw.items():
            yield from _under(value, kind.value_type, (*path, name), None)
