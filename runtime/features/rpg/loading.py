"""What must be right in the RPG's tables before a level can run."""

from collections.abc import Collection

from behaviours.assets.problems import Report
from behaviours.engine.plan import TreePlan
from runtime.features.rpg.rules import rules_of
from runtime.features.rpg.town_rules import town_of
from runtime.project.project import Project


def check(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    rules_of(project, report)
    town_of(project, report)
