"""The list of controls, and the tip that suits the moment."""

from collections.abc import Callable

from runtime.features.combat.weapons import abilities_of, supply_of
from runtime.features.rpg import talents
from runtime.features.rpg.character import BAR_SLOTS, FLASKS, SLOTS
from runtime.features.rpg.game_fields import RpgState
from runtime.features.rpg.systems import Rpg
from runtime.player.controls.controller import joined_row, key_range
from runtime.player.inputs.bindings import Device

Keys = Callable[[str], str]  # The label of an action's input.
_NOVICE = 6  # The level from which only dangers are pointed out.


def controls_of(key: Keys, device: Device, has_town: bool = False) -> tuple[tuple[str, str], ...]:
    def several(*actions: str) -> str:
        return " ".join(filter(None, map(key, actions)))

    stand = key("stand") and key("go") and f"{key('stand')}+{key('go')}"
    arrows = several("up", "left", "down", "right")
    rows = (
        *((("Left stick", "Walk"), ("Right stick", "Aim")) if device == "pad" else ()),
        (key("go"), "Walk, or attack a monster"),
        (stand, "Attack, standing still"),
        ("Arrows" if arrows == "Up Left Down Right" else arrows, "Walk"),
        (key("attack"), "Attack"),
        (key_range(key(f"ability_{slot + 1}") for slot in range(BAR_SLOTS)), "Use the action bar"),
        (several("flask_1", "flask_2", "flask_3"), "Drink from a flask"),
        (talk_key(key, device) if has_town else "", "Talk, or open the stash"),
        joined_row((key("inventory"), "Inventory"), (key("equipment"), "Equipment")),
        joined_row((key("skills"), "Skills"), (key("talents"), "Talents")),
        joined_row((key("quest_log"), "Quests"), (key("combat_log"), "Combat log")),
        (key("pause") or ("Esc" if device == "keys" else ""), "Menu"),
    )
    return tuple(row for row in rows if row[0])


def talk_key(key: Keys, device: Device) -> str:
    """A pad has no button to spare, so beside a townsperson its attack talks."""
    return key("talk") or (key("attack") if device == "pad" else "")


def tip_for(rpg: Rpg, key: Keys) -> str:
    hero, character, world = rpg.hero, rpg.character, rpg.world
    if hero is None:
        return ""
    is_low = hero.health < 0.4 * hero.max_health
    for slot in FLASKS:
        flask = abilities_of(hero.spec).get(slot)
        if is_low and flask and flask.damage < 0 and supply_of(hero, slot).ready <= world.frame:
            return _press(key(slot.replace(" ", "_")), "to drink from your flask.")
    if any(one.is_underfoot for one in RpgState.of(world.game_state).drops):
        return "Click a name to pick that up again. If you leave this place, you take it with you."
    if character.level >= _NOVICE:
        return ""
    if talents.points_left(character):
        return _press(key("talents"), "to spend a talent point.")
    bare = {kind for slot, kind in SLOTS.items() if slot not in character.equipped and slot != "off hand"}
    if item := next((item for item in rpg.inventory[-20:] if item.type in bare), None):
        return _press(key("inventory"), f"to put on {item.title}.")
    if RpgState.of(world.game_state).drops and not rpg.inventory:
        return "Walk over loot to pick it up."
    is_new = not world.level.floor and character.deepest == 1
    if (
        is_new
        and rpg.town
        and rpg.town.quests
        and rpg.townsfolk
        and not (character.ledger.active or character.ledger.paid)
    ):
        return "Those with a ! have work for you. Walk up and talk, or take the stairs."
    return "Follow the arrow, and stand on the stairs to go down." if is_new else ""


def _press(key: str, what: str) -> str:
    return f"Press {key} {what}" if key else ""
