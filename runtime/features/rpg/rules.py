"""Reads the RPG's tables, and checks what they say of each other."""

from collections.abc import Collection, Iterator
from typing import Any, get_args

import msgspec

from behaviours.assets.kinds import TABLE
from behaviours.assets.problems import Report, quoted, unknown
from behaviours.assets.tables import TableEntry
from behaviours.assets.wording import titled
from runtime.features.combat.abilities import Ability
from runtime.features.combat.assets import ABILITY
from runtime.features.combat.tables import SPELLS
from runtime.features.rpg import rows
from runtime.features.rpg.ability_fields import DamageType
from runtime.features.rpg.options import RpgOptions
from runtime.features.rpg.project_fields import RpgField
from runtime.project import settings
from runtime.project.asset_library import AssetLibrary
from runtime.project.project import Project

# The stats that the rules read. Any other has an effect only by feeding one, or as a status's chance.
READ = frozenset(
    (
        *(
            "health",
            "mana",
            "health_regen",
            "mana_regen",
            "armour",
            "thorns",
            "backlash",
            "saves",
            "dodge",
            "block",
        ),
        *(f"life_on_{what}" for what in ("hit", "block", "dodge", "kill", "mana")),
        *("speed", "cooldown", "area", "range", "cleave", "curses", "potions", "minions", "minion_count"),
        *(
            f"{way}_{what}"
            for way in ("spell", "weapon")
            for what in ("power", "crit", "crit_damage", "speed")
        ),
        *(
            f"{what}_damage"
            for what in ("weapon", "elite", "area", "dual_wield", *get_args(rows.WeaponClass))
        ),
        *(
            f"{kind}_{what}"
            for kind in get_args(DamageType)
            for what in ("increase", "penetration", "resistance", "taken")
        ),
    )
)
MOST_STATUSES = 24  # A recording keeps a body's as the bits of a float32.


class Rules(msgspec.Struct, frozen=True, eq=False):
    """The RPG's options and its checked tables.

    A ranked row is a list, the first rank first.
    """

    options: RpgOptions
    stats: dict[str, rows.Stat]
    statuses: dict[str, rows.Status]
    talent_trees: dict[str, rows.TalentTree]
    talents: dict[str, list[rows.Talent]]
    items: dict[str, rows.Base]
    affixes: dict[str, rows.Affix]
    drops: dict[str, rows.Drops]
    spells: dict[str, list[Ability]]

    def spell(self, name: str, rank: int = 1) -> Ability:
        """Its highest rank stands in for any above."""
        return self.spells[name][:rank][-1]


def title_of(name: str, row: Any) -> str:
    return str(row.title or titled(name))


def read_rules(options: RpgOptions, library: AssetLibrary, report: Report) -> Rules | None:
    """None after an error. A table that is missing is empty."""
    found = Report()
    entries = {name: library.entries(name, found) for name in (*rows.TABLES, SPELLS)}
    tables: dict[str, Any] = {name: {} for name in entries}
    for table, struct in (rows.TABLES | {SPELLS: Ability}).items():
        for own, entry in entries[table].items():
            row = msgspec.convert(
                library.document("abilities", own) if table == SPELLS else entry.fields, struct
            )
            if entry.rank:
                tables[table].setdefault(entry.name, []).append(row)
            else:
                tables[table][own] = row
    rules = Rules(options, **tables)
    if not found.errors:  # A row that could not be read would seem to be missing.
        for table in entries:
            for own, entry in entries[table].items():
                for field, message in _faults(rules, table, own, entry):
                    found.error(library.table_file(table), entry.place_of(field), f"{field}: {message}")
        for index, name in enumerate(options.starting_items):
            if name not in rules.items:
                found.error(
                    settings.FILE, ("rpg", "starting_items", index), unknown("item", name, rules.items)
                )
    report.add(*found.problems)
    return None if found.errors else rules


def _faults(rules: Rules, table: str, own: str, entry: TableEntry) -> Iterator[tuple[str, str]]:
    fields = entry.fields
    named: dict[str, tuple[str, Collection[str]]] = {
        **dict.fromkeys(("stats", "feeds", "rates", "pool", "rolls"), ("stat", rules.stats)),
        "status": ("status", rules.statuses),
        "spell": ("spell", rules.spells),
        "tree": ("talent tree", rules.talent_trees),
        "effect": ("effect", [name for name, one in rules.affixes.items() if one.place == "effect"]),
    }
    if table == "statuses":
        named["chance"] = "stat", rules.stats
    for field, (what, known) in named.items():
        value = fields.get(field, ())
        for name in (name for name in ([value] if isinstance(value, str) else value) if name not in known):
            yield field, unknown(what, name, known)
    for field in (field for field in _needs(table, fields) if field not in fields):
        yield field, "this row needs one"
    if table == "stats" and not (own in READ or fields.get("feeds") or _is_a_chance(rules, own)):
        yield "name", f"{unknown('stat', own, READ)}; it feeds no other, so it would have no effect"
    if table == "stats" and any(
        rules.stats[fed].feeds for fed in fields.get("feeds", ()) if fed in rules.stats
    ):
        yield "feeds", "a stat that is fed cannot feed others"
    if table == "statuses" and list(rules.statuses).index(own) == MOST_STATUSES:
        yield "name", f"past the limit of {MOST_STATUSES} statuses"
    if table == "items" and "rolls" in fields:
        if not fields.get("unique"):
            yield "rolls", "only a unique has these"
        for stat in (stat for stat in fields["rolls"] if stat in rules.stats and not rules.stats[stat].roll):
            yield "rolls", f"{quoted(stat)} has no roll to be a multiple of; put it in stats"
    if table == "talents" and entry.rank > 1:
        first, this = rules.talents[entry.name][0], rules.talents[entry.name][entry.rank - 1]
        fixed = ("tree", "tier", "kind", "needs")
        for field in (field for field in fixed if getattr(first, field) != getattr(this, field)):
            yield field, f"it differs from the first rank of {quoted(entry.name)}"


def _needs(table: str, fields: dict[str, Any]) -> tuple[str, ...]:
    if table == "talents":
        by_kind = {"active": ("spell",), "augment": (), "sustained": ("status",), "passive": ("stats",)}
        return "tree", *by_kind[fields.get("kind", "passive")]
    if table == "items":
        return ("spell",) if fields.get("type", "consumable") in ("consumable", "flask") else ()
    return ("status" if fields.get("place") == "effect" else "pool",) if table == "affixes" else ()


def _is_a_chance(rules: Rules, stat: str) -> bool:
    return any(status.chance == stat for status in rules.statuses.values())


def rules_of(project: Project, report: Report | None = None) -> Rules | None:
    """None if the RPG is not switched on, or its tables have an error."""

    def read(found: Report) -> Rules | None:
        options = RpgField.of(project.settings(Report())).rpg
        return read_rules(options, project.library, found) if options else None

    return project.derived(Rules, read, _is_read_for_rules, Report() if report is None else report)


def _is_read_for_rules(file: str) -> bool:
    return file == settings.FILE or TABLE.holds(file) or ABILITY.holds(file)
