"""Who holds which seat: a pad, or one of two sets of keys. It knows no Qt."""

from typing import Literal

from runtime.player.inputs.pads import Pad

Holder = Pad | Literal["keys", "arrows"]
SEATS = 4


def describe(holder: Holder) -> tuple[str, str]:
    """Its name, and its icon."""
    if isinstance(holder, Pad):
        return f"Gamepad {holder.number}", "gamepad-variant"
    return ("Keys and mouse", "mouse") if holder == "keys" else ("Second keys", "keyboard")


class Seating:
    """The assignment of pads and sets of keys to a match's seats.

    In the lobby, seats come and go with their holders. In a match they are fixed, and can be empty.
    """

    def __init__(self) -> None:
        self.seats: list[Holder | None] = []
        self.is_fixed = False

    @property
    def has_room(self) -> bool:
        return None in self.seats if self.is_fixed else len(self.seats) < SEATS

    def seat_of(self, holder: Holder | None) -> int | None:
        return self.seats.index(holder) if holder in self.seats else None

    def join(self, holder: Holder) -> bool:
        """Returns whether it took a seat."""
        if holder in self.seats or not self.has_room:
            return False
        if self.is_fixed:
            self.seats[self.seats.index(None)] = holder
        else:
            self.seats.append(holder)
        return True

    def leave(self, holder: Holder) -> None:
        if self.is_fixed:
            self.seats = [None if one == holder else one for one in self.seats]
        else:
            self.seats = [one for one in self.seats if one != holder]

    def fix(self, count: int) -> None:
        self.seats, self.is_fixed = [*self.seats, *[None] * count][:count], True

    def free(self) -> None:
        self.seats, self.is_fixed = [one for one in self.seats if one], False
