"""A task that is not written yet."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from py_trees.common import Status

from behaviours.engine.clock import frames
from behaviours.engine.declaring import param, state
from behaviours.engine.node import FAILURE, SUCCESS
from behaviours.engine.task import Task
from behaviours.keys.types import ValueType


class Stub(Task):
    """A placeholder: it takes some time, then gives the next of its results."""

    icon = "dots-horizontal-circle-outline"
    search_words = "todo, mock, fake, dummy, placeholder, nothing"
    label = "{seconds} · {results}"

    seconds: float = param(0.0, doc="How long it takes.", unit="s", minimum=0)
    results: tuple[Literal["success", "failure"], ...] = param(
        ("success",), doc="The result of each start in turn. They repeat."
    )
    starts: int = state(0)
    until: int = state(0)

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        if given.get("results") == []:
            yield "results", "needs at least one result"

    def initialise(self) -> None:
        self.starts += 1
        self.until = self.mind.frame + frames(self.seconds)

    def update(self) -> Status:
        if self.mind.frame < self.until:
            return self.sleep(self.until)
        results = self.results
        if not results:
            return self.fail("its list of results is empty")
        return SUCCESS if results[(self.starts - 1) % len(results)] == "success" else FAILURE
