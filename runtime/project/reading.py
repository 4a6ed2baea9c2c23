"""Reads the assets in a project's folder, and says why it passes over any file that might be one."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import Document, read_document
from behaviours.assets.folders import is_sheet, list_assets, namesakes, not_read
from behaviours.assets.kinds import TABLE, folder_of, is_in_subfolder
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.walking import entries_of, leads_out
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.asset_library import AssetLibrary
from runtime.project.project import Project

_NOT_ASKED_FOR = (
    "Skulk would use it without being asked, and it may be a backup; "
    f'to use it, set "{settings.ASSETS_IN_FOLDERS}": true in {settings.FILE}'
)


class Assets(NamedTuple):
    """What was found in a project's folder, by file."""

    documents: dict[str, Document]
    broken: dict[str, tuple[Problem, ...]]
    unread: dict[str, Problem]  # Files and folders, each with a warning.


def read_assets(folder: Path, fields: Document) -> Assets:
    """`fields` are those of project.json."""
    listing = list_assets(folder, ASSET_KINDS.values())
    unread = dict(_misnamed_folders(folder)) | listing.unread
    found = Assets({}, {}, {file: not_read(file, cause) for file, cause in unread.items()})
    linked = {kind for kind in ASSET_KINDS if (folder / kind).is_symlink()}
    first_spelling: dict[str, str] = {}
    for file, path in listing.assets:
        try:
            twin = first_spelling.setdefault(file.casefold(), file)
            if twin != file or file in found.documents:
                message = f"its name differs from {twin} only by case, so Windows and macOS would lose one"
                raise BadInput(Problem(file, (), f"{message}; rename it"))
            is_linked = folder_of(file) in linked or os.path.islink(path)  # noqa: PTH114  It is quicker.
            if is_linked and leads_out(folder, path):
                raise BadInput(Problem(file, (), "it is a link to a file outside the project"))
            document = read_document(Path(path), file)
        except BadInput as error:
            found.broken[file] = error.problems
            continue
        if not is_in_subfolder(file) or _is_asset(file, document):
            found.documents[file] = document
        elif not is_sheet(document):
            found.unread[file] = not_read(file, f'it has no "format", nor any field of {folder_of(file)}')
    _set_aside(found, fields)
    return found


def acts_unnamed(file: str) -> bool:
    """Whether it acts just by being there, as a scenario or a table that Skulk finds by name does."""
    kind = ASSET_KINDS.get(folder_of(file))
    return bool(kind and kind.holds(file) and (kind.level_of or AssetLibrary.table_in(file)))


def _set_aside(found: Assets, fields: Document) -> None:
    """Leaves only files that are the one of their name."""
    files = dict.fromkeys((*found.documents, *found.broken))
    problems = {problem.file: problem for problem in namesakes(files)}
    for file in filter(is_in_subfolder, files):
        problem = problems.get(file)
        if not acts_unnamed(file):
            # Python finds its own tables by their paths.
            if TABLE.holds(file) and problem and problem.severity == "error":
                problems[file] = not_read(file, problem.message)
        elif fields.get(settings.ASSETS_IN_FOLDERS) is not True and (
            not problem or problem.severity == "error"
        ):
            problems[file] = not_read(file, _NOT_ASKED_FOR)
    for file, problem in problems.items():
        found.documents.pop(file, None)
        found.broken.pop(file, None)
        if problem.severity == "error":
            found.broken[file] = (problem,)
        else:
            found.unread[file] = problem


def _is_asset(file: str, document: Document) -> bool:
    """Subfolders also hold sprite sheets, other programs' maps and a project's own data."""
    if is_sheet(document):
        return False
    if "format" in document or not document or TABLE.holds(file):
        return True
    return not _fields_of(folder_of(file)).isdisjoint(document)


@cache
def _fields_of(folder: str) -> frozenset[str]:
    kind = ASSET_KINDS[folder]
    declared = getattr(kind.struct(Project({})), "__struct_encode_fields__", ()) if kind.struct else ()
    return frozenset((*kind.template, *declared))


def _misnamed_folders(folder: Path) -> Iterator[tuple[str, str]]:
    """Such as `Trees` or `tree`, if they hold what would be assets."""
    meant = {spelling: kind for kind in ASSET_KINDS.values() for spelling in (kind.folder, kind.noun)}
    for entry in entries_of(folder):
        kind = meant.get(entry.name.casefold())
        if (
            kind
            and entry.name != kind.folder
            and list_assets(folder, [kind._replace(folder=entry.name)]).assets
        ):
            own = folder / kind.folder
            if not (own.exists() and own.samefile(entry)):  # Windows and macOS find it in any case.
                yield entry.name, f"the folder of {kind.folder} must be called {kind.folder}"
