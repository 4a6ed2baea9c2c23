"""Ids that stay apart when branches are merged, such as "wait_7kq2x": a readable stem and a random suffix."""

import hashlib
import random
import re
from collections.abc import Container, Iterable
from itertools import count
from typing import Any

# No vowels, so that a suffix spells no word, and nothing that looks like a 0 or a 1.
_DIGITS, _LETTERS = "23456789", "bcdfghjkmnpqrstvwxz"
_ALPHABETS = (_DIGITS, _LETTERS, *[_DIGITS + _LETTERS] * 3)  # Three million suffixes.
_SUFFIX = re.compile("_" + "".join(f"[{one}]" for one in _ALPHABETS) + r"(?![^\W_])")

# Seeded by the system, since two people who make the same edit must get different ids. A test seeds it.
suffixes = random.Random()


def new_id(stem: str, taken: Container[str] = ()) -> str:
    while True:
        own = f"{stem}_" + "".join(map(suffixes.choice, _ALPHABETS))
        if own not in taken:
            return own


def suffix_from(own: str) -> str:
    """The suffix that a merge gives to what had that id, by which later merges know it again."""
    digest = hashlib.sha256(own.encode(errors="replace")).digest()
    return "_" + "".join(one[byte % len(one)] for one, byte in zip(_ALPHABETS, digest, strict=False))


def label_of(own: str) -> str:
    """An id as the world and the player show it, without its suffix."""
    return _SUFFIX.sub("", own)


class NewIds:
    """A source of ids that are shown as labels, and so are numbered too: "guard", "guard_2", "guard_3"."""

    def __init__(self, taken: Iterable[object]) -> None:
        self._labels = {label_of(own) for own in taken if isinstance(own, str)}
        self._numbers: dict[str, count[int]] = {}

    def like(self, own: str) -> str:
        """`own` is a stem, or the id of what is being copied."""
        label = label_of(own)
        stem = re.sub(r"_\d+$", "", label)
        while label in self._labels:
            label = f"{stem}_{next(self._numbers.setdefault(stem, count(2)))}"
        self._labels.add(label)
        return new_id(label)


def with_id(part: dict[str, Any], own: str) -> dict[str, Any]:
    """With the id where a file shows it: after the type."""
    lead = {"type": part["type"]} if "type" in part else {}
    return lead | {"id": own} | part | {"id": own}
