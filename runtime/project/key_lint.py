"""Finds keys that are read and that nothing ever writes."""

from collections.abc import Collection

from behaviours.assets.problems import Report
from behaviours.custom.plain import PlainTask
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
    written = written_keys(roles)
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


def written_keys(roles: Collection[Role]) -> set[tuple[str, str]]:
    """The `key_owner` of each that a node or a sense writes, or that has a starting value."""
    written = set()
    for plan in {role.plan for role in roles if role.plan}:
        written |= {
            key_owner(plan, plan.keys[label]) for part in plan.parts.values() for label in part.writes
        }
    is_summoning = any(ability.summons for role in roles for ability in role.abilities.values())
    for role in roles:
        given = [MASTER] if is_summoning and role.plan and MASTER in role.plan.keys else []
        labels = (*given, *role.keys, *(write.key for write in role.archetype.writes))
        written |= {key_owner(role.plan, role.plan.keys[label]) for label in labels if label and role.plan}
    return written


def _use_that_leaves_unbound(plan: TreePlan, spec: KeySpec) -> PartPlan | None:
    use = plan.parts.get(spec.label.rpartition("/")[0]) if spec.scope == "agent" else None
    return use if use and spec.label not in use.gives else None
