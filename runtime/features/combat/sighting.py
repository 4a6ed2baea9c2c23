"""Raising and lowering a weapon's sights."""

from msgspec import UNSET

from runtime.features.combat.agent_fields import Raised, Sighting
from runtime.features.combat.defence import fit_pace
from runtime.features.combat.sights import why_no_sights
from runtime.features.combat.weapons import weapon_of
from runtime.world.entities import Agent


def raise_sights(agent: Agent, cause: int | None) -> None:
    """Raises `ValueError`, having changed nothing, if its weapon has none."""
    if reason := why_no_sights(agent):
        raise ValueError(reason)
    if not Sighting.of(agent.state).sights_up:
        name, raised = weapon_of(agent) or "", Raised(agent.world.frame)
        Sighting.of(agent.state).sights_up = {name: raised}
        _note(agent, name, raised, cause)


def lower_sights(agent: Agent, cause: int | None) -> None:
    """It does nothing to one who has none up."""
    for name in Sighting.of(agent.state).sights_up or ():
        Sighting.of(agent.state).sights_up = UNSET
        _note(agent, name, None, cause)


def check_sights(agent: Agent, cause: int | None) -> None:
    """They come down if it has taken up another weapon, or an edit has taken them away."""
    sighting = Sighting.of(agent.state).sights_up
    if sighting and (weapon_of(agent) not in sighting or why_no_sights(agent)):
        lower_sights(agent, cause)


def _note(agent: Agent, name: str, raised: Raised | None, cause: int | None) -> None:
    agent.world.log.add_for(agent.id, "sights", name, raised and tuple(raised), cause)
    fit_pace(agent)
    agent.fit_speed()
