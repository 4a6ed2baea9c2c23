"""Raising the alarm."""

from py_trees.common import Status

from behaviours.bodies.tasks import BodyTask
from behaviours.engine.declaring import param
from behaviours.keys.types import Actor, Point
from behaviours.senses.reports import tell_team


class TellTeam(BodyTask):
    """Reports an actor or a place to team mates whose `reports` sense is in range. It succeeds at once."""

    icon = "radio-handheld"
    search_words = "alert, warn, alarm, call, report, help, radio, backup, allies, shout"
    label = "about {about}"

    about: Point | Actor = param(doc="Whom or where to report.")

    def update(self) -> Status:
        agent, about = self.agent, self.about
        if (at := agent.surroundings.place_of(about)) is None:
            return self.fail(f"{about} has gone")
        tell_team(agent, about if isinstance(about, str) else None, at, self._began)
        agent.world.log.turn_to(agent.id)
        return Status.SUCCESS
