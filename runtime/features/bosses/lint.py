"""Phases that never come."""

from itertools import pairwise

from behaviours.projects.specs import AgentSpec, Layer, origin
from runtime.features.bosses.archetype_fields import BossField
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class BossLint(Lint):
    """The checks of a boss's phases."""

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        if not ((boss := BossField.of(spec.archetype).boss) and boss.phases):
            return
        file, place = origin(layers, "boss", "phases")
        if boss.phases[0].at < 1:
            self.report.warn(file, (*place, 0, "at"), "the first phase begins at full health, which is 1")
        for index, (before, phase) in enumerate(pairwise(boss.phases), 1):
            if phase.at >= before.at:
                message = f"it begins no later than phase {index}, which therefore never comes"
                self.report.warn(file, (*place, index, "at"), message)
            elif not phase.at:
                self.report.warn(file, (*place, index, "at"), "at 0 it is dead, so this phase never comes")

    def check_level(self, loaded: LoadedLevel) -> None:
        for own, agent in loaded.level.agents.items():
            if isinstance(raw := agent.overrides.get("boss"), dict) and "phases" in raw:
                self.check_archetype(loaded.specs[own], [(loaded.level.file, agent.place, agent.overrides)])
