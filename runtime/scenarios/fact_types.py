"""All the kinds of fact that a scenario can expect."""

from functools import cache

from runtime.plugins.discovery import classes_of
from runtime.project.project import Project
from runtime.scenarios.facts import DeathFact, Fact, KeyFact, NearFact, OutcomeFact, ZoneFact
from runtime.scenarios.part_facts import NodeFact, StateFact, TransitionFact


def fact_types(project: Project) -> dict[str, type[Fact]]:
    """By the name that files use. A feature adds its own in its `facts` module."""
    return {kind.type_name: kind.for_project(project) for kind in _declared_facts()}


@cache
def _declared_facts() -> list[type[Fact]]:
    core = NodeFact, StateFact, TransitionFact, KeyFact, ZoneFact, NearFact, DeathFact, OutcomeFact
    return sorted([*core, *classes_of("facts", Fact)], key=lambda kind: kind.order)
