"""How the townsfolk's quests stand for a character, and what they ask and give."""

from behaviours.engine.dice import Dice
from behaviours.projects.specs import AgentSpec
from runtime.features.rpg import loot
from runtime.features.rpg.archetype_fields import Creature, CreatureField
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.rules import Rules
from runtime.features.rpg.town_rows import Quest, QuestState
from runtime.features.rpg.town_rules import Town


def need_of(quest: Quest) -> int:
    return quest.count if quest.kind in ("slay", "gather") else 1


def state_of(town: Town, character: Character, name: str) -> QuestState:
    quest, ledger = town.quests[name], character.ledger
    if name in ledger.active:
        has_reached = quest.kind == "reach" and max(character.deepest, character.floor) >= quest.floor
        return "ready" if has_reached or ledger.active[name] >= need_of(quest) else "active"
    if name in ledger.paid and not quest.repeats:
        return "done"
    is_due = character.level >= quest.level and (not quest.after or quest.after in ledger.paid)
    return "offered" if is_due else "locked"


def quests_of(town: Town, character: Character, giver: AgentSpec) -> dict[str, QuestState]:
    return {
        name: state_of(town, character, name)
        for name, quest in town.quests.items()
        if quest.giver in giver.lineage
    }


def news_of(town: Town, character: Character, giver: AgentSpec) -> str:
    """The most pressing state of its quests: "ready", "offered" or "active"; or else ""."""
    states = quests_of(town, character, giver).values()
    return next((state for state in ("ready", "offered", "active") if state in states), "")


def is_quarry(quest: Quest, monster: AgentSpec, floor: int) -> bool:
    creature = CreatureField.of(monster.archetype).creature or Creature()
    return (
        quest.kind in ("slay", "gather")
        and floor >= quest.floor
        and (not quest.target or quest.target in monster.lineage)
        and quest.rarity in (None, creature.rarity)
        and (creature.undead or not quest.undead)
    )


def reward_item(rules: Rules, character: Character, name: str, quest: Quest) -> Item | None:
    """It follows from the character alone, so what is promised is what is paid."""
    if not (quest.item or quest.quality) or not rules.items:
        return None
    dice = Dice(character.ledger.paid.get(name, 0), f"reward {name} {character.name}")
    level = max(character.level, min(row.level for row in rules.items.values()))
    return loot.roll_item(
        rules, dice, character.items_made, level, quest.quality or "common", quest.item or None
    )
