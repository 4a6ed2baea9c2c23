"""A project's library, with its tables. The rows of some tables are assets too."""

from functools import cached_property

from behaviours.assets.clashes import clash_problems
from behaviours.assets.files import Document
from behaviours.assets.kinds import TABLE, TREE, AssetKind, Table
from behaviours.assets.library import Library, asset_name, composed
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted
from behaviours.assets.tables import TableEntry, read_table
from behaviours.trees.document import walk
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS, TABLES

_IN_TABLES = {table.asset_kind for table in TABLES.values() if table.asset_kind}
_Rows = tuple[dict[str, tuple[str, TableEntry]], list[Problem]]  # Each one's table and entry, and errors.
# Each table as it was last read, with its document. All revisions of a project come here.
_READ: dict[str, tuple[Document, dict[str, TableEntry], list[Problem]]] = {}


class AssetLibrary(Library):
    """A project's documents and tables, in which a row of a table with an `asset_kind` is an asset."""

    kinds = ASSET_KINDS

    @staticmethod
    def table_in(file: str) -> Table | None:
        """The declaration of the table that a file is, if Skulk knows it."""
        return TABLES.get(asset_name(file).casefold()) if TABLE.holds(file) else None

    def tables_read(self) -> list[str]:
        """Those that the project's settings and trees call for."""
        fields = self.documents.get(settings.FILE, {})
        return [
            name
            for name, one in TABLES.items()
            if (not one.setting or fields.get(one.setting) is not None)
            and (not one.node or self._has_node(one.node))
        ]

    def _has_node(self, kind: str) -> bool:
        trees = (document for file, document in self.documents.items() if TREE.holds(file))
        types = (part.get("type") for tree in trees for _, part in walk(tree))
        return self.once((AssetLibrary._has_node, kind), lambda: kind in types)

    def table_file(self, table: str) -> str:
        """Its name may be in another case."""
        return self.file(
            "tables", next((name for name in self.names("tables") if name.casefold() == table), table)
        )

    def entries(self, table: str, report: Report) -> dict[str, TableEntry]:
        """Its rows that have no error; none if there is no such table."""
        file = self.table_file(table)
        if (document := self.documents.get(file)) is None:
            report.add(*self.broken.get(file, ()))
            return {}
        report.add(*clash_problems(document, file))
        if file not in _READ or _READ[file][0] is not document:
            found = Report()
            entries = read_table(document, TABLES[table].row, file, found, TABLES[table].is_ranked)
            _READ[file] = document, entries, found.problems
        report.add(*_READ[file][2])
        return _READ[file][1]

    def rows(self, table: str, report: Report) -> dict[str, Document]:
        """The fields of each row of a table of assets."""
        report.add(*self.problems_in_rows())
        found = (pair for rows, _ in self._rows.values() for pair in rows.items())
        return {name: entry.fields for name, (own, entry) in found if own == table}

    def problems_in_rows(self) -> list[Problem]:
        """Of every table of assets."""
        return [problem for _, problems in self._rows.values() for problem in problems]

    def names(self, kind: str) -> list[str]:
        in_files = super().names(kind)
        return sorted({*in_files, *self._rows[kind][0]}) if kind in _IN_TABLES else in_files

    def file(self, kind: str, name: str) -> str:
        return self.table_file(row[0]) if (row := self._row(kind, name)) else super().file(kind, name)

    def document(self, kind: str, name: str) -> Document | None:
        if row := self._row(kind, name):
            return {**TABLES[row[0]].defaults, **row[1].fields}
        document = super().document(kind, name)
        if document is None and kind in _IN_TABLES and (errors := Report(self._rows[kind][1]).errors):
            raise BadInput(*errors)  # It may be the row that could not be read.
        return document

    def place_in(self, kind: str, name: str, place: Place) -> Place:
        """Where a field of an asset is in its file, which may be a table."""
        if (row := self._row(kind, name)) is None:
            return place
        return row[1].place_of(place[0] if place else None)

    def _row(self, kind: str, name: str) -> tuple[str, TableEntry] | None:
        return self._rows[kind][0].get(composed(name)) if kind in _IN_TABLES else None

    @cached_property
    def _rows(self) -> dict[str, _Rows]:
        return {folder: self._read_rows(ASSET_KINDS[folder]) for folder in sorted(_IN_TABLES)}

    def _read_rows(self, kind: AssetKind) -> _Rows:
        report, rows = Report(), dict[str, tuple[str, TableEntry]]()
        for table in (name for name, one in TABLES.items() if one.asset_kind == kind.folder):
            for name, entry in self.entries(table, report).items():
                twin = self.table_file(rows[name][0]) if name in rows else super().file(kind.folder, name)
                if twin in self.documents:
                    noun = f"{'an' if kind.noun[0] in 'aeiou' else 'a'} {kind.noun}"
                    message = f"{twin} has {noun} called {quoted(name)} too; rename one"
                    report.error(self.table_file(table), entry.place_of("name"), message)
                rows[name] = table, entry
        return rows, report.problems
