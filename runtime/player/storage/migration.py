"""Copies a game's earlier saves into its folder. The originals are left as they are."""

import os
from pathlib import Path

from behaviours.assets.files import read_bytes, write_bytes
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.walking import files_under
from runtime.player.storage.home import set_aside
from runtime.player.storage.hooks import save_hooks
from runtime.player.storage.saves import FILES, read_save
from runtime.player.storage.similarity import Digests, digests_of, is_revision_of, share_unchanged
from runtime.project.project import Project


def copy_all(source: Path, target: Path) -> None:
    """Raises `BadInput`."""
    folders = {folder for hooks in save_hooks() for folder in hooks.folders}
    for file in files_under(source, folders.__contains__):
        _copy(source / file, target / file)


def copy_from_named_folder(source: Path, target: Path, project: Project, rivals: list[Digests]) -> bool:
    """Earlier releases kept one folder for all the games of one name, so only what fits this one is taken.

    `rivals` are the other games of that name. Returns whether anything fits. Raises `BadInput`.
    """
    saves = [source / file for file in FILES if _is_save_of(source / file, project, rivals)]
    pairs = list(zip(saves, (target / file for file in FILES), strict=False))
    for hooks in save_hooks():
        pairs += [(path, target / path.relative_to(source)) for path in hooks.own_files(source, project)]
    for old, new in pairs:
        _copy(old, new)
    return bool(pairs)


def _is_save_of(path: Path, project: Project, rivals: list[Digests]) -> bool:
    try:
        save = read_save(path)
    except BadInput:
        return False
    saved, own = digests_of(save.documents), digests_of(project.documents)
    fits_best = all(share_unchanged(saved, own) >= share_unchanged(saved, rival) for rival in rivals)
    return save.level in project.library.names("levels") and is_revision_of(saved, own) and fits_best


def _copy(old: Path, new: Path) -> None:
    """Where both exist, the later is used and the other is kept."""
    try:
        if not old.is_file() or (new.exists() and new.stat().st_mtime_ns >= old.stat().st_mtime_ns):
            return
        data, written = read_bytes(old, str(old)), old.stat().st_mtime_ns
        if new.exists():
            set_aside(new)
        write_bytes(new, data)
        os.utime(new, ns=(written, written))  # Saves may be listed by when they were written.
    except OSError as error:
        raise BadInput(Problem(str(old), (), f"cannot be copied: {error.strerror}")) from None
