"""The tests by which an agent is stuck, thrashing, frozen or astray.

Each errs towards silence: whatever could be by design is let pass.
"""

from collections import Counter
from typing import ClassVar, NamedTuple

from behaviours.assets.wording import listed
from behaviours.engine.clock import NEVER, frames
from behaviours.engine.node import Node
from behaviours.engine.plan import PartPlan
from behaviours.trace.words import brief
from behaviours.trees.states import is_transition
from runtime.debugging.mistakes import is_limited
from runtime.debugging.outline import Outline, outline_of
from runtime.features.explore.archetype_fields import Trouble, settings_of
from runtime.features.explore.posts import is_at_post, running_nodes
from runtime.features.explore.vitals import SAMPLE, VitalSigns
from runtime.kernels.bodies import NOBODY
from runtime.world.entities import Agent

STUCK_SECONDS = 10.0
FROZEN_SECONDS = 20.0
THRASHING_TIMES, THRASHING_SECONDS = 6, 3.0
# Tasks whose work is to stand, for as long as it takes. By name, since a feature may be left out.
_PATIENT = frozenset({"WaitFor", "UseThing", "HoldFormation", "FollowRoutine", "KeepDistance"})
_TIMERS = ("until", "staying_until", "leaves")  # The fields in which a task keeps the end of a wait.


class Symptom(NamedTuple):
    """What is wrong with an agent, in words that follow its id, and the part of its tree to blame."""

    text: str
    part: PartPlan


class Detector:
    """The base of the tests. One is asked about each agent with a running tree, at every sample of a run."""

    kind: ClassVar[Trouble]

    def __init__(self, signs: VitalSigns) -> None:
        self._signs = signs

    def symptom(self, agent: Agent, now: int) -> Symptom | None:
        raise NotImplementedError


class Stuck(Detector):
    """The test that an agent keeps trying to go somewhere, and gets nowhere."""

    kind = "stuck"

    def __init__(self, signs: VitalSigns, seconds: float = STUCK_SECONDS) -> None:
        super().__init__(signs)
        self._seconds, self._frames = seconds, frames(seconds)

    def symptom(self, agent: Agent, now: int) -> Symptom | None:
        own = self._signs.of[agent.id]
        if now - max(own.still_since, own.acted) < self._frames:
            return None
        parts, order = _outline(agent).plan.parts, agent.orders.get("move")
        is_walking = own.walking_since is not None and now - own.walking_since >= self._frames
        if is_walking and order and (part := parts.get(order.owner)):
            return self._stuck(agent, part, "has got it nowhere")
        if own.giving_up is None or self._signs.has_enemy_in_sight(agent):  # It may glare across a moat.
            return None
        first, latest, event = own.giving_up
        is_still_trying = latest - first >= self._frames and now - latest <= self._frames
        # One at its post that is called where it cannot go, and stays, has done right.
        if is_still_trying and (part := parts.get(event.subject)) and own.disturbed <= now - self._frames:
            return self._stuck(agent, part, f"has kept failing, as {event.detail}")
        return None

    def _stuck(self, agent: Agent, part: PartPlan, how: str) -> Symptom:
        return Symptom(f"is stuck at {brief(agent.at)}: for {self._seconds:g} s {part.title} {how}", part)


class Thrashing(Detector):
    """The test that one condition or transition keeps breaking off what an agent has only just begun."""

    kind = "thrashing"

    def __init__(
        self, signs: VitalSigns, times: int = THRASHING_TIMES, seconds: float = THRASHING_SECONDS
    ) -> None:
        super().__init__(signs)
        self._times, self._seconds, self._frames = times, seconds, frames(seconds)

    def symptom(self, agent: Agent, now: int) -> Symptom | None:
        own = self._signs.of[agent.id]
        since = max(now - self._frames, own.acted)  # One that gets its blows in is not dithering.
        if len(own.switches) < self._times or own.switches[-self._times][0] <= since:
            return None
        outline = _outline(agent)
        counts = Counter(address for frame, address in own.switches if frame > since)
        parts = [
            part
            for address, part in outline.plan.parts.items()
            if 2 * counts[address] >= self._times
            and (not is_transition(part) or part.values["on"] == "always")
        ]
        if (most := max((counts[part.address] for part in parts), default=0)) < self._times:
            return None
        names = listed([outline.name(part.address) for part in parts])
        text = f"is thrashing: {names} broke off what it was doing {most} times within {self._seconds:g} s"
        # Two that take turns may differ by one, and must not be told as two causes.
        return Symptom(text, next(part for part in parts if counts[part.address] >= most - 1))


class Frozen(Detector):
    """The test that an agent stands away from its post, does nothing, and has nothing to wait for."""

    kind = "frozen"

    def __init__(self, signs: VitalSigns, seconds: float = FROZEN_SECONDS) -> None:
        super().__init__(signs)
        self._seconds, self._frames = seconds, frames(seconds)

    def idle_for(self, agent: Agent, now: int) -> int:
        own = self._signs.of[agent.id]
        return now - max(own.still_since, own.acted, own.progressed)

    def symptom(self, agent: Agent, now: int) -> Symptom | None:
        if self.idle_for(agent, now) < self._frames or not self.has_no_reason(agent, now):
            return None
        lead = f"is frozen at {brief(agent.at)}: for {self._seconds:g} s"
        nodes, outline = running_nodes(agent), _outline(agent)
        if tasks := [node.plan for node in nodes if node.kind == "task"]:
            return Symptom(f"{lead} it has been in {tasks[0].title}, which does not end", tasks[0])
        repeating = agent.mind.repeating if agent.mind else ()
        tried = [outline.plan.parts[one[1]] for one in repeating if one[0] == "start"]
        if tasks := [part for part in tried if part.cls.kind == "task"]:
            return Symptom(f"{lead} {tasks[-1].title} has ended at once, and changed nothing", tasks[-1])
        return Symptom(
            f"{lead} its tree has had nothing to run", nodes[-1].plan if nodes else outline.plan.root
        )

    def has_no_reason(self, agent: Agent, now: int) -> bool:
        """For standing where it does."""
        world, own = agent.world, self._signs.of[agent.id]
        is_held_up = own.walking_since is not None or own.giving_up is not None or agent.is_waiting_its_turn
        if agent.spec.archetype.player or is_held_up or self._signs.has_enemy_in_sight(agent):
            return False
        if world.bodies.cells["speed"][agent.row] == 0 or is_at_post(agent):
            return False
        if world.bodies.cells["lingers"][agent.row]:  # It is where it was sent, unless that was to fetch.
            goal = world.bodies.cells["goal_body"][agent.row]
            sought = world.entities.get(world.ids[goal]) if goal != NOBODY else None
            return sought is not None and sought.kind == "pickup"
        tasks = (node for node in running_nodes(agent) if node.kind == "task")
        return not any(_is_waiting(task, now) or is_limited(task.plan, _outline(agent)) for task in tasks)


class Astray(Detector):
    """The test that an agent has been left in peace, and has not gone back to its post."""

    kind = "astray"

    def __init__(self, signs: VitalSigns, seconds: float | None = None) -> None:
        super().__init__(signs)
        self._seconds = seconds
        self.was_at_post: dict[str, int] = {}
        self._waypoints: dict[str, int] = {}
        self._throughout: dict[str, list[PartPlan]] = {}  # The nodes that have run at each of late samples.

    def symptom(self, agent: Agent, now: int) -> Symptom | None:
        has_moved_on = self._waypoints.get(agent.id) != agent.progress.index
        self._waypoints[agent.id] = agent.progress.index
        if has_moved_on or is_at_post(agent):
            self.was_at_post[agent.id] = now
        # What a team mate sees may reach it through a shared key, which is no stimulus.
        disturbed = max(self._signs.of[agent.id].disturbed, self._signs.team_engaged.get(agent.team, 0))
        away = now - max(self.was_at_post[agent.id], disturbed)
        seconds = self._seconds or settings_of(agent.spec.archetype).returns_within
        if 2 * away < frames(seconds) + SAMPLE:
            self._throughout.pop(agent.id, None)
            return None
        running = [node.plan for node in running_nodes(agent)]
        kept = self._throughout.get(agent.id) or running
        kept = self._throughout[agent.id] = [part for part in kept if part in running or not running]
        if away < frames(seconds):
            return None
        part = kept[-1] if kept else _outline(agent).plan.root
        post = "patrol" if agent.patrol else "post"
        text = f"has not gone back to its {post}: after {seconds:g} s of peace it is at {brief(agent.at)}"
        return Symptom(f"{text}, still in {part.title}" if kept else text, part)


def is_thinking(agent: Agent) -> bool:
    return agent.mind is not None and not agent.mind.suspended


def is_allowed(agent: Agent, kind: str) -> bool:
    return kind in settings_of(agent.spec.archetype).may_be


def _outline(agent: Agent) -> Outline:
    assert agent.mind is not None
    return outline_of(agent.mind.plan)


def _is_waiting(task: Node, now: int) -> bool:
    ends = (getattr(task, name, None) for name in _TIMERS)
    has_timer = any(isinstance(end, int) and now <= end < NEVER for end in ends)
    return has_timer or task.plan.cls.__name__ in _PATIENT
