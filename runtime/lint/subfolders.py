"""Checks that come of keeping assets in subfolders, where backups and other data are kept too."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from behaviours.assets.kinds import is_in_subfolder
from behaviours.assets.problems import BadInput, Problem, Report
from runtime.names.id_renaming import files_used
from runtime.project.asset_kinds import LEVEL, is_document
from runtime.project.include_patterns import IncludePattern, parts_of, why_not_includable
from runtime.project.project import Project


def unread_files(project: Project) -> Iterator[Problem]:
    """What `include` names is the project's own data, and is not expected to be read."""
    entries = project.settings(Report()).include
    patterns = [IncludePattern(parts_of(one)) for one in entries if not why_not_includable(one)]
    for file, problem in project.library.unread.items():
        if not any(pattern.fits(file) for pattern in patterns):
            yield problem


def excusing_unused(project: Project, problems: list[Problem], levels: Collection[str]) -> list[Problem]:
    """An error in a subfolder becomes a warning, unless those levels or a file in no subfolder need it."""
    files = {one.file for one in problems if one.severity == "error"}
    if files := {file for file in files if is_document(file) and is_in_subfolder(file)}:
        files -= _needed(project, levels)
    return [replace(one, severity="warning") if one.file in files else one for one in problems]


def _needed(project: Project, levels: Collection[str]) -> set[str]:
    library = project.library
    roots = {
        file
        for file in (*project.documents, *library.broken)
        if not is_in_subfolder(file) or library.table_in(file)
    }
    roots |= {library.file(LEVEL.folder, name) for name in levels}
    with suppress(BadInput):
        roots.add(library.file(LEVEL.folder, project.level_name()))
    waiting = list(filter(LEVEL.holds, roots))
    while waiting:
        name = project.documents.get(waiting.pop(), {}).get("next_level")
        if isinstance(name, str) and (file := library.file(LEVEL.folder, name)) not in roots:
            roots.add(file)
            waiting.append(file)
    return files_used(project, roots)
