"""Children by priority."""

from collections.abc import Mapping
from typing import Any

import py_trees
from py_trees.common import Status

from behaviours.engine.node import FAILURE, RUNNING, Composite, Step
from behaviours.engine.watchers import Watcher, watchers_of
from behaviours.keys.types import frozen


class _Branch:
    """A child, and how the selector watches it once it has moved past."""

    __slots__ = ("mask", "shell", "step", "timed", "watchers")

    def __init__(self, step: Step) -> None:
        self.step = step
        self.watchers = tuple(watchers_of(step.node))
        self.timed = any(watcher.timed for watcher in self.watchers)
        self.mask = 0
        for watcher in self.watchers:
            self.mask |= watcher.mask
        # The common case, in which a refusal tells its one watcher all that it needs to know.
        simple = len(self.watchers) == 1 and not self.timed and not self.watchers[0].notifying
        self.shell = step.node.shell if simple else None


@py_trees.composites.Selector.register
class Selector(Composite):
    """Tries its children left to right until one succeeds.

    A child that it has moved past takes over again when its conditions become true, if one of them
    aborts `lower_priority` or `both`.
    """

    icon = "call-split"
    see_through = True
    memory = True  # For py_trees' display functions.
    _branches: tuple[_Branch, ...]
    _current: int
    _mask: int  # The keys of the watchers to the left of the current child.
    _timed: bool

    def setup(self, **kwargs: Any) -> None:
        self._branches = tuple(map(_Branch, self.steps))
        self._timed = any(branch.timed for branch in self._branches)
        self.initialise()

    def initialise(self) -> None:
        self._current = -1
        self._mask = 0

    def update(self) -> Status:
        mind, branches, index = self.mind, self._branches, self._current
        if index < 0:
            if not branches:
                return FAILURE
            index = 0
            status = branches[0].step.enter()
        else:
            mind.watching |= self._mask
            if (self._timed or mind.dirty & self._mask) and (fired := self._look()) >= 0:
                branches[index].step.abort()
                index = fired
                self._watch_left_of(index)
                status = branches[index].step.enter()
            else:
                status = branches[index].step.resume()
        while status is FAILURE:
            passed = branches[index]
            index += 1
            if index == len(branches):
                return FAILURE
            if passed.shell is not None and passed.shell.refused_by is not None:
                passed.watchers[0].open = False
            else:
                for watcher in passed.watchers:
                    watcher.look()
            self._mask |= passed.mask
            mind.watching |= passed.mask
            status = branches[index].step.enter()
        self._current = index
        return status

    def _look(self) -> int:
        """Tests every watcher, and returns the leftmost child that holds one which fired, or -1."""
        fired = -1
        for index in range(self._current):
            for watcher in self._branches[index].watchers:
                if watcher.look() and fired < 0:
                    fired = index
                    self.mind.log.add("preempt", watcher.address, None, watcher.cause())
        return fired

    def _watch_left_of(self, index: int) -> None:
        self._mask = 0
        for branch in self._branches[: max(index, 0)]:
            self._mask |= branch.mask

    def _watchers(self) -> list[Watcher]:
        passed = self._branches[: max(self._current, 0)] if self.status is RUNNING else ()
        return [watcher for branch in passed for watcher in branch.watchers]

    def save(self) -> dict[str, Any]:
        data = super().save()
        if self.running_child() >= 0 and (seen := {w.address: w.seen for w in self._watchers() if w.open}):
            data["open"] = seen
        return data

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        self._current = self.running_child()
        self._watch_left_of(self._current)
        seen = data.get("open", {})
        for watcher in self._watchers():
            watcher.open = watcher.address in seen
            watcher.seen = frozen(seen.get(watcher.address, ()))
