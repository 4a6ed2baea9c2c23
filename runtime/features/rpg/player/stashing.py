"""Moves items between a character in play and the stash, in the order that survives a crash."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from behaviours.assets.problems import BadInput
from runtime.features.rpg.character import Character, Item
from runtime.features.rpg.player.autosave import Autosave
from runtime.features.rpg.player.stash import Stash, Transfer
from runtime.features.rpg.town_commands import StashTransfer
from runtime.world.command import Command


def command_for(hero: str, transfer: Transfer) -> StashTransfer:
    return StashTransfer(hero, transfer.number, transfer.put, transfer.taken)


def missed_transfers(stash: Stash, character: Character) -> list[Transfer]:
    """A stash that cannot be read does not keep a character from being played. Opening it says why."""
    with suppress(BadInput):
        stash.tidy()
    with suppress(BadInput):
        return stash.missed_by(character)
    return []


class Stashing:
    """A saved character's use of the stash."""

    def __init__(
        self,
        stash: Stash,
        autosave: Autosave,
        character: Callable[[], Character],
        hero: str,
        send: Callable[[Command], None],
    ) -> None:
        self.stash, self._autosave, self._character = stash, autosave, character
        self._hero, self._send = hero, send

    def items(self) -> Sequence[Item]:
        return self.stash.items()

    def move(self, put: Sequence[Item] = (), take: Sequence[int] = ()) -> None:
        """Raises `BadInput`, having moved nothing."""
        # Or a crash could bring back a save from before the item was bought or found, beside the stashed one.
        if error := self._autosave.finish(character := self._character()):
            raise error
        self._send(command_for(self._hero, self.stash.transfer(character, put, take)))
        self._autosave.finish(self._character())
