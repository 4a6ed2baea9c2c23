"""Following a trail."""

import math

from py_trees.common import Status

from behaviours import Key, Point, frames, key_param, param, state
from behaviours.bodies.tasks import PACE
from behaviours.trace.words import brief
from runtime.features.trails.archetype_fields import TRAILS
from runtime.features.trails.finding import tracking_of
from runtime.features.trails.following import first_mark, next_mark, why_lost
from runtime.features.trails.marks import Mark
from runtime.features.trails.tracking import come_to_know
from runtime.kernels.geometry import line_is_clear
from runtime.world.body_task import BodyTask

_WITHIN = 0.35  # Metres from a mark at which it looks for the next.
_QUIET = frames(2)  # For this long after a step, its sense has nothing to say of the trail.


class FollowTrail(BodyTask):
    """Walks to a trail that its tracking has found, and along it mark by mark towards the fresher end.

    It succeeds on coming up to whoever left it. It fails where the trail is broken or has faded, is too
    dark to see, or goes through a door that the agent cannot open.
    """

    icon = "shoe-print"
    search_words = "track, scent, smell, sniff, footprints, tracks, dog, hunt, blood, spoor"
    label = "from {start}"

    start: Point = param(doc="Where the trail was found.", title="From")
    trail_kind: str = param(
        "", doc="The kind to follow. With none, any that it tracks.", among=TRAILS, title="Kind"
    )
    reach: float = param(
        1.5,
        doc="How far it casts about for a fresher mark, and so the widest gap that it gets over.",
        unit="m",
        minimum=1,
        maximum=16,
        title="Casts about for",
    )
    pace: float = PACE
    reached: Key | None = key_param(
        doc="The key that gets the last mark that it came to, when it ends.",
        types=("point",),
        writes=True,
        optional=True,
        title="Put the end in",
    )
    mark: Mark | None = state(None)

    def initialise(self) -> None:
        self.mark = None

    def update(self) -> Status:
        agent, last = self.agent, self.mark
        if (sense := tracking_of(agent)) is None:
            return self.fail(f"{agent.id} has no sense for finding trails")
        if last is None:
            if mark := first_mark(agent, sense, self.start, self.reach, self.trail_kind):
                return self._walk_to(mark)
            return self.fail(f"no trail that it tracks is at {brief(self.start)}, or it has faded")
        if self._has_met(last):
            self.because = agent.world.log.add("trail_ended", last.left_by, None, self._began)
            return self._stop_at(last, Status.SUCCESS)
        if (walked := self.result_of("move")) is Status.RUNNING or self.displaced("move"):
            return walked
        if walked is Status.SUCCESS and (mark := next_mark(agent, sense, last, self.reach)):
            self.because = None
            return self._walk_to(mark)
        reason = (
            why_lost(agent, sense, last, self.reach) if walked is Status.SUCCESS else self.feedback_message
        )
        self.because = agent.world.log.add("lost_trail", last.left_by, reason, self._began)
        return self._stop_at(last, self.fail(f"it lost {last.title}: {reason}"))

    def progress(self) -> str:
        return self.mark.title if self.mark else ""

    def _has_met(self, mark: Mark) -> bool:
        agent = self.agent
        other = agent.world.agents.get(mark.left_by)
        is_near = other and math.dist(agent.at, other.at) <= agent.radius + other.radius + 1
        return bool(other and is_near and line_is_clear(agent.world.grid.solid, *agent.at, *other.at))

    def _walk_to(self, mark: Mark) -> Status:
        self.mark = mark
        come_to_know(self.agent, mark, _QUIET)
        self.take("move")
        self.agent.world.movement.go_to(self.agent, mark.at, _WITHIN, False, self.pace)
        return self.sleep() if self.agent.orders["move"].status == "running" else Status.RUNNING

    def _stop_at(self, mark: Mark, status: Status) -> Status:
        if self.reached:
            self.reached.set(mark.at)
        return status
