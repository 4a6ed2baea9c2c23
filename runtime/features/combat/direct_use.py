"""A player's own use of an ability, with no tree between the key and the act."""

import math

from behaviours.bodies.body import PLAYER
from behaviours.expressions.functions import offset, towards
from behaviours.keys.types import Point
from runtime.features.combat import readiness
from runtime.features.combat.acting import Acting
from runtime.features.combat.damage_model import Casualties
from runtime.features.combat.missiles import Missile
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.world.entities import Agent


def use_directly(agent: Agent, name: str, point: Point | None, is_held: bool = False) -> None:
    """Raises `ValueError`, having changed nothing, if it cannot be used now."""
    world, ability = agent.world, abilities_of(agent.spec).get(name)
    lacking = readiness.lacking(agent, name)
    reloads = bool(ability and ability.magazine and lacking and supply_of(agent, name).spare != 0)
    if ability is None or (lacking and not reloads):
        raise ValueError(lacking)
    if reason := "it is busy" if readiness.is_busy(agent, ability) else readiness.resting(agent, name):
        raise ValueError(reason)
    if agent.burden:
        raise ValueError("its hands are full")
    point = point or offset(agent.at, agent.facing + 180 * (ability.delivery == "dodge"), ability.range)
    target: readiness.Target = towards(agent.at, point, min(ability.range, math.dist(agent.at, point)))
    if ability.aim == "actor" and ability.delivery == "direct" and not reloads:
        near = [one for one in world.agents_near(agent.at, ability.range) if agent.is_hostile_to(one.id)]
        if not near and (casualties := Casualties.find(world)) and ability.damage > 0:
            blow = Missile.sent_by(agent, name, ability, point, 0)
            near = casualties.helpless_near(blow, agent.at, ability.range)
        if not near:
            raise ValueError(f"no one is within {ability.range:g} m")
        target = min(near, key=lambda one: math.dist(one.at, point)).id
    agent.take("act", PLAYER, world.log.end - 1)
    if reloads:
        Acting.of(world).reload(agent, name)
    else:
        Acting.of(world).use(agent, name, target, is_held)


def block_directly(agent: Agent, name: str | None) -> None:
    """With no name, it lets go. Raises `ValueError`, having changed nothing, if it cannot."""
    if name is None:
        Acting.of(agent.world).let_go(agent)
    elif reason := readiness.not_a_block(agent, name):
        raise ValueError(reason)
    else:
        use_directly(agent, name, None, is_held=True)


def reload_directly(agent: Agent, name: str | None) -> None:
    """With no name, its weapon. Raises `ValueError`, having changed nothing, if it cannot."""
    name = name or weapon_of(agent) or ""
    ability = abilities_of(agent.spec).get(name)
    if ability is None:
        raise ValueError(readiness.lacking(agent, name) if name else "it has no weapon")
    supply = supply_of(agent, name)
    if supply.loaded >= ability.magazine:
        raise ValueError(f"its {name} is full")
    if supply.spare == 0:
        raise ValueError(f"it has no {name} rounds left")
    if agent.is_staggered or agent.id in Acting.of(agent.world).acts:
        raise ValueError("it is busy")
    agent.take("act", PLAYER, agent.world.log.end - 1)
    Acting.of(agent.world).reload(agent, name)
