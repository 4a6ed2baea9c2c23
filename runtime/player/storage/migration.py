"""Copies a game's earlier saves and characters into its folder. The originals are left as they are."""

import os
from pathlib import Path

from behaviours.assets.files import read_bytes, write_bytes
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.walking import files_under
from runtime.features.rpg.character import Character
from runtime.features.rpg.player.roster import CHARACTERS, Roster
from runtime.features.rpg.rules import Rules, rules_of
from runtime.player.storage.home import set_aside
from runtime.player.storage.saves import FILES, read_save
from runtime.player.storage.similarity import Digests, digests_of, is_revision_of, share_unchanged
from runtime.project.project import Project


def carry_all(source: Path, target: Path) -> None:
    """Raises `BadInput`."""
    for file in files_under(source, lambda folder: folder == CHARACTERS):
        _copy(source / file, target / file)


def carry_from_named_folder(source: Path, target: Path, project: Project, rivals: list[Digests]) -> bool:
    """Earlier releases kept one folder for all the games of one name, so only what fits this one is taken.

    `rivals` are the other games of that name. Returns whether anything fits. Raises `BadInput`.
    """
    saves = [source / file for file in FILES if _is_save_of(source / file, project, rivals)]
    pairs = list(zip(saves, (target / file for file in FILES), strict=False))
    if rules := rules_of(project, Report()):
        for file, character, _ in Roster(source).entries():
            if character is None or _could_be_from(character, rules):
                pairs += [(path, target / CHARACTERS / path.name) for path in (file.latest, file.previous)]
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


def _could_be_from(character: Character, rules: Rules) -> bool:
    """Its file does not name its game, but its items and talents come from that game's tables."""
    items = [item.base in rules.items for item in (*character.equipped.values(), *character.inventory)]
    known = [*items, *(talent in rules.talents for talent in character.talents)]
    return 2 * sum(known) >= len(known)


def _copy(old: Path, new: Path) -> None:
    """Where both exist, the later is used and the other is kept."""
    try:
        if not old.is_file() or (new.exists() and new.stat().st_mtime_ns >= old.stat().st_mtime_ns):
            return
        data, written = read_bytes(old, str(old)), old.stat().st_mtime_ns
        if new.exists():
            set_aside(new)
        write_bytes(new, data)
        os.utime(new, ns=(written, written))  # Characters are listed by when they were last played.
    except OSError as error:
        raise BadInput(Problem(str(old), (), f"cannot be copied: {error.strerror}")) from None
