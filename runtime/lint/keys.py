"""Finds keys that are read and that nothing ever writes."""

from collections.abc import Collection

from behaviours.assets.problems import Report
from behaviours.custom.plain import PlainTask
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.declarations import KeySpec
from runtime.features.combat.weapons import abilities_of
from runtime.features.queries.lint import key_owner, keys_of_queries
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.options import MASTER
from runtime.project.loading import AgentSpec
from runtime.project.project import Project


def lint_unwritten_keys(specs: Collection[AgentSpec], project: Project, report: Report) -> None:
    """A key counts as written if any agent with that tree, or for a shared key any at all, can write it."""
    plans = list(dict.fromkeys(spec.plan for spec in specs if spec.plan))
    if any(issubclass(part.cls, PlainTask) for plan in plans for part in plan.parts.values()):
        return  # A py_trees behaviour can write any key by its name.
    written = written_keys(specs)
    for plan in plans:
        queried = keys_of_queries(plan, project)
        for part in plan.parts.values():
            reads = (*part.uses, *queried.get(part.address, ()))
            for key in (plan.keys[label] for label in reads if label not in part.writes):
                if not key.is_declared or key_owner(plan, key) in written:
                    continue
                if not key.has_default:
                    message = f"it reads {key.name}, which nothing writes and which has no default"
                    report.warn(part.file, part.place, message)
                elif key.default is None and (use := _use_that_leaves_unbound(plan, key)):
                    message = f"the subtree reads {key.name}, which is not bound here and so is always none"
                    report.warn(use.file, use.place, message)
                else:
                    continue
                written.add(key_owner(plan, key))  # Once is enough.


def written_keys(specs: Collection[AgentSpec]) -> set[tuple[str, str]]:
    """The `key_owner` of each that a node or a sense writes, or that has a starting value."""
    written = set()
    for plan in {spec.plan for spec in specs if spec.plan}:
        written |= {
            key_owner(plan, plan.keys[label]) for part in plan.parts.values() for label in part.writes
        }
    is_summoning = any(Spell.of(ability).summons for spec in specs for ability in abilities_of(spec).values())
    for spec in specs:
        given = [MASTER] if is_summoning and spec.plan and MASTER in spec.plan.keys else []
        labels = (*given, *spec.keys, *(write.key for write in spec.archetype.writes))
        written |= {
            key_owner(spec.plan, spec.plan.keys[label])
            for label in labels
            if spec.plan and label in spec.plan.keys
        }
    return written


def _use_that_leaves_unbound(plan: TreePlan, spec: KeySpec) -> PartPlan | None:
    use = plan.parts.get(spec.label.rpartition("/")[0]) if spec.scope == "agent" else None
    return use if use and spec.label not in use.gives else None
