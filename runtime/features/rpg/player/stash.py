"""The stash that all of a player's characters share, on disk.

A transfer changes two files, which cannot be written as one. So the stash's file alone decides whether it
happened: it stores the transfer with the items, and a character whose save is behind makes it up on loading.
"""

import gzip
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from behaviours.assets.files import FORMAT, write_bytes
from behaviours.assets.problems import BadInput, Problem
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.player.roster import CHARACTERS, lock_in, stem_of
from runtime.player.storage.home import set_aside
from runtime.player.storage.saves import read_packed

SUFFIX = ".skulkstash"
_TRANSFERS_KEPT = 4  # For each character. Even the save before its latest is at most two behind.
_PATIENCE = 2.0  # Seconds that it waits for another window's transfer.


class Transfer(msgspec.Struct, frozen=True):
    """One move of items between a character and the stash."""

    identity: str
    number: int
    put: tuple[int, ...] = ()  # The ids that the items had in the inventory.
    taken: tuple[Item, ...] = ()


class Contents(msgspec.Struct, frozen=True):
    """What the stash's file holds."""

    format: int
    items: tuple[Item, ...]
    items_made: int  # The next item's id. None is used twice, so a stale list cannot take the wrong item.
    transfers: dict[str, tuple[Transfer, ...]]  # The latest of each character, by the stem of its file.


class Stash:
    """One game's stash. Nothing is kept in memory, since another window may change it at any time.

    It has a spare copy and no save before: an earlier stash would disagree with the characters.
    """

    def __init__(self, game_folder: Path) -> None:
        self._game_folder = game_folder
        self.path = game_folder / CHARACTERS / f"stash{SUFFIX}"
        self.spare = self.path.with_name(f"stash.spare{SUFFIX}")

    def items(self) -> tuple[Item, ...]:
        """This and the other methods raise `BadInput`."""
        return self._read()[0].items

    def missed_by(self, character: Character) -> list[Transfer]:
        """Those that were stored, and that this save of the character does not show."""
        return _missed(self._read()[0], character)

    def transfer(self, character: Character, put: Sequence[Item] = (), take: Sequence[int] = ()) -> Transfer:
        """Stores a transfer, or changes nothing. Save the character, as it is given, first."""
        with self._locked():
            (contents, is_damaged), stem, wanted = self._read(), stem_of(character.name), set(take)
            taken = tuple(item for item in contents.items if item.id in wanted)
            if len(taken) < len(wanted):
                raise self._refusal("another window has taken that item")
            if _missed(contents, character):
                raise self._refusal("it has a transfer that this character lacks; quit and continue")
            ledger = character.ledger
            transfer = Transfer(ledger.identity, ledger.transfers + 1, tuple(item.id for item in put), taken)
            added = (replace(item, id=own) for own, item in enumerate(put, contents.items_made))
            latest = (*contents.transfers.get(stem, ()), transfer)[-_TRANSFERS_KEPT:]
            items = (*(item for item in contents.items if item.id not in wanted), *added)
            if is_damaged:
                set_aside(self.path)
            self._write(
                Contents(FORMAT, items, contents.items_made + len(put), contents.transfers | {stem: latest})
            )
        return transfer

    def tidy(self) -> None:
        """A kill can leave a draft, or the spare a transfer behind."""
        if self.path.exists():
            with self._locked(), suppress(OSError):
                for draft in self.path.parent.glob(f".stash*{SUFFIX}.*.tmp"):
                    draft.unlink()
                contents, is_damaged = self._read()
                data = _packed(contents)
                if not is_damaged and not (self.spare.is_file() and self.spare.read_bytes() == data):
                    write_bytes(self.spare, data)

    def _read(self) -> tuple[Contents, bool]:
        """With whether the file is damaged, so that this is from the spare."""
        if not os.path.lexists(self.path):
            has_spare = os.path.lexists(self.spare)
            return read_packed(self.spare, Contents) if has_spare else Contents(FORMAT, (), 0, {}), False
        try:
            return read_packed(self.path, Contents), False
        except BadInput as error:
            try:
                return read_packed(self.spare, Contents), True
            except BadInput:
                raise error from None

    def _write(self, contents: Contents) -> None:
        data = _packed(contents)
        write_bytes(self.path, data)
        try:
            write_bytes(self.spare, data)
        except BadInput:  # The transfer has happened all the same, and no spare is better than a stale one.
            with suppress(OSError):
                self.spare.unlink()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        lock = lock_in(self._game_folder, "stash", _PATIENCE)
        if lock is None or not lock.isLocked():
            raise self._refusal("another window is using it" if lock is None else "it cannot be locked")
        try:
            yield
        finally:
            lock.unlock()

    def _refusal(self, cause: str) -> BadInput:
        return BadInput(Problem(str(self.path), (), cause))


def _missed(contents: Contents, character: Character) -> list[Transfer]:
    ledger, stored = character.ledger, contents.transfers.get(stem_of(character.name), ())
    return [one for one in stored if one.identity == ledger.identity and one.number > ledger.transfers]


def _packed(contents: Contents) -> bytes:
    return gzip.compress(msgspec.json.encode(contents), 3, mtime=0)
