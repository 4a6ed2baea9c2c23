"""Following a patrol."""

from py_trees.common import Status

from behaviours.bodies import patrols
from behaviours.bodies.tasks import BodyTask
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from behaviours.engine.declaring import key_param, state
from behaviours.keys.values import Key
from behaviours.projects.placements import Waypoint


class NextWaypoint(BodyTask):
    """Writes the point of the agent's patrol that it should walk to now.

    It moves on only once the agent has reached the current point, and has done that point's wait and
    facing, which this task carries out. It fails with no patrol, and at the end of one that is walked once.
    """

    icon = "map-marker-path"
    search_words = "patrol, guard, route, waypoint, rounds"
    label = "into {into}"

    into: Key = key_param(
        doc="The key that gets the point.", types=("point",), writes=True, title="Put point in"
    )
    staying_until: int | None = state(None)

    def initialise(self) -> None:
        self.staying_until = None
        waypoint = patrols.current_waypoint(self.agent)
        progress = self.agent.progress
        if waypoint is None or progress.finished:
            return
        if patrols.is_at(self.agent, waypoint):
            self._stay(waypoint)
        elif waypoint.wait or waypoint.facing is not None:
            progress.reached = None  # It was called away before it had finished there.

    def update(self) -> Status:
        agent, progress = self.agent, self.agent.progress
        patrol = agent.patrol
        if patrol is None:
            return self.fail("the agent has no patrol")
        if self.commanding:
            if (turned := self.result_of("face")) is not Status.SUCCESS:
                return turned
            self.withdraw()
            self.because = None
        if self.staying_until is not None and self.frame < self.staying_until:
            return self.sleep(self.staying_until)
        moves_on = progress.index < 0 or progress.reached is not None or progress.finished
        if moves_on and not patrols.advance(agent, patrol):
            return self.fail("the patrol is finished")
        progress.key = self.plan.keys["into"]
        self.into.set(patrol.points[progress.index].at)
        return Status.SUCCESS

    def progress(self) -> str:
        left = (self.staying_until or 0) - self.mind_view.now
        return f"{left / FRAMES_A_SECOND:.1f} s left" if left > 0 else "turning"

    def _stay(self, waypoint: Waypoint) -> None:
        self.agent.progress.reached = self.agent.progress.reached or 0.0
        self.staying_until = self.frame + frames(waypoint.wait)
        if waypoint.facing is not None:
            self.take("face")
            self.agent.world.movement.turn_to(self.agent, waypoint.facing, 0.0)
