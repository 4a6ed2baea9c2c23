"""The HUD's buttons for abilities."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.abilities import Ability
from runtime.features.combat.player.driver import SIGHTS, dodge_on_jump, slots_of, title_of
from runtime.features.combat.sights import owns_sights, sights_of, why_no_sights
from runtime.features.combat.stamina import shortage
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.player.controls.buttons import HudButton
from runtime.snapshots.entities import AgentView

_BRIEF = 0.5  # Seconds. A shorter cooldown would only flicker.


def slot_buttons(agent: AgentView, tap: Callable[[str], None]) -> list[HudButton]:
    """The abilities of one who is directly controlled."""
    act = act_of(agent)
    buttons = []
    for action, name in slots_of(agent).items():
        users = [] if supply_of(agent, name).is_spent else [agent]
        button = ability_button(
            name, abilities_of(agent.spec)[name], action, partial(tap, action), [agent], users
        )
        if abilities_of(agent.spec)[name].cooldown < _BRIEF:
            button = replace(button, wait=0.0, wait_share=0.0)
        if name == dodge_on_jump(agent):
            button = replace(button, action="jump")
        if shortage(agent, name, abilities_of(agent.spec)[name]):
            button = replace(button, is_spent=True)
        if name == weapon_of(agent):  # Its rounds are shown with its health.
            button = replace(button, count=None)
        buttons.append(replace(button, is_on=act is not None and act.ability == name))
    if owns_sights(agent):
        tip = "Hold for a tighter spread and a longer view, at a slower walk."
        is_up, is_spent = sights_of(agent) is not None, bool(why_no_sights(agent))
        buttons.insert(
            1, HudButton("Sights", "crosshairs", SIGHTS, tip, partial(tap, SIGHTS), is_up, is_spent=is_spent)
        )
    return buttons


def ability_button(
    name: str,
    ability: Ability,
    action: str,
    run: Callable[[], object],
    owners: list[AgentView],
    users: list[AgentView],
) -> HudButton:
    """`users` are the owners that have some left, the soonest ready first."""
    wait = max(0, supply_of(users[0], name).ready - users[0].world.frame) / FRAMES_A_SECOND if users else 0.0
    wait = math.ceil(10 * wait) / 10
    figures = (
        ("Range", 0 if ability.aim == "self" else ability.range, "m"),
        ("Noise", max(ability.noise, ability.landing_noise), "m"),
        ("Cooldown", ability.cooldown, "s"),
        ("Stamina", ability.stamina_cost, ""),
    )
    facts = " · ".join(f"{word} {figure:g} {unit}".strip() for word, figure, unit in figures if figure)
    return HudButton(
        title_of(name, ability),
        ability.icon,
        action,
        f"{ability.description}\n{facts}".strip(),
        run,
        is_spent=not users,
        count=_count(owners, name),
        wait=wait,
        wait_share=min(1.0, wait / ability.cooldown) if ability.cooldown else 0.0,
    )


def _count(owners: list[AgentView], name: str) -> int | None:
    supplies = [supply_of(unit, name) for unit in owners]
    if any(supply.spare is None for supply in supplies):
        return None
    return sum(supply.loaded + (supply.spare or 0) for supply in supplies)
