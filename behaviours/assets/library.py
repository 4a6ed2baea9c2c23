"""Where compilers look assets up by kind and name."""

import unicodedata
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from behaviours.assets.clashes import settled
from behaviours.assets.files import Document
from behaviours.assets.kinds import BLACKBOARD, TREE, AssetKind, folder_of, is_in_subfolder
from behaviours.assets.problems import BadInput, Place, Problem, Report, quoted, unknown

_INHERITANCE_DEPTH = 100
T = TypeVar("T")


class Library:
    """A project's documents by file. The file "trees/enemies/orc.json" is the tree "orc"."""

    kinds: ClassVar[Mapping[str, AssetKind]] = {kind.folder: kind for kind in (TREE, BLACKBOARD)}

    def __init__(
        self, documents: Mapping[str, Document], broken: Mapping[str, Sequence[Problem]] | None = None
    ) -> None:
        self.documents = documents
        self.broken = broken or {}
        self.unread: Mapping[str, Problem] = {}  # Files and folders that were passed over, with why.
        self._by_kind: dict[str, list[str]] | None = None
        self._files: dict[str, dict[str, str]] = {}
        self._known: dict[Hashable, Any] = {}
        self.functions: Mapping[str, Any] | None = None  # For expressions; None for those installed.
        self.note_on_unknown_types = ""  # Why the project's own types and functions are missing, if they are.

    @classmethod
    def kind_of(cls, file: str) -> AssetKind:
        """Of a file or a folder. One of no declared kind, such as project.json, gets every default."""
        folder = folder_of(file)
        return cls.kinds.get(folder) or AssetKind(folder, folder, "", {})

    def names(self, kind: str) -> list[str]:
        return list(self._files_of(kind))

    def has(self, kind: str, name: str) -> bool:
        return name in self.once((Library.has, kind), lambda: frozenset(self.names(kind)))

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """What `work_out` gives, which follows from the documents alone. No caller may change it."""
        if key not in self._known:
            self._known[key] = work_out()
        known: T = self._known[key]
        return known

    def file(self, kind: str, name: str) -> str:
        """Where the asset is; if there is none, where a new one would go."""
        name = composed(name)
        return self._files_of(kind).get(name) or f"{kind}/{name}{self.kind_of(kind).suffix}"

    def file_like(self, file: str) -> str:
        """Where the asset of that file's kind and name is now. It may have been moved."""
        kind, name = identity(file)
        return self._files_of(kind).get(name, file) if self.kind_of(kind).holds(file) else file

    def first_level(self) -> str:
        """By name; "" if there is none. One in no subfolder comes first, since the others may be backups."""
        files = self._files_of("levels")
        return min(files, key=lambda name: is_in_subfolder(files[name]), default="")

    def files(self, kind: str) -> list[str]:
        """All of that kind, whether they are broken or not."""
        if self._by_kind is None:
            self._by_kind = {}
            for file in dict.fromkeys((*self.documents, *self.broken)):
                self._by_kind.setdefault(folder_of(file), []).append(file)
        return list(filter(self.kind_of(kind).holds, self._by_kind.get(kind, ())))

    def follow_on(self, earlier: "Library", changed: Iterable[str]) -> None:
        """Takes over the index of the revision before, so that an edit does not cost a search of them all."""
        if earlier._by_kind is None:
            return
        self._by_kind, self._files = dict(earlier._by_kind), dict(earlier._files)
        for file in (file for file in changed if self._has(file) != earlier._has(file)):
            kind = folder_of(file)
            others = [other for other in self._by_kind.get(kind, ()) if other != file]
            self._by_kind[kind] = [*others, file] if self._has(file) else others
            self._files.pop(kind, None)

    def _has(self, file: str) -> bool:
        return file in self.documents or file in self.broken

    def _files_of(self, kind: str) -> dict[str, str]:
        """By name, in order. Of two with one name, it is the one in fewer folders."""
        if kind not in self._files:
            found = {asset_name(file): file for file in sorted(self.files(kind), key=_depth, reverse=True)}
            self._files[kind] = dict(sorted(found.items()))
        return self._files[kind]

    def document(self, kind: str, name: str) -> Document | None:
        """The asset, or None if there is none. Raises `BadInput` if its file is broken, or has a clash."""
        file = self.file(kind, name)
        if file not in self.documents and file in self.broken:
            raise BadInput(*self.broken[file])
        return settled(self.documents[file], file) if file in self.documents else None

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


def _depth(file: str) -> tuple[int, str]:
    return file.count("/"), file


@lru_cache(65536)
def asset_name(file: str) -> str:
    return Path(file).stem


def identity(file: str) -> tuple[str, str]:
    """An asset's kind and name, which a move to another folder does not change."""
    return folder_of(file), asset_name(file)


def overlaid(
    documents: Mapping[str, Document | None], edits: Mapping[str, Document | None]
) -> dict[str, Document | None]:
    """Both together. An edit takes the place of the asset of its name, in whichever folder that is."""
    written = {identity(file) for file, document in edits.items() if document is not None}
    return {file: None if identity(file) in written else one for file, one in documents.items()} | dict(edits)


def composed(name: str) -> str:
    """macOS may store the é in a file name as two characters; a typed reference has one."""
    return unicodedata.normalize("NFC", name)
