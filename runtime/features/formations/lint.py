"""Places that cannot be held, and leaders who cannot be followed."""

import math
from collections.abc import Collection
from functools import cache

from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.projects.specs import AgentSpec
from runtime.lint.base import Lint
from runtime.project.loading import LoadedLevel


class FormationLint(Lint):
    """The checks of formations."""

    def check_trees(self, plans: Collection[TreePlan], specs: Collection[AgentSpec]) -> None:
        for plan, radius in dict.fromkeys((spec.plan, spec.archetype.radius) for spec in specs):
            for part in _holds_in(plan):
                given, is_own = part.values, part.values.get("shape") == "offset"
                if part.bound.keys() & {"shape", "spacing", "ahead", "aside"}:
                    continue
                gap = math.hypot(given["ahead"], given["aside"]) if is_own else given["spacing"]
                if gap < 2 * radius:
                    message = (
                        f"a place {gap:.2g} m from the next is too near for bodies {2 * radius:g} m wide"
                    )
                    self.report.warn(
                        part.file, (*part.place, "params", "aside" if is_own else "spacing"), message
                    )

    def check_level(self, loaded: LoadedLevel) -> None:
        holds_in, level = cache(_holds_in), loaded.level
        leaders = {
            own: (leader, part)
            for own, spec in loaded.specs.items()
            for part in holds_in(spec.plan)
            if (leader := _leader_of(spec, part)) and leader != own
        }
        for own, (leader, part) in leaders.items():
            speed = loaded.specs[own].archetype.speed * part.values.get("pace", math.inf)
            message = ""
            if leader in level.things:
                message = f"{own} cannot hold a formation with {leader}, which is not an agent"
            elif leader in leaders and leaders[leader][0] == own:
                message = f"{own} and {leader} are each the other's leader"
            elif leader in loaded.specs and speed < (theirs := loaded.specs[leader].archetype.speed):
                outcome = f"hold {leader} back" if part.values.get("leader_waits") else "be left behind"
                message = (
                    f"{own} catches up at {speed:g} m/s and its leader walks at {theirs:g}: it will {outcome}"
                )
            if message:
                self.report.warn(level.file, level.agents[own].place, message)


def _holds_in(plan: TreePlan | None) -> list[PartPlan]:
    return plan.parts_of_type("HoldFormation") if plan else []


def _leader_of(spec: AgentSpec, part: PartPlan) -> str | None:
    """At the start."""
    if "leader" not in part.bound or spec.plan is None:
        return part.values.get("leader")
    label = part.bound["leader"][1]
    leader: str | None = spec.keys.get(label, spec.plan.keys[label].default)
    return leader
