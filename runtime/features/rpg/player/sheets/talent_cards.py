"""Talents and their trees in words."""

from runtime.features.rpg import talents
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.sheets import augment_cards, wording
from runtime.features.rpg.player.sheets.cards import RULE, Card, TipLine, heading
from runtime.features.rpg.player.sheets.wording import MAGIC, figure
from runtime.features.rpg.rules import Rules, title_of
from runtime.player.drawing.panels import BAD, DIM, GOOD, WARM


def rank_lines(rules: Rules, name: str, rank: int) -> list[TipLine]:
    talent = rules.talents[name][:rank][-1]
    lines = wording.bonuses(rules, talent.stats)
    if talent.kind == "active":
        lines += wording.spell_lines(rules, rules.spell(talent.spell, rank))
    elif talent.kind == "augment":
        lines += [TipLine(words, MAGIC) for words in wording.augment_effects(rules, talent)]
    elif talent.kind == "sustained":
        status = rules.statuses[talent.status]
        lines += wording.bonuses(rules, status.stats)
        burn = f"{figure(status.damage)} {status.damage_type} damage a second within {figure(status.aura)} m"
        if status.aura:
            lines.append(TipLine(burn, MAGIC))
        lines.append(TipLine(f"Reserves {figure(talent.reserves)}% of {talent.resource}", DIM))
    return lines


def talent_card(rules: Rules, character: Character, name: str) -> Card:
    ranks, rank = rules.talents[name], character.talents.get(name, 0)
    talent = ranks[: rank or 1][-1]
    card = [
        heading(title_of(name, talent), rules.talent_trees[talent.tree].colour),
        TipLine(f"{talent.kind.capitalize()} · rank {rank} of {len(ranks)}", DIM, 11),
        TipLine(talent.description),
    ]
    if talent.kind == "augment":
        card.append(augment_cards.needs_line(rules, name))
    if rank:
        card += [RULE, *rank_lines(rules, name, rank)]
    if rank < len(ranks):
        same = rank_lines(rules, name, rank) if rank else []
        card += [RULE, TipLine("Next rank", WARM, 11, True)]
        card += [one._replace(colour=GOOD) for one in rank_lines(rules, name, rank + 1) if one not in same]
        if reason := talents.why_not_spend(rules, character, name):
            card.append(TipLine(f"Cannot learn: {reason}.", BAD))
    if rank and (reason := talents.why_not_refund(rules, character, name)):
        card.append(TipLine(f"Cannot refund: {reason}.", BAD))
    return card


def talent_cards(rules: Rules, character: Character, name: str) -> list[Card]:
    """Its own card, and for an augment another of the spells that it suits."""
    card = talent_card(rules, character, name)
    if rules.talents[name][0].kind != "augment":
        return [card]
    return [card, *augment_cards.suitability_cards(rules, character, name)]


def tree_card(rules: Rules, name: str) -> Card:
    tree = rules.talent_trees[name]
    return [
        heading(title_of(name, tree), tree.colour),
        TipLine(tree.description),
        RULE,
        TipLine("For each point in it, times your level:", DIM, 11),
        *wording.bonuses(rules, tree.rates),
    ]
