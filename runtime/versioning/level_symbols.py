"""Keeps apart the kinds of tile, grounds and tilesets to which two sides gave one character."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from behaviours.assets.files import Document
from runtime.versioning.parts import same, value_at


def with_own_symbols(base: Document, ours: Document, theirs: Document, notes: list[str]) -> Document:
    """Theirs, with other characters for what it added under one that ours has added too."""
    for path, noun, exchange in _KINDS:
        old, mine, other = (_object(value_at(side, path)) for side in (base, ours, theirs))
        twice = [one for one in other if one in mine and one not in old and not same(mine[one], other[one])]
        if not twice:
            continue
        built_in, free = _symbols(path, {*old, *mine, *other})
        for symbol in (symbol for symbol in twice if symbol not in built_in):
            new = next((one for one in mine if one not in other and same(mine[one], other[symbol])), None)
            new = new or next(free)
            theirs = exchange(_renamed(theirs, path, symbol, new), symbol, new)
            notes.append(f"both sides added a {noun} written “{symbol}”; theirs is now written “{new}”")
    return theirs


def _symbols(path: tuple[str, ...], taken: set[str]) -> tuple[Collection[str], Iterator[str]]:
    """Those that a level can only redefine, and those that are free."""
    # Here, since these bring in numpy, which most merges need not wait for.
    from levels.art.cells import KEYS
    from levels.terrain import GROUNDS
    from levels.tiles import LEGEND, free_symbols

    if path[0] == "art":
        return (), (key for key in KEYS if key not in taken)
    built_in = LEGEND if path[0] == "legend" else GROUNDS
    return built_in, free_symbols({*taken, *built_in})


def _object(value: Any) -> Document:
    return value if isinstance(value, dict) else {}


def changed_at(value: Any, path: tuple[str, ...], change: Callable[[Any], Any]) -> Any:
    """With whatever is at a path changed. "*" is each item of a list or an object."""
    if not path:
        return change(value)
    if isinstance(value, list) and path[0] == "*":
        return [changed_at(one, path[1:], change) for one in value]
    if not isinstance(value, dict):
        return value
    return {
        name: changed_at(one, path[1:], change) if path[0] in (name, "*") else one
        for name, one in value.items()
    }


def _renamed(level: Document, path: tuple[str, ...], old: str, new: str) -> Document:
    def rename(kinds: Any) -> Any:
        return {new if name == old else name: one for name, one in _object(kinds).items()} or kinds

    changed: Document = changed_at(level, path, rename)
    return changed


def _replaced(level: Document, paths: list[tuple[str, ...]], pattern: str, new: str) -> Document:
    def replace(text: Any) -> Any:
        return re.sub(pattern, lambda _: new, text) if isinstance(text, str) else text

    for path in paths:
        level = changed_at(level, path, replace)
    return level


def _in_tiles(level: Document, old: str, new: str) -> Document:
    level = _renamed(level, ("art", "looks"), old, new)
    return _replaced(level, [("tiles", "*"), ("art", "drawn_for", "*")], re.escape(old), new)


def _in_ground(level: Document, old: str, new: str) -> Document:
    return _replaced(level, [("terrain", "ground", "*")], re.escape(old), new)


def _in_cells(level: Document, old: str, new: str) -> Document:
    layer = ("art", "layers", "*")
    paths = [(*layer, "cells", "*"), (*layer, "decals", "*", "cell"), ("art", "looks", "*", "cell")]
    return _replaced(level, paths, rf"(?<!\S){re.escape(old)}(?=\d)", new)


_KINDS = (
    (("legend",), "kind of tile", _in_tiles),
    (("terrain", "layers"), "ground", _in_ground),
    (("art", "tilesets"), "tileset", _in_cells),
)
