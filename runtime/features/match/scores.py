"""How a match stands, in the present or the past."""

import math
from collections import Counter

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.types import Point
from runtime.features.match.game_fields import MatchState
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot

BREAK = 150  # Frames from the end of a round to the next.


def scores(world: Snapshot) -> dict[str, int]:
    """The rounds that each fighter's team has won."""
    wins, match = Counter(MatchState.of(world.game_state).winners), world.level.match
    return {team: wins[team] for team in match.teams} if match else {}


def leaders(world: Snapshot) -> list[str]:
    """The teams that have won the most rounds."""
    wins = scores(world)
    return [team for team, count in wins.items() if count == max(wins.values())]


def is_deciding(world: Snapshot) -> bool:
    """Whether this round is an extra one, between those who share the lead."""
    match = world.level.match
    return match is not None and match.tie_break and world.game_state.round > match.rounds


def middle_of(world: Snapshot) -> Point:
    return world.grid.columns / 2, world.grid.rows / 2


def nearest_the_middle(world: Snapshot) -> AgentView | None:
    """The fighter who would win a deciding round if its time ran out now."""
    teams = world.level.match.teams if world.level.match else []
    fighters = (agent for agent in world.agents.values() if agent.team in teams)
    return min(fighters, key=lambda agent: math.dist(agent.at, middle_of(world)), default=None)


def seconds_left(world: Snapshot) -> float:
    game_state, match = world.game_state, world.level.match
    ended = MatchState.of(game_state).round_ended
    now = world.frame if ended is None else ended
    return max(0.0, match.seconds - (now - game_state.round_began) / FRAMES_A_SECOND) if match else 0.0
