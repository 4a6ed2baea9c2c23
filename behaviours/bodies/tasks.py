"""The bases of tasks that command an agent's body."""

from operator import attrgetter
from typing import TYPE_CHECKING

from py_trees.common import Status

from behaviours.bodies.body import Body
from behaviours.bodies.interface import ERRAND_WITHIN, Bounds, Channel
from behaviours.engine.declaring import param
from behaviours.engine.node import SUCCESS
from behaviours.engine.task import Task
from behaviours.keys.types import Point

PACE = param(
    1.0, doc="Its speed, as a multiple of the archetype's.", unit="×", minimum=0, maximum=10, title="Speed"
)


class BodyTask(Task):
    """The base of tasks that command an agent's body.

    Its commands are cancelled for it when it ends or is aborted.
    """

    _needs_body = True

    if TYPE_CHECKING:

        @property
        def agent(self) -> Body: ...

    else:  # It is read so often that it must run no Python.
        agent = property(attrgetter("mind_view.body"))

    def read_bound(self, following: bool = False) -> str:
        return "it needs a world to act on" if self.mind.body is None else super().read_bound(following)

    def take(self, channel: Channel) -> None:
        """Claims a channel. Call it before telling the world what to do on that channel."""
        self.commanding = True
        self.agent.take(channel, self.plan.address, self._began)

    def displaced(self, channel: Channel) -> bool:
        order = self.agent.orders.get(channel)
        return self.commanding and (order is None or order.owner != self.plan.address)

    def result_of(self, channel: Channel) -> Status:
        """Sleeps until its command on the channel has ended, and then gives the command's result."""
        order = self.agent.orders.get(channel)
        if order is None or order.owner != self.plan.address:
            self.because = order.event if order else None
            return self.fail(f"another command took over the body's {channel} channel")
        if order.status == "running":
            return self.sleep()
        self.because = order.event
        return SUCCESS if order.status == "done" else self.fail(order.reason)

    def withdraw(self) -> None:
        super().withdraw()
        self.agent.withdraw(self.plan.address)


class ErrandTask(BodyTask):
    """The base of tasks that choose a point and walk to it."""

    pace: float = PACE

    def walk_to(self, goal: Point, bounds: Bounds | None = None, within: float = ERRAND_WITHIN) -> None:
        """The move fails if its path ever has to leave the bounds."""
        self.take("move")
        self.agent.orders["move"].bounds = bounds
        self.agent.world.movement.go_to(self.agent, goal, within, True, self.pace)

    def is_closing_on(self, threat: Point, least: float) -> bool:
        """Whether the rest of its path comes nearer to a point than this, and than it is now."""
        agent = self.agent
        return not agent.surroundings.keeps_within(Bounds(threat, least), [agent.at, *agent.path])
