"""Where files name the rows of the RPG's tables, and what those rows name."""

import re
from collections.abc import Iterator

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report, quoted
from behaviours.assets.tables import field_name
from levels.generators.cave_packs import PACK_KEY
from runtime.features.combat.tables import SPELLS
from runtime.features.rpg.character import ATTACK, CONSUMABLE
from runtime.features.rpg.options import MASTER
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.town_rows import QUESTS, TOWN_COLUMNS, TOWN_TABLES, WARES
from runtime.names.finding import agents_in, cells_in
from runtime.names.naming import ENTITIES, Naming, Text, as_object, values_at
from runtime.project import settings
from runtime.project.project import Project
from runtime.scenarios.assets import SCENARIO
from runtime.scenarios.names import item_fields

_STAT_COLUMNS = ("stats", "feeds", "rates", "pool", "rolls")
# In a list of stats, with or without amounts.
_STAT = re.compile(r"(?:^|[,;])\s*([^\W\d][\w ]*?)(?=\s*(?:$|[,;:=]|\s[-+−.\d]))")


class RpgNaming(Naming):
    """What the RPG's fields, functions and tables name."""

    fields = {
        settings.FILE: {("rpg", "depths"): "levels", ("rpg", "starting_items"): "items"},
        "abilities": {("summons",): "archetypes", ("status",): "statuses"},
        "scenarios": item_fields(talent="talents", base="items", spell="abilities"),
    }
    functions = {"cost_of": "abilities", "has_status": "statuses"}
    columns = {
        "summons": "archetypes",
        "status": "statuses",
        "spell": "abilities",
        "tree": "talent_trees",
        "effect": "affixes",
    }

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        amounts = [
            found
            for place, agent in agents_in(file, document)
            for found in values_at(agent, ("creature", "stats"), place)
        ]
        if SCENARIO.holds(file):
            amounts += values_at(document, ("inputs", "*", "stats"))
            for place, ability in values_at(document, ("inputs", "*", "ability")):
                if isinstance(ability, str) and ability.startswith(CONSUMABLE):
                    span = len(CONSUMABLE), len(ability)
                    yield Text(file, place, ability.removeprefix(CONSUMABLE), span), "items"
        for place, stats in amounts:
            yield from (
                (Text(file, (*place, stat), stat, is_field=True), "stats") for stat in as_object(stats)
            )
        for place, heading, cell in cells_in(file, document):
            if heading in _STAT_COLUMNS:
                for found in _STAT.finditer(cell):
                    yield Text(file, place, field_name(found[1]), found.span(1)), "stats"
            elif heading == "chance" and asset_name(file).casefold() == "statuses":
                yield Text(file, place, cell.strip()), "stats"

    def why_fixed(self, project: Project, kind: str, name: str) -> str:
        if (kind, name) == ("keys", MASTER) and RpgField.of(project.settings(Report())).rpg:
            return f"The RPG finds a minion's key {quoted(MASTER)} by that name, so it must keep it."
        if (kind, name) == ("keys", PACK_KEY) and _has_themes(project):
            return (
                f"A cave's themes find a monster's key {quoted(PACK_KEY)} by that name, so it must keep it."
            )
        if (kind, name) == (SPELLS, ATTACK):
            return f"The RPG finds the spell {quoted(ATTACK)} by that name, so it must keep it."
        return ""


def _has_themes(project: Project) -> bool:
    return any(as_object(document.get("generator")).get("themes") for document in project.documents.values())


class TownNaming(Naming):
    """What the town's tables, commands and functions name."""

    fields = {"scenarios": item_fields(quest=QUESTS, ware=WARES, person=ENTITIES)}
    functions = {"quest_state": QUESTS}

    def texts(self, file: str, document: Document) -> Iterator[tuple[Text, str]]:
        if asset_name(file).casefold() in TOWN_TABLES:
            for place, heading, cell in cells_in(file, document):
                if heading in TOWN_COLUMNS:
                    yield Text(file, place, cell.strip()), TOWN_COLUMNS[heading]
