"""The state of the game, apart from its entities."""

from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from runtime.plugins.fields import extensible


@extensible("game_fields")
class GameState(msgspec.Struct, frozen=True, kw_only=True):
    """The state of the game apart from its entities, such as its outcome. Features add fields to it.

    It is replaced and never changed, so a recording notes it only when it differs.
    """

    outcome: str | None = None  # "won" or "lost", once that is decided.
    round: int = 1  # Each has its own layout of a level that is generated.
    round_began: int = 0
    hour_set: tuple[float, int] | UnsetType = UNSET  # What the clock was last set to, and in which frame.
    rules: dict[str, Any] | UnsetType = UNSET  # The state of each of the project's own rules and senses.
