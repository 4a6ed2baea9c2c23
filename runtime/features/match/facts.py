"""How a match ends a scenario's game, and whom its later rounds bring in."""

from behaviours.projects.specs import AgentSpec
from levels.level import Level
from levels.match import in_round
from runtime.project.loading import LoadedLevel
from runtime.scenarios.support import ScenarioSupport


class MatchSupport(ScenarioSupport):
    """A match's part in scenarios."""

    def outcomes(self, level: Level) -> list[str]:
        return [*(f"won by {team}" for team in level.match.teams), "drawn"] if level.match else []

    def varies_map(self, level: Level) -> bool:
        return level.match is not None and level.is_generated

    def later_agents(self, loaded: LoadedLevel) -> dict[str, AgentSpec]:
        if (match := loaded.level.match) is None:
            return {}
        fighters = (own for own, placed in loaded.level.agents.items() if placed.place == ("match",))
        rounds = range(2, match.rounds + 1 + match.tie_break)
        return {in_round(own, number): loaded.specs[own] for own in fighters for number in rounds}
