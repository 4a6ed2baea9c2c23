"""Where compilers look assets up by kind and name."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar

from behaviours.assets.files import Document, read_document
from behaviours.assets.kinds import BLACKBOARD, TREE, AssetKind, folder_of
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted, unknown

_INHERITANCE_DEPTH = 100


class Library:
    """A project's documents by file, such as "trees/guard.json"."""

    kinds: ClassVar[Mapping[str, AssetKind]] = {kind.folder: kind for kind in (TREE, BLACKBOARD)}

    def __init__(
        self, documents: Mapping[str, Document], broken: Mapping[str, Sequence[Problem]] | None = None
    ) -> None:
        self.documents = documents
        self.broken = broken or {}
        self.functions: Mapping[str, Any] | None = None  # For expressions; None for those installed.
        self.note_on_unknown_types = ""  # Why the project's own types and functions are missing, if they are.

    @classmethod
    def kind_of(cls, file: str) -> AssetKind:
        """Of a file or a folder. One of no declared kind, such as project.json, gets every default."""
        folder = folder_of(file)
        return cls.kinds.get(folder) or AssetKind(folder, folder, "", {})

    def names(self, kind: str) -> list[str]:
        files = filter(self.kind_of(kind).holds, (*self.documents, *self.broken))
        return sorted(set(map(asset_name, files)))

    def file(self, kind: str, name: str) -> str:
        return f"{kind}/{composed(name)}{self.kind_of(kind).suffix}"

    def document(self, kind: str, name: str) -> Document | None:
        """The asset, or None if there is none. Raises `BadInput` if its file is broken."""
        file = self.file(kind, name)
        if file not in self.documents and file in self.broken:
            raise BadInput(*self.broken[file])
        return self.documents.get(file)

    def follow(self, kind: str, name: str, file: str, place: Place, report: Report) -> Document | None:
        """The asset that `file` names at `place`, or None after an error."""
        try:
            document = self.document(kind, name)
        except BadInput as error:
            report.add(*error.problems)
            return None
        if document is None:
            missing = unknown(self.kind_of(kind).noun, name, self.names(kind))
            report.error(file, place, f"{self.file(kind, name)} is missing: {missing}")
        return document

    def lineage(
        self, kind: str, name: str, file: str, place: Place, report: Report
    ) -> Iterator[tuple[str, Document]]:
        """The file and document of an asset and of all that it extends, the furthest first."""
        chain: dict[str, Document] = {}
        while (document := self.follow(kind, name, file, place, report)) is not None:
            own = self.file(kind, name)
            if own in chain:
                circle = " → ".join(asset_name(link) for link in (*chain, own))
                report.error(file, place, f"{quoted(name)} extends itself: {circle}")
                break
            if len(chain) == _INHERITANCE_DEPTH:
                report.error(file, place, f"extends more than the limit of {_INHERITANCE_DEPTH} others")
                break
            chain[own] = document
            parent = document.get("extends")
            if not isinstance(parent, str):
                break
            name, file, place = parent, own, ("extends",)
        return reversed(chain.items())


class LooseFiles(Library):
    """The files round one tree that has no project. Only those that it names are read."""

    def __init__(self, tree: Path) -> None:
        super().__init__({})
        self._tree = tree
        self._read: dict[Path, Document] = {}

    def names(self, kind: str) -> list[str]:
        return sorted(path.stem for folder in self._folders(kind) for path in folder.glob("*.json"))

    def file(self, kind: str, name: str) -> str:
        return str(self._path(kind, name))

    def document(self, kind: str, name: str) -> Document | None:
        path = self._path(kind, name)
        if path != self._tree and name not in self.names(kind):
            return None
        if path not in self._read:
            self._read[path] = read_document(path, str(path))
        return self._read[path]

    def _folders(self, kind: str) -> list[Path]:
        beside = self._tree.parent
        return [beside] if kind == TREE.folder else [beside.resolve().parent / kind, beside]

    def _path(self, kind: str, name: str) -> Path:
        if kind == TREE.folder and name == self._tree.stem:
            return self._tree
        there = (path for folder in self._folders(kind) for path in folder.glob("*.json"))
        return next((path for path in there if path.stem == name), self._tree.parent / f"{name}.json")


@lru_cache(4096)
def asset_name(file: str) -> str:
    return Path(file).stem


def composed(name: str) -> str:
    """macOS may store the é in a file name as two characters; a typed reference has one."""
    return unicodedata.normalize("NFC", name)
