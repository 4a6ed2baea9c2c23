"""Checks that come of keeping assets in subfolders, where backups and other data are kept too."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from behaviours.assets.kinds import TABLE, folder_of, is_in_subfolder
from behaviours.assets.library import asset_name
from behaviours.assets.problems import NAMESAKE, BadInput, Problem, Report
from runtime.names.id_renaming import files_used
from runtime.project import settings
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
    files = _unneeded(project, {one.file for one in problems if one.severity == "error"}, levels)
    return [replace(one, severity="warning") if one.file in files else one for one in problems]


def backups_in(project: Project, levels: Collection[str] = ()) -> set[str]:
    """The files that an earlier release ignored, and that nothing has named since, nor those levels."""
    if _has_no_backups(project):
        return set()
    files = (*project.documents, *project.library.broken)
    # Python may open a table of the project's own by its path.
    return _unneeded(project, [file for file in files if not TABLE.holds(file)], levels)


def is_hidden_by_mistake(project: Project, problem: Problem) -> bool:
    """As when two branches each add an `orc`, and what meant the one in the subfolder now means the other."""
    is_data = TABLE.holds(problem.file) and not project.library.table_in(problem.file)
    return problem.code == NAMESAKE and not is_data and _has_no_backups(project)


def _has_no_backups(project: Project) -> bool:
    return project.documents.get(settings.FILE, {}).get(settings.ASSETS_IN_FOLDERS) is True


def without(project: Project, files: Collection[str]) -> Project:
    return project.edited(dict.fromkeys(files)) if files else project


def levels_in_use(project: Project) -> list[str]:
    """All but the backups."""
    backups, library = backups_in(project), project.library
    return [name for name in library.names(LEVEL.folder) if library.file(LEVEL.folder, name) not in backups]


def _unneeded(project: Project, files: Collection[str], levels: Collection[str]) -> set[str]:
    inner = {file for file in files if is_document(file) and is_in_subfolder(file)}
    needed = set(map(_name_of, _needed(project, levels))) if inner else set()
    return {file for file in inner if _name_of(file) not in needed}


def _name_of(file: str) -> tuple[str, str]:
    """Of two files with one name, either may be the one that is meant."""
    return folder_of(file), asset_name(file).casefold()


def _needed(project: Project, levels: Collection[str]) -> set[str]:
    library = project.library
    roots = {
        file
        for file in (*project.documents, *library.broken)
        if not is_in_subfolder(file) or library.table_in(file)
    }
    roots |= {library.file(LEVEL.folder, name) for name in levels}
    for file in roots & project.documents.keys():
        if level_of := library.kind_of(file).level_of:
            roots.add(level_of(project, project.documents[file]))
    with suppress(BadInput):
        roots.add(library.file(LEVEL.folder, project.level_name()))
    waiting = list(filter(LEVEL.holds, roots))
    while waiting:
        name = project.documents.get(waiting.pop(), {}).get("next_level")
        if isinstance(name, str) and (file := library.file(LEVEL.folder, name)) not in roots:
            roots.add(file)
            waiting.append(file)
    return files_used(project, roots)
