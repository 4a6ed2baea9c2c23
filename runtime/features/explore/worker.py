"""What a worker does for an exploration: a trial, or the shrinking of a sighting."""

from collections.abc import Callable
from functools import lru_cache

import msgspec

from behaviours.assets.problems import BadInput
from runtime.features.explore.findings import Finding
from runtime.features.explore.setting import Setting
from runtime.features.explore.shrinking import Case, shrink
from runtime.features.explore.trials import Outcome, Trial, run_trial
from runtime.scenarios.packed import ONE_AT_A_TIME, PackedProject

Job = Trial | Case


class Reply(msgspec.Struct, frozen=True):
    """A trial's outcome, a case's finding if it has one, or why the job could not be done."""

    outcome: Outcome | None = None
    finding: Finding | None = None
    error: str = ""


def do_job(setting: Setting, job: Job, stopped: Callable[[], bool] = bool) -> bytes:
    """Packed even in this process, so that what comes of it is the same wherever it was done."""
    try:
        if isinstance(job, Trial):
            reply = Reply(outcome=run_trial(setting, job, stopped))
        else:
            reply = Reply(finding=shrink(setting, job, stopped))
    except BadInput as error:
        reply = Reply(error=str(error))
    return msgspec.msgpack.encode(reply)


def work(packed: PackedProject, level: str, job: Job) -> bytes:
    with ONE_AT_A_TIME:
        try:
            return do_job(_kept(packed, level).setting, job)
        except BadInput as error:
            return msgspec.msgpack.encode(Reply(error=str(error)))


class Unpacked:
    """The setting of a packed project, whose folder goes when this does. Raises `BadInput`."""

    def __init__(self, packed: PackedProject, level: str) -> None:
        self.setting = Setting(packed.unpacked(self), level)


_kept = lru_cache(2)(Unpacked)
