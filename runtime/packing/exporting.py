"""Lints a project, and packs some of its levels as a game."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from behaviours.assets.files import write_bytes
from behaviours.assets.problems import BadInput, Problem, Report
from runtime.lint.checking import check_project
from runtime.lint.media import check_media
from runtime.lint.subfolders import backups_in, levels_in_use, without
from runtime.packing.choosing import contents_of_game, media_of
from runtime.packing.trial import errors_in
from runtime.project import settings
from runtime.project.archive import SUFFIX, archive_of
from runtime.project.folder import packed_files
from runtime.project.project import Project


class LintErrors(BadInput):
    """The refusal to export a game because the project has errors, or the packed game has.

    Nothing was written.
    """


def export_game(project: Project, path: Path, levels: Sequence[str] = ()) -> list[str]:
    """Returns the files packed. With no `levels` it packs all that are in use. Raises `BadInput`."""
    if path.suffix.lower() != SUFFIX:
        raise BadInput(Problem(str(path), (), f"a game's name must end in {SUFFIX}"))
    whole, project = project, without(project, backups_in(project, levels))
    if errors := Report(check_project(project, running=levels or project.library.names("levels"))).errors:
        raise LintErrors(*errors)
    chosen = [project.level_name(level) for level in levels] or [*project.library.names("levels")]
    for level in chosen:  # It grows, by the levels that each leads to.
        following = (project.library.document("levels", level) or {}).get("next_level")
        if following and project.level_name(following) not in chosen:
            chosen.append(project.level_name(following))
    fields = project.documents.get(settings.FILE, {}) | {"name": project.name}
    fields["start_level"] = project.level_name() if project.level_name() in chosen else chosen[0]
    if not set(chosen) <= set(levels_in_use(whole)):  # Or the game would take it for a backup.
        fields[settings.ASSETS_IN_FOLDERS] = True
    contents = contents_of_game(whole, chosen)
    if errors := contents.refused + Report(check_media(project, contents.documents)).errors:
        raise LintErrors(*errors)
    media = {file: one.read(file) for file, one in media_of(project, contents.documents).items()}
    files = packed_files(contents.documents | {settings.FILE: fields}, contents.files | media)
    game = archive_of(files, str(path))
    _try_out(game, project, path)
    write_bytes(path, game)
    return sorted(files)


def notes_on(project: Project) -> list[str]:
    """What its maker should know of a game that has been exported."""
    notes = []
    if project.code.awaits_trust:
        notes.append("Its Python is not trusted, so it was packed without being tried.")
    if len(levels_in_use(project)) < len(project.library.names("levels")):
        notes.append(
            "A level in a subfolder that nothing names may be a backup, so it is packed only if chosen. "
            f'To have them all, set "{settings.ASSETS_IN_FOLDERS}": true in {settings.FILE}.'
        )
    if not project.settings(Report()).id:
        notes.append(
            'It has no "id" in project.json, so players may not find their saves after an update. '
            "Give it one in the studio's project form."
        )
    return notes


def _try_out(game: bytes, project: Project, path: Path) -> None:
    try:
        with tempfile.TemporaryDirectory(prefix="skulk-") as passing:
            (copy := Path(passing, f"game{SUFFIX}")).write_bytes(game)
            errors = errors_in(copy, project.code.is_loaded, project.folder)
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be tried out: {error.strerror}")) from None
    if errors:
        raise LintErrors(Problem(str(path), (), "the game does not run once it is packed"), *errors)
