"""Spending and refunding talent points. A character has one for each level."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from behaviours.assets.problems import unknown
from runtime.features.rpg.character import Character
from runtime.features.rpg.rows import Talent
from runtime.features.rpg.rules import Rules, title_of

TIER_STEP = 5


def learned(rules: Rules, character: Character) -> dict[str, Talent]:
    """Each at the rank that it has."""
    return {
        name: rules.talents[name][:rank][-1]
        for name, rank in character.talents.items()
        if name in rules.talents
    }


def points_left(character: Character) -> int:
    return character.level - sum(character.talents.values())


def points_by_tree(rules: Rules, ranks: Mapping[str, int], below_tier: int = 99) -> Counter[str]:
    points: Counter[str] = Counter()
    for name, rank in ranks.items():
        if name in rules.talents and rules.talents[name][0].tier < below_tier:
            points[rules.talents[name][0].tree] += rank
    return points


def points_lacking(rules: Rules, ranks: Mapping[str, int], name: str) -> int:
    """How many more its tree needs in the tiers below before this talent opens."""
    talent = rules.talents[name][0]
    return max(0, TIER_STEP * (talent.tier - 1) - points_by_tree(rules, ranks, talent.tier)[talent.tree])


def why_not_spend(rules: Rules, character: Character, name: str) -> str:
    if name not in rules.talents:
        return unknown("talent", name, rules.talents)
    if character.talents.get(name, 0) >= len(rules.talents[name]):
        return "it is at its highest rank"
    if lacking := points_lacking(rules, character.talents, name):
        return f"its tree needs {lacking} more in the tiers below"
    return "" if points_left(character) > 0 else "there is no point to spend"


def why_not_refund(rules: Rules, character: Character, name: str) -> str:
    if name not in character.talents:
        return "it has no point in it"
    ranks = _with_rank(character.talents, name, -1)
    stranded = next(
        (own for own in ranks if own in rules.talents and points_lacking(rules, ranks, own)), None
    )
    return f"{title_of(stranded, rules.talents[stranded][0])} needs that point" if stranded else ""


def with_point(rules: Rules, character: Character, name: str, change: int) -> Character:
    """Spends 1, or refunds -1. A newly learned skill goes on the bar. Raises `ValueError`."""
    if reason := (why_not_spend if change > 0 else why_not_refund)(rules, character, name):
        raise ValueError(reason)
    ranks, bar = _with_rank(character.talents, name, change), list(character.bar)
    skill = skill_of(name, rules.talents[name][0]) if name in rules.talents else ""
    if name not in character.talents and skill not in bar and "" in bar:
        bar[bar.index("")] = skill
    if name not in ranks:
        bar = ["" if own == skill else own for own in bar]
    sustained = tuple(own for own in character.sustained if own in ranks)
    places = {own: spell for own, spell in character.augments.items() if own in ranks}
    return replace(character, talents=ranks, bar=tuple(bar), sustained=sustained, augments=places)


def skill_of(name: str, talent: Talent) -> str:
    """The ability that it gives, or ""."""
    return {"active": talent.spell, "sustained": name}.get(talent.kind, "")


def made_lawful(rules: Rules, character: Character) -> Character:
    """After the tables have changed: the points in whatever is gone or closed are given back."""
    ranks = {
        name: min(rank, len(rules.talents[name]))
        for name, rank in character.talents.items()
        if name in rules.talents
    }
    while closed := [name for name in ranks if points_lacking(rules, ranks, name)]:
        del ranks[closed[0]]
    sustained = tuple(
        own for own in character.sustained if own in ranks and rules.talents[own][0].kind == "sustained"
    )
    places = {own: spell for own, spell in character.augments.items() if own in ranks}
    return replace(character, talents=ranks, sustained=sustained, augments=places)


def _with_rank(ranks: Mapping[str, int], name: str, change: int) -> dict[str, int]:
    changed = {**ranks, name: ranks.get(name, 0) + change}
    return {own: rank for own, rank in changed.items() if rank > 0}
