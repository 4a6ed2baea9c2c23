"""What to say of a name that is no key."""

from collections import deque
from collections.abc import Mapping
from typing import NamedTuple

from behaviours.assets.problems import unknown
from behaviours.keys.declarations import KeySpec


class _Words(NamedTuple):
    """What a name may have been meant to be, in one scope."""

    scope: Mapping[str, KeySpec]
    keys: tuple[str, ...]
    declared: tuple[str, ...]
    enum_values: frozenset[str]


# A tree's mistakes come one after another, and its scope does not change once it is being compiled.
_latest: deque[_Words] = deque(maxlen=4)


def unknown_key(name: str, scope: Mapping[str, KeySpec]) -> str:
    """The keys that every agent has are offered only for a name that looks like one of them."""
    words = _words_of(scope)
    return unknown("key", name, words.keys if "self" in name else words.declared)


def is_enum_value(name: str, scope: Mapping[str, KeySpec]) -> bool:
    return name in _words_of(scope).enum_values


def _words_of(scope: Mapping[str, KeySpec]) -> _Words:
    for words in tuple(_latest):
        if words.scope is scope and len(words.keys) == len(scope):
            return words
    declared = tuple(name for name, spec in scope.items() if not spec.read_only)
    values = frozenset(value for spec in scope.values() for value in spec.type.values)
    _latest.append(words := _Words(scope, tuple(scope), declared, values))
    return words
