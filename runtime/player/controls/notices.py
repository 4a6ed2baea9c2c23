"""What the player is told in passing: why an input came to nothing."""

from time import monotonic

SECONDS = 4.0
_MOST = 3


class Notices:
    """The short-lived messages that the HUD shows, such as why something could not be done."""

    def __init__(self) -> None:
        self._told: dict[str, float] = {}

    @property
    def showing(self) -> list[str]:
        """By the wall clock, since the game may be paused."""
        return [text for text, when in self._told.items() if monotonic() - when < SECONDS][-_MOST:]

    def tell(self, text: str) -> None:
        self._told = {old: self._told[old] for old in self.showing if old != text} | {text: monotonic()}

    def clear(self) -> None:
        self._told = {}
