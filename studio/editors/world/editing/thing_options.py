"""What the thing tool can put down: a plain thing of each kind, or one like any that the level has."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import get_args, get_type_hints

from behaviours.assets.files import Document
from levels.document import Thing
from levels.level import Level

_KINDS = ("marker", *get_args(get_type_hints(Thing)["kind"]))
_NOT_COPIED = ("id", "at", "wires")


def fields_of(option: str) -> Document:
    """An option is a kind, or else a thing's fields as JSON."""
    return {"kind": option} if option in _KINDS else dict(json.loads(option))


def options_by_id(level: Level) -> Iterator[tuple[str, str]]:
    """For each thing in the level's file, the option that puts down another."""
    for (own, thing), written in zip(level.things.items(), level.baked.get("things", ()), strict=False):
        fields = {"kind": thing.kind} | {name: written[name] for name in written if name not in _NOT_COPIED}
        yield own, json.dumps(fields, sort_keys=True) if len(fields) > 1 else thing.kind


def thing_options(level: Level) -> dict[str, str]:
    """By the name that is shown."""
    names, counts = {kind: kind for kind in _KINDS}, Counter(set(_KINDS))
    for own, option in options_by_id(level):
        if option not in names:
            thing = level.things[own]
            words = (PurePosixPath(thing.look).stem, thing.type, thing.icon, thing.gives, *thing.tags)
            counts[name := next(filter(None, words), thing.kind)] += 1
            names[option] = name if counts[name] == 1 else f"{name} ({counts[name]})"
    return {name: option for option, name in names.items()}
