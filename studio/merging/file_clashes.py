"""The clashes over whole files, which git never brings to the driver: one side deleted or moved one."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import Document, parse_document, read_document, write_document
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput
from behaviours.assets.replacing import delete_file
from runtime.project.asset_kinds import is_document
from runtime.project.project import Project
from runtime.versioning.git import Repository
from runtime.versioning.merge_state import MergeState, unmerged_files
from studio.documents.merge_ids import merged_apart
from studio.review.renames import renamed_files

_BASE, _OURS, _THEIRS = 1, 2, 3  # git's numbers for the versions of a file that it could not merge.


class Choice(NamedTuple):
    """One way to settle a clash over a file."""

    title: str
    deletes: str = ""
    merges_into: str = ""  # The file that first takes the edits of the one that is deleted.


class FileClash(NamedTuple):
    """A file that git has left where one side had it."""

    file: str
    why: str
    choices: tuple[Choice, ...]
    base: Document | None = None
    is_ours: bool = False


def file_clashes(repository: Repository, state: MergeState | None, project: Project) -> Iterator[FileClash]:
    """Raises `BadInput`."""
    left = {
        file: blobs
        for file, blobs in unmerged_files(repository).items()
        if is_document(file) and (repository.folder / file).is_file()
    }
    only_theirs = [file for file, blobs in left.items() if blobs.keys() == {_THEIRS}]
    for file, blobs in left.items():
        if blobs.keys() == {_OURS}:
            twins = [one for one in only_theirs if left[one][_THEIRS] == blobs[_OURS]]
            for twin in twins[:1]:
                only_theirs.remove(twin)
                why = f"Both sides moved or renamed one file: ours to {file}, and theirs to {twin}."
                yield FileClash(file, why, (Choice(f"Keep {file}", twin), Choice(f"Keep {twin}", file)))
        elif _BASE in blobs and len(blobs) == 2:
            yield _deleted_and_changed(repository, state, project, file, blobs)


def _deleted_and_changed(
    repository: Repository, state: MergeState | None, project: Project, file: str, blobs: dict[int, str]
) -> FileClash:
    """git takes a file that was moved and much changed for one that was deleted."""
    is_ours = _OURS in blobs
    changer, deleter = ("ours", "theirs") if is_ours else ("theirs", "ours")
    base: Document = {}
    with suppress(BadInput):  # With no base, whatever differs is a clash.
        base = parse_document(repository.blobs([blobs[_BASE]])[0], file)
    library = project.library
    moved = [
        one
        for one in (*project.documents, *library.broken, *library.unread)
        if one != file and is_document(one) and _name(one) == _name(file)
    ]
    if state and not moved:
        before = repository.project_at(getattr(state, changer).id).edited({file: base})
        moved = [one.new for one in renamed_files(before, project.edited({file: None})) if one.old == file]
    delete, keep = Choice("Delete it, with those changes", file), Choice("Keep it")
    if not moved:
        return FileClash(
            file, f"{deleter.capitalize()} deleted it, and {changer} changed it.", (keep, delete)
        )
    why = f"{deleter.capitalize()} moved it to {moved[0]}, and {changer} changed it where it was."
    choices = [Choice(f"Merge it into {moved[0]}", file, moved[0]), delete]
    if _name(moved[0]) != _name(file):  # It only looks like a rename.
        choices.append(Choice("Keep both files"))
    return FileClash(file, why, tuple(choices), base, is_ours)


def _name(file: str) -> tuple[str, str]:
    return folder_of(file), asset_name(file).casefold()


def settle_file(project: Project, folder: Path, clash: FileClash, choice: Choice) -> None:
    """On disk, since the studio reads only one of two files with one name. Raises `BadInput`."""
    if target := choice.merges_into:
        sides = [read_document(folder / file, file) for file in (clash.file, target)]
        ours, theirs = sides if clash.is_ours else sides[::-1]
        merged, _ = merged_apart(target, clash.base or {}, ours, theirs, lambda: dict(project.documents))
        write_document(folder / target, merged.document)
    if choice.deletes:
        delete_file(folder / choice.deletes)
