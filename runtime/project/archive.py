"""The `.skulk` file: a zip of a project's files, with a manifest that gives its format and lists them."""

import atexit
import io
import json
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from behaviours.assets import limits
from behaviours.assets.files import FORMAT, parse_document
from behaviours.assets.problems import BadInput, Problem, quoted

SUFFIX = ".skulk"
MANIFEST = "skulk.json"
_MOST_FILES = 60_000
_PART = r'[^./\\:*?"<>|\x00-\x1f][^/\\:*?"<>|\x00-\x1f]*'
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)
_unpacked: dict[Path, Path] = {}  # Each folder, and the game that was unpacked into it.


def is_member_name(name: str) -> bool:
    """Whether it stays inside the project on every system."""
    return re.fullmatch(f"({_PART}/)*{_PART}", name) is not None


def archive_of(files: Mapping[str, bytes], game: str) -> bytes:
    """Nothing in it depends on the time or the machine. `game` is what errors call it."""
    members = {MANIFEST: json.dumps({"format": FORMAT, "files": sorted(files)}, indent=1).encode()}
    members |= sorted(files.items())
    _check_members(game, [(name, len(data)) for name, data in members.items()])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack_archive(path: Path) -> Path:
    """Into a passing folder, which lasts as long as the process. It runs no code from the file."""
    try:
        passing = Path(tempfile.mkdtemp(prefix="skulk-")).resolve()
        atexit.register(shutil.rmtree, passing, ignore_errors=True)
        folder = passing / (path.stem.strip(". ") or "game")
        with path.open("rb") as file:
            _extract(file, str(path), folder)
    except OSError as error:
        raise _bad(str(path), f"cannot be unpacked: {error.strerror}") from None
    _unpacked[folder] = path.resolve()
    return folder


def is_unpacked(folder: Path | None) -> bool:
    return folder in _unpacked


def origin_of(folder: Path) -> Path:
    """The game that was unpacked there, or else the folder itself."""
    return _unpacked.get(folder, folder)


def _extract(file: io.BufferedReader, name: str, folder: Path) -> None:
    if not b"PK".startswith(file.read(2)):
        raise _bad(name, "this is not a Skulk game; `skulk export` makes one")
    try:
        with zipfile.ZipFile(file) as archive:
            entries = archive.infolist()
            _check_members(name, [(entry.filename, entry.file_size) for entry in entries])
            for entry in entries:
                # The other methods unpack with no bound, whatever size the entry claims.
                is_plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if not is_plain or entry.header_offset < 0:
                    raise ValueError(f"{quoted(entry.filename)} is not packed as Skulk packs it")
            for member in _listed(archive, name):
                (folder / member).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (folder / member).open("wb") as out:
                    shutil.copyfileobj(packed, out)
    except _DAMAGE as error:
        cause = "" if "not a zip" in str(error) or not str(error) else f" ({error})"
        raise _bad(name, f"the game is cut short or damaged{cause}; get a new copy of it") from None


def _listed(archive: zipfile.ZipFile, name: str) -> list[str]:
    held = archive.namelist()
    if MANIFEST not in held:
        raise _bad(name, f"this is not a Skulk game: it has no {MANIFEST}; `skulk export` makes one")
    with archive.open(MANIFEST) as packed:
        manifest = parse_document(packed.read(limits.FILE_BYTES), f"{name}/{MANIFEST}")
    members = sorted(set(held) - {MANIFEST})
    if manifest.get("files") != members or "project.json" not in members:
        raise ValueError(f"its files are not those that {MANIFEST} lists")
    return members


def _check_members(name: str, members: list[tuple[str, int]]) -> None:
    """Each is a name and its size, unpacked."""
    if sum(size for _, size in members) > limits.UNPACKED_BYTES:
        raise _bad(name, f"the game unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MB")
    if len(members) > _MOST_FILES:
        raise _bad(name, f"the game has more than the limit of {_MOST_FILES:,} files")
    seen = set()
    for member, size in members:
        if not is_member_name(member):
            raise _bad(name, f"the path {quoted(member)} leaves the game's folder, or is not portable")
        if size > limits.FILE_BYTES:
            raise _bad(name, f"{quoted(member)} is larger than the limit of {limits.FILE_BYTES >> 20} MB")
        if member.casefold() in seen:
            raise _bad(name, f"it holds {quoted(member)} twice")
        seen.add(member.casefold())


def _bad(name: str, message: str) -> BadInput:
    return BadInput(Problem(name, (), message))
