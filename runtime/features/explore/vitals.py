"""What each agent has lately done and noticed, which the detectors read."""

import math
from collections import defaultdict, deque

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from runtime.kernels.bodies import AWAITING_PATH, WALKING
from runtime.scenarios.frames import Frame, Happening
from runtime.snapshots.event_kinds import event_kinds
from runtime.world.entities import Agent
from runtime.world.world import World

SAMPLE = FRAMES_A_SECOND // 2  # Frames between looks at where everyone is.
_STILL_WITHIN = 0.5  # Metres.
_MOST_SWITCHES = 200
_SWITCHES = frozenset({"preempt", "interrupt", "outscore", "transition"})
_ENDINGS = frozenset({"success", "failure", "abort", "halt"})
_ACTS = frozenset({"used", "reloaded", "used_thing"})
_UNDISTURBING = frozenset({"overheard", "forgot", "predicted"})
_OF_BODIES = frozenset({"saw", "lost", "touched", "parted"})  # These disturb it only if the other is hostile.


class Vitals:
    """One agent's recent past. Each time is a frame."""

    def __init__(self) -> None:
        self.place: Point | None = None
        self.still_since = 0  # It has been within half a metre of `place`.
        self.walking_since: int | None = None  # It has been under way, and not in a queue.
        self.acted = self.disturbed = 0
        self.progressed = 0  # A node that had taken some time ended.
        self.sees = ""
        self.started: dict[str, int] = {}  # By address.
        self.switches: deque[tuple[int, str]] = deque(maxlen=_MOST_SWITCHES)  # Each with what decided it.
        # The moves that it has given up since it last got anywhere: the first's frame, and the latest.
        self.giving_up: tuple[int, int, Happening] | None = None


class VitalSigns:
    """The watcher that keeps every agent's `Vitals` through a run. All the detectors of a run share one."""

    def __init__(self, world: World) -> None:
        self.of: defaultdict[str, Vitals] = defaultdict(Vitals)
        self.team_engaged: dict[str | None, int] = {}  # When any of a team last had an enemy in sight.
        self._world, self._looked = world, -1
        kinds = event_kinds(world.project).items()
        self._stimuli = {name for name, kind in kinds if kind.stimulus} - _UNDISTURBING

    @classmethod
    def upto(cls, frame: Frame) -> "VitalSigns":
        """It must be asked for in every frame."""
        signs: VitalSigns = frame.notes.get(cls) or frame.notes.setdefault(cls, cls(frame.world))
        if signs._looked < frame.number:
            signs._looked = frame.number
            for one in frame.happenings:
                signs._take(one, frame.number)
            if is_sampled(frame):
                signs._sample(frame.number)
        return signs

    def has_enemy_in_sight(self, agent: Agent) -> bool:
        other = self.of[agent.id].sees
        return other in self._world.agents and agent.is_hostile_to(other)

    def _take(self, one: Happening, now: int) -> None:
        kind, own = one.kind, self.of[one.agent]
        if kind == "start":
            own.started[one.subject] = now
        elif kind in _ENDINGS:
            if own.started.pop(one.subject, now) < now:
                own.progressed = now
        elif kind in _SWITCHES and one.detail != "ran out":
            if one.detail == "has a new value" and now - own.still_since < 2 * FRAMES_A_SECOND:
                return  # It follows a goal that moves, and is getting somewhere.
            own.switches.append((now, one.subject))
        elif kind == "gave_up":
            own.giving_up = (own.giving_up[0] if own.giving_up else now), now, one
        elif kind in _ACTS:
            own.acted = now
        elif kind in ("spawn", "woke", "possess"):
            own.place, own.disturbed, own.progressed = None, now, now
        elif kind in self._stimuli and (agent := self._world.agents.get(one.agent)):
            if kind == "saw" or (kind == "lost" and own.sees == one.subject):
                own.sees = one.subject if kind == "saw" else ""
            if kind not in _OF_BODIES or agent.is_hostile_to(one.subject):
                own.disturbed = now

    def _sample(self, now: int) -> None:
        rows = self._world.bodies.rows
        xs, ys, moving, waits = (rows[name].tolist() for name in ("x", "y", "moving", "waits"))
        for agent in self._world.agents.values():
            own, row = self.of[agent.id], agent.row
            at = xs[row], ys[row]
            if own.place is None or math.dist(at, own.place) >= _STILL_WITHIN:
                own.place, own.still_since, own.giving_up = at, now, None
            if moving[row] not in (WALKING, AWAITING_PATH) or waits[row]:
                own.walking_since = None
            elif own.walking_since is None:
                own.walking_since = now
            if own.sees and self.has_enemy_in_sight(agent):
                own.disturbed = self.team_engaged[agent.team] = now


def is_sampled(frame: Frame) -> bool:
    return frame.number % SAMPLE == SAMPLE - 1
