"""A match in play: ends each round, lays out the next, and names the winner."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.assets.problems import Report
from behaviours.engine.clock import frames
from levels.rounds import RoundSeed
from runtime.features.match.game_fields import MatchState
from runtime.features.match.scores import BREAK, is_deciding, leaders, nearest_the_middle, scores
from runtime.project.loading import LoadedLevel, load_level
from runtime.project.project import Project
from runtime.world import population
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class Referee(Feature):
    """The feature that runs a match's rounds."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return loaded.level.match is not None

    @system("rules", order=110)
    def referee(self) -> None:
        world, match = self.world, self.world.level.match
        assert match is not None
        game_state, ended = world.game_state, MatchState.of(world.game_state).round_ended
        if game_state.outcome is not None:
            return
        if ended is None:
            left = {agent.team for agent in world.agents.values()}.intersection(match.teams)
            if len(left) <= 1 or world.frame - game_state.round_began >= frames(match.seconds):
                winner = str(*left) if len(left) == 1 else ""
                if is_deciding(world) and (nearest := nearest_the_middle(world)):
                    winner = str(nearest.team)
                world.update_state(
                    winners=(*MatchState.of(game_state).winners, winner), round_ended=world.frame
                )
                world.show("round", winner, game_state.round, None)
                is_tied = match.tie_break and len(leaders(world)) > 1
                if game_state.round >= match.rounds and not is_tied:
                    _end_match(world)
        elif world.frame - ended >= BREAK:
            _next_round(world)


def _end_match(world: World) -> None:
    first, *level_with_it = leaders(world)
    world.end("drawn" if level_with_it else f"won by {first}")


def _next_round(world: World) -> None:
    round_seed = RoundSeed(world.engine.seed, world.game_state.round + 1)
    if (loaded := load_level(world.project, world.level_name, Report(), round_seed)) is None:
        _end_match(world)
        return
    for entity in list(world.entities.values()):
        population.remove(world, entity)
    world.engine.drop_unused_keys()
    for feature in world.features:
        feature.reset()
    world.shown.clear()
    world.update_state(round=round_seed.round, round_began=world.frame + 1, round_ended=None)
    world.adopt(world.project, loaded)
    world.lay_tiles({})
    world.begin()
    if is_deciding(world):
        beaten = scores(world).keys() - leaders(world)
        for agent in [one for one in world.agents.values() if one.team in beaten]:
            population.remove(world, agent)


FEATURES = (Referee,)
