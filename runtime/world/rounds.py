"""A match in play: ends each round, lays out the next, and names the winner."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from behaviours.assets.problems import Report
from behaviours.engine.clock import FRAMES_A_SECOND, frames
from levels.match import Match, RoundSeed
from runtime.project.loading import load_level
from runtime.world import population, rules

if TYPE_CHECKING:
    from runtime.world.world import World

BREAK = 150  # Frames from the end of a round to the next.


def scores(world: World) -> dict[str, int]:
    """The rounds that each fighter's team has won."""
    wins, match = Counter(world.game_state.winners), world.level.match
    return {team: wins[team] for team in match.teams} if match else {}


def seconds_left(world: World) -> float:
    game_state, match = world.game_state, world.level.match
    now = world.frame if game_state.round_ended is None else game_state.round_ended
    return max(0.0, match.seconds - (now - game_state.round_began) / FRAMES_A_SECOND) if match else 0.0


def referee(world: World, match: Match) -> None:
    game_state = world.game_state
    if game_state.outcome is not None:
        return
    if game_state.round_ended is None:
        left = {agent.team for agent in world.agents.values()}.intersection(match.teams)
        if len(left) <= 1 or world.frame - game_state.round_began >= frames(match.seconds):
            winner = str(*left) if len(left) == 1 else ""
            world.update_state(winners=(*game_state.winners, winner), round_ended=world.frame)
            world.show("round", winner, game_state.round, None)
            if game_state.round >= match.rounds:
                _end_match(world)
    elif world.frame - game_state.round_ended >= BREAK:
        _next_round(world)


def _end_match(world: World) -> None:
    wins = scores(world)
    leaders = [team for team, count in wins.items() if count == max(wins.values())]
    rules.end(world, f"won by {leaders[0]}" if len(leaders) == 1 else "drawn")


def _next_round(world: World) -> None:
    round_seed = RoundSeed(world.engine.seed, world.game_state.round + 1)
    if (loaded := load_level(world.project, world.level_name, Report(), round_seed)) is None:
        _end_match(world)
        return
    for entity in list(world.entities.values()):
        population.remove(world, entity)
    world.engine.drop_unused_keys()
    world.bodies.rows["fallen"] = False
    world.acting.acts.clear()
    world.missiles.flying.clear()
    world.shown.clear()
    world.update_state(round=round_seed.round, round_began=world.frame + 1, round_ended=None, unlocked=())
    world.adopt(world.project, loaded)
    world.lay_tiles({})
    world.begin()
