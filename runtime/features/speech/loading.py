"""What must be right in the table of lines before a level with a speaker can run."""

from collections.abc import Collection

from behaviours.assets.problems import Report
from behaviours.engine.plan import PartPlan, TreePlan
from runtime.features.speech.lines import topics_of
from runtime.project.project import Project


def check(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    if any(map(says_in, plans)):
        topics_of(project, report)


def says_in(plan: TreePlan) -> list[PartPlan]:
    return plan.parts_of_type("Say")
