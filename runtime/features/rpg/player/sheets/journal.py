"""The town's quests in words, for the quest log, the tracker and the notices."""

from behaviours.assets.files import Document
from behaviours.engine.events import Event
from runtime.features.missions.player.quests import QuestLine
from runtime.features.rpg import quests
from runtime.features.rpg.character import Character
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.systems import Rpg
from runtime.features.rpg.town_rows import Quest
from runtime.features.rpg.town_rules import town_of
from runtime.names.naming import as_object
from runtime.player.drawing.panels import GOOD, WARM
from runtime.project.project import Project

QUEST_EVENTS = ("quest_accepted", "quest_advanced", "quest_ready", "quest_paid")


def title_of_archetype(project: Project, name: str) -> str:
    """From its file, since there is no such agent on a floor below."""
    return str(_person(project, name).get("title") or f"the {name.replace('_', ' ')}")


def guide_of(project: Project) -> str:
    """The name of one who lets the player choose a floor, or ""."""
    names = project.library.names("archetypes") if town_of(project) else ()
    return next(
        (title_of_archetype(project, name) for name in names if _person(project, name).get("guides")), ""
    )


def _person(project: Project, archetype: str) -> Document:
    return as_object(as_object(project.library.document("archetypes", archetype)).get("townsperson"))


def task_of(project: Project, quest: Quest) -> str:
    """Its own words, or else some that follow from its fields."""
    if quest.task:
        return quest.task
    if quest.kind == "reach":
        return f"Reach floor {quest.floor}."
    if quest.kind == "visit":
        return f"Talk to {title_of_archetype(project, quest.target)}."
    kinds = (quest.rarity, "undead" if quest.undead else "", quest.target.replace("_", " ") or "monster")
    verb = "Slay" if quest.kind == "slay" else "Gather spoils"
    where = f", on floor {quest.floor} or deeper" if quest.floor > 1 else ""
    return f"{verb}: {' '.join(filter(None, kinds))} × {quest.count:,}{where}."


def tally_of(character: Character, name: str, quest: Quest) -> str:
    need = quests.need_of(quest)
    return f"{character.ledger.active.get(name, 0):,}/{need:,}" if need > 1 else ""


def with_town_quests(rpg: Rpg, missions: tuple[QuestLine, ...]) -> tuple[QuestLine, ...]:
    """Those that can be handed in come first, after the missions that the level needs."""
    town, character, project = rpg.town, rpg.character, rpg.world.project
    if town is None:
        return missions
    lines: dict[str, list[QuestLine]] = {"ready": [], "active": [], "done": []}
    for name, quest in town.quests.items():
        if (state := quests.state_of(town, character, name)) in lines:
            giver = title_of_archetype(project, quest.giver)
            tally, text = {
                "ready": ("hand in", f"Return to {giver}, in the town, for your reward."),
                "active": (tally_of(character, name, quest), f"{task_of(project, quest)} For {giver}."),
                "done": ("", ""),
            }[state]
            shown = "done" if state == "done" else "open"
            lines[state].append(QuestLine(title_of(name, quest), shown, tally, text, False))
    needed = [line for line in missions if line.state == "open" and not line.is_optional]
    others = [line for line in missions if line not in needed]
    return *needed, *lines["ready"], *lines["active"], *others, *lines["done"]


def news_of(rpg: Rpg, event: Event) -> tuple[str, str] | None:
    """With its colour. Kills towards a quest are left to the tracker."""
    if event.kind not in QUEST_EVENTS or not rpg.town or not (quest := rpg.town.quests.get(event.subject)):
        return None
    title = title_of(event.subject, quest)
    if event.kind == "quest_advanced":
        return (f"{title}: {event.detail} of {quest.count} found", WARM) if quest.kind == "gather" else None
    if event.kind == "quest_ready":
        return f"{title}: return to {title_of_archetype(rpg.world.project, quest.giver)}", GOOD
    return (f"New quest: {title}", WARM) if event.kind == "quest_accepted" else (f"Done: {title}", GOOD)
