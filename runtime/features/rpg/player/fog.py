"""Which parts of a floor the hero has been near."""

import numpy as np

from behaviours.keys.types import Point
from runtime.features.rpg.systems import Rpg

_REACH, _FRINGE = 18.0, 4.0  # Metres. The last of them fade out.
_TOP = 9  # The digit for a tile that is wholly known.


class Fog:
    """The fog of war over one floor.

    `known` is from 0 to 1 for each tile. The town has no fog. Until it is given a save's map, it is
    known round the hero and the places of the slain, which is all that an earlier release's save tells.
    """

    def __init__(self, rpg: Rpg) -> None:
        world = rpg.world
        self.known = np.full((world.grid.rows, world.grid.columns), not world.level.floor, np.float32)
        for own, placed in world.level.agents.items():
            if own not in world.agents or (rpg.hero and own == rpg.hero.id):
                self.lift(placed.placement.at)

    def saved(self) -> str:
        return (np.rint(_TOP * self.known).astype(np.uint8) + ord("0")).tobytes().decode()

    def restore(self, saved: str) -> None:
        """A map of another size is of a floor that an update has changed, and is ignored."""
        if len(saved) == self.known.size and saved.isascii() and saved.isdigit():
            digits = np.frombuffer(saved.encode(), np.uint8).reshape(self.known.shape)
            self.known[:] = (digits - ord("0")) / _TOP

    def lift(self, at: Point) -> None:
        rows, columns = (
            np.arange(max(0, int(middle - _REACH)), min(count, int(middle + _REACH) + 1))
            for middle, count in zip(at[::-1], self.known.shape, strict=True)
        )
        gaps = np.hypot(columns + 0.5 - at[0], rows[:, None] + 0.5 - at[1])
        near = np.ix_(rows, columns)
        self.known[near] = np.clip((_REACH - gaps) / _FRINGE, self.known[near], 1)
