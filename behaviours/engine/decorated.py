"""Runs one node inside its decorators and services."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from py_trees.common import Status

from behaviours.engine.attachments import (
    ABORTS_SELF,
    TESTING,
    Attachment,
    Commitment,
    Condition,
    Limit,
    Modifier,
    Repeater,
    Service,
)
from behaviours.engine.commitment import put_off_beneath
from behaviours.engine.compact import reusing
from behaviours.engine.node import FAILURE, INVALID, RUNNING, SUCCESS, Node
from behaviours.engine.retrying import try_again

_KINDS = Condition, Repeater, Commitment, Limit, Modifier, Service


class DecoratedNode:
    """A node together with its decorators and services, run as one step.

    From the outside in: result modifiers, conditions, time limit, loop, body.
    """

    __slots__ = (
        "_guard_mask",
        "_guards",
        "_lifetimes",
        "_limit",
        "_modifiers",
        "_only_tests",
        "_services",
        "_timed",
        "attachments",
        "commit",
        "conditions",
        "loop",
        "mind",
        "node",
        "refused_by",
    )

    def __init__(self, node: Node, attachments: Sequence[Attachment]) -> None:
        node.decorated_node = self
        self.node = node
        self.mind = node.mind
        self.attachments = parts = tuple(attachments)
        for part in parts:
            part.attach(node)
        of_kind: dict[type, tuple[Any, ...]] = dict.fromkeys(_KINDS, ())
        for part in parts:
            cls: type = type(part)
            for kind in _kinds_of(cls):
                of_kind[kind] += (part,)
        self.conditions: tuple[Condition, ...] = reusing(parts, of_kind[Condition])
        self.loop: Repeater | None = next(iter(of_kind[Repeater]), None)
        self.commit: Commitment | None = next(iter(of_kind[Commitment]), None)
        self.refused_by: Condition | None = None
        self._lifetimes = reusing(parts, tuple([part for part in parts if part.has_lifetime]))
        self._limit: Limit | None = next(iter(of_kind[Limit]), None)
        self._modifiers: tuple[Modifier, ...] = reusing(parts, of_kind[Modifier][::-1])
        self._services: tuple[Service, ...] = reusing(parts, of_kind[Service])
        self._only_tests = not self._lifetimes and all(part.kind != "modifier" for part in parts)
        # A committed node outlasts its own guards.
        guards = () if self.commit else tuple([one for one in self.conditions if one.abort in ABORTS_SELF])
        self._guards = reusing(self.conditions, guards)
        self._guard_mask = mask_of(guards)
        self._timed = any(guard.timed for guard in guards)

    def enter(self) -> Status:
        for condition in self.conditions:
            if not condition.admits():
                if self.refused_by is not condition:
                    self._note_refusal(condition)
                else:
                    self.mind.log.add("refuse_again", condition.plan.address, None, condition.last_write())
                return self._modified(FAILURE) if self._modifiers else FAILURE
        mind = self.mind
        if refused := self.refused_by:
            mind.records.append(
                ("allow", refused.plan.address, None, refused.last_write(), not self._only_tests)
            )
            self.refused_by = None
        elif self.conditions and not self._only_tests:
            # Its start cannot date these tests: an attachment may write first, and a loop starts it anew.
            mind.log.add("admit", self.node.plan.address)
        mind.watching |= self._guard_mask
        if self._timed:
            for guard in self._guards:
                guard.holds()  # For its wake-up; the answer is the one just given.
        return self.node.enter() if self._only_tests else self._enter_dressed()

    def resume(self) -> Status:
        mind = self.mind
        mind.watching |= self._guard_mask
        if self._timed or mind.dirty & self._guard_mask:
            broken = moved = None
            for guard in self._guards:
                if not guard.holds():
                    broken = moved = guard
                    break
                if moved is None and guard.moved_since_entry():
                    moved = guard
            if moved and put_off_beneath(self.node):
                mind.changed |= self._guard_mask  # So that the next pass tests them again.
            elif broken:
                return self._cut_short(broken, "is no longer true", broken.last_write())
            elif moved:
                mind.log.add("interrupt", moved.plan.address, "has a new value", moved.last_write())
                self._abort_body()
                self._end_attachments(restarting=True)
                return self.enter()
        if self._only_tests:
            return self.node.resume()
        if self.commit and self.commit.kept_back is not None:
            return self._modified(self._hand_over(self.commit))
        if self._limit and mind.frame > self._deadline(self._limit) and not put_off_beneath(self.node):
            return self._cut_short(self._limit, "ran out", None)  # It was put off until now.
        for service in self._services:
            service.run_if_due()
        loop = self.loop
        if loop is None:
            return self._settle(self.node.resume())
        return self._settle(
            self._pass(loop) if loop.between_passes else self._looped(loop, self.node.resume())
        )

    def abort(self) -> None:
        if self._only_tests:
            self.node.abort()
        elif self.commit and self.commit.kept_back is not None:
            self._hand_over(self.commit)
        else:
            self._abort_body()
            self._end_attachments()

    def _hand_over(self, commit: Commitment) -> Status:
        self.node.status = SUCCESS if commit.kept_back else FAILURE
        commit.kept_back = None
        return self.node.status

    def _enter_dressed(self) -> Status:
        for part in self.attachments:
            if part.plan.bound and part.kind not in TESTING and (reason := part.read_bound()):
                self.mind.records.append(self.node.plan.started)
                return self._modified(self.node.reject(f"{part.name}: {reason}"))
        if self.commit:
            self.commit.awaited = -1
        for part in self._lifetimes:
            self.mind.log.writer = part.plan.address
            part.begin()
        for service in self._services:
            service.run_if_due()
        return self._settle(self._pass(self.loop) if self.loop else self.node.enter())

    def _pass(self, loop: Repeater) -> Status:
        if loop.between_passes:  # Setting a state field costs far more than reading it.
            loop.between_passes = False
        self.mind.log.writer = loop.plan.address
        if (result := loop.prepare()) is not None:
            self.mind.log.add("skip", self.node.plan.address, result.value.lower())
            self.node.status = result
            return result
        mark = len(self.mind.records)
        status, idling = try_again(self.node, loop.idling)
        if idling != loop.idling:
            loop.idling = idling
        return self._looped(loop, status, logged=len(self.mind.records) > mark)

    def _looped(self, loop: Repeater, status: Status, logged: bool = True) -> Status:
        self.mind.log.writer = loop.plan.address
        if status is RUNNING or not loop.again(status):
            if not logged:  # The pass only repeated the last, but the loop's end is news.
                self.mind.log.add(status.value.lower(), self.node.plan.address)
            return status
        loop.between_passes = True
        self.node.status = RUNNING
        if logged:
            self.mind.log.add("repeat", self.node.plan.address)
        if loop.idling and not loop.counts_passes:
            self.mind.watching |= loop.plan.mask
        else:
            self.mind.wake_at(0)
        return RUNNING

    def _settle(self, status: Status) -> Status:
        if status is not RUNNING:
            return self._leave(status)
        if self._limit:
            deadline = self._deadline(self._limit)
            if self.mind.frame < deadline:
                self.mind.wake_at(deadline)
            elif not put_off_beneath(self.node):
                return self._cut_short(self._limit, "ran out", None)
        return RUNNING

    def _deadline(self, limit: Limit) -> int:
        self.mind.log.writer = limit.plan.address
        return limit.deadline()

    def _cut_short(self, part: Attachment, how: str, cause: int | None) -> Status:
        self.mind.log.add("interrupt", part.plan.address, how, cause)
        self._abort_body()
        return self._leave(FAILURE)

    def _abort_body(self) -> None:
        if self.loop and self.loop.between_passes:
            self.node.status = INVALID
            self.node.aborted = True
            self.mind.log.add("halt", self.node.plan.address)
        else:
            self.node.abort()

    def _leave(self, status: Status) -> Status:
        self._end_attachments()
        if self.commit and self.commit.awaited == self.mind.frame:
            self.commit.kept_back, self.commit.awaited = status is SUCCESS, -1
            self.node.status = RUNNING
            self.mind.wake_at(0)
            return RUNNING
        return self._modified(status) if self._modifiers else status

    def _end_attachments(self, restarting: bool = False) -> None:
        for part in reversed(self._lifetimes):
            self.mind.log.writer = part.plan.address
            if restarting:
                part.restart()
            else:
                part.end()

    def _modified(self, status: Status) -> Status:
        for modifier in self._modifiers:
            self.mind.log.writer = modifier.plan.address
            status = modifier.modify(status)
        return status

    def _note_refusal(self, condition: Condition) -> None:
        self.refused_by = condition
        self.node.status = FAILURE
        self.node.feedback_message = reason = condition.read_bound() if condition.plan.bound else ""
        # Its basis says that the refusals which follow it are logged too.
        self.mind.records.append(
            ("refuse", condition.plan.address, reason or None, condition.last_write(), True)
        )


def mask_of(parts: Iterable[Attachment]) -> int:
    mask = 0
    for part in parts:
        mask |= part.plan.mask
    return mask


@lru_cache(maxsize=256)
def _kinds_of(cls: type) -> tuple[type, ...]:
    return tuple(kind for kind in _KINDS if issubclass(cls, kind))
