"""The functions of expressions that ask about bodies and loads."""

from collections.abc import Callable
from typing import Any

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.expressions.functions import Function, expression_function
from behaviours.keys.types import Actor
from runtime.features.bodies import state
from runtime.snapshots.entities import AgentView


def _waking(run: Callable[..., Any]) -> Function:
    return expression_function(run)._replace(wakes_by=state.NEWS)


@_waking
def is_dead(agent: AgentView, actor: Actor) -> bool:
    """Whether it is a dead body."""
    return (body := state.bodies_of(agent.world).get(actor)) is not None and body.is_dead


@_waking
def is_unconscious(agent: AgentView, actor: Actor) -> bool:
    """Whether it has been knocked out, and has yet to wake."""
    return (body := state.bodies_of(agent.world).get(actor)) is not None and not body.is_dead


@_waking
def team_of_body(agent: AgentView, actor: Actor) -> str | None:
    """The team that a body was on."""
    is_body = actor in state.bodies_of(agent.world) and actor in agent.world.out_of_play
    return agent.world.out_of_play[actor].spec.archetype.team if is_body else None


@_waking
def is_carried(agent: AgentView, actor: Actor) -> bool:
    """Whether anyone is carrying that body or thing."""
    return bool(state.carrier_of(agent.world, actor))


@_waking
def load_of(agent: AgentView, actor: Actor) -> Actor | None:
    """The body or the portable thing that an agent is carrying."""
    load = state.loads_of(agent.world).get(actor)
    return Actor(load) if load else None


@_waking
def carries_body(agent: AgentView, actor: Actor) -> bool:
    """Whether an agent is carrying a body."""
    return state.loads_of(agent.world).get(actor) in state.bodies_of(agent.world)


@_waking
def bodies_in(agent: AgentView, thing: Actor) -> int:
    """How many bodies are hidden in a thing."""
    return len(state.bodies_hidden_in(agent.world, thing))


@_waking
def times_woken(agent: AgentView, actor: Actor) -> int:
    """How often an agent has come round from being knocked out."""
    return state.wakings_of(agent.world).get(actor, (0, 0))[0]


@expression_function
def time_since_waking(agent: AgentView, actor: Actor) -> float | None:
    """Seconds since an agent last came round; none if it never has."""
    waking = state.wakings_of(agent.world).get(actor)
    return (agent.world.frame - waking[1]) / FRAMES_A_SECOND if waking else None
