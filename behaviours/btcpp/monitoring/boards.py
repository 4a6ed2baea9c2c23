"""A program's blackboards, as the keys of one agent."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.wording import shortened

Dump = dict[str, dict[str, msgspec.Raw] | None]  # Each blackboard's values, still packed, by its name.
_LONGEST = 2_000  # Letters of a value, or items of a list.
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_FIT_FOR_A_NAME = str.maketrans({"/": "›", "@": "\uff20", "`": "'", "\n": " "})
_NIL = b"\xc0"


class Boards:
    """The keys seen so far and their latest values. A program declares none, so they are learnt as they come.

    `main` is the blackboard whose keys keep their plain names.
    """

    def __init__(self, main: str) -> None:
        self._main = main
        self._labels: dict[tuple[str, str], str] = {}
        self._packed: dict[str, bytes] = {}
        self._declared: dict[str, Document] = {}
        self.is_full = False  # Some keys were left out.
        self.has_new_keys = False  # Since `document` was last asked for.

    def document(self) -> Document:
        self.has_new_keys = False
        places = sorted(self._labels, key=lambda place: (place[0] != self._main, place))
        labels = (self._labels[place] for place in places)
        return {"format": FORMAT, "keys": {label: self._declared[label] for label in labels}}

    def changes(self, dump: Mapping[str, Mapping[str, msgspec.Raw] | None]) -> Iterator[tuple[str, Any]]:
        """Each key whose value is new, by its label. One that has gone has None."""
        now = dict.fromkeys(self._packed, _NIL)
        for board, values in dump.items():
            for key, packed in (values or {}).items():
                if label := self._labels.get((board, key)) or self._learn(board, key):
                    now[label] = bytes(packed)
        for label, data in now.items():
            if data != self._packed.get(label):
                value, fields = _read(data)
                if value is not None and fields != self._declared[label]:
                    self._declared[label], self.has_new_keys = fields, True
                yield label, value
        self._packed = now

    def _learn(self, board: str, key: str) -> str:
        if len(self._labels) >= limits.LIST_ITEMS:
            self.is_full = True
            return ""
        label = (key if board == self._main else f"{key} (in {board})").translate(_FIT_FOR_A_NAME)
        if not label.strip() or label.partition(".")[0] == "self":
            label = f"“{label}”"
        while label in self._declared:
            label += "'"
        self._labels[board, key], self._declared[label] = label, {"type": "string"}
        self.has_new_keys = True
        return label


def _read(packed: bytes) -> tuple[Any, Document]:
    """A value and its key's declaration. What no key could hold is shown as JSON."""
    try:
        value = msgspec.msgpack.decode(packed)
        if value is None or type(value) in (bool, int, float):
            return value, {"type": _TYPES.get(type(value))}
        if type(value) is list and 0 < len(value) <= _LONGEST:
            kinds = {_TYPES.get(type(item)) for item in value}
            if len(kinds) == 1 and None not in kinds:
                return tuple(value), {"type": "list", "of": kinds.pop()}
        text = value if type(value) is str else json.dumps(value, ensure_ascii=False, default=repr)
    except (msgspec.DecodeError, ValueError, TypeError, RecursionError):
        text = f"({len(packed):,} bytes that cannot be read)"
    return shortened(text, _LONGEST), {"type": "string"}
