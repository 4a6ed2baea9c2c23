"""Finds keys that are read and that nothing ever writes."""

from collections.abc import Collection, Iterable

from behaviours.assets.problems import Report
from behaviours.custom.plain import PlainTask
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from behaviours.projects.specs import AgentSpec
from runtime.lint.base import Lint
from runtime.project.project import Project


def lint_unwritten_keys(
    specs: Collection[AgentSpec], written: Collection[tuple[str, str]], lints: list[Lint], report: Report
) -> None:
    """A key counts as written if any agent with that tree, or for a shared key any at all, can write it."""
    plans = list(dict.fromkeys(spec.plan for spec in specs if spec.plan))
    if any(issubclass(part.cls, PlainTask) for plan in plans for part in plan.parts.values()):
        return  # A py_trees behaviour can write any key by its name.
    passed = set(written)
    for plan in plans:
        others = [lint.keys_read(plan) for lint in lints]
        for part in plan.parts.values():
            reads = (*part.uses, *(label for read in others for label in read.get(part.address, ())))
            for key in (plan.keys[label] for label in reads if label not in part.writes):
                if not key.is_declared or key_owner(plan, key) in passed:
                    continue
                if not key.has_default:
                    message = f"it reads {key.name}, which nothing writes and which has no default"
                    report.warn(part.file, part.place, message)
                elif key.default is None and (use := _use_that_leaves_unbound(plan, key)):
                    message = f"the subtree reads {key.name}, which is not bound here and so is always none"
                    report.warn(use.file, use.place, message)
                else:
                    continue
                passed.add(key_owner(plan, key))  # Once is enough.


def written_keys(project: Project, specs: Collection[AgentSpec], lints: list[Lint]) -> set[tuple[str, str]]:
    """The `key_owner` of each that a node, a sense or a feature writes, or that has a starting value."""
    plans, written = {spec.plan for spec in specs if spec.plan}, set()
    for plan in plans:
        written |= {
            key_owner(plan, plan.keys[label]) for part in plan.parts.values() for label in part.writes
        }
    given = [label for lint in lints for label in lint.keys_written(specs)]
    if project.code.classes:  # The project's own rules and commands write keys by their names.
        given += quoted_in_python(project, {label for plan in plans for label in plan.keys})
    for spec in specs:
        if spec.plan:
            labels = {*given, *spec.keys, *(write.key for write in spec.archetype.writes)}
            written |= {
                key_owner(spec.plan, spec.plan.keys[label]) for label in labels & spec.plan.keys.keys()
            }
    return written


def quoted_in_python(project: Project, names: Iterable[str]) -> set[str]:
    """Those of the names that the project's Python has in quotes."""
    python = b"".join(project.code.sources.values()).decode(errors="replace")
    return {name for name in names if f'"{name}"' in python or f"'{name}'" in python}


def key_owner(plan: TreePlan, spec: KeySpec) -> tuple[str, str]:
    """The same for two keys, of any trees, only if they are one key."""
    return (f"tree {plan.name}", spec.label) if spec.scope == "agent" else (spec.scope, spec.name)


def _use_that_leaves_unbound(plan: TreePlan, spec: KeySpec) -> PartPlan | None:
    use = plan.parts.get(spec.label.rpartition("/")[0]) if spec.scope == "agent" else None
    return use if use and spec.label not in use.gives else None
