"""A condition on one key."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from behaviours.engine.attachments import Condition
from behaviours.engine.declaring import key_param, param, state
from behaviours.keys.comparing import (
    COMPARES,
    TEST_LABELS,
    Test,
    comparison_faults,
    comparison_phrase,
    passes,
)
from behaviours.keys.types import ValueType, differs
from behaviours.keys.values import Key


class KeyTest(Condition):
    """Lets its node run only if a key passes a test."""

    icon = "help-rhombus"
    search_words = "is set, has, blackboard, if, condition, when, compare, equals, guard"

    key: Key = key_param(doc="The key to test.", reads=True)
    test: Test = param(
        "set", doc="A key is set when it is true, not 0, not empty or not null.", choices=TEST_LABELS
    )
    value: Any = param(None, doc="What to compare the key with.", like="key", only_if=COMPARES)
    notify: Literal["result", "value"] = param(
        "result",
        doc="Whether any new value aborts, such as another target, or only one that changes the answer.",
        fixed=True,
        title="Aborts on",
        choices={"result": "a new answer", "value": "any new value"},
        only_if={"abort": ("self", "lower_priority", "both")},
    )
    at_entry: Any = state(None)

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return comparison_phrase(text)

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        return comparison_faults(given, key_types.get("key"))

    def check(self) -> bool:
        key = self.key
        if self.test == "set" and type(key.value) is not str:
            return bool(key.value)
        return passes(key.value, self.test, self.value, key.spec.type.values)

    @property
    def notifies(self) -> bool:
        return self.notify == "value"

    @property
    def has_lifetime(self) -> bool:
        return self.notifies

    def observes(self) -> Any:
        return self.key.value

    def begin(self) -> None:
        self.at_entry = self.key.value

    def end(self) -> None:
        self.at_entry = None

    def moved_since_entry(self) -> bool:
        return self.notify == "value" and differs(self.key.value, self.at_entry)
