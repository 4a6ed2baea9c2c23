"""Stats, spells and items in words."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from behaviours.assets.wording import counted
from runtime.features.combat.abilities import Ability
from runtime.features.rpg import augments, uniques
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import SLOTS, Item
from runtime.features.rpg.player.sheets.cards import RULE, Card, TipLine, heading
from runtime.features.rpg.player.sheets.icons import ability_colour
from runtime.features.rpg.rows import Stat, Status, Talent
from runtime.features.rpg.rules import Rules, title_of
from runtime.features.rpg.stats import Stats
from runtime.features.rpg.view.colours import QUALITY_COLOURS
from runtime.player.drawing.panels import BAD, DIM, GOOD, TEXT, WARM

MAGIC = "#9cc2ff"


def figure(amount: float) -> str:
    places = next(places for limit, places in ((1, 2), (100, 1), (math.inf, 0)) if abs(amount) <= limit)
    return f"{round(amount, places) + 0.0:,.10g}"  # Adding 0.0 takes the sign off a negative zero.


def stat_title(rules: Rules, stat: str) -> str:
    return title_of(stat, rules.stats.get(stat, Stat()))


def stat_amount(rules: Rules, stat: str, amount: float) -> str:
    return f"{figure(amount)}%" if rules.stats.get(stat, Stat()).percent else figure(amount)


def bonus(rules: Rules, stat: str, amount: float) -> str:
    return f"{'−' if amount < 0 else '+'}{stat_amount(rules, stat, abs(amount))} {stat_title(rules, stat)}"


def bonuses(rules: Rules, amounts: Mapping[str, float], colour: str = MAGIC) -> list[TipLine]:
    return [TipLine(bonus(rules, stat, amount), colour) for stat, amount in amounts.items()]


def status_title(rules: Rules, status: str) -> str:
    return title_of(status, rules.statuses.get(status, Status()))


def effects_of(rules: Rules, ability: Ability) -> list[str]:
    """What it does, before the caster's power."""
    spell, blow = Spell.of(ability), []
    if spell.weapon_share:
        element = "" if spell.damage_type == "physical" else f", as {spell.damage_type}"
        blow.append(f"{spell.weapon_share:.0%} of weapon damage{element}")
    if ability.damage > 0:
        blow.append(f"{figure(ability.damage)} {spell.damage_type} damage")
    chance = f"{figure(spell.status_chance)}% chance: " if spell.status_chance < 100 else ""
    summoned = f"{spell.summon_count} × {(spell.summons or '').replace('_', ' ')}"
    facts = (
        (blow, " + ".join(blow)),
        (ability.damage < 0, f"Heals {figure(-ability.damage)}"),
        (ability.pellets > 1, f"{ability.pellets} shots"),
        (ability.blast, f"{figure(ability.blast)} m around"),
        (ability.bounces, counted(ability.bounces, "bounce")),
        (spell.status, chance + status_title(rules, spell.status)),
        (spell.summons, f"Summons {summoned} for {figure(spell.summon_seconds)} s"),
    )
    return [words for holds, words in facts if holds]


def costs_of(ability: Ability) -> str:
    cost = Spell.of(ability).cost
    facts = (
        (cost, f"{figure(cost)} mana"),
        (ability.cooldown, f"{figure(ability.cooldown)} s cooldown"),
        (ability.aim != "self", f"{figure(ability.range)} m"),
    )
    return " · ".join(words for holds, words in facts if holds)


def spell_lines(rules: Rules, spell: Ability) -> list[TipLine]:
    return [*(TipLine(words, MAGIC) for words in effects_of(rules, spell)), TipLine(costs_of(spell), DIM)]


def augment_effects(rules: Rules, talent: Talent) -> list[str]:
    changes = {"area": "blast radius", "reach": "range", "cost": "mana cost", "cooldown": "cooldown"}
    facts = (
        (talent.becomes, f"Its damage becomes {talent.becomes}"),
        (
            talent.more,
            f"{_signed(talent.more)}% {'damage' if 'damage' in talent.needs else 'damage or healing'}",
        ),
        (talent.bounces, f"+{counted(talent.bounces, 'bounce')}"),
        (talent.pellets, f"+{counted(talent.pellets, 'shot')}"),
        *(
            (getattr(talent, own), f"{_signed(getattr(talent, own))}% {what}")
            for own, what in changes.items()
        ),
    )
    return [words for holds, words in facts if holds] + _side_effects(rules, talent)


def _side_effects(rules: Rules, talent: Talent) -> list[str]:
    """What an augment does that its spell's own figures do not show."""
    found = [f"Heals you for {figure(talent.leech)}% of the damage"] if talent.leech else []
    if talent.status:
        whom = "" if rules.statuses[talent.status].harmful else ", on you"
        found.append(f"{figure(talent.status_chance)}% chance: {status_title(rules, talent.status)}{whom}")
    return found


def _signed(amount: float) -> str:
    return f"{'−' if amount < 0 else '+'}{figure(abs(amount))}"


def added_effects(rules: Rules, held: Mapping[str, Talent]) -> list[str]:
    """What a spell does by these augments, beyond `effects_of` it."""
    found = []
    for talent in held.values():
        found += _side_effects(rules, talent if augments.is_movable(talent) else replace(talent, status=""))
    return found


def ability_card(rules: Rules, name: str, ability: Ability, held: Mapping[str, Talent]) -> Card:
    """`held` are its augments."""
    *effects, costs = spell_lines(rules, ability)
    return [
        heading(title_of(name, ability), ability_colour(ability)),
        TipLine(ability.description),
        RULE,
        *effects,
        *(TipLine(words, MAGIC) for words in added_effects(rules, held)),
        costs,
        *(TipLine(f"Augmented by {title_of(own, talent)}", WARM) for own, talent in held.items()),
    ]


def item_card(rules: Rules, item: Item, note: str = "") -> Card:
    kind = f"{item.quality.capitalize()} {item.weapon_class or item.type} · level {item.level}"
    card = [
        heading(item.title, QUALITY_COLOURS[item.quality]),
        TipLine(kind, DIM, 11),
        TipLine(note, WARM, 11),
        RULE,
    ]
    card += bonuses(rules, item.innate, TEXT) + bonuses(rules, item.stats)
    if item.effect in rules.affixes:
        effect = rules.affixes[item.effect]
        card.append(TipLine(f"{title_of(item.effect, effect)} ({figure(effect.chance)}%)", WARM))
    if item.spell in rules.spells:
        spell = rules.spell(item.spell)
        card.append(TipLine(f"{title_of(item.spell, spell)}: {', '.join(effects_of(rules, spell))}", DIM))
    if uniques.grows(rules, item):
        card.append(TipLine("It gains levels with you.", QUALITY_COLOURS["unique"], 11))
    if item.base in rules.items:
        card.append(TipLine(rules.items[item.base].description, DIM, 11))
    return card


def slots_for(item: Item) -> list[str]:
    return [slot for slot, kind in SLOTS.items() if kind == item.type]


def compared(rules: Rules, item: Item, worn: Mapping[str, Item]) -> list[Card]:
    """Its card, and one for each item that it could replace, with what would change."""
    cards = [item_card(rules, item)]
    for slot in (slot for slot in slots_for(item) if slot in worn):
        change = Stats()
        for one, sign in ((item, 1), (worn[slot], -1)):
            change.add(one.innate, sign)
            change.add(one.stats, sign)
        lines = [
            # More damage taken is the one kind of stat that is worse for being higher.
            TipLine(bonus(rules, stat, amount), GOOD if (amount > 0) != stat.endswith("_taken") else BAD)
            for stat, amount in change.items()
            if round(amount, 2)
        ]
        lines.sort(key=lambda line: line.colour == BAD)
        swap = TipLine("If you swap" if lines else "Swapping changes no stat", DIM, 11, True)
        cards.append([*item_card(rules, worn[slot], f"Worn: {slot}"), RULE, swap, *lines])
    return cards
