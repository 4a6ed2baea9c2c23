"""Reads a project's queries, and checks that each fits the trees that run it."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from behaviours.assets.problems import Place, Problem, Report, quoted, unknown
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from runtime.features.queries.contexts import holds_places
from runtime.features.queries.document import Query, read_query
from runtime.features.queries.expressions import compile_for_candidates
from runtime.project.project import Project


def query_of(project: Project, name: str, report: Report, file: str = "", place: Place = ()) -> Query | None:
    """A compiled query, or None after an error. `file` and `place` say who asked for it."""
    if (document := project.library.follow("queries", name, file, place, report)) is None:
        return None
    own = project.library.file("queries", name)
    return project.derived(own, partial(read_query, project, document, own), own.__eq__, report)


def check(project: Project, plans: Collection[TreePlan], report: Report) -> None:
    """The errors that keep a tree from running the queries that it names."""
    for plan in plans:
        for part, query in queries_run(plan, project, report):
            report.add(*misfits_of(project, plan, part, query))


def queries_run(plan: TreePlan, project: Project, report: Report) -> Iterator[tuple[PartPlan, Query]]:
    """Each part that names a query, with that query if it can be read."""
    for part in plan.parts.values():
        for param in part.cls.params.values():
            if param.names == "queries" and (name := part.values.get(param.attribute)):
                place = (*part.place, "params", param.name)
                if query := query_of(project, name, report, part.file, place):
                    yield part, query


def misfits_of(project: Project, plan: TreePlan, part: PartPlan, query: Query) -> Iterator[Problem]:
    for where, fault in _faults_in_scope(project, part.scope, query):
        yield Problem(query.file, where, f"as {part.file} runs it: {fault}")
        yield Problem(part.file, (*part.place, "params", "query"), f"for the query {query.name}: {fault}")
    into = plan.keys.get(part.keys.get("into", ""))
    if into and into.type.name == "actor" and not query.generator.gives_entities:
        message = f"the query {query.name} gives points, but {quoted(into.name)} is of type actor"
        yield Problem(part.file, (*part.place, "params", "into"), message)


def _faults_in_scope(
    project: Project, scope: Mapping[str, KeySpec], query: Query
) -> Iterator[tuple[Place, str]]:
    for where, name in query.key_contexts():
        if name not in scope:
            yield where, unknown("key", name, (own for own, spec in scope.items() if holds_places(spec)))
        elif scope[name].is_trigger:
            yield where, f"{quoted(name)} is a trigger, which has no lasting value"
        elif not holds_places(scope[name]):
            yield where, f"needs a point or actor key, but {quoted(name)} is of type {scope[name].type}"
    for where, source in query.expressions():
        try:
            compile_for_candidates(source, scope, project.functions, query.generator.gives_entities)
        except ExpressionError as error:
            yield where, str(error)
