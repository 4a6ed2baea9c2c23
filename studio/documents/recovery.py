"""Keeps a copy of unsaved edits outside the project, so that they outlast a crash."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from behaviours.assets.files import Document, parse_document, write_bytes, write_document
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import delete_file
from runtime.player.storage.locking import take_lock
from runtime.project.archive import is_member_name
from runtime.project.asset_kinds import is_document
from runtime.project.media import Content, MediaFile, kind_of
from studio.documents.versions import Fingerprint, differ_when_saved, fingerprint
from studio.documents.workspace import Workspace

_FORMAT = 2
_DELAY_MS = 1000
_MEDIA = ".media"


class _Stored(msgspec.Struct):
    """The contents of a recovery copy's file."""

    edits: dict[str, Document | None]
    bases: dict[str, Fingerprint] = {}  # The version that each edit was made to. Format 1 has none.
    media: dict[str, str] = {}  # The hash by which each is named in the folder beside the copy.


class LeftBehind(NamedTuple):
    """The recovery copy of a studio that has stopped."""

    path: Path
    written: float  # Seconds since the epoch.
    edits: dict[str, Content | None]
    outdated: set[str]  # The files that have changed since they were edited, or may have.


class Recovery(QObject):
    """This studio's recovery copy. A lock file beside it tells other studios that its owner is running."""

    failed = Signal(str)

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        super().__init__()
        self._workspace = workspace
        self._folder = folder
        self._own_id = secrets.token_hex(4)
        self._held: tuple[Path, QLockFile] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self.write)
        workspace.changed.connect(self._write_soon)
        workspace.saved.connect(self.write)
        workspace.opened.connect(self.discard)

    @property
    def path(self) -> Path:
        return self._folder / f"{self._project_key}-{self._own_id}.json"

    @property
    def _project_key(self) -> str:
        return hashlib.sha256(bytes(self._workspace.project.folder or Path())).hexdigest()[:16]

    def left_behind(self) -> Iterator[LeftBehind]:
        """This project's, newest first. Each is locked until the next is asked for, so one studio has it."""
        for written, path in sorted(self._copies(), reverse=True):
            if lock := _lock(path):
                try:
                    if path.exists() and (copy := self._read(path, written)):
                        yield copy
                finally:
                    lock.unlock()

    def restore(self, copy: LeftBehind) -> None:
        """The old copy goes only once this studio's own holds its edits."""
        self._workspace.outdated |= copy.outdated
        self._workspace.edit("Recover edits", copy.edits)
        if self.write():
            self.delete(copy.path)

    def write(self) -> bool:
        """Brings the copy up to date. False if it could not."""
        workspace, earlier = self._workspace, self._held
        if not (unsaved := workspace.unsaved):
            self.discard()
            return True
        bases = {
            file: fingerprint(workspace.on_disk.content(file), file)
            for file in unsaved
            if file not in workspace.outdated
        }
        stored = {"format": _FORMAT, "project": str(workspace.project.folder), "bases": bases}
        try:
            held = earlier if earlier and earlier[0] == self.path else self._claim()
            media = {file: self._keep(one) for file, one in unsaved.items() if isinstance(one, MediaFile)}
            edits = {file: one for file, one in unsaved.items() if file not in media}
            write_document(self.path, stored | {"edits": edits} | ({"media": media} if media else {}))
        except BadInput as error:
            self.failed.emit(f"No recovery copy is being kept: {error}")
            return False
        if held is not earlier:
            self.discard()
            self._held = held
        return True

    def discard(self) -> None:
        """Deletes this studio's copy."""
        self._soon.stop()
        if self._held:
            path, lock = self._held
            self.delete(path)
            lock.unlock()
        self._held = None

    def delete(self, path: Path) -> None:
        try:
            delete_file(path)
            shutil.rmtree(path.with_suffix(_MEDIA), ignore_errors=True)
        except BadInput as error:
            self.failed.emit(f"An old recovery copy remains: {error}")

    def _keep(self, file: MediaFile) -> str:
        """Each is written once, since the copy is brought up to date after every edit."""
        if not (path := self.path.with_suffix(_MEDIA) / file.digest).exists():
            write_bytes(path, file.hold())
        return file.digest

    def _claim(self) -> tuple[Path, QLockFile]:
        with suppress(OSError):  # Writing the copy will say what is wrong.
            self._folder.mkdir(parents=True, exist_ok=True)
        if lock := _lock(self.path):
            return self.path, lock
        raise BadInput(Problem(str(self.path), (), "another studio has locked it"))

    def _copies(self) -> Iterator[tuple[float, Path]]:
        for path in self._folder.glob(f"{self._project_key}*.json"):
            with suppress(OSError):  # Its owner has just deleted it.
                yield path.stat().st_mtime, path

    def _read(self, path: Path, written: float) -> LeftBehind | None:
        """A copy that cannot be read is kept. One whose edits are all on disk by now is deleted."""
        try:
            # Not `read_document`: several files together may be past the limit for one.
            stored = msgspec.convert(parse_document(path.read_bytes(), str(path), _FORMAT), _Stored)
            found: dict[str, Content | None] = {
                file: MediaFile((path.with_suffix(_MEDIA) / digest).read_bytes())
                for file, digest in stored.media.items()
                if kind_of(file) and re.fullmatch("[0-9a-f]+", digest)
            }
        except (BadInput, OSError, msgspec.ValidationError) as error:
            self.failed.emit(f"Unsaved edits could not be recovered: {error}")
            return None
        on_disk = self._workspace.on_disk
        edits = {
            file: document
            for file, document in (stored.edits | found).items()
            if _is_own(file) and differ_when_saved(on_disk.content(file), document, file)
        }
        if not edits:
            self.delete(path)
            return None
        outdated = {
            file
            for file in edits
            if file not in stored.bases or stored.bases[file] != fingerprint(on_disk.content(file), file)
        }
        return LeftBehind(path, written, edits, outdated)

    def _write_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()


def _lock(copy: Path) -> QLockFile | None:
    """None if a running studio holds it. A full disk, where no lock can be made, must not hide a copy."""
    return take_lock(copy.with_suffix(".lock"))


def _is_own(file: str) -> bool:
    return is_document(file) or (bool(kind_of(file)) and is_member_name(file))
