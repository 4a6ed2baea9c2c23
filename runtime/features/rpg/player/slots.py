"""What each slot of the action bar shows, and what the tip over each part of the HUD says."""

import math

from behaviours.engine.clock import FRAMES_A_SECOND, frames
from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg.ability_fields import Spell
from runtime.features.rpg.character import CONSUMABLE, TOP_LEVEL, experience_for
from runtime.features.rpg.player.driver import BAR_ACTIONS, FLASK_ACTIONS, ability_of, stock_of
from runtime.features.rpg.player.hud_art import BarSlot
from runtime.features.rpg.player.sheets.icons import ability_colour
from runtime.features.rpg.player.sheets.wording import ability_card
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.systems import Rpg
from runtime.player.drawing.panels import DIM, GOOD, TEXT

Words = list[tuple[str, str]]  # Each with its colour.
_SWEEP_STEPS = 40
_LIFE = "#ff6b63"


class Slots:
    """The source of what each slot of the action bar shows."""

    def __init__(self, rpg: Rpg) -> None:
        self._rpg = rpg
        self._counted_in: tuple[int, int] = (0, 0)
        self._counts: dict[str, int] = {}

    def slot(self, action: str, key: str = "", is_held: bool = False) -> BarSlot:
        rpg, hero, name = self._rpg, self._rpg.hero, ability_of(self._rpg, action)
        if name.startswith(CONSUMABLE) and (base := rpg.rules.items.get(name.removeprefix(CONSUMABLE))):
            count = self._count(name)
            return BarSlot(key, base.icon, GOOD, stock=str(count), is_lacking=not count, is_lit=is_held)
        if hero is None or (ability := abilities_of(hero.spec).get(name)) is None:
            return BarSlot(key, is_lit=is_held)
        held = [talent.status for talent in rpg.rules.talents.get(name, ()) if talent.kind == "sustained"]
        status = rpg.rules.statuses.get(held[0] if held else Spell.of(ability).status)
        colour = status.colour if status and not status.harmful else ability_colour(ability)
        left = max(0, supply_of(hero, name).ready - rpg.world.frame)
        return BarSlot(
            key,
            ability.icon,
            _LIFE if action in FLASK_ACTIONS and ability.damage < 0 else colour,
            min(1.0, math.ceil(_SWEEP_STEPS * left / max(1, frames(ability.cooldown))) / _SWEEP_STEPS),
            math.ceil(left / FRAMES_A_SECOND) if ability.cooldown > 1 else 0,
            is_lacking=bool(rpg.lacking(hero, ability)),
            is_lit=is_held or name in rpg.character.sustained,
        )

    def _count(self, name: str) -> int:
        """Of a consumable. There may be thousands of items to look through."""
        inventory = self._rpg.inventory
        if self._counted_in != (state := (len(inventory), inventory[-1].id if inventory else 0)):
            self._counted_in, self._counts = state, {}
        if name not in self._counts:
            self._counts[name] = len(stock_of(self._rpg, name))
        return self._counts[name]


def words_for(rpg: Rpg, part: str) -> Words:
    """Some may be empty."""
    character, hero = rpg.character, rpg.hero
    if part == "experience":
        words = f"{character.experience:,.0f} of {experience_for(character.level):,.0f} experience"
        return [(f"Level {character.level}", TEXT), (words if character.level < TOP_LEVEL else "", DIM)]
    if hero and part in ("health", "mana"):
        regained = rpg.sheet_of(hero.id).stats[f"{part}_regen"]
        return [(part.title(), TEXT), (f"{regained:.1f} comes back each second", DIM)]
    if status := rpg.rules.statuses.get(name := part.removeprefix("status ")):
        return [(title_of(name, status), status.colour), (status.description, DIM)]
    name, hint = (
        ability_of(rpg, part),
        ("Drag to move · right-click to clear" if part in BAR_ACTIONS else "", DIM),
    )
    if name.startswith(CONSUMABLE) and (base := rpg.rules.items.get(own := name.removeprefix(CONSUMABLE))):
        return [(title_of(own, base), TEXT), (base.description, DIM), hint]
    if hero and (ability := abilities_of(hero.spec).get(name)):
        card = ability_card(rpg.rules, name, ability, rpg.sheet_of(hero.id).augments.get(name, {}))
        return [*((line.text, line.colour) for line in card), hint]
    how = (
        "Equip a flask from the inventory." if part in FLASK_ACTIONS else "Drag a skill or a consumable here."
    )
    return [("Empty", TEXT), (how, DIM)]
