"""Works out a trace's events from a program's statuses."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from behaviours.assets.files import Document
from behaviours.btcpp.monitoring.boards import Boards, Dump
from behaviours.btcpp.monitoring.chunking import Chunker, SavedAgent
from behaviours.btcpp.monitoring.declarations import AGENT, DECLARATIONS, FORCED, FOUND
from behaviours.btcpp.monitoring.program_tree import ProgramTree
from behaviours.btcpp.monitoring.transitions import (
    FAILURE,
    IDLE,
    IDLE_AFTER,
    RUNNING,
    SKIPPED,
    SUCCESS,
    Records,
)
from behaviours.engine.events import Record
from behaviours.trace.agent_states import OUTCOMES
from behaviours.trace.header import Header

TREE_FILE, BOARD_FILE = f"trees/{AGENT}.json", f"blackboards/{AGENT}.json"
# The debugger indexes an agent's events as objects, which take about 160 bytes each.
MOST_EVENTS = 4_000_000
_WRITER = ("the program",)
_UNSURE = SKIPPED + 1  # In place of a status: it was running before transitions were lost.


def _events_between(old: int, new: int) -> tuple[str, ...]:
    """A node that ends in its first tick reports only its result. One that is halted just becomes idle."""
    ending = {RUNNING: ("abort",), _UNSURE: ("unseen",)}.get(old, ())
    if new in (SUCCESS, FAILURE):
        result = "success" if new == SUCCESS else "failure"
        return (result,) if ending else ("start", result)
    if new == RUNNING:
        return () if old == RUNNING else (*ending, "start")
    return ending if new == IDLE else (*ending, "skipped")


_EVENTS = [[_events_between(old, new) for new in range(SKIPPED + 1)] for old in range(_UNSURE + 1)]
_LAST_EVENT = {
    RUNNING: "start",
    SUCCESS: "success",
    FAILURE: "failure",
    IDLE_AFTER + RUNNING: "abort",
    IDLE_AFTER + SUCCESS: "success",
    IDLE_AFTER + FAILURE: "failure",
}


class StatusTrace(Chunker):
    """The trace of a BehaviorTree.CPP program. A frame is a sixtieth of a second, and not a tick."""

    def __init__(self, tree: ProgramTree) -> None:
        self.forced: dict[int, str] = {}  # "success" or "failure", by uid.
        self._trees: dict[bytes, int] = {}
        documents = self._adopt(tree)
        self.header = Header(
            release="BehaviorTree.CPP", documents=documents, built_in=DECLARATIONS, statuses_only=True
        )
        super().__init__(self._saved)

    def status(self, uid: int) -> int:
        return self._statuses[uid]

    def take(self, transitions: Records, frames: NDArray[np.int64]) -> None:
        """`frames` never decrease. One that has passed counts as the latest."""
        cuts = [0, *(np.flatnonzero(np.diff(frames)) + 1).tolist(), len(frames)] if len(frames) else []
        statuses, ids, latest = self._statuses, self.ids, self._latest
        for start, stop in pairwise(cuts):
            self.go_to(int(frames[start]))
            records: list[Record] = []
            part = transitions[start:stop]
            for uid, status in zip(part["uid"].tolist(), part["status"].tolist(), strict=True):
                for kind in _EVENTS[statuses[uid]][status]:
                    latest[uid] = kind
                    records.append((kind, ids[uid], None, None))
                statuses[uid] = status
            self.add(records)

    def lose(self) -> None:
        """Some transitions will never come, so a node that was running may have ended in any way."""
        self.note("lost")
        self._statuses.update({uid: _UNSURE for uid, status in self._statuses.items() if status == RUNNING})

    def correct(self, statuses: Iterable[tuple[int, int]], but: Collection[int] = ()) -> None:
        """Brings each node to its status in a list, but for those whose transitions are about to be taken."""
        records: list[Record] = []
        for uid, status in statuses:
            if uid in but:
                continue
            was = self._latest.get(uid)
            kind = _LAST_EVENT.get(status, "unseen" if was == "start" else was)
            if kind and kind != was:
                self._latest[uid] = kind
                records.append((kind, self.ids[uid], None, None, FOUND))
            self._statuses[uid] = status if status < IDLE_AFTER else IDLE
        self.add(records)

    def take_boards(self, dump: Dump) -> None:
        records: list[Record] = []
        for label, value in self.boards.changes(dump):
            self._keys[label] = value, self.number_of(len(records))
            records.append(("write", label, value, None, _WRITER))
        if self.boards.has_new_keys:
            self.edit({BOARD_FILE: self.boards.document()})
        self.add(records)

    def note(self, kind: str, uid: int | None = None, detail: Any = None) -> None:
        """Logs an event of a node, or of the whole program."""
        self.add([(kind, "" if uid is None else self.ids[uid], detail, None)])

    def force(self, uid: int, result: str) -> None:
        """Notes that a node is given this result at every tick; with "", that it runs as usual."""
        if result != self.forced.get(uid, ""):
            self.forced = {own: one for own, one in (self.forced | {uid: result}).items() if one}
            self.note("force", uid, result)

    def restart(self, tree: ProgramTree) -> None:
        """The program has begun again. What is recorded so far stays, with the tree that it had."""
        for uid in list(self.forced):
            self.force(uid, "")
        self.correct((uid, IDLE) for uid in self.ids)
        self.go_to(self.frame + 1)
        is_same, documents = tree.xml == self.tree.xml, self._adopt(tree)
        self.edit({BOARD_FILE: documents[BOARD_FILE]} if is_same else documents)
        self.note("forget")
        self.note("reconnect", None, "the same tree" if is_same else f"another tree, {tree.name}")

    def _adopt(self, tree: ProgramTree) -> dict[str, Document]:
        """Another tree's nodes get other ids, so that no breakpoint passes to a node with the same uid."""
        number = self._trees.setdefault(tree.xml, len(self._trees) + 1)
        self.tree, self.boards = tree, Boards(tree.boards[0])
        self.ids = {uid: f"{uid}.{number}" if number > 1 else str(uid) for uid in tree.uids}
        self._statuses = dict.fromkeys(tree.uids, IDLE)
        self._latest: dict[int, str] = {}  # The kind of each node's latest event.
        self._keys: dict[str, tuple[Any, int]] = {}
        return {TREE_FILE: tree.document(self.ids), BOARD_FILE: self.boards.document()}

    def _saved(self) -> SavedAgent:
        outcomes = ((uid, OUTCOMES[kind]) for uid, kind in self._latest.items())
        nodes = {self.ids[uid]: {"status": outcome} for uid, outcome in outcomes if outcome}
        forced = {self.ids[uid]: result for uid, result in self.forced.items()}
        return SavedAgent({FORCED: forced}, self._keys, nodes)
