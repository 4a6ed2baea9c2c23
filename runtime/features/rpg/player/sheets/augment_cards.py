"""Augments in words: what one does, what it needs, and which spells it suits."""

from runtime.features.rpg import augments
from runtime.features.rpg.character import ATTACK, Character
from runtime.features.rpg.player.sheets import wording
from runtime.features.rpg.player.sheets.cards import RULE, Card, TipLine
from runtime.features.rpg.rules import Rules, title_of
from runtime.player.drawing.panels import DIM, GOOD, WARM


def spell_title(rules: Rules, character: Character, own: str) -> str:
    """Of one that the character knows."""
    title = title_of(own, augments.spells_known(rules, character)[own])
    return f"{title} (weapon)" if own == ATTACK else title


def needs_line(rules: Rules, name: str) -> TipLine:
    first = rules.talents[name][0]
    if not augments.is_movable(first):
        return TipLine(f"Only for {title_of(first.spell, rules.spell(first.spell))}.", DIM, 11)
    wanted = " and ".join(augments.NEEDS[need][1] for need in augments.needs_of(rules, name))
    return TipLine(f"For any spell, of any tree{f', that {wanted}' if wanted else ''}.", DIM, 11)


def suitability_cards(rules: Rules, character: Character, name: str) -> list[Card]:
    """For a movable augment, a card of the known spells that it suits, and why it does not suit the rest."""
    if not augments.is_movable(rules.talents[name][0]):
        return []
    reasons, on = (
        augments.reasons_against(rules, character, name),
        augments.spell_with(rules, character, name),
    )
    titles = {own: spell_title(rules, character, own) for own in reasons}
    suited = ", ".join(titles[own] for own, reason in reasons.items() if not reason)
    card = [TipLine("It suits", GOOD, 11, True), TipLine(suited or "None of your spells yet")]
    if name in character.talents:
        card = [TipLine(f"On {titles[on]}" if on else "On no spell", WARM, 13, True), RULE, *card]
    unsuited: dict[str, list[str]] = {}
    for own, reason in reasons.items():
        if reason:
            unsuited.setdefault(reason, []).append(titles[own])
    if unsuited:
        card += [RULE, TipLine("It does not suit", DIM, 11, True)]
    return [
        card + [TipLine(f"{', '.join(each)}: {why}", wording.MAGIC, 11) for why, each in unsuited.items()]
    ]
