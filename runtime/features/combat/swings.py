"""The active part of a melee attack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from behaviours.expressions.functions import offset
from runtime.features.combat.abilities import Ability
from runtime.features.combat.acts import Act, active_frames
from runtime.features.combat.breaking import batter
from runtime.features.combat.defence import evades
from runtime.features.combat.missiles import Missile, land
from runtime.features.combat.swing_kernels import sweep
from runtime.world.entities import Agent

if TYPE_CHECKING:
    pass


def swing_on(agent: Agent, act: Act, ability: Ability) -> None:
    """One frame of it. Each target is hit once in a swing."""
    world, length = agent.world, active_frames(ability)
    first, last = (
        act.facing + ability.arc_from + (ability.arc_to - ability.arc_from) * min(1.0, done / length)
        for done in (act.swept, act.swept + 1)
    )
    act.swept += 1
    event = world.show("sweep", act.ability, (agent.at, first, last, ability.range, ability.width), act.event)
    hits = sweep(
        world.bodies.rows, agent.row, first, last, ability.range, ability.width, world.grid.tall_cover
    )
    batter(
        world,
        offset(agent.at, last, ability.range / 2),
        ability.range / 2 + ability.width,
        ability,
        event,
    )
    for _, row, x, y in sorted(hits.tolist()):
        victim = world.agents.get(world.ids[int(row)])
        if victim and victim.id not in act.struck:
            act.struck.append(victim.id)
            if ability.is_harmful and evades(victim, act.ability, event):
                continue
            impact = world.show("impact", act.ability, ((x, y), True), event)
            land(world, Missile.sent_by(agent, act.ability, ability, (x, y), impact), (x, y), victim)
