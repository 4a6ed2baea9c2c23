"""Decides which of a project's files are packed: into a game, a recording, or a scenario's worker."""

import os
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import Document, read_bytes
from behaviours.assets.kinds import TABLE, is_in_subfolder
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.walking import entries_of, files_under, is_hidden, leads_out
from behaviours.custom.declared import DECLARATIONS
from behaviours.custom.sources import NODES, is_python, node_files
from runtime.names.media_names import media_names, media_used
from runtime.packing.mentions import Mentions
from runtime.project import settings
from runtime.project.archive import is_member_name, is_unpacked
from runtime.project.asset_kinds import LEVEL, is_document
from runtime.project.include_patterns import IncludePattern, parts_of, why_not_includable
from runtime.project.media import MediaFile
from runtime.project.project import Project

_MOST_LISTED = 5  # A folder with more files than this, none of them packed, is left out as one.
Edits = dict[str, list[Document | None]]  # The revisions that live edits gave each file during a run.


class Contents(NamedTuple):
    """What is packed of a project."""

    documents: dict[str, Document]
    files: dict[str, bytes]  # Its Python and its data.
    refused: list[Problem]  # About files that it needs, and that cannot be packed.


def media_of(
    project: Project, documents: dict[str, Document], edits: Edits | None = None
) -> dict[str, MediaFile]:
    """The pictures, sheets and sounds that those name, and that exist. No run depends on them."""
    revisions = [{file: one} for file, own in (edits or {}).items() for one in own if one]
    paths = set[str]().union(*(media_used(project, one) for one in (documents, *revisions)))
    return {path: project.media.files[path] for path in sorted(paths) if path in project.media.files}


def contents_of_run(project: Project, edits: Edits | None = None) -> Contents:
    """Every asset, since a command or a live edit may call for any. Python goes only if it is loaded.

    A table that Skulk does not read is the project's own data, so it goes only if named or edited.
    """
    edits = edits or {}
    if project.code.awaits_trust and not project.code.nodes:
        project = project.with_code(project.code._replace(sources={}))
    if project.folder is None and project.code.folder is None:  # It came out of a recording.
        return Contents(dict(project.documents), dict(project.code.sources), [])
    roots = [
        file
        for file in project.documents
        if not TABLE.holds(file) or project.library.table_in(file) or file in edits
    ]
    chooser = _Chooser(project)
    for file, revisions in edits.items():
        chooser.read_asset(list(filter(None, revisions)), file)
    return chooser.starting_from(roots)


def contents_of_game(project: Project, levels: Collection[str]) -> Contents:
    """These levels, the scenarios that run in them, and the tables that Skulk reads by itself."""
    tables = project.library.tables_read()

    def is_root(file: str, document: Document) -> bool:
        if level_of := project.library.kind_of(file).level_of:
            return not (level := level_of(project, document)) or asset_name(level) in levels
        if TABLE.holds(file):
            return asset_name(file).casefold() in tables
        if DECLARATIONS.holds(file):
            return True
        return file == settings.FILE or (LEVEL.holds(file) and asset_name(file) in levels)

    roots = [file for file, document in project.documents.items() if is_root(file, document)]
    return _Chooser(project).starting_from(roots)


class _Chooser:
    """A search from some documents and the node files, through all that they name or import."""

    def __init__(self, project: Project) -> None:
        self._project, self._folder = project, project.folder or project.code.folder
        self._sources = project.code.sources
        self._contents, self.mentions = Contents({}, {}, []), Mentions()
        self._taken: set[str] = set()
        self._tried: set[IncludePattern] = set()
        self._unnamed: dict[str, list[str]] = {}  # The assets that nothing has named yet.
        for file in project.documents:
            if project.library.kind_of(file).can_be_named and not LEVEL.holds(file):
                self._unnamed.setdefault(asset_name(file), []).append(file)

    def read_asset(self, revisions: list[Document], file: str) -> None:
        names = (name for one in revisions for name in media_names(self._project, {file: one}))
        media = (name.text.value for name in names if not name.is_asset)
        self.mentions.add_asset(revisions, file, media)

    def starting_from(self, roots: Collection[str]) -> Contents:
        entries = self._project.settings(Report()).include
        self.mentions.patterns |= {
            IncludePattern(parts_of(one)) for one in entries if not why_not_includable(one)
        }
        if self._folder and is_unpacked(self._folder):
            # A game's data has been chosen already, perhaps by an earlier release.
            data = set(filter(self._is_data, files_under(self._folder, lambda _: True)))
            data -= media_used(self._project)
            roots = [*roots, *data, *(file for file in self._project.documents if TABLE.holds(file))]
        found = {*roots, *node_files(self._sources)}
        while found:
            for file in sorted(found):
                self._take(file)
            found = set(self._named()) - self._taken
        documents, files, refused = self._contents
        in_order = {file: document for file, document in self._project.documents.items() if file in documents}
        return Contents(in_order, dict(sorted(files.items())), refused)

    def _named(self) -> Iterator[str]:
        mentions, folder = self.mentions, self._folder
        for name in self._unnamed.keys() & mentions.words:
            yield from self._unnamed.pop(name)
        for file in self._project.documents:
            if TABLE.holds(file) and (asset_name(file) in mentions.values or mentions.names(file)):
                yield file
        on_disk = files_under(folder, mentions.leads_into) if folder else ()
        others = {*self._sources, *filter(self._is_data, on_disk)} - self._taken
        yield from filter(mentions.names, others)
        for pattern in mentions.patterns - self._tried:
            self._tried.add(pattern)
            known = {*self._project.documents, *self._sources}
            fitting = pattern.files(folder, known) if folder else filter(pattern.fits, known)
            yield from (file for file in fitting if file in known or self._is_data(file))

    def _is_data(self, file: str) -> bool:
        """Assets are packed as they have been edited, and nodes as they were read, not from the disk."""
        is_asset = is_document(file) and not (is_in_subfolder(file) and self._is_passed_over(file))
        return not is_asset and not (is_python(file) and parts_of(file)[0] == NODES)

    def _is_passed_over(self, file: str) -> bool:
        library = self._project.library
        return file in library.unread or file in library.broken or file in self._project.media.files

    def _take(self, file: str) -> None:
        self._taken.add(file)
        if (document := self._project.documents.get(file)) is not None:
            self._contents.documents[file] = document
            if file == settings.FILE:  # Its name and its id are no references.
                document = {name: value for name, value in document.items() if name not in settings.LABELS}
            self.read_asset([document], file)
            return
        try:
            self._contents.files[file] = data = self._read(file)
        except BadInput as error:
            self._contents.refused.extend(error.problems)
        else:
            self.mentions.add_file(file, data)

    def _read(self, file: str) -> bytes:
        if cause := _why_never(self._folder, file):
            raise BadInput(Problem(file, (), f"the project needs it, but it cannot be packed: {cause}"))
        if file in self._sources:
            return self._sources[file]
        assert self._folder is not None
        return read_bytes(self._folder / file, file)


def _why_never(folder: Path | None, file: str) -> str:
    if folder and leads_out(folder, file):
        return "it is a link to a file outside the project"
    if any(map(is_hidden, file.split("/"))):
        return "it is hidden"
    if folder and any(map(is_hidden, Path(os.path.realpath(folder / file)).relative_to(folder).parts)):
        return "it is a link to a hidden file"
    return "" if is_member_name(file) else "its name is not allowed on every system"


def left_out(project: Project, packed: Collection[str]) -> dict[str, str]:
    """Each of the project's other files, with why. A name that ends in / is a whole folder."""
    folder, known = project.folder, {composed(file).casefold() for file in packed}
    holding = {parent.as_posix() for file in packed for parent in Path(file).parents}
    files = list(project.documents)
    if folder:
        inside = (
            Path(inner, entry.name).as_posix() for inner in holding for entry in entries_of(folder / inner)
        )
        files += [one for file in inside if file not in holding for one in _listed(folder, file)]
    return {
        file: _why_never(folder, file.removesuffix("/")) or _why_unused(project, file)
        for file in sorted(set(files))
        if composed(file).casefold() not in known
    }


def _listed(folder: Path, file: str) -> list[str]:
    if not os.path.isdir(folder / file):  # noqa: PTH112  It does not raise for a link that cannot be followed.
        return [file]
    if _why_never(folder, file):
        return [f"{file}/"]
    inside = files_under(folder, lambda inner: not leads_out(folder, inner), file)
    few = list(islice(inside, _MOST_LISTED + 1))
    return few if len(few) <= _MOST_LISTED else [f"{file}/"]


def _why_unused(project: Project, file: str) -> str:
    if file in project.documents and (LEVEL.holds(file) or project.library.kind_of(file).level_of):
        return "the level was not chosen"
    return "nothing imports it" if is_python(file) else "nothing names it"
