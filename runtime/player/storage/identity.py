"""Finds the folder that holds one game's saves and recordings.

A game is known by its id. One that has none is recognised by where it is and what it holds, which is noted
beside its folder, so that the game itself is never written to.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from behaviours.assets.files import FORMAT, read_document, write_document
from behaviours.assets.problems import BadInput, Report
from behaviours.assets.walking import entries_of
from levels.examples import FOLDER as EXAMPLES
from runtime.player.storage.home import GAMES, PLAYTESTS, GameFolder, home, slug_of
from runtime.player.storage.migration import copy_all, copy_from_named_folder
from runtime.player.storage.similarity import Digests, digests_of, has_same_layout, is_revision_of
from runtime.project.archive import origin_of
from runtime.project.project import Project
from runtime.project.settings import is_id_of_new_game


class Record(msgspec.Struct):
    """A game as it was when it was last played."""

    format: int
    id: str
    names: list[str]  # Each that it has had, as a slug. The last is the latest.
    path: str
    inode: (
        tuple[int, int] | None
    )  # With its device. A folder keeps it when it is renamed; an export has None.
    assets: Digests
    carried: list[str] = []  # The folders that its earlier saves have been copied from.


def game_folder(project: Project, is_playtest: bool = False) -> GameFolder:
    """The first time, it copies in the saves that the game had before it had this folder."""
    root = home() / (PLAYTESTS if is_playtest else GAMES)
    now, known = _record_of(project), dict(_records_in(root))
    without_id = {name: record for name, record in known.items() if not record.id}
    name = _folder_by_id(now, root) if now.id else _same_game(now, without_id) or _free_name(now, known)
    folder, before = root / name, known.pop(name, None)
    if before:
        now.names, now.carried = _joined(before.names, now.names), list(before.carried)
    try:
        if not is_id_of_new_game(now.id):
            earlier = _same_game(now, without_id) if now.id else None
            earlier = earlier or (None if before else _replaced_export(now, without_id))
            if earlier and earlier not in now.carried:
                now.names = _joined(known[earlier].names, now.names)
                copy_all(root / earlier, folder)
                now.carried.append(earlier)
            elif not before and not is_playtest:
                _copy_by_name(project, now, list(known.values()), folder)
    except BadInput as error:  # With no record written, it is tried again next time.
        return GameFolder(folder, now.id, tuple(now.names), str(error.problems[0]))
    if now != before:
        with suppress(BadInput):  # Nothing can be saved there either, and that is told when it is tried.
            write_document(root / f"{name}.json", msgspec.to_builtins(now))
    return GameFolder(folder, now.id, tuple(now.names))


def _record_of(project: Project) -> Record:
    place = origin_of(project.folder) if project.folder else None
    given = project.settings(Report()).id
    if place and place.parent == EXAMPLES:
        given = f"example-{place.name}"
    inode = _inode_of(place) if place else None
    return Record(
        FORMAT, given, [slug_of(project.name)], str(place or ""), inode, digests_of(project.documents)
    )


def _inode_of(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        if path.is_dir() and (status := path.stat()).st_ino:
            return status.st_dev, status.st_ino
    return None


def _records_in(root: Path) -> Iterator[tuple[str, Record]]:
    for path in (Path(entry) for entry in entries_of(root) if entry.name.endswith(".json")):
        with suppress(BadInput, msgspec.ValidationError):
            yield path.stem, msgspec.convert(read_document(path, str(path)), Record)


def _folder_by_id(now: Record, root: Path) -> str:
    """The name in front is for whoever looks for the folder, and stays as it first was."""
    ending = _ending_for(f"id {now.id}")
    there = (entry.name.removesuffix(".json") for entry in entries_of(root))
    return next((name for name in there if name.endswith(ending)), now.names[-1] + ending)


def _free_name(now: Record, known: dict[str, Record]) -> str:
    names = (now.names[-1] + _ending_for(f"path {number} {now.path}") for number in count())
    return next(name for name in names if name not in known)


def _ending_for(key: str) -> str:
    """A slug has no dot, so no such folder is one that goes by a name alone."""
    return "." + hashlib.blake2b(key.encode(errors="replace"), digest_size=8).hexdigest()


def _same_game(now: Record, known: dict[str, Record]) -> str | None:
    for is_same in (_is_same_folder, _is_in_its_place, _has_moved):
        for name, was in known.items():
            if is_same(was, now):
                return name
    return None


def _is_same_folder(was: Record, now: Record) -> bool:
    """A new folder can get a deleted one's inode, so its assets must fit too."""
    is_alike = has_same_layout if was.path == now.path else is_revision_of
    return now.inode is not None and was.inode == now.inode and is_alike(was.assets, now.assets)


def _is_in_its_place(was: Record, now: Record) -> bool:
    """As after a new checkout, or an update; unless the game that was there has only been renamed."""
    if was.path != now.path or not is_revision_of(was.assets, now.assets):
        return False
    return not _is_beside(was) if now.path else now.names[-1] in was.names


def _has_moved(was: Record, now: Record) -> bool:
    """To another disk, or it is an export that has been renamed."""
    return _is_gone(was) and now.names[-1] in was.names and was.assets == now.assets and not _is_beside(was)


def _is_beside(was: Record) -> bool:
    """Whether its folder is still there, under some name."""
    return was.inode is not None and was.inode in (
        _inode_of(Path(one)) for one in entries_of(Path(was.path).parent)
    )


def _is_gone(was: Record) -> bool:
    return bool(was.path) and not os.path.lexists(was.path)


def _replaced_export(now: Record, known: dict[str, Record]) -> str | None:
    """An export that has been deleted, of which this one seems to be an update."""
    for name, was in known.items():
        are_exports = was.inode is None and now.inode is None
        if (
            are_exports
            and _is_gone(was)
            and now.names[-1] in was.names
            and is_revision_of(was.assets, now.assets)
        ):
            return name
    return None


def _copy_by_name(project: Project, now: Record, others: list[Record], folder: Path) -> None:
    """A project's name is at first its folder's, so it may have been played under that."""
    for slug in (now.names[-1], slug_of(Path(now.path).name)):
        if entries_of(named := folder.with_name(slug)):
            rivals = [other.assets for other in others if slug in other.names]
            if copy_from_named_folder(named, folder, project, rivals):
                now.names = _joined([slug], now.names)
                now.carried.append(slug)
            return


def _joined(earlier: list[str], later: list[str]) -> list[str]:
    return [*(name for name in earlier if name not in later), *later]
