"""What all the runs of one exploration share."""

from collections.abc import Sequence

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.problems import Report
from behaviours.engine.clock import frames
from behaviours.senses.hearing import NOISE
from runtime.features.combat.weapons import abilities_of
from runtime.features.explore.invariants import invariants_of
from runtime.names.finding import names_in
from runtime.project.project import Project
from runtime.scenarios.staging import LoadedLevels, Stage, read_scenario
from runtime.world.command import read_command
from runtime.world.world import World

_DRAFT = "exploring draft"


class Setting:
    """A level to be explored, with its invariants. Raises `BadInput` if either has errors."""

    def __init__(self, project: Project, level: str) -> None:
        self.project, self.level = project, level
        self.invariants = invariants_of(project, level)
        self._loaded_levels: LoadedLevels = {}
        self._noises: list[str] = []

    def noises_in(self, world: World) -> list[str]:
        """The kinds that a player could make: a plain one, its abilities', and those that nothing makes."""
        if not self._noises:
            specs = (spec for spec in world.loaded.specs.values() if spec.archetype.player)
            abilities = (pair for spec in specs for pair in abilities_of(spec).items())
            made = {one.noise_kind or name for name, one in abilities if one.noise or one.landing_noise}
            named = {str(one.text.value) for one in names_in(self.project) if "noises" in one.kinds}
            self._noises = sorted({NOISE, *(made or named)} - {""})
        return self._noises

    def world(self, seed: int, inputs: Sequence[Document]) -> World:
        world = World(self.project, self.level, seed)
        for one in inputs:
            fields = {name: value for name, value in one.items() if name != "time"}
            world.send(read_command(fields, self.project), frames(one["time"]))
        return world

    def scenario(self, seed: int, seconds: float, inputs: Sequence[Document], expect: Document) -> Document:
        given = {"inputs": list(inputs)} if inputs else {}
        return {
            "format": FORMAT,
            "level": self.level,
            "seconds": seconds,
            "seed": seed,
            **given,
            "expect": [expect],
        }

    def staged(self, scenario: Document) -> Stage | None:
        """None if it has errors, as when it names an agent that only comes in play."""
        report = Report()
        project = self.project.edited({self.project.library.file("scenarios", _DRAFT): scenario})
        stage = read_scenario(project, _DRAFT, report, self._loaded_levels)
        return None if report.errors else stage
