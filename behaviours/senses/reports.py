"""Team reports: one agent tells the others what it knows."""

import math

from behaviours.bodies.body import Body
from behaviours.keys.types import Point
from behaviours.senses import memory, suspicion
from behaviours.senses.perceiving import senses_of


def tell_team(teller: Body, about: str | None, at: Point, cause: int | None) -> None:
    world = teller.world
    report = world.show("report", teller.id, (teller.at, teller.team), cause)
    for agent in world.within_call(teller):
        reports = senses_of(agent).reports
        if (
            reports
            and agent is not teller
            and agent.team == teller.team
            and math.dist(agent.at, teller.at) <= reports.range
        ):
            event = world.log.add_for(agent.id, "told", teller.id, at, report)
            agent.fill(reports.writes.about, about, event)
            agent.fill(reports.writes.reported_at, at, event)
            agent.fill(reports.writes.told_by, teller.id, event)
            memory.remember(agent, about, at, event)
            suspicion.alarm(agent, "report", event)
