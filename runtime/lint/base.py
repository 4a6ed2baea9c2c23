"""How a feature adds checks to a project's lint."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from behaviours.assets.problems import Problem, Report
from behaviours.engine.plan import TreePlan
from behaviours.projects.specs import AgentSpec, Layer
from levels.level import Level
from runtime.plugins.discovery import classes_of
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project


class KnownNames(NamedTuple):
    """The names of one kind that a project has. A text that gives another is a problem of this severity."""

    kind: str
    noun: str
    names: Collection[str]
    severity: Literal["error", "warning"] = "error"


class Lint:
    """The base of a feature's checks, in its `lint` module. The `check_` methods are called in this order."""

    def __init__(self, project: Project, report: Report) -> None:
        self.project, self.report = project, report

    def check_archetype(self, spec: AgentSpec, layers: list[Layer]) -> None:
        """Called for each that has no error."""

    def check_level(self, loaded: LoadedLevel) -> None:
        """Called for each that has no error."""

    def check_assets(self, specs: Collection[AgentSpec]) -> None:
        """Called once, with every archetype and placed agent."""

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        """Called once, with every tree, whether or not an agent runs it."""

    def stale_names(self) -> Iterable[Problem]:
        """What looks like half of a rename. The game can run with it."""
        return ()

    def keys_read(self, plan: TreePlan) -> Mapping[str, Collection[str]]:
        """The labels of those that the feature reads on behalf of each part, by the part's address."""
        return {}

    def keys_written(self, specs: Collection[AgentSpec]) -> Iterable[str]:
        """The names of those that the feature writes, in any tree that declares them."""
        return ()

    def known_names(self, levels: Collection[Level] | None) -> Iterable[KnownNames]:
        """Besides assets. `levels` is None if they are not all known."""
        return ()

    def items_in(self, level: Level) -> Iterable[str]:
        """Each item that the feature lets a player get there."""
        return ()

    def made(self, kind: str) -> Iterable[str]:
        """The names of what the feature makes in play, of a kind that another feature checks."""
        return ()


def lints_of(project: Project, report: Report) -> list[Lint]:
    return [cls(project, report) for cls in _lint_types()]


@cache
def _lint_types() -> list[type[Lint]]:
    return classes_of("lint", Lint)
