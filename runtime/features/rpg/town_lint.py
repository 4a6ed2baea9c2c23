"""Checks the town's tables against the project's archetypes and levels."""

from collections.abc import Collection, Iterator

from behaviours.assets.problems import Report, quoted
from behaviours.projects.specs import AgentSpec
from runtime.features.rpg import trade
from runtime.features.rpg.archetype_fields import Creature, CreatureField
from runtime.features.rpg.rules import Rules
from runtime.features.rpg.town_rows import DIALOGUE, QUESTS, TOWN_COLUMNS, WARES, Quest, Topic, Ware
from runtime.features.rpg.town_rules import Town
from runtime.names.finding import names_in
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project

Faults = Iterator[tuple[str, str]]  # Each a column, and what is wrong.


def check_rows(
    project: Project, rules: Rules, town: Town, specs: Collection[AgentSpec], report: Report
) -> None:
    library = project.library
    used = {
        one.text.value
        for one in names_in(project)
        if LEVEL.holds(one.text.file) and "archetypes" in one.kinds
    }
    met = [spec for spec in specs if spec.lineage and spec.lineage[-1] in used and not spec.archetype.player]
    cast = _Cast(library.names("archetypes"), met)
    faults = {
        QUESTS: {name: _quest_faults(cast, row) for name, row in town.quests.items()},
        WARES: {name: _ware_faults(cast, rules, row) for name, row in town.wares.items()},
        DIALOGUE: {name: _topic_faults(cast, row) for name, row in town.dialogue.items()},
    }
    for table, rows in faults.items():
        for name, entry in library.entries(table, Report()).items():
            file = library.table_file(table)
            for field in (one for one in entry.fields if TOWN_COLUMNS.get(one) == "archetypes"):
                library.follow("archetypes", entry.fields[field], file, entry.place_of(field), report)
            for field, message in rows[name]:
                report.warn(file, entry.place_of(field), f"{field}: {message}")


class _Cast:
    """The archetypes that exist, and the agents of those that some level places or generates."""

    def __init__(self, archetypes: Collection[str], met: Collection[AgentSpec]) -> None:
        self.archetypes = archetypes
        self.people = [spec for spec in met if CreatureField.of(spec.archetype).townsperson]
        self.monsters = [spec for spec in met if not CreatureField.of(spec.archetype).townsperson]

    def person_faults(self, field: str, name: str) -> Faults:
        if name in self.archetypes and not any(name in spec.lineage for spec in self.people):
            yield (
                field,
                f"no level has a {quoted(name)} that is a townsperson, so the hero cannot talk to one",
            )


def _quest_faults(cast: _Cast, quest: Quest) -> Faults:
    yield from cast.person_faults("giver", quest.giver)
    if quest.kind == "visit":
        yield from cast.person_faults("target", quest.target)
    is_a_hunt = quest.kind in ("slay", "gather") and quest.target in ("", *cast.archetypes)
    if is_a_hunt and not any(_could_count(quest, spec) for spec in cast.monsters):
        words = ("undead" if quest.undead else "", quest.rarity, quest.target or "monster")
        yield "target", f"no level has any {' '.join(filter(None, words))}, so it cannot be finished"


def _could_count(quest: Quest, spec: AgentSpec) -> bool:
    """A generator makes elites of normal monsters."""
    creature = CreatureField.of(spec.archetype).creature or Creature()
    return (
        (not quest.target or quest.target in spec.lineage)
        and (creature.undead or not quest.undead)
        and (
            quest.rarity in (None, creature.rarity) or (quest.rarity, creature.rarity) == ("elite", "normal")
        )
    )


def _ware_faults(cast: _Cast, rules: Rules, ware: Ware) -> Faults:
    yield from cast.person_faults("seller", ware.seller)
    if not trade.bases_of(rules, ware, ware.level):
        yield "types", f"no such item is of level {ware.level} or below, so there is none to sell at first"


def _topic_faults(cast: _Cast, topic: Topic) -> Faults:
    return cast.person_faults("speaker", topic.speaker)
