"""What a spell or a weapon does to one whom it reaches. The harm itself goes through the world's own code."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runtime.features.combat import harm
from runtime.features.combat.abilities import Ability
from runtime.features.rpg import augments, statuses
from runtime.features.rpg.ability_fields import Spell, way_of
from runtime.features.rpg.augments import Augments
from runtime.features.rpg.sheets import Sheet
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.features.combat.missiles import Missile
    from runtime.features.rpg.systems import Rpg

BLOCKED = 0.4  # The share of a blow that gets past a block.
CLEAVE_REACH = 1.8  # Metres from the victim.
_MELEE_REACH = 3.0


def strike(rpg: Rpg, missile: Missile, victim: Agent, share: float, cause: int | None) -> bool:
    """Returns whether it took effect."""
    ability, source = missile.ability, rpg.sheet_of(missile.by)
    spell, is_hostile = Spell.of(ability), victim.is_enemy_of(missile.team)
    amount = share * source.might * (ability.damage + spell.weapon_share * source.stats["weapon_damage"])
    if amount < 0 and spell.damage_type == "holy" and rpg.sheets[victim.id].creature.undead:
        amount, is_hostile = -amount, True
    if amount < 0 and not is_hostile:
        harm.heal(victim, -amount * source.stats.more("spell_power"), cause)
    elif amount > 0 and (is_hostile or ability.friendly_fire):
        theirs = rpg.sheets[victim.id]  # It is gone if the blow kills.
        amount = _hit(rpg, missile, victim, amount * _bonus(source, ability, theirs), cause)
        if amount == 0:
            return False
        if is_hostile and (held := source.augments.get(missile.name)):
            dealt = amount * max(0.0, taken(theirs, source, spell.damage_type, True))
            _augments_hit(rpg, missile, held, victim, amount, dealt, cause)
    status = rpg.rules.statuses.get(spell.status)
    if status and status.harmful == is_hostile and rpg.chance(spell.status_chance):
        statuses.inflict(rpg, victim, spell.status, missile.by, max(0.0, amount), cause)
    return is_hostile


def taken(victim: Sheet, source: Sheet, kind: str, is_blow: bool) -> float:
    """The share of some damage that gets through; below 0 it heals. Armour is only against physical blows."""
    resistance = victim.stats[f"{kind}_resistance"]
    if 0 < resistance < 100:
        resistance = max(0.0, resistance - source.stats[f"{kind}_penetration"])
    armour = max(0.0, victim.stats["armour"]) if is_blow and kind == "physical" else 0.0
    share = max(0.0, 1 - resistance / 100) * (1 - armour / (armour + 50 + 10 * source.level))
    return share * (1 + victim.stats[f"{kind}_taken"] / 100)


def set_off(
    rpg: Rpg, agent: Agent | None, when: str, other: Agent | None, blow: float, cause: int | None
) -> None:
    """The effects of an agent's gear."""
    if agent:
        for name in rpg.sheet_of(agent.id).effects:
            effect = rpg.rules.affixes.get(name)
            if agent and effect and effect.when == when and effect.status and rpg.chance(effect.chance):
                bearer = other if rpg.rules.statuses[effect.status].harmful else agent
                if bearer:
                    statuses.inflict(rpg, bearer, effect.status, agent.id, blow, cause)


def augments_cast(rpg: Rpg, agent: Agent, name: str, cause: int) -> None:
    """The statuses that a spell's augments give whoever casts it."""
    for talent in rpg.sheet_of(agent.id).augments.get(name, {}).values():
        is_boon = talent.status and not rpg.rules.statuses[talent.status].harmful
        if is_boon and augments.is_movable(talent) and rpg.chance(talent.status_chance):
            statuses.inflict(rpg, agent, talent.status, agent.id, 0.0, cause)


def _augments_hit(
    rpg: Rpg, missile: Missile, held: Augments, victim: Agent, blow: float, dealt: float, cause: int | None
) -> None:
    for talent in held.values():
        if talent.leech and (caster := rpg.world.agents.get(missile.by)):
            harm.heal(caster, dealt * talent.leech / 100, cause)
        is_harm = talent.status and rpg.rules.statuses[talent.status].harmful
        if is_harm and augments.is_movable(talent) and rpg.chance(talent.status_chance):
            statuses.inflict(rpg, victim, talent.status, missile.by, blow, cause)


def _bonus(source: Sheet, ability: Ability, victim: Sheet) -> float:
    names = [f"{way_of(ability)}_power", f"{Spell.of(ability).damage_type}_increase"]
    if victim.creature.rarity != "normal":
        names.append("elite_damage")
    if ability.blast:
        names.append("area_damage")
    return source.stats.more(*names, *(source.gear if way_of(ability) == "weapon" else ()))


def _hit(rpg: Rpg, missile: Missile, victim: Agent, amount: float, cause: int | None) -> float:
    """Returns the blow's weight before resistances, or 0 if it was dodged."""
    world, ability, by = rpg.world, missile.ability, missile.by
    spell = Spell.of(ability)
    mine, theirs, at = rpg.sheet_of(by).stats, rpg.sheets[victim.id].stats, victim.at
    if rpg.chance(theirs["dodge"]):
        harm.heal(
            victim,
            theirs["life_on_dodge"],
            world.show("blow", victim.id, (at, 0.0, "", "dodged", by, missile.name), cause),
        )
        return 0.0
    note = ""
    if rpg.chance(mine[f"{way_of(ability)}_crit"]):
        amount, note = amount * mine.more(f"{way_of(ability)}_crit_damage"), "critical"
    if rpg.chance(theirs["block"]):
        amount, note = amount * BLOCKED, "blocked"
        harm.heal(victim, theirs["life_on_block"], cause)
    rpg.wound(victim, amount, spell.damage_type, by, missile.name, note, cause, missile.start)
    is_melee = ability.delivery in ("swing", "direct") and ability.range <= _MELEE_REACH and not ability.blast
    if attacker := world.agents.get(by):
        harm.heal(attacker, mine["life_on_hit"], cause)
        if is_melee and theirs["thorns"] > 0:
            rpg.wound(attacker, theirs["thorns"], "physical", victim.id, "thorns", "", cause)
        elif not is_melee and theirs["backlash"] > 0:
            rpg.wound(
                attacker,
                amount * theirs["backlash"] / 100,
                spell.damage_type,
                victim.id,
                "backlash",
                "",
                cause,
            )
    if way_of(ability) == "weapon" and mine["cleave"] > 0:
        for other in world.agents_near(at, CLEAVE_REACH):
            if other is not victim and other.is_enemy_of(missile.team):
                rpg.wound(other, amount * mine["cleave"] / 100, spell.damage_type, by, "cleave", "", cause)
    for name, status in rpg.rules.statuses.items():
        if status.chance and rpg.chance(mine[status.chance]):
            statuses.inflict(rpg, victim, name, by, amount, cause)
    set_off(rpg, world.agents.get(by), "hit", victim, amount, cause)
    set_off(rpg, world.agents.get(victim.id), "hurt", world.agents.get(by), amount, cause)
    return amount
