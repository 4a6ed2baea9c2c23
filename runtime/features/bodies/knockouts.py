"""Whether a blow knocks someone out."""

from behaviours.keys.types import Point
from behaviours.senses.perceiving import all_seen
from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.senses.perceiving import alertness_of
from runtime.snapshots.entities import AgentView


def why_not_knocked_out(victim: AgentView, whom: str, by: str, origin: Point) -> str:
    """`whom` is the ability's `knocks_out`. Returns "" if it is."""
    if victim.placement.mounted or not Mortal.of(victim.spec.archetype).can_be_knocked_out:
        return f"{victim.id} cannot be knocked out"
    reasons = []
    if "unaware" in whom:
        is_alert = alertness_of(victim) == "alert"
        awareness = f"saw {by}" if by in all_seen(victim) else "was alert" if is_alert else ""
        reasons.append(f"{victim.id} {awareness}" if awareness else "")
    if "from_behind" in whom:
        angle = victim.angle_to(origin)
        reasons.append(
            "" if angle > 90 else f"the blow came from {angle:.0f}° off {victim.id}'s front, not from behind"
        )
    return "" if "_or_" in whom and "" in reasons else ", and ".join(filter(None, reasons))
