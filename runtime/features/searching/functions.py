"""The functions of expressions that ask about the team's search."""

from collections.abc import Callable
from typing import Any

from behaviours.expressions.functions import Function, expression_function
from behaviours.keys.types import Point
from runtime.features.searching.asking import share_round
from runtime.features.searching.traits import STATE, map_of, state_of
from runtime.snapshots.entities import AgentView


def _waking(run: Callable[..., Any]) -> Function:
    return expression_function(run)._replace(wakes_by=STATE)


@_waking
def team_is_searching(agent: AgentView) -> bool:
    """Whether its team has a search under way."""
    return state_of(agent.world, agent.team) == "searching"


@_waking
def search_state(agent: AgentView) -> str:
    """Its team's: 'none', 'searching', or how the last ended: 'found', 'exhausted', 'old' or 'called off'."""
    return state_of(agent.world, agent.team)


@expression_function
def search_left(agent: AgentView) -> float | None:
    """The share, from 0 to 1, of its team's search that is still to be looked at."""
    return found.share_left if (found := map_of(agent.world, agent.team)) else None


@expression_function
def search_likelihood(agent: AgentView, place: Point, metres: float) -> float | None:
    """The share, from 0 to 1, of its team's search that lies within so many metres of a place."""
    found = map_of(agent.world, agent.team)
    is_sane = metres >= 0 and agent.world.grid.holds(*place)
    return share_round(found, agent.world, place, min(metres, 512)) if found and is_sane else None
