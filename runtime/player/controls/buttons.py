"""All that a player can press, each with its action. The HUD draws these, and the keyboard runs them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.combat.abilities import Ability
from runtime.features.combat.traits import act_of
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.features.orders.player.squad import ATTACK, title_of
from runtime.player.controls.driver import slots_of
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.orders.player.controller import Commander

_BRIEF = 0.5  # Seconds. A shorter cooldown would only flicker.


@dataclass(frozen=True)
class HudButton:
    """One command that the HUD offers: its icon, its state and what it runs."""

    title: str
    icon: str
    action: str  # As the bindings name it.
    tip: str
    run: Callable[[], object] = field(compare=False)
    is_on: bool = False
    is_spent: bool = False
    count: int | None = None
    wait: float = 0.0  # Seconds until it is ready,
    wait_share: float = 0.0  # and that as a share of its cooldown.


def ability_buttons(commander: Commander) -> list[HudButton]:
    """Those that someone selected has."""
    squad = commander.squad
    return [
        _ability_button(commander, name, ability, f"ability_{number}")
        for number, (name, ability) in enumerate(squad.abilities.items(), 1)
        if squad.having(name)
    ]


def order_buttons(commander: Commander) -> list[HudButton]:
    squad = commander.squad
    if not squad.selected:
        return []
    fighting = [
        HudButton(
            "Attack",
            "target",
            "attack",
            "Walk into range of a target and shoot until it falls.",
            partial(commander.begin_aim, ATTACK),
            is_on=commander.aiming == ATTACK,
            is_spent=not squad.users(ATTACK),
        ),
        HudButton(
            "Hold fire",
            "hand-back-left",
            "hold_fire",
            "Do not shoot back unless told to attack.",
            squad.toggle_hold_fire,
            squad.holds_fire,
        ),
    ]
    return [
        *(fighting if squad.having(ATTACK) else ()),
        HudButton("Stop", "stop", "stop", "Drop all orders.", squad.stop),
        HudButton(
            "Crouch",
            "arrow-collapse-down",
            "crouch",
            "Slow, but hidden by bushes and low cover, and in the striped part of a cone.",
            partial(squad.toggle_gait, "crouch"),
            squad.has_gait("crouch"),
        ),
        HudButton(
            "Sprint",
            "run-fast",
            "run",
            "Quick, but footsteps are heard.",
            partial(squad.toggle_gait, "sprint"),
            squad.has_gait("sprint"),
        ),
    ]


def game_buttons(commander: Commander) -> list[HudButton]:
    playing, world = commander.game.playing, commander.game.world
    title, action, tip, run = "Pause", "pause", "Stop the game for now.", commander.pause
    if commander.hero is None:
        title, action, run = "Tactical pause", "tactical_pause", commander.toggle_pause
        tip = "Orders given in a pause are carried out when it ends."
    tip_of_log = "What is to do, and what is done."
    log = HudButton(
        "Quest log", "script-text", "quest_log", tip_of_log, commander.toggle_quests, commander.shows_quests
    )
    return [
        *([log] if world and world.level.missions else ()),
        HudButton(
            title if playing else "Go on", "pause" if playing else "play", action, tip, run, not playing
        ),
        HudButton(
            "Controls", "help", "help", "Show or hide them.", commander.toggle_help, commander.shows_help
        ),
    ]


def slot_buttons(agent: Agent, tap: Callable[[str], None]) -> list[HudButton]:
    """The abilities of one who is directly controlled."""
    act = act_of(agent)
    buttons = []
    for action, name in slots_of(agent).items():
        users = [] if supply_of(agent, name).is_spent else [agent]
        button = _button(name, abilities_of(agent.spec)[name], action, partial(tap, action), [agent], users)
        if abilities_of(agent.spec)[name].cooldown < _BRIEF:
            button = replace(button, wait=0.0, wait_share=0.0)
        if name == weapon_of(agent):  # Its rounds are shown with its health.
            button = replace(button, count=None)
        buttons.append(replace(button, is_on=act is not None and act.ability == name))
    return buttons


def _ability_button(commander: Commander, name: str, ability: Ability, action: str) -> HudButton:
    squad, run = commander.squad, partial(commander.begin_aim, name)
    button = _button(name, ability, action, run, squad.having(name), squad.users(name))
    return replace(button, is_on=commander.aiming == name)


def _button(
    name: str,
    ability: Ability,
    action: str,
    run: Callable[[], object],
    owners: list[Agent],
    users: list[Agent],
) -> HudButton:
    """`users` are the owners that have some left, the soonest ready first."""
    wait = max(0, supply_of(users[0], name).ready - users[0].world.frame) / FRAMES_A_SECOND if users else 0.0
    wait = math.ceil(10 * wait) / 10
    figures = (
        ("Range", ability.range * (ability.aim != "self"), "m"),
        ("Noise", max(ability.noise, ability.landing_noise), "m"),
        ("Cooldown", ability.cooldown, "s"),
    )
    facts = " · ".join(f"{word} {figure:g} {unit}" for word, figure, unit in figures if figure)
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


def _count(owners: list[Agent], name: str) -> int | None:
    supplies = [supply_of(unit, name) for unit in owners]
    if any(supply.spare is None for supply in supplies):
        return None
    return sum(supply.loaded + (supply.spare or 0) for supply in supplies)
