"""Finds a project's assets in their kinds' folders and in the subfolders of those."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from behaviours.assets import limits
from behaviours.assets.files import Document
from behaviours.assets.kinds import AssetKind, folder_of, is_in_subfolder
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import NAMESAKE, Problem, quoted
from behaviours.assets.replacing import cause_of
from behaviours.assets.walking import is_hidden

_NOT_PORTABLE = re.compile(r'[\\:*?"<>|\x00-\x1f]')
# What is probably meant for an asset. Notes, pictures and editors' backups are not.
_LIKE_AN_ASSET = re.compile(r"\.(jso?n[c5]?|jos?n|[ct]sv|cvs)(\.txt)?$", re.IGNORECASE)


class Listing(NamedTuple):
    """What the folders of assets hold, by paths in the project."""

    assets: list[tuple[str, str]]  # Each with its path on disk, which may be spelled otherwise.
    folders: list[str]  # The subfolders, even if they are empty.
    unread: dict[str, str]  # Each file or folder that is passed over, and why.


def list_assets(root: Path, kinds: Iterable[AssetKind]) -> Listing:
    """Within a kind, a folder's own files come before those of its subfolders."""
    listing = Listing([], [], {})
    for kind in kinds:
        _list_folder(kind, kind.folder, str(root / kind.folder), listing)
    return listing


def _list_folder(kind: AssetKind, folder: str, path: str, listing: Listing) -> None:
    try:
        with os.scandir(path) as found:
            entries = sorted((one for one in found if not is_hidden(one.name)), key=lambda one: one.name)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        listing.unread[folder] = f"the folder cannot be opened: {cause_of(error)}"
        return
    inner = []
    for entry in entries:
        file = f"{folder}/{composed(entry.name)}"
        if os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():  # noqa: PTH112  It does not raise.
            if cause := _why_not_entered(kind, file, entry):
                listing.unread[file] = cause
            else:
                inner.append((file, entry.path))
        elif not file.lower().endswith(kind.suffix):
            if _LIKE_AN_ASSET.search(file):
                listing.unread[file] = f"only {kind.suffix} files are read in {kind.folder}/"
        elif is_in_subfolder(file) and _NOT_PORTABLE.search(file):
            listing.unread[file] = 'its path is not allowed on every system; avoid < > : " \\ | ? *'
        else:
            listing.assets.append((file[: -len(kind.suffix)] + kind.suffix, entry.path))
    for file, there in inner:
        listing.folders.append(file)
        _list_folder(kind, file, there, listing)


def _why_not_entered(kind: AssetKind, folder: str, entry: os.DirEntry[str]) -> str:
    if entry.is_symlink():  # Its files would be outside the project, or in it twice.
        return "it is a link to a folder, and those are not followed"
    if kind.is_generated:
        return f"a program writes {kind.folder}/, which has no subfolders"
    if folder.count("/") > limits.FOLDER_LEVELS:
        return f"it is deeper than the limit of {limits.FOLDER_LEVELS} folders"
    return ""


def namesakes(files: Iterable[str]) -> Iterator[Problem]:
    """A problem for each file in a subfolder whose name another of its kind has too. It must not be used.

    It is only a warning if the other is directly in the kind's folder, since that one is used.
    """
    by_name: dict[tuple[str, str], list[str]] = {}
    for file in files:
        by_name.setdefault((folder_of(file), asset_name(file).casefold()), []).append(file)
    for group in (group for group in by_name.values() if len(group) > 1):
        top = next((file for file in group if not is_in_subfolder(file)), None)
        for file in filter(is_in_subfolder, group):
            other = top or next(one for one in group if one != file)
            cause = f"{other} is called {quoted(asset_name(other))} too; rename or remove one"
            yield not_read(file, cause, NAMESAKE) if top else Problem(file, (), cause)


def is_sheet(fields: Document) -> bool:
    """Whether JSON is a sprite sheet as Aseprite exports one. Artists keep those in subfolders too."""
    return "frames" in fields and isinstance(fields.get("meta"), dict)


def not_read(file: str, cause: str, code: str = "") -> Problem:
    return Problem(file, (), f"it is not read: {cause}", "warning", code=code)
