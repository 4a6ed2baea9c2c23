"""Which tree the editor shows in each slot."""

from collections import defaultdict
from collections.abc import Mapping

from runtime.project.asset_kinds import ARCHETYPE
from studio.panels.context import Context


def slot_trees_for(context: Context, file: str) -> Mapping[str, str]:
    """The watched agent's, if it runs this tree. Otherwise, those that no two archetypes fill differently."""
    agent = context.agent
    if agent and (plan := agent.spec.plan) and file in plan.sources:
        return plan.slots
    named: defaultdict[str, set[str]] = defaultdict(set)
    for own, document in context.workspace.project.documents.items():
        if ARCHETYPE.holds(own) and isinstance(slots := document.get("slots"), dict):
            for slot, tree in slots.items():
                if tree and isinstance(tree, str):
                    named[slot].add(tree)
    return {slot: min(trees) for slot, trees in named.items() if len(trees) == 1}
