"""A project's library, with its tables. Each row of the weapons and of the spells is an ability too."""

from functools import cached_property

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import Library, composed
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted
from behaviours.assets.tables import TableEntry, read_table
from runtime.project.abilities import Ability

WEAPONS, SPELLS = "weapons", "spells"
RANKED = (SPELLS, "talents")
# What a row is, unless it says otherwise.
_DEFAULTS: dict[str, Document] = {WEAPONS: {"delivery": "shot"}, SPELLS: {"friendly_fire": False}}
# Each table as it was last read, with its document. All revisions of a project come here.
_READ: dict[str, tuple[Document, dict[str, TableEntry], list[Problem]]] = {}


class AssetLibrary(Library):
    """A project's documents and tables, in which each row of the weapons and spells is an ability too."""

    def table_file(self, table: str) -> str:
        """Its name may be in another case."""
        return self.file(
            "tables", next((name for name in self.names("tables") if name.casefold() == table), table)
        )

    def entries(self, table: str, struct: type[msgspec.Struct], report: Report) -> dict[str, TableEntry]:
        """Its rows that have no error; none if there is no such table."""
        file = self.table_file(table)
        if (document := self.documents.get(file)) is None:
            report.add(*self.broken.get(file, ()))
            return {}
        if file not in _READ or _READ[file][0] is not document:
            found = Report()
            _READ[file] = document, read_table(document, struct, file, found, table in RANKED), found.problems
        report.add(*_READ[file][2])
        return _READ[file][1]

    @cached_property
    def _abilities(self) -> tuple[dict[str, tuple[str, TableEntry]], list[Problem]]:
        """Each row's table and entry, and what is wrong with those tables."""
        report, rows = Report(), dict[str, tuple[str, TableEntry]]()
        for table in _DEFAULTS:
            for name, entry in self.entries(table, Ability, report).items():
                twin = (
                    self.table_file(rows[name][0]) if name in rows else Library.file(self, "abilities", name)
                )
                if twin in self.documents:
                    message = f"{twin} has an ability called {quoted(name)} too; rename one"
                    report.error(self.table_file(table), entry.place_of("name"), message)
                rows[name] = table, entry
        return rows, report.problems

    def weapons(self, report: Report) -> dict[str, int]:
        """The table's, each with the rounds that a pickup of it gives."""
        rows, problems = self._abilities
        report.add(*problems)
        return {
            name: entry.fields.get("pickup_rounds", 0)
            for name, (table, entry) in rows.items()
            if table == WEAPONS
        }

    def names(self, kind: str) -> list[str]:
        return sorted({*super().names(kind), *(self._abilities[0] if kind == "abilities" else ())})

    def file(self, kind: str, name: str) -> str:
        return self.table_file(row[0]) if (row := self._row(kind, name)) else super().file(kind, name)

    def document(self, kind: str, name: str) -> Document | None:
        if row := self._row(kind, name):
            return _DEFAULTS[row[0]] | row[1].fields
        document = super().document(kind, name)
        if document is None and kind == "abilities" and (errors := Report(self._abilities[1]).errors):
            raise BadInput(*errors)  # It may be the row that could not be read.
        return document

    def place_in_ability(self, name: str, place: Place) -> Place:
        row = self._row("abilities", name)
        return row[1].place_of(place[0] if place else None) if row else place

    def _row(self, kind: str, name: str) -> tuple[str, TableEntry] | None:
        return self._abilities[0].get(composed(name)) if kind == "abilities" else None
