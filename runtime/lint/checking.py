"""Checks a whole project, including the assets that no level uses."""

from collections.abc import Collection

from msgspec.structs import replace

from behaviours.assets.clashes import clash_problems
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import BadInput, Problem, Report, quoted, unknown
from behaviours.custom.declared import check_declarations
from behaviours.engine.engine import Engine
from behaviours.engine.mind import Mind
from behaviours.engine.pausing import give_way
from behaviours.engine.plan import TreePlan
from behaviours.keys.declarations import blackboard_keys
from behaviours.keys.types import ValueType
from behaviours.lint.rules import lint_tree
from behaviours.projects.archetypes import WIDEST_LEAPER
from behaviours.projects.specs import AgentSpec, origin
from behaviours.trees.document import walk
from levels.level import Level
from runtime.lint.base import Lint, lints_of
from runtime.lint.include import lint_include
from runtime.lint.keys import lint_unwritten_keys, written_keys
from runtime.lint.levels import lint_level
from runtime.lint.missing_names import missing_names
from runtime.lint.python_keys import lint_client_keys, stray_names
from runtime.lint.subfolders import excusing_unused, unread_files
from runtime.project.loading import SpecBuilder, check_named_assets, load_level
from runtime.project.project import Project


def check_project(project: Project, strict: bool = False, running: Collection[str] = ()) -> list[Problem]:
    """Every error and warning, errors first.

    What looks like half of a rename is an error only if `strict`, since the game can run with it.
    So is an error in a subfolder's file that nothing needs; `running` names more levels that are needed.
    """
    library = project.library
    report = Report(problem for problems in library.broken.values() for problem in problems)
    report.add(*unread_files(project))
    for file, document in project.documents.items():
        report.add(*clash_problems(document, file))
    lints = lints_of(project, report)
    _lint_without_agents(project, report)
    specs, levels = _lint_agents(project, lints, report)
    _lint_tables(project, report)
    for lint in lints:
        give_way()
        lint.check_assets(specs)
    written = written_keys(project, specs, lints)
    if not report.errors:  # A file with errors may be the one that writes a key.
        lint_unwritten_keys(specs, written, lints, report)
    plans = list(dict.fromkeys(spec.plan for spec in specs if spec.plan))
    used, has_every_level = set(plans), len(levels) == len(library.names("levels"))
    entities = {own for level in levels for own in (*level.agents, *level.things)}
    stale = [problem for lint in lints for problem in lint.stale_names()]
    for plan in _with_unused_trees(project, plans, report):
        give_way()
        lint_tree(plan, report)
        check_named_assets([plan], project, report)
        if has_every_level:  # A level with errors may be the one that places an entity.
            _lint_entities(plan, entities, report)
        if (mind := _try_own_nodes(plan, project, report)) and plan in used:
            stale += stray_names(mind, project, written)
    for lint in lints:
        give_way()
        lint.check_trees(plans, specs)
    missing = missing_names(project, levels if has_every_level else None, report)
    report.add(*(problem for problem in missing if not library.kind_of(problem.file).level_of))
    report.add(*(problem if strict else replace(problem, severity="warning") for problem in stale))
    problems = report.problems if strict else excusing_unused(project, report.problems, running)
    return sorted(problems, key=lambda problem: problem.severity)


def _lint_without_agents(project: Project, report: Report) -> None:
    report.add(*project.code.problems)
    lint_include(project, project.settings(report).include, report)
    try:
        project.level_name()
    except BadInput as error:
        if not project.code.why_not_run:  # Another program's run needs no level.
            report.add(*error.problems)
    check_declarations(project.documents, report)
    for name in project.library.names("blackboards"):
        give_way()
        blackboard_keys(project.library, name, project.library.file("blackboards", name), (), report, {})


def _lint_agents(project: Project, lints: list[Lint], report: Report) -> tuple[list[AgentSpec], list[Level]]:
    """Gives what every archetype and placed agent is, and the levels that have no error."""
    builder, specs, levels = SpecBuilder(project, report), [], []
    for name in project.library.names("archetypes"):
        give_way()
        layers = builder.layers(name, project.library.file("archetypes", name), ())
        if layers and (spec := builder.combine(layers)):
            specs.append(spec)
            if spec.archetype.leaps_obstacles and spec.archetype.radius > WIDEST_LEAPER:
                message = f"its paths go round everything, since its radius is over {WIDEST_LEAPER:g} m"
                report.warn(*origin(layers, "leaps_obstacles"), message)
            for lint in lints:
                lint.check_archetype(spec, layers)
    for name in project.library.names("levels"):
        give_way()
        if loaded := load_level(project, name, report):
            levels.append(loaded.level)
            specs += {id(spec): spec for spec in loaded.specs.values()}.values()
            lint_level(loaded, report)
            for lint in lints:
                give_way()
                lint.check_level(loaded)
    return specs, levels


def _lint_tables(project: Project, report: Report) -> None:
    report.add(*project.library.problems_in_rows())
    known = project.library.tables_read()
    for name in project.library.names("tables"):
        if name.casefold() not in known and "did you mean" in (message := unknown("table", name, known)):
            report.warn(project.library.file("tables", name), (), message)


def _with_unused_trees(project: Project, plans: list[TreePlan], report: Report) -> list[TreePlan]:
    """A subtree is checked through its callers, whose keys and selectors it may rely on."""
    subtrees = {
        str(part["params"].get("tree"))
        for file, document in project.documents.items()
        if TREE.holds(file)
        for _, part in walk(document)
        if isinstance(part.get("params"), dict) and part.get("type") == "RunSubtree"
    }
    covered = {file for plan in plans for file in plan.sources} | {bad.file for bad in report.errors}
    for name in sorted(project.library.names("trees"), key=lambda name: name in subtrees):
        give_way()
        if project.library.file("trees", name) not in covered:
            found = Report()
            if plan := project.plan(name, found):
                plans.append(plan)
                covered.update(plan.sources)
            covered.update(bad.file for bad in found.errors)
            report.add(*found.problems)
    return plans


def _lint_entities(plan: TreePlan, entities: set[str], report: Report) -> None:
    if not entities:
        return
    for part in plan.parts.values():
        for param in part.cls.params.values():
            value = part.values.get(param.attribute)
            if isinstance(value, str) and ValueType("actor") in param.types and value not in entities:
                message = f"no level places an entity called {quoted(value)}"
                hint = f'; to use the key, write {{"key": {quoted(value)}}}' if value in part.scope else ""
                report.warn(part.file, (*part.place, "params", param.name), message + hint)


def _try_own_nodes(plan: TreePlan, project: Project, report: Report) -> Mind | None:
    """Builds and saves the project's own nodes once, to see whether that can be done."""
    has_own = any(part.cls.__name__ in project.code.nodes for part in plan.parts.values())
    if project.code.awaits_trust or project.code.why_not_run or not has_own:
        return None
    engine = Engine()
    mind = engine.add("any", plan)
    mind.save_parts()
    report.add(*engine.faults, *engine.warnings.problems)
    lint_client_keys(mind, report)
    return mind
