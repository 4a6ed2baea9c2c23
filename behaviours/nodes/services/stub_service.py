"""A service that is not written yet."""

from collections.abc import Iterator, Mapping
from typing import Any

from behaviours.engine.attachments import Service
from behaviours.engine.declaring import key_param, param, state
from behaviours.keys.types import ValueType
from behaviours.keys.values import Key


class StubService(Service):
    """A placeholder: each run can write the next of its values to a key."""

    icon = "sync"
    search_words = "mock, fake, dummy, todo"
    label = "every {interval}"

    key: Key | None = key_param(doc="The key to write, if any.", writes=True, optional=True)
    values: tuple[Any, ...] = param(
        (), doc="What each run writes in turn. They repeat.", like="key", only_if={"key": True}
    )
    runs: int = state(0)

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        if given.get("key") is not None and not given.get("values"):
            yield "values", "needs at least one value to write to the key"

    def run(self) -> None:
        if self.key and self.values:
            self.key.set(self.values[self.runs % len(self.values)])
        self.runs += 1
