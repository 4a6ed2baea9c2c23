"""The state of the game, apart from its entities."""

import msgspec

from runtime.rpg.character import Character, Drop


class GameState(msgspec.Struct, frozen=True, kw_only=True):
    """The state of the game apart from its entities, such as its outcome, missions and round.

    It is replaced and never changed, so a recording notes it only when it differs.
    """

    outcome: str | None = None  # "won" or "lost", once that is decided.
    unlocked: tuple[str, ...] = ()  # The doors that are open for good.
    items: dict[str, int] = {}  # What the players carry between them.
    done: tuple[str, ...] = ()  # Missions, in the order they were done.
    working: dict[str, int] = {}  # The missions that a player is staying for, and since which frame.
    lit: tuple[str, ...] = ()  # Things.
    round: int = 1  # Of a match.
    round_began: int = 0
    round_ended: int | None = None
    winners: tuple[str, ...] = ()  # The team that won each round, or "" for a draw.
    hero: Character | None = None  # In an RPG; without its inventory.
    monster_level: int = 1
    drops: tuple[Drop, ...] = ()
