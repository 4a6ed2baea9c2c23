"""A game's characters on disk: for each, gzipped JSON of its latest save and of the one before."""

import gzip
import hashlib
import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLockFile

from behaviours.assets.files import FORMAT
from behaviours.assets.problems import BadInput, Problem
from runtime.features.rpg.character import Character
from runtime.player.storage.locking import take_lock
from runtime.player.storage.saves import SavePair, read_packed

SUFFIX = ".skulkhero"
CHARACTERS = "characters"
LONGEST_NAME = 24
_BEFORE = ".before"
_STEM = re.compile(r"[a-z0-9-]+_[0-9a-f]{12}")


class InUse(BadInput):
    """The refusal of a character that another window has. Nothing is wrong with its save."""


class _Stored(msgspec.Struct):
    """The contents of a character's save file."""

    format: int
    character: Character


def read_character(path: Path) -> Character:
    """Raises `BadInput`."""
    return read_packed(path, _Stored).character


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def stem_of(name: str) -> str:
    """Safe on any file system, and the same for names that differ only in case or in how they were typed."""
    key = unicodedata.normalize("NFKD", tidy(name)).casefold()
    words = re.findall("[a-z0-9]+", key.encode("ascii", "ignore").decode())
    digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=6).hexdigest()
    return f"{'-'.join(words)[:LONGEST_NAME] or 'hero'}_{digest}"


def lock_in(game_folder: Path, name: str, patience: float = 0.0) -> QLockFile | None:
    """As `take_lock`. Locks have a folder of their own, which is not copied with the characters."""
    with suppress(OSError):
        (game_folder / "locks").mkdir(parents=True, exist_ok=True)
    return take_lock(game_folder / "locks" / f"{name}.lock", patience)


class CharacterFile(SavePair):
    """One character's latest save on disk, and the one before it."""

    def __init__(self, folder: Path, stem: str) -> None:
        super().__init__(folder / f"{stem}{SUFFIX}", folder / f"{stem}{_BEFORE}{SUFFIX}", read_character)

    def write(self, character: Character) -> None:
        """Raises `BadInput`."""
        self.store(gzip.compress(msgspec.json.encode(_Stored(FORMAT, character)), 3, mtime=0))

    def claim(self) -> QLockFile:
        """Two windows with one character would each have all its items. Raises `BadInput`."""
        if (lock := lock_in(self.latest.parent.parent, self.latest.stem)) is None:
            raise InUse(
                Problem("", (), "This character is being played in another window. Quit it there first.")
            )
        return lock

    def drop_drafts(self) -> None:
        """What a killed write has left behind."""
        for draft in self.latest.parent.glob(f".{self.latest.stem}.*.tmp"):
            with suppress(OSError):
                draft.unlink()

    def delete(self) -> None:
        """Raises `BadInput`."""
        lock = self.claim()
        self.drop_drafts()
        try:
            for path in (self.previous, self.latest):
                path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(Problem(str(error.filename), (), f"cannot be deleted: {error.strerror}")) from None
        finally:
            lock.unlock()


class RosterEntry(NamedTuple):
    """One saved character, as the list of characters shows it.

    If its latest save cannot be read, `character` is from the one before, or None.
    """

    file: CharacterFile
    character: Character | None
    trouble: BadInput | None

    @property
    def name(self) -> str:
        return self.character.name if self.character else self.file.latest.stem.partition("_")[0].title()


class Roster:
    """The saved characters of one game."""

    def __init__(self, game_folder: Path) -> None:
        self.folder = game_folder / CHARACTERS

    def file_of(self, name: str) -> CharacterFile:
        return CharacterFile(self.folder, stem_of(name))

    def entries(self) -> list[RosterEntry]:
        """The one last played comes first."""
        written: dict[str, float] = {}
        for path in sorted(self.folder.glob(f"*{SUFFIX}")):
            if _STEM.fullmatch(stem := path.stem.removesuffix(_BEFORE)):
                with suppress(OSError):
                    written[stem] = max(written.get(stem, 0), path.lstat().st_mtime)
        stems = sorted(written, key=written.__getitem__, reverse=True)
        return [_entry(CharacterFile(self.folder, stem)) for stem in stems]

    def why_not(self, name: str) -> str:
        """Why a new character cannot have this name, or ""."""
        name, file = tidy(name), self.file_of(name)
        if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
            return "Type a name first."
        if len(name) > LONGEST_NAME:
            return f"A name has at most {LONGEST_NAME} letters."
        if any(map(os.path.lexists, (file.latest, file.previous))):
            return f"There is already a character called {name}."
        return ""


def _entry(file: CharacterFile) -> RosterEntry:
    try:
        return RosterEntry(file, read_character(file.latest), None)
    except BadInput as error:
        with suppress(BadInput):
            return RosterEntry(file, read_character(file.previous), error)
        return RosterEntry(file, None, error)
