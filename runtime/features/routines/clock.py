"""Which entry of a routine holds, and the frame at which the clock next comes to an hour."""

import math

from behaviours.engine.clock import FRAMES_A_SECOND, NEVER
from behaviours.keys.declarations import hidden_key
from runtime.features.routines.archetype_fields import Entry, Timetable
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.snapshots.traits import Traits

# Written when the clock comes to an hour that the agent asked about, or is set.
CLOCK = hidden_key("news", "clock", "agent", ())


class Clock(Traits):
    """The base of the feature that wakes agents by the clock. A recorded frame has none."""

    def wake_at(self, agent: AgentView, hour: float) -> None:
        raise NotImplementedError


def next_frame_at(world: Snapshot, hour: float) -> int:
    """The first after this one in which the clock has come to that hour."""
    day = world.level.daylight
    if day is None or not day.length:
        return NEVER
    ahead = (hour - world.hour) % 24 * max(day.length, 1.0) * FRAMES_A_SECOND / 24
    frame = world.frame + max(1, math.floor(ahead) - 1)
    while (world.hour_at(frame) - hour) % 24 > 12:  # Rounding must not make it a frame early.
        frame += 1
    return frame


def entries_now(agent: AgentView) -> tuple[Entry, Entry] | None:
    """The entry of its routine that holds, and the next. The day's last holds until its first."""
    routine = sorted(Timetable.of(agent.spec.archetype).routine, key=lambda entry: entry.hour % 24)
    begun = sum(entry.hour % 24 <= agent.world.hour for entry in routine)
    return (routine[begun - 1], routine[begun % len(routine)]) if routine else None
