"""Children one after another."""

from collections.abc import Mapping
from typing import Any

import py_trees
from py_trees.common import Status

from behaviours.engine.node import SUCCESS, Composite


@py_trees.composites.Sequence.register
class Sequence(Composite):
    """Runs its children left to right. It fails at the first failure, and otherwise succeeds."""

    icon = "arrow-right"
    search_words = "then, and, steps, in order, list, series"
    memory = True  # For py_trees' display functions.
    _current: int

    def setup(self, **kwargs: Any) -> None:
        self._current = -1

    def initialise(self) -> None:
        self._current = -1

    def update(self) -> Status:
        steps, index = self.steps, self._current
        status = SUCCESS if index < 0 else steps[index].resume()
        while status is SUCCESS:
            index += 1
            if index == len(steps):
                break
            self._current = index
            status = steps[index].enter()
        return status

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        self._current = self.running_child()
