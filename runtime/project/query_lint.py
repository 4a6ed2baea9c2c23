"""Checks queries, and that each fits the trees that run it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from behaviours.assets.problems import Problem, Report, quoted, unknown
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.nodes.decorators.claim import Claim
from behaviours.trees.document import walk
from runtime.project.name_flow import NameFlow, members_in
from runtime.project.names import as_object
from runtime.project.project import Project
from runtime.queries.contexts import KEY_TYPES
from runtime.queries.document import Query

# Each agent's tree, with the values that its keys start with.
Starts = Iterable[tuple[TreePlan, Mapping[str, Any]]]


def queries_run(plan: TreePlan, project: Project, report: Report) -> Iterator[tuple[PartPlan, Query]]:
    """Each part that names a query, with that query if it can be read."""
    for part in plan.parts.values():
        for param in part.cls.params.values():
            if param.names == "queries" and (name := part.values.get(param.attribute)):
                place = (*part.place, "params", param.name)
                if query := project.query(name, report, part.file, place):
                    yield part, query


def keys_of_queries(plan: TreePlan, project: Project) -> dict[str, list[str]]:
    """The labels of the keys that each part's query reads, by the part's address."""
    return {
        part.address: [part.scope[name].label for _, name in query.key_contexts() if name in part.scope]
        for part, query in queries_run(plan, project, Report())
    }


def check_queries(plan: TreePlan, project: Project, report: Report) -> None:
    """The errors that keep a tree from running the queries that it names."""
    for part, query in queries_run(plan, project, report):
        report.add(*_misfits(plan, part, query))


def lint_queries_in_keys(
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
    flow = _flow_through(plans, starts)
    held = {(flow.set_of(text), text.value): None for text, _ in flow.texts() if text not in flow.compared}
    by_set = defaultdict(list)
    for plan, part, key in runners:
        by_set[flow.set_of(key)].append((plan, part))
    for keys, name in held:
        if keys in by_set and (query := project.query(name, Report())):
            misfits = [list(_misfits(plan, part, query)) for plan, part in by_set[keys]]
            if all(misfits):
                report.add(*misfits[0])


def key_owner(plan: TreePlan, spec: KeySpec) -> tuple[str, str]:
    """The same for two keys, of any trees, only if they are one key."""
    return (f"tree {plan.name}", spec.label) if spec.scope == "agent" else (spec.scope, spec.name)


def _flow_through(plans: Collection[TreePlan], starts: Starts) -> NameFlow:
    flow = NameFlow()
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
            flow.read_part(
                part.file, (plan.name, part.address), part.cls, given, partial(_key_in, plan, part)
            )
    return flow


def _key_in(plan: TreePlan, part: PartPlan, name: str) -> tuple[str, str] | None:
    return key_owner(plan, part.scope[name]) if name in part.scope else None


def _misfits(plan: TreePlan, part: PartPlan, query: Query) -> Iterator[Problem]:
    place = (*part.place, "params", "query")
    usable = [name for name, spec in part.scope.items() if spec.type.name in KEY_TYPES]
    for where, name in query.key_contexts():
        if name not in part.scope:
            fault = unknown("key", name, usable)
        elif part.scope[name].is_trigger:
            fault = f"{quoted(name)} is a trigger, which has no lasting value"
        elif name not in usable:
            fault = f"needs a point or actor key, but {quoted(name)} is of type {part.scope[name].type}"
        else:
            continue
        yield Problem(query.file, where, f"as {part.file} runs it: {fault}")
        yield Problem(part.file, place, f"for the query {query.name}: {fault}")
    into = plan.keys.get(part.keys.get("into", ""))
    if into and into.type.name == "actor" and not query.generator.gives_entities:
        message = f"the query {query.name} gives points, but {quoted(into.name)} is of type actor"
        yield Problem(part.file, (*part.place, "params", "into"), message)


def lint_queries(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    """Every query, whether or not a tree runs it. `plans` are all the project's trees."""
    claims = (part.values for plan in plans for part in plan.parts.values() if part.cls is Claim)
    groups = {(values["group"], values["scope"]) for values in claims}
    knows_all_claims = not report.errors
    for name in project.library.names("queries"):
        if (query := project.query(name, report)) is None:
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
