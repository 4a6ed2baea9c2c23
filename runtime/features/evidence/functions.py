"""The functions of expressions that ask about evidence."""

from collections.abc import Callable
from typing import Any

from behaviours.expressions.functions import Function, expression_function
from behaviours.keys.types import Actor
from runtime.features.evidence.traits import AmissTraits
from runtime.features.things.functions import NEWS
from runtime.features.things.loading import subject_of
from runtime.features.things.rules import holders_subject
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView


def _waking(run: Callable[..., Any]) -> Function:
    return expression_function(run)._replace(wakes_by=NEWS)


@_waking
def is_amiss(agent: AgentView, thing: Actor) -> bool:
    """Whether a thing is not as it should be, as a lamp that has been put out is, whoever did it."""
    traits, things = AmissTraits.find(agent.world), ThingTraits.find(agent.world)
    if traits is None or things is None:
        return False
    for state in traits.states_of(thing):
        for key in state.test.reads if state.test else ():
            things.watch(agent, subject_of(thing, key))
        things.watch(agent, holders_subject(thing))  # By which its going is told.
    return traits.amiss_with(thing) is not None
