"""A node's change of status, as both Groot2's protocol and a .btlog pack it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

IDLE, RUNNING, SUCCESS, FAILURE, SKIPPED = range(5)
IDLE_AFTER = 10  # In a list of statuses, this plus the status that an idle node had last.

TRANSITION = np.dtype([("low", "<u4"), ("high", "<u2"), ("uid", "<u2"), ("status", "u1")])
STATUS = np.dtype([("uid", "<u2"), ("status", "u1")])
Records = NDArray[Any]  # Of either of those.


def microseconds(transitions: Records) -> NDArray[np.int64]:
    """Since the recording began."""
    times: NDArray[np.int64] = transitions["high"].astype(np.int64) << 32 | transitions["low"]
    return times


def first_fault(records: Records, is_known: NDArray[np.bool_]) -> tuple[int, str]:
    """How many records come before one that makes no sense, and what is wrong with that.

    `is_known` has an entry for every possible uid.
    """
    statuses = records["status"]
    if records.dtype == STATUS:
        statuses = np.where(statuses >= IDLE_AFTER, statuses - IDLE_AFTER, statuses)
    wrong = np.flatnonzero(~is_known[records["uid"]] | (statuses > SKIPPED))
    if not len(wrong):
        return len(records), ""
    uid, status = (int(records[name][wrong[0]]) for name in ("uid", "status"))
    cause = (
        f"the unknown status {status}" if is_known[uid] else f"the uid {uid}, which no node of the tree has"
    )
    return int(wrong[0]), cause
