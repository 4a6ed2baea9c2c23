"""Checks queries, and that each fits the trees that run it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from behaviours.assets.problems import Report, quoted
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.nodes.decorators.claim import Claim
from behaviours.projects.specs import AgentSpec
from behaviours.trees.document import walk
from runtime.features.queries.loading import misfits_of, queries_run, query_of
from runtime.lint.base import Lint
from runtime.lint.keys import key_owner
from runtime.names.flow import FileFlow, NameFlow, members_in
from runtime.names.naming import as_object
from runtime.project.project import Project

# Each agent's tree, with the values that its keys start with.
Starts = Iterable[tuple[TreePlan, Mapping[str, Any]]]


class QueryLint(Lint):
    """The checks of queries."""

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        _lint_queries(self.project, plans, self.report)
        starts = [(spec.plan, spec.keys) for spec in specs if spec.plan]
        _lint_queries_in_keys(self.project, plans, starts, self.report)

    def keys_read(self, plan: TreePlan) -> dict[str, list[str]]:
        return {
            part.address: [part.scope[name].label for name in query.keys_read() if name in part.scope]
            for part, query in queries_run(plan, self.project, Report())
        }


def _lint_queries_in_keys(
    project: Project, plans: Collection[TreePlan], starts: Starts, report: Report
) -> None:
    """Each query that an `asset` key can hold must fit a node that runs that key."""
    runners = [
        (plan, part, key_owner(plan, plan.keys[label]))
        for plan in plans
        for part in plan.parts.values()
        for param, label in part.bound.values()
        if param.names == "queries"
    ]
    if not runners:
        return
    flow = _flow_through(project, plans, starts)
    held = {(flow.set_of(text), text.value): None for text, _ in flow.texts() if text not in flow.compared}
    by_set = defaultdict(list)
    for plan, part, key in runners:
        by_set[flow.set_of(key)].append((plan, part))
    for keys, name in held:
        if keys in by_set and (query := query_of(project, name, Report())):
            misfits = [list(misfits_of(project, plan, part, query)) for plan, part in by_set[keys]]
            if all(misfits):
                report.add(*misfits[0])


def _flow_through(project: Project, plans: Collection[TreePlan], starts: Starts) -> NameFlow:
    flow, whole = FileFlow(project, ""), NameFlow()
    defaults = [(plan, {label: spec.default for label, spec in plan.keys.items()}) for plan in plans]
    for plan, values in (*defaults, *starts):
        for label, value in values.items():
            owner = key_owner(plan, plan.keys[label])
            flow.join([owner, *members_in("", owner, value)])
    for plan in plans:
        parts = {(file, place): part for file, tree in plan.sources.items() for place, part in walk(tree)}
        for part in plan.parts.values():
            # What a subtree is given has become the defaults of its keys.
            given = as_object(parts.get((part.file, part.place), {}).get("params")) | {"bind": None}
            flow.read_part((plan.name, part.address), part.cls, given, partial(_key_in, plan, part))
    whole.add(flow)
    return whole


def _key_in(plan: TreePlan, part: PartPlan, name: str) -> tuple[str, str] | None:
    return key_owner(plan, part.scope[name]) if name in part.scope else None


def _lint_queries(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    """Every query, whether or not a tree runs it. `plans` are all the project's trees."""
    claims = (part.values for plan in plans for part in plan.parts.values() if part.cls is Claim)
    groups = {(values["group"], values["scope"]) for values in claims}
    knows_all_claims = not report.errors
    for name in project.library.names("queries"):
        if (query := query_of(project, name, report)) is None:
            continue
        for index, test in query.tests.items():
            for field, cause in test.doubts():
                report.warn(query.file, ("tests", index, field), cause)
            if (claim := test.claim()) and knows_all_claims and claim not in groups:
                message = f"no tree has a {claim[1]} Claim of the group {quoted(claim[0])}"
                report.warn(query.file, ("tests", index, "group"), message)
        if query.fields.pick == "best" and not query.tests and not query.generator.gives_entities:
            message = "with no tests every point is the best, so it always picks the nearest"
            report.warn(query.file, ("pick",), f"{message}; add a test, or pick near_best for one at random")
