"""What combat adds to the Senses panel's line about an agent's body."""

from runtime.features.combat.weapons import recoil_of
from runtime.snapshots.entities import AgentView


def _recoil(agent: AgentView) -> str:
    return f"recoil {recoil:.0f}°" if (recoil := recoil_of(agent)) >= 0.5 else ""


NOTES = (_recoil,)
