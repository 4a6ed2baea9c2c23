"""What all selectors do: try children in an order, and watch those that they have moved past."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import py_trees
from py_trees.common import Status

from behaviours.engine.attachments import Rating
from behaviours.engine.commitment import put_off
from behaviours.engine.declaring import state
from behaviours.engine.node import FAILURE, RUNNING, SUCCESS, Composite, Step
from behaviours.engine.watchers import Watcher, watchers_of
from behaviours.keys.types import frozen


class _Branch:
    """A child, and how the selector watches it once it has moved past."""

    __slots__ = ("decorated_node", "mask", "step", "timed", "watchers")

    def __init__(self, step: Step) -> None:
        self.step = step
        self.watchers = tuple(watchers_of(step.node))
        self.timed = any(watcher.timed for watcher in self.watchers)
        self.mask = 0
        for watcher in self.watchers:
            self.mask |= watcher.mask
        # The common case, in which a refusal tells its one watcher all that it needs to know.
        simple = len(self.watchers) == 1 and not self.timed and not self.watchers[0].notifying
        self.decorated_node = step.node.decorated_node if simple else None


@py_trees.composites.Selector.register
class SelectorBase(Composite):
    """The base of selectors, which try their children in the order of `_branches`."""

    see_through = True
    memory = True  # For py_trees' display functions.
    _branches: tuple[_Branch, ...]
    _current: int
    _mask: int  # The keys of the watchers to the left of the current child.
    _timed: bool
    _engine_fields = (("open", "_open_to_save", None),)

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
            if (self._timed or mind.dirty & self._mask) and (fired := self._fired()) >= 0:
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
            if passed.decorated_node is not None and passed.decorated_node.refused_by is not None:
                passed.watchers[0].open = False
            else:
                for watcher in passed.watchers:
                    watcher.look()
            self._mask |= passed.mask
            mind.watching |= passed.mask
            status = branches[index].step.enter()
        self._current = index
        return status

    def deciding_steps(self) -> tuple[Step, ...]:
        return self.steps[: self._current + 1] if self.status is SUCCESS else self.steps

    def _fired(self) -> int:
        """Tests the watchers that may have news. Returns the leftmost child with one that fired, or -1."""
        fired = []
        dirty, branches = self.mind.dirty, self._branches
        for index in range(self._current):
            branch = branches[index]
            if branch.timed or dirty & branch.mask:
                for watcher in branch.watchers:
                    if watcher.settled and not dirty & watcher.mask:
                        continue
                    before = watcher.open, watcher.seen
                    if watcher.look():
                        fired.append((index, watcher, before))
        if not fired:
            return -1
        if self.may_commit and put_off(self._running.node):
            # They forget what they saw, so as to fire again on each pass for as long as the reason holds.
            for _, watcher, before in fired:
                watcher.open, watcher.seen = before
            self.mind.changed |= self._mask
            return -1
        index, watcher, _ = fired[0]
        tested = tuple([condition.plan.address for condition in watcher.conditions])
        self.mind.records.append(("preempt", watcher.address, None, watcher.cause(), tested))
        return index

    @property
    def _running(self) -> Step:
        return self._branches[self._current].step

    def _watch_left_of(self, index: int) -> None:
        self._mask = 0
        for branch in self._branches[: max(index, 0)]:
            self._mask |= branch.mask

    def _watchers(self) -> list[Watcher]:
        passed = self._branches[: max(self._current, 0)] if self.status is RUNNING else ()
        return [watcher for branch in passed for watcher in branch.watchers]

    @property
    def _open_to_save(self) -> dict[str, Any] | None:
        if self.running_child() < 0:
            return None
        return {one.address: one.seen for one in self._watchers() if one.open} or None

    def load(self, data: Mapping[str, Any]) -> None:
        super().load(data)
        running = (at for at, branch in enumerate(self._branches) if branch.step.node.status is RUNNING)
        self._current = next(running, -1)
        self._watch_left_of(self._current)
        seen = data.get("open", {})
        for watcher in self._watchers():
            watcher.open = watcher.address in seen
            watcher.seen = frozen(seen.get(watcher.address, ()))


class OrderedSelectorBase(SelectorBase):
    """A selector that chooses its order, from a kind of decorator on its children."""

    rated_by: ClassVar[type[Rating]]

    order: list[str] = state([])  # The children's addresses; those left out are not in it.

    def setup(self, **kwargs: Any) -> None:
        super().setup()
        self._by_address = {branch.step.node.plan.address: branch for branch in self._branches}

    def deciding_steps(self) -> tuple[Step, ...]:
        return self.steps

    def branch_at(self, address: str) -> _Branch:
        return self._by_address[address]

    def arrange(self, order: list[str]) -> None:
        """The next update starts from the first of these."""
        self.order = order
        self._branches = tuple(self._by_address[address] for address in order)
        self._current, self._mask = -1, 0

    def ratings(self) -> dict[str, float | None]:
        """The product of each child's ratings, or None if it has none."""
        found: dict[str, float | None] = {}
        for address, branch in self._by_address.items():
            decorated_node = branch.step.node.decorated_node
            own = (
                [part for part in decorated_node.attachments if isinstance(part, self.rated_by)]
                if decorated_node
                else []
            )
            found[address] = math.prod(part.measure() for part in own) if own else None
        return found

    def load(self, data: Mapping[str, Any]) -> None:
        order = [address for address in data.get("order", ()) if address in self._by_address]
        self.arrange(order)
        super().load({**data, "order": order})
