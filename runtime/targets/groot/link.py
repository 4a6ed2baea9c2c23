"""The thread that talks to a program."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing, suppress
from time import monotonic
from typing import Any

import msgspec
import numpy as np
import zmq

from behaviours.assets.problems import BadInput
from behaviours.btcpp.monitoring.boards import Dump
from behaviours.btcpp.monitoring.program_tree import UIDS, ProgramTree
from behaviours.btcpp.monitoring.transitions import STATUS, TRANSITION, Records, first_fault
from runtime.targets.groot import client as requests
from runtime.targets.groot.client import Address, Client, Gone, Malformed, Refused, Request
from runtime.targets.groot.hooks import Hooks
from runtime.targets.groot.reports import (
    Batch,
    Closed,
    Dumped,
    Forced,
    Held,
    Opened,
    Orders,
    Plan,
    Released,
    Report,
)

BUFFER = 1_000  # The transitions that a publisher keeps.
_BETWEEN_DRAINS, _WHEN_BUSY = 0.012, 0.002
_BETWEEN_DUMPS = 0.1
_BEFORE_RETRYING = 0.1
_PRIMING = 0.2
_MOST_WAITING = 200  # Reports. Past that the publisher's buffer is left to overflow, which is then told.
_DUMP = msgspec.msgpack.Decoder(Dump | None)


class Link(threading.Thread):
    """The thread that follows whatever publishes at an address, until it is told to leave.

    A busy window would overflow the publisher's buffer, and after five silent seconds lose its breakpoints.
    """

    def __init__(self, address: Address) -> None:
        super().__init__(name=f"Groot2 at {address}")
        self.reports: deque[Report] = deque()
        self.has_tree = False  # Some program has sent one.
        self.heard_at = monotonic()
        self._address, self._leaving = address, threading.Event()

    def leave(self) -> None:
        """It does not wait. The interpreter does, before it exits."""
        self._leaving.set()

    def run(self) -> None:
        try:
            while self._is_wanted():
                with closing(Client(self._address, self._is_wanted)) as client:
                    try:
                        with suppress(Gone):
                            xml, self.has_tree = client.ask(requests.TREE), True
                            for _ in _Visit(client, ProgramTree(xml, ""), self.reports).follow():
                                self.heard_at = monotonic()
                    finally:
                        client.leave()
                self.reports.append(Closed())
                self._leaving.wait(_BEFORE_RETRYING)
        except BadInput as error:
            problem = error.problems[0]
            self.reports.append(
                Closed(": ".join(filter(None, ("its tree cannot be shown", problem.where, problem.message))))
            )
        except (Malformed, Refused, zmq.ZMQError) as error:
            self.reports.append(Closed(str(error)))

    def _is_wanted(self) -> bool:
        return not self._leaving.is_set() and threading.main_thread().is_alive()


class _Visit:
    """The work of one connection."""

    def __init__(self, client: Client, tree: ProgramTree, reports: deque[Report]) -> None:
        self._client, self._tree, self._reports = client, tree, reports
        self._hooks, self._orders = Hooks(client), Orders()
        self._boards = ";".join(self._tree.boards).encode()
        self._dumped, self._dump_due = b"", 0.0
        self._needs_statuses = True
        self._distinct = dict.fromkeys(tree.boards, True)

    def follow(self) -> Iterator[None]:
        """Yields after each round of requests, and ends only by raising."""
        client, hooks, orders = self._client, self._hooks, self._orders
        client.ask(requests.REMOVE_ALL)  # A debugger that was killed leaves its own, which would now wake.
        self._prime()
        client.ask(requests.RECORD, b"start")
        orders.hears_notices = client.hears_notices
        self._reports.append(Opened(self._tree, monotonic(), orders))
        wait, forced = 0.0, orders.plan.forced
        while True:
            yield
            is_held = any([hooks.reach(uid) for uid in client.reached(wait)])  # noqa: C419 (each counts)
            wait = _BETWEEN_DRAINS
            if is_held or len(self._reports) < _MOST_WAITING:
                wait = _WHEN_BUSY if self._drain() > BUFFER // 8 or hooks.held else wait
                self._dump(is_held)
            if is_held and hooks.held:
                self._reports.append(Held(hooks.held))
            # A hold that could not be heard of would stop the program for good.
            orders.hears_notices = client.hears_notices
            is_releasing = bool(orders.releases)  # Read first, so that the plan is as new as the release.
            plan = orders.plan if client.hears_notices else Plan({}, {})
            hooks.settle(plan.hooks)
            orders.holds_after = hooks.holds_after
            if not hooks.is_settled(plan.hooks):
                continue
            if plan.forced != forced:
                self._reports.append(Forced(forced := plan.forced))
            if is_releasing:
                self._reports.append(Released(monotonic()))
                hooks.release(orders.releases.popleft(), plan.hooks)

    def _prime(self) -> None:
        """Before 4.10, a publisher sizes its reply for the transitions and only then locks them.

        One that is made in between is written past the end. So it is first made to send many while it is not
        recording, and keeps that room.
        """
        self._client.ask(requests.RECORD, b"start")
        until = monotonic() + _PRIMING
        while monotonic() < until:
            list(self._client.reached(_BETWEEN_DRAINS))
        self._client.ask(requests.RECORD, b"stop")
        self._client.ask(requests.TRANSITIONS)

    def _drain(self) -> int:
        """Returns how many transitions there were."""
        at, (first, has_gap) = monotonic(), self._transitions()
        if not (has_gap or self._needs_statuses):
            self._reports.append(Batch(at, first, False, None))
            return len(first)
        # A node that is in neither lot has had the same status all through them.
        statuses = self._checked(requests.STATUSES, self._records(requests.STATUSES, STATUS))
        later, (second, self._needs_statuses) = monotonic(), self._transitions()
        if self._needs_statuses:
            settled = statuses[~np.isin(statuses["uid"], second["uid"])]
            between = Batch(at, first[:0], False, settled)
            self._reports += [Batch(at, first, has_gap, None), between, Batch(later, second, True, None)]
        else:
            self._reports.append(Batch(later, np.concatenate([first, second]), has_gap, statuses))
        return len(first) + len(second)

    def _transitions(self) -> tuple[Records, bool]:
        """And whether any may have been lost. Those that the race in `_prime` loses come as zeros."""
        found = self._records(requests.TRANSITIONS, TRANSITION)
        kept = found[(found["uid"] != 0) | (found["status"] != 0)]
        return self._checked(requests.TRANSITIONS, kept), len(found) >= BUFFER or len(kept) < len(found)

    def _records(self, request: Request, kind: np.dtype[Any]) -> Records:
        if len(data := self._client.ask(request)) % kind.itemsize:
            raise Malformed(request, f"has {len(data):,} bytes, which are not records of {kind.itemsize}")
        if len(data) > kind.itemsize * UIDS:
            raise Malformed(request, f"is past the limit of {UIDS:,} records")
        return np.frombuffer(data, kind)

    def _checked(self, request: Request, records: Records) -> Records:
        if fault := first_fault(records, self._tree.has_uid)[1]:
            raise Malformed(request, f"has {fault}")
        return records

    def _dump(self, at_once: bool) -> None:
        """Large blackboards are read less often, since the program packs them while it runs."""
        if not self._boards or not (at_once or monotonic() >= self._dump_due):
            return
        began = monotonic()
        try:
            if (data := self._client.ask(requests.BLACKBOARDS, self._boards)) != self._dumped:
                boards = (_DUMP.decode(data) or {}).items()
                self._reports.append(Dumped({name: keys for name, keys in boards if self._is_distinct(name)}))
                self._dumped = data
        except (Refused, msgspec.DecodeError, ValueError, RecursionError) as error:
            cause = (
                error if isinstance(error, Refused) else Malformed(requests.BLACKBOARDS, f"is bad: {error}")
            )
            self._reports.append(f"The program's keys are no longer read, as {cause}.")
            self._boards = b""
        self._dump_due = monotonic() + max(_BETWEEN_DUMPS, 10 * min(monotonic() - began, _BETWEEN_DUMPS))

    def _is_distinct(self, board: str) -> bool:
        """Release 4.10 adds the outermost blackboard as "ROOT", even if that is the main tree's."""
        if board == "ROOT" and board not in self._distinct:
            above_main = _DUMP.decode(self._client.ask(requests.BLACKBOARDS, self._tree.boards[0].encode()))
            self._distinct[board] = board in (above_main or {})
        return self._distinct.get(board, False)
