"""Brings the add-on's folder in a Godot project up to date, and touches only what Skulk wrote there."""

import hashlib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec

from behaviours.assets.files import read_bytes, write_bytes
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import delete_file

FOLDER = "addons/skulk"
_MANIFEST = "exported.json"
_FORMAT = 1


class _Manifest(msgspec.Struct):
    """The list of what the latest export wrote, with a hash of each file."""

    format: int
    files: dict[str, str]


class Changes(NamedTuple):
    """The files that an export has changed, by their paths within the add-on's folder."""

    written: list[str]
    removed: list[str]


class EditedFiles(BadInput):
    """The refusal to replace or delete files that are not as Skulk wrote them. Nothing was changed."""


def update_folder(folder: Path, files: Mapping[str, bytes], force: bool) -> Changes:
    """Raises `BadInput`."""
    before, wanted = _read_manifest(folder, force), {name: _hash(data) for name, data in files.items()}
    present = {
        name: _hash(read_bytes(folder / name, str(folder / name)))
        for name in before | wanted
        if (folder / name).exists()
    }
    edited = [name for name, found in present.items() if found not in (before.get(name), wanted.get(name))]
    if edited and not force:
        cause = "it is not as Skulk wrote it, so nothing was exported; move it away, or add --force"
        raise EditedFiles(*(Problem(str(folder / name), (), cause) for name in edited))
    changes = Changes(
        [name for name in wanted if present.get(name) != wanted[name]],
        [name for name in present if name not in wanted],
    )
    # Deleting comes first, since on some systems a name that differs only in case is the same file.
    for name in changes.removed:
        delete_file(folder / name)
    written = [name for name in wanted if name in changes.written or not (folder / name).exists()]
    for name in written:
        write_bytes(folder / name, files[name])
    if before != wanted:
        manifest = msgspec.json.format(msgspec.json.encode(_Manifest(_FORMAT, wanted)))
        write_bytes(folder / _MANIFEST, manifest + b"\n")
    return changes._replace(written=written)


def _hash(data: bytes) -> str:
    """Version control may have changed the ends of its lines."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _read_manifest(folder: Path, force: bool) -> dict[str, str]:
    path = folder / _MANIFEST
    if not path.exists():
        return {}
    try:
        manifest = msgspec.json.decode(read_bytes(path, str(path)), type=_Manifest)
        if manifest.format > _FORMAT:
            raise ValueError("a later release of Skulk wrote it")
        for name in manifest.files:
            if (parts := PureWindowsPath(name)).anchor or ".." in parts.parts:
                raise ValueError(f"{name} is outside its folder")
    except ValueError as error:
        if force:
            return {}
        cause = f"it cannot be read ({error}); to replace it, add --force"
        raise EditedFiles(Problem(str(path), (), cause)) from None
    return manifest.files
