"""Telling the versions of a file apart, so that saving replaces only the one that an edit was made to."""

import hashlib
import json
import os
from collections import deque
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.files import parse_document, read_bytes
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import delete_file, replacing
from runtime.project.media import Content, MediaFile, are_alike, content_bytes, is_media

# A hash of a file's content, whatever its spacing and line endings. None if there is no file.
Fingerprint = str | None
# A large document is slow to lay out, and a save or a recovery copy wants the same few again and again.
_latest: deque[tuple[Content, str, bytes]] = deque(maxlen=4)


class Version(NamedTuple):
    """What a file holds at one moment. It has no document if it is missing or cannot be read."""

    fingerprint: Fingerprint
    document: Content | None = None

    @property
    def is_broken(self) -> bool:
        return self.fingerprint is not None and self.document is None


class Conflict(BadInput):
    """The refusal to overwrite `theirs`, a version that the edit was not made to."""

    def __init__(self, file: str, theirs: Version) -> None:
        cause = "changed outside this studio"
        if theirs.fingerprint is None:
            cause = "deleted outside this studio"
        elif theirs.is_broken:
            cause += ", and cannot be read"
        super().__init__(Problem(file, (), cause))
        self.theirs = theirs


def fingerprint(document: Content | None, file: str) -> Fingerprint:
    if isinstance(document, MediaFile):
        try:
            return document.digest
        except BadInput:
            return "unreadable"
    return None if document is None else hashlib.sha256(_bytes_of(document, file)).hexdigest()


def _bytes_of(document: Content, file: str) -> bytes:
    for own, own_file, data in tuple(_latest):
        if own is document and own_file == file:
            return data
    data = content_bytes(document, file)
    if not isinstance(document, MediaFile):
        _latest.append((document, file, data))
    return data


def differ(old: Content | None, new: Content | None) -> bool:
    if isinstance(old, MediaFile) and isinstance(new, MediaFile):
        return not are_alike(old, new)
    # Python holds that true equals 1; a file does not.
    return old is not new and (old != new or json.dumps(old) != json.dumps(new))


def differ_when_saved(old: Content | None, new: Content | None, file: str) -> bool:
    """Saving adds a missing `format`, so a document need not equal what is read back."""
    return differ(old, new) and fingerprint(old, file) != fingerprint(new, file)


def read_version(path: Path, file: str) -> Version:
    """Raises `BadInput` if the system will not give the file's content."""
    if not os.access(path, os.F_OK):
        return Version("broken link" if os.path.lexists(path) else None)
    if is_media(file, path):
        media = MediaFile(path)
        return Version(fingerprint(media, file), media)
    data = read_bytes(path, file)
    for own, own_file, own_data in tuple(_latest):
        if (own_file, own_data) == (file, data):
            return Version(fingerprint(own, file), own)
    return _version_of(data, file)


@lru_cache(1)  # A save reads its file three times, and parsing a large one is slow.
def _version_of(data: bytes, file: str) -> Version:
    try:
        document = parse_document(data, file)
    except BadInput:
        return Version(f"broken {hashlib.sha256(data).hexdigest()}")
    return Version(fingerprint(document, file), document)


def save_over(path: Path, file: str, document: Content | None, replaceable: set[Fingerprint]) -> None:
    """Writes the file, or deletes it if the document is None, provided it is one of those versions.

    Raises `Conflict` if it is another, and `BadInput` if it cannot be changed.
    """

    def check() -> None:
        if (theirs := read_version(path, file)).fingerprint not in replaceable:
            raise Conflict(file, theirs)

    if document is not None and os.access(path.parent, os.F_OK) and not path.parent.is_dir():
        raise BadInput(Problem(file, (), f"cannot be written: {path.parent} is a file, not a folder"))
    if read_version(path, file).fingerprint == fingerprint(document, file):
        return
    check()  # Before it is found read-only: the user may not want it overwritten at all.
    if document is None:
        delete_file(path, check)
    else:
        with replacing(path, check) as draft:
            draft.write_bytes(_bytes_of(document, file))
