"""Repeating by a key."""

from collections.abc import Iterator, Mapping
from typing import Any

from py_trees.common import Status

from behaviours.engine.attachments import Repeater
from behaviours.engine.declaring import key_param, param
from behaviours.keys.comparing import (
    COMPARES,
    TEST_LABELS,
    Test,
    comparison_faults,
    comparison_phrase,
    passes,
)
from behaviours.keys.types import ValueType
from behaviours.keys.values import Key


class LoopWhile(Repeater):
    """Runs its node again each time it ends, whatever the result, while a key passes a test."""

    icon = "repeat-variant"
    search_words = "while, until, repeat, as long as"

    key: Key = key_param(doc="The key to test.", reads=True)
    test: Test = param(
        "set", doc="It loops while the key passes this test.", follows=True, choices=TEST_LABELS
    )
    value: Any = param(None, doc="What to compare the key with.", like="key", follows=True, only_if=COMPARES)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return f"while {comparison_phrase(text)}"

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        return comparison_faults(given, key_types.get("key"))

    def again(self, result: Status) -> bool:
        key = self.key
        return not self.read_bound() and passes(key.value, self.test, self.value, key.spec.type.values)
