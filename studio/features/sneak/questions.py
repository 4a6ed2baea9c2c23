"""The question that a scenario asks."""

from runtime.features.sneak.answers import Request
from runtime.features.sneak.facts import RouteFact
from runtime.scenarios.staging import Stage
from studio.running.session import Session


def is_plain(stage: Stage, intruder: str) -> bool:
    """Whether the scenario has the level as it is, but for where the intruder starts."""
    fields = stage.fields
    are_as_placed = all(one.get("id") == intruder and one.keys() <= {"id", "at"} for one in fields.agents)
    return are_as_placed and fields.only is None and not (fields.stubs or fields.room or stage.has_edits)


def question_of(session: Session) -> Request | None:
    """The first that the running scenario asks, if a search of the plain level would be the same."""
    stage, world = session.stage, session.snapshot
    if not (stage and world) or stage.fields.inputs:
        return None
    facts = (fact for one in stage.expectations if not one.fields.after for fact in one.facts)
    fact = next((one for one in facts if isinstance(one, RouteFact) and is_plain(stage, one.agent)), None)
    if fact is None or isinstance(fact.to, str) or fact.agent not in world.level.agents:
        return None
    start = world.level.agents[fact.agent].placement.at if stage.fields.agents else None
    return Request(fact.agent, fact.to, stage.level, fact.seconds, session.seed, start)
