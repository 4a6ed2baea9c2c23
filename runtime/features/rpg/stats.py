"""Adds up an agent's stats, and works out the abilities that they leave it with."""

import math
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from runtime.features.combat.abilities import Ability
from runtime.features.rpg import augments, talents
from runtime.features.rpg.ability_fields import way_of
from runtime.features.rpg.character import FLASKS, Character
from runtime.features.rpg.rules import Rules, title_of


class Stats(dict[str, float]):
    """An agent's stat totals, by name."""

    def __missing__(self, name: str) -> float:
        return 0.0

    def add(self, amounts: Mapping[str, float], times: float = 1.0) -> None:
        for name, amount in amounts.items():
            self[name] += amount * times

    def more(self, *names: str) -> float:
        """The multiple that these percentages come to."""
        return max(0.0, 1 + math.fsum(self[name] for name in names) / 100)


def total_stats(
    rules: Rules, character: Character | None, beyond: Iterable[Mapping[str, float]] = ()
) -> Stats:
    """`beyond` are a creature's own and its statuses', which count past any limit."""
    own, extra = Stats({name: row.base for name, row in rules.stats.items() if row.base}), Stats()
    if character:
        own.add({name: row.per_level for name, row in rules.stats.items()}, character.level - 1)
        for item in character.equipped.values():
            own.add(item.innate)
            own.add(item.stats)
        for name, talent in talents.learned(rules, character).items():
            if talent.kind != "sustained" or name in character.sustained:
                own.add(talent.stats)
        for tree, points in talents.points_by_tree(rules, character.talents).items():
            own.add(rules.talent_trees[tree].rates, points * character.level)
    for amounts in beyond:
        extra.add(amounts)
    for name, row in rules.stats.items():
        own.add(row.feeds, own[name] + extra[name])
    for name, row in rules.stats.items():
        if row.most is not None and own[name] > row.most:
            own[name] = row.most
    own.add(extra)
    return own


def abilities_known(rules: Rules, character: Character) -> dict[str, Ability]:
    """Its weapon's attack, its talents' spells as they have been augmented, and its flasks."""
    held = augments.placed(rules, character)
    spells = augments.spells_known(rules, character)
    found = {name: augments.augmented(spell, held[name]) for name, spell in spells.items()}
    for slot in FLASKS:
        if (item := character.equipped.get(slot)) and item.spell in rules.spells:
            found[slot] = rules.spell(item.spell)
    for name, talent in talents.learned(rules, character).items():
        if talent.kind == "sustained":
            found[name] = Ability(
                1, title_of(name, talent), talent.description, talent.icon, "self", cooldown=0.5
            )
    return found


def fitted(name: str, ability: Ability, stats: Stats) -> Ability:
    """As the stats for speed, cooldown, area, range and potions make it."""
    haste = max(0.1, stats.more(f"{way_of(ability)}_speed"))
    return replace(
        ability,
        wind_up=min(3600, ability.wind_up / haste),
        recovery=min(3600, ability.recovery / haste),
        cooldown=min(1e6, ability.cooldown * max(0.0, 1 - stats["cooldown"] / 100)),
        blast=min(256, ability.blast * stats.more("area")),
        range=min(4096, ability.range * stats.more("range")),
        damage=ability.damage * (stats.more("potions") if name in FLASKS else 1),
    )
