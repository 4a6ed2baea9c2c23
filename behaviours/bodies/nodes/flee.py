"""Running away."""

import math

from py_trees.common import Status

from behaviours.bodies.interface import Bounds
from behaviours.bodies.tasks import ErrandTask
from behaviours.engine.declaring import param, state
from behaviours.keys.types import Actor, Point

_LOOK_EVERY = 12  # Frames.
_LEEWAY, _NOWHERE = 0.3, 0.15  # Metres.
_BREAK_OUT = 0.6  # How near it dares to pass, as a share of how far off the threat is.
_CORNERED = "it is cornered"


class Flee(ErrandTask):
    """Goes to the place within a walk that is furthest from a threat, by a path that comes no nearer to it.

    It chooses again if the threat gets in its way. When cornered it makes a break past a threat that is
    coming for it, if there is room, and otherwise fails.
    """

    icon = "run-fast"
    search_words = "run away, escape, retreat, hide, avoid, panic, fear, scared"
    label = "from {threat}"

    threat: Point | Actor = param(doc="What to get away from.")
    distance: float = param(6.0, doc="How far to go.", unit="m", minimum=0.5)
    began_at: Point | None = state(None)
    is_breaking_out: bool = state(False)
    cornered_until: int = state(0)

    def update(self) -> Status:
        agent, around = self.agent, self.agent.surroundings
        threat = around.place_of(self.threat)
        if self.commanding:
            is_cut_off = threat and self.is_closing_on(threat, math.dist(agent.at, threat) - _LEEWAY)
            if not is_cut_off or self.is_breaking_out or self.displaced("move"):
                return self._run_on()
        if threat is None:
            return self.fail(f"{self.threat} has gone")
        if self.frame < self.cornered_until:
            return self.fail(_CORNERED)
        self.began_at, least = agent.at, math.dist(agent.at, threat)
        goal = agent.world.movement.retreat(agent, threat, self.distance, least)
        self.is_breaking_out = goal is None and self._is_coming(threat)
        if self.is_breaking_out:
            least *= _BREAK_OUT
            goal = agent.world.movement.retreat(agent, threat, self.distance, least)
        if goal is None:
            return self._give_up()
        self.walk_to(goal, Bounds(threat, least))
        return self._run_on()

    def _is_coming(self, threat: Point) -> bool:
        velocity = self.agent.surroundings.velocity_of(self.threat) if isinstance(self.threat, str) else None
        (x, y), (across, down) = self.agent.at, velocity or (0.0, 0.0)
        return (x - threat[0]) * across + (y - threat[1]) * down > 0

    def _run_on(self) -> Status:
        status = self.result_of("move")
        if status is Status.RUNNING and isinstance(self.threat, str):
            return self.sleep(self.frame + _LOOK_EVERY)
        if status is Status.SUCCESS and self.began_at and math.dist(self.began_at, self.agent.at) < _NOWHERE:
            return self._give_up()  # Others have taken the place.
        return status

    def _give_up(self) -> Status:
        """A tree may try again on every frame, and looking for a way out is slow."""
        self.cornered_until = self.frame + _LOOK_EVERY
        return self.fail(_CORNERED)
