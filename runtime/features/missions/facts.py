"""How an objective or missions end a scenario's game."""

from levels.level import Level
from runtime.scenarios.support import ScenarioSupport


class MissionSupport(ScenarioSupport):
    """The missions' part in scenarios."""

    def outcomes(self, level: Level) -> list[str]:
        return ["won", "lost"] if level.objective or level.missions else []
