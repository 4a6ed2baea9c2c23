"""Doing what the timetable says."""

from collections.abc import Mapping
from typing import Any

from py_trees.common import Status

from behaviours import Key, param, state
from behaviours.engine.clock import FRAMES_A_SECOND, NEVER, frames
from behaviours.engine.node import RUNNING, SUCCESS, Composite
from behaviours.keys.declarations import KeySpec
from levels.daylight import time_of_day
from runtime.features.routines.archetype_fields import Entry
from runtime.features.routines.clock import CLOCK, entries_now, next_frame_at
from runtime.features.routines.loading import SLOT
from runtime.world.body_task import BodyTask


class FollowRoutine(BodyTask, Composite):
    """Does what the agent's routine says for this hour, and changes activity as each entry begins.

    It runs until it is aborted, and then takes up whichever entry holds. It fails with no routine.
    """

    icon = "calendar-clock"
    search_words = "routine, schedule, timetable, hour, day, night, daily, clock, chores, time of day"
    child_count = (0, 0)  # The compiler gives it one for each of the agent's entries.
    children_from = SLOT

    retry: float | None = param(
        3.0,
        doc="The pause before an activity that failed is tried again. With none, this fails too.",
        unit="s",
        minimum=0,
        title="Tries again after",
    )
    clock: Key
    entry: str = state("")  # The time of the one in hand.
    began: int = state(0)
    again: int | None = state(0)  # The frame from which its activity is to be started, if it is.
    finished: str = state("")  # The time of an entry that is not to be redone,
    finished_until: int | None = state(None)  # and the frame at which the next begins.

    @classmethod
    def hidden_keys(cls, values: Mapping[str, Any]) -> dict[str, KeySpec]:
        return {"clock": CLOCK}

    def initialise(self) -> None:
        self.entry = ""

    def update(self) -> Status:
        if (entries := entries_now(self.agent)) is None:
            return self.fail("the agent has no routine")
        entry, ends = entries[0], next_frame_at(self.agent.world, entries[1].hour % 24)
        if self.finished != entry.time or self.frame >= (self.finished_until or NEVER):
            self.finished = ""
        if entry.time != self.entry:
            self.abort_children()
            self.entry, self.again = entry.time, None if self.finished else self.frame
        status = self._act(entry, ends)
        self.mind.log.writer = self.plan.address
        return status

    def _act(self, entry: Entry, ends: int) -> Status:
        step = next(one for one in self.steps if one.node.plan.address.endswith(f"/{entry.time}"))
        if step.node.status is RUNNING:
            status = step.resume()
        elif self.again is None or self.frame < self.again:
            return self.sleep(min(ends, self.again or NEVER))
        else:
            self.began = self.frame
            status = step.enter()
        if status is RUNNING:
            return self.sleep(ends)
        if status is not SUCCESS and self.retry is None:
            return self.fail(f"from {entry.time} its routine is {entry.title}, and that failed")
        if status is not SUCCESS:
            self.again = self.frame + max(1, frames(self.retry or 0))
        elif entry.then == "repeat":  # What takes no time is not done in every frame.
            self.again = max(self.frame + 1, self.began + FRAMES_A_SECOND)
        else:
            self.again = None
            if entry.then == "finish":
                self.finished, self.finished_until = entry.time, None if ends == NEVER else ends
        return self.sleep(min(ends, self.again or NEVER))

    def terminate(self, new_status: Status) -> None:
        self.abort_children()

    def progress(self) -> str:
        entries = entries_now(self.agent)
        return f"{time_of_day(self.agent.world.hour)} · {entries[0].title}" if entries else ""
