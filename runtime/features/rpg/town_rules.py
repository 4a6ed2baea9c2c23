"""Reads the town's tables, and checks what they name."""

from collections.abc import Iterator
from typing import Any

import msgspec

from behaviours.assets.kinds import TABLE
from behaviours.assets.problems import Report, quoted, unknown
from runtime.features.rpg.project_fields import RpgField
from runtime.features.rpg.rules import Rules, rules_of
from runtime.features.rpg.town_rows import TOWN_TABLES, Quest, Topic, TownOptions, Ware
from runtime.project import settings
from runtime.project.asset_library import AssetLibrary
from runtime.project.project import Project


class Town(msgspec.Struct, frozen=True, eq=False):
    """The town's options and its checked tables."""

    options: TownOptions
    quests: dict[str, Quest]
    wares: dict[str, Ware]
    dialogue: dict[str, Topic]


def town_of(project: Project, report: Report | None = None) -> Town | None:
    """None if the RPG or its town is not switched on, or their tables have an error."""

    def read(found: Report) -> Town | None:
        options = RpgField.of(project.settings(Report())).town
        rules = rules_of(project) if options else None
        return _read(options, rules, project.library, found) if options and rules else None

    return project.derived(Town, read, _is_read, Report() if report is None else report)


def _is_read(file: str) -> bool:
    return file == settings.FILE or TABLE.holds(file) or file.startswith("abilities/")


def _read(options: TownOptions, rules: Rules, library: AssetLibrary, report: Report) -> Town | None:
    found = Report()
    entries = {table: library.entries(table, found) for table in TOWN_TABLES}
    tables: dict[str, Any] = {
        table: {name: msgspec.convert(entry.fields, struct) for name, entry in entries[table].items()}
        for table, struct in TOWN_TABLES.items()
    }
    town = Town(options, **tables)
    if not found.errors:  # A row that could not be read would seem to be missing.
        for table, rows in tables.items():
            for name, row in rows.items():
                for field, message in _faults(town, rules, name, row):
                    place = entries[table][name].place_of(field)
                    found.error(library.table_file(table), place, f"{field}: {message}")
    report.add(*found.problems)
    return None if found.errors else town


def _faults(town: Town, rules: Rules, name: str, row: Quest | Ware | Topic) -> Iterator[tuple[str, str]]:
    if not isinstance(row, Topic) and row.item and row.item not in rules.items:
        yield "item", unknown("item", row.item, rules.items)
    if not isinstance(row, Ware) and row.after and row.after not in town.quests:
        yield "after", unknown("quest", row.after, town.quests)
    if isinstance(row, Quest):
        if row.kind == "visit" and not row.target:
            yield "target", "a visit needs one"
        if row.kind == "reach" and not row.floor:
            yield "floor", "a quest to reach a floor needs one"
        if _waits_for_itself(town, name):
            yield "after", f"{quoted(name)} waits for itself, so it would never be offered"


def _waits_for_itself(town: Town, name: str) -> bool:
    seen, at = set(), town.quests[name].after
    while at in town.quests and at not in seen:
        seen.add(at)
        at = town.quests[at].after
    return name in seen
