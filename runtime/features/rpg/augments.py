"""Which spells an augment suits, which one it is on, and what it makes of that spell."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from behaviours.assets.problems import unknown
from runtime.features.combat.abilities import Ability
from runtime.features.rpg import talents
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import ATTACK, Character
from runtime.features.rpg.rows import Need, Talent
from runtime.features.rpg.rules import Rules, title_of

MOST_ON_A_SPELL = 3
_FAN = 6.0  # Degrees to each side, for each pellet that an augment adds.
Augments = dict[str, Talent]  # By name, each at the rank that the character has.


def _harms(spell: Ability) -> bool:
    return spell.damage > 0 or Spell.of(spell).weapon_share > 0


# Each need's test, what it asks for, and what is said of a spell that fails it.
NEEDS: dict[Need, tuple[Callable[[Ability], object], str, str]] = {
    "damage": (_harms, "does damage", "it does no damage"),
    "damage_or_healing": (
        lambda spell: _harms(spell) or spell.damage < 0,
        "does damage or heals",
        "it neither does damage nor heals",
    ),
    "weapon": (lambda spell: Spell.of(spell).weapon_share, "uses your weapon", "it does not use your weapon"),
    "shot": (lambda spell: spell.delivery == "shot", "is a shot", "it is not a shot"),
    "blast": (lambda spell: spell.blast, "has a blast", "it has no blast"),
    "aim": (lambda spell: spell.aim != "self", "is aimed", "it is not aimed"),
    "cost": (lambda spell: Spell.of(spell).cost, "costs mana", "it costs no mana"),
    "cooldown": (lambda spell: spell.cooldown, "has a cooldown", "it has no cooldown"),
}


def is_movable(talent: Talent) -> bool:
    """One with a `spell` and no `needs` is for that spell alone."""
    return talent.kind == "augment" and bool(talent.needs or not talent.spell)


def needs_of(rules: Rules, name: str) -> list[Need]:
    """Those that its rows list, and those without which something that it does at any rank would be lost."""
    found: set[Need] = set()
    for rank in rules.talents[name]:
        wounds = rank.becomes or rank.leech or (rank.status and rules.statuses[rank.status].harmful)
        implied: dict[Need, object] = {
            "damage": wounds,
            "damage_or_healing": rank.more,
            "shot": rank.bounces or rank.pellets,
            "blast": rank.area,
            "aim": rank.reach,
            "cost": rank.cost,
            "cooldown": rank.cooldown,
        }
        found.update(rank.needs, (need for need, holds in implied.items() if holds))
    if "damage" in found:
        found.discard("damage_or_healing")
    return [need for need in NEEDS if need in found]


def why_unsuited(rules: Rules, name: str, own: str, spell: Ability, others: Mapping[str, Talent]) -> str:
    """Why an augment cannot go on the spell `own`, which has these others already, or ""."""
    ranks = rules.talents[name]
    if not is_movable(ranks[0]):
        only = ranks[0].spell
        return "" if own == only else f"it is only for {title_of(only, rules.spell(only))}"
    for test, _, lack in (NEEDS[need] for need in needs_of(rules, name)):
        if not test(spell):
            return lack
    types, statuses = {rank.becomes for rank in ranks} - {None}, {rank.status for rank in ranks} - {""}
    if Spell.of(spell).damage_type in types:
        return f"its damage is {Spell.of(spell).damage_type} already"
    if (status := Spell.of(spell).status) in statuses:
        return f"it gives {title_of(status, rules.statuses[status])} already"
    for other, talent in others.items():
        if types and talent.becomes:
            return f"{title_of(other, talent)} makes it {talent.becomes} already"
        if talent.status in statuses:
            status_title = title_of(talent.status, rules.statuses[talent.status])
            return f"{title_of(other, talent)} gives it {status_title} already"
    return f"it has {MOST_ON_A_SPELL} augments already" if len(others) >= MOST_ON_A_SPELL else ""


def spells_known(rules: Rules, character: Character) -> dict[str, Ability]:
    """What can take an augment, as it is with none: its talents' spells, and its weapon's attack."""
    found = {}
    if (weapon := character.equipped.get("weapon")) and weapon.spell in rules.spells:
        found[ATTACK] = rules.spell(weapon.spell)
    for name, talent in talents.learned(rules, character).items():
        if talent.kind == "active":
            found[talent.spell] = rules.spell(talent.spell, character.talents[name])
    return found


def learned(rules: Rules, character: Character) -> Augments:
    return {name: one for name, one in talents.learned(rules, character).items() if one.kind == "augment"}


def placed(rules: Rules, character: Character) -> dict[str, Augments]:
    """Each known spell's augments. One whose spell is forgotten, or no longer suits it, is on none."""
    spells = spells_known(rules, character)
    found: dict[str, Augments] = {own: {} for own in spells}
    # The player's choices come first, so that one which only follows its row never pushes another off.
    chosen_first = sorted(learned(rules, character).items(), key=lambda one: one[0] not in character.augments)
    for name, talent in chosen_first:
        own = character.augments.get(name, talent.spell) if is_movable(talent) else talent.spell
        if own in spells and not why_unsuited(rules, name, own, spells[own], found[own]):
            found[own][name] = talent
    return found


def spell_with(rules: Rules, character: Character, name: str) -> str:
    """The spell that an augment is on, or ""."""
    return next((own for own, held in placed(rules, character).items() if name in held), "")


def reasons_against(rules: Rules, character: Character, name: str) -> dict[str, str]:
    """For each known spell, why an augment cannot be put on it now, or ""."""
    held, reasons = placed(rules, character), {}
    for own, spell in spells_known(rules, character).items():
        others = {other: talent for other, talent in held[own].items() if other != name}
        reasons[own] = why_unsuited(rules, name, own, spell, others)
    return reasons


def moved(rules: Rules, character: Character, name: str, own: str) -> Character:
    """With an augment on the spell `own`, or on none for "". Raises `ValueError`."""
    known = learned(rules, character)
    if name not in known:
        raise ValueError(unknown("learned augment", name, known))
    title = title_of(name, known[name])
    if not is_movable(known[name]):
        raise ValueError(f"{title} cannot be moved")
    reasons = reasons_against(rules, character, name)
    if own and own not in reasons:
        raise ValueError(unknown("known spell", own, reasons))
    if own and reasons[own]:
        spell = spells_known(rules, character)[own]
        raise ValueError(f"{title} does not suit {title_of(own, spell)}: {reasons[own]}")
    # The rest are noted where they are, since the order of the choices settles who keeps a place.
    kept = {other: spell for spell, held in placed(rules, character).items() for other in held}
    idle = {other: spell for other, spell in character.augments.items() if other not in kept}
    return replace(character, augments=kept | idle | {name: own})


def with_first_place(rules: Rules, character: Character, name: str) -> Character:
    """A newly learned augment goes on its row's spell, or else the first on the bar that it suits."""
    talent = rules.talents[name][0]
    if not is_movable(talent):
        return character
    character = replace(character, augments=character.augments | {name: ""})
    reasons = reasons_against(rules, character, name)
    suited = (own for own in (talent.spell, *character.bar, *reasons) if reasons.get(own) == "")
    return moved(rules, character, name, next(suited, ""))


def augmented(spell: Ability, augments: Augments) -> Ability:
    """Leech, and the status of a movable augment, are no part of an ability: `blows` deals with those."""
    for talent in augments.values():
        own = Spell.of(spell)
        if talent.status and not is_movable(talent):
            spell = replace(spell, status=talent.status, status_chance=talent.status_chance)
        spell = replace(
            spell,
            damage=spell.damage * _times(talent.more),
            weapon_share=own.weapon_share * _times(talent.more),
            damage_type=talent.becomes or own.damage_type,
            bounces=min(100, spell.bounces + talent.bounces),
            pellets=min(100, spell.pellets + talent.pellets),
            spread=min(90, spell.spread + _FAN * talent.pellets),
            blast=spell.blast * _times(talent.area),
            range=spell.range * _times(talent.reach),
            cost=own.cost * _times(talent.cost),
            cooldown=spell.cooldown * _times(talent.cooldown),
        )
    return spell


def _times(percent: float) -> float:
    return 1 + percent / 100
