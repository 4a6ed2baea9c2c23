"""How a feature takes part in scenarios, beyond its facts and its heat maps."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import ClassVar

from behaviours.assets.files import Document
from behaviours.keys.declarations import KeySpec
from behaviours.projects.specs import AgentSpec
from levels.level import Level
from runtime.plugins.discovery import classes_of
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.scenarios.company import Company
from runtime.scenarios.frames import Frame
from runtime.world.command import Command


class ScenarioSupport:
    """The base of what a feature's `facts` module tells scenarios about its levels and its commands."""

    # A player presses these while busy too, so it does not spoil a test if one is refused.
    refusable: ClassVar[tuple[type[Command], ...]] = ()
    deaths: ClassVar[tuple[str, ...]] = ()  # The kinds of event by which an agent dies.

    def outcomes(self, level: Level) -> list[str]:
        """How the feature can end the level's game. The first is a win."""
        return []

    def varies_map(self, level: Level) -> bool:
        """Whether the level's tiles differ from one run to another."""
        return False

    def later_agents(self, loaded: LoadedLevel) -> dict[str, AgentSpec]:
        """Those that the feature will bring in, by id."""
        return {}

    def is_switched_off(self, project: Project, kind: type[Command]) -> bool:
        """Whether that is a command of the feature's which can do nothing in this project."""
        return False

    def has_no_use(self, company: Company, kind: type[Command]) -> bool:
        """The same for a scenario's level, where another level of the project has a use for it."""
        return False

    def input_faults(self, command: Command, company: Company) -> Iterable[tuple[str, str]]:
        """Each is a field, and what is wrong with it. The agents that the command names are all known."""
        return ()

    def has_detection(self, frame: Frame) -> bool:
        """Whether a guard has just found an enemy."""
        return False

    def choices(self, company: Company, item: Document) -> Mapping[str, Collection[str] | None]:
        """For an editor: the names that fields of an input or a fact can hold, or None for a noise's."""
        return {}

    def keys(self, company: Company, item: Document) -> Mapping[str, KeySpec] | None:
        """For an editor: the keys that an input or a fact can name, if they are not an agent's."""
        return None

    def examples(self, company: Company, kind: str, agent: str) -> Document:
        """For an editor: valid values for the fields of a new input or fact of that type."""
        return {}


@cache
def supports() -> list[ScenarioSupport]:
    return [cls() for cls in classes_of("facts", ScenarioSupport)]


def death_kinds() -> set[str]:
    return {kind for support in supports() for kind in support.deaths}
