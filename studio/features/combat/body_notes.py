"""What combat adds to the Senses panel's line about an agent's body."""

from runtime.features.combat.blocks import block_of
from runtime.features.combat.stamina import stamina_of
from runtime.features.combat.weapons import recoil_of
from runtime.snapshots.entities import AgentView


def _recoil(agent: AgentView) -> str:
    return f"recoil {recoil:.0f}°" if (recoil := recoil_of(agent)) >= 0.5 else ""


def _stamina(agent: AgentView) -> str:
    return "" if (left := stamina_of(agent)) is None else f"stamina {int(left)}"


def _block(agent: AgentView) -> str:
    return "blocking" if block_of(agent) else ""


NOTES = (_recoil, _stamina, _block)
