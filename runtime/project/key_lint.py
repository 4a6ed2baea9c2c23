"""Finds keys that are read and that nothing ever writes, and keys that Python uses and no tree declares."""

from collections.abc import Collection

from behaviours.assets.problems import Report, unknown
from behaviours.custom.client_keys import paths_of_clients
from behaviours.custom.clients import is_namespaced, key_name
from behaviours.custom.plain import PlainTask
from behaviours.engine.mind import Mind
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from runtime.project.casting import Role
from runtime.project.project import Project
from runtime.project.query_lint import key_owner, keys_of_queries
from runtime.rpg.options import MASTER


def lint_unwritten_keys(roles: Collection[Role], project: Project, report: Report) -> None:
    """A key counts as written if any agent with that tree, or for a shared key any at all, can write it."""
    plans = list(dict.fromkeys(role.plan for role in roles if role.plan))
    if any(issubclass(part.cls, PlainTask) for plan in plans for part in plan.parts.values()):
        return  # A py_trees behaviour can write any key by its name.
    written = set()
    for plan in plans:
        written |= {
            key_owner(plan, plan.keys[label]) for part in plan.parts.values() for label in part.writes
        }
    is_summoning = any(ability.summons for role in roles for ability in role.abilities.values())
    for role in roles:
        given = [MASTER] if is_summoning and role.plan and MASTER in role.plan.keys else []
        labels = (*given, *role.keys, *(write.key for write in role.archetype.writes))
        written |= {key_owner(role.plan, role.plan.keys[label]) for label in labels if label and role.plan}
    for plan in plans:
        queried = keys_of_queries(plan, project)
        for part in plan.parts.values():
            reads = (*part.uses, *queried.get(part.address, ()))
            for spec in (plan.keys[label] for label in reads if label not in part.writes):
                if not spec.is_declared or key_owner(plan, spec) in written:
                    continue
                if not spec.has_default:
                    message = f"it reads {spec.name}, which nothing writes and which has no default"
                    report.warn(part.file, part.place, message)
                elif spec.default is None and (use := _use_that_leaves_unbound(plan, spec)):
                    message = f"the subtree reads {spec.name}, which is not bound here and so is always none"
                    report.warn(use.file, use.place, message)
                else:
                    continue
                written.add(key_owner(plan, spec))  # Once is enough.


def lint_client_keys(mind: Mind, report: Report) -> None:
    """Python names these, so a rename cannot follow them. One in a namespace need not be declared."""
    for task in mind.parts.values():
        if isinstance(task, PlainTask):
            for path in sorted(paths_of_clients(task)):
                if not is_namespaced(path) and not task.knows(name := key_name(path)):
                    declared = [own for own, spec in task.plan.scope.items() if spec.is_declared]
                    message = (
                        f"the Python of {task.behaviour.__name__} uses an {unknown('key', name, declared)}"
                    )
                    report.error(task.plan.file, task.plan.place, message)


def _use_that_leaves_unbound(plan: TreePlan, spec: KeySpec) -> PartPlan | None:
    use = plan.parts.get(spec.label.rpartition("/")[0]) if spec.scope == "agent" else None
    return use if use and spec.label not in use.gives else None
