"""Shows a world part of the way through its latest step."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from runtime.kernels.body_table import Bodies
from runtime.world.world import World

_COLUMNS = ("x", "y", "z", "facing")
_LEAP = 1.5  # Metres. Whatever went further in one step was set down there, and did not travel.


class Blending:
    """The interpolation of bodies between a world's last two steps, for drawing."""

    def __init__(self, world: World) -> None:
        self._world, self._bodies = world, Bodies()
        self.note()

    def note(self) -> None:
        """Call it before each step."""
        self._before = {name: self._world.bodies.rows[name].copy() for name in _COLUMNS}

    @contextmanager
    def showing(self, share: float) -> Iterator[None]:
        """Lends the world a copy of its bodies, for drawing only. Its own are not written to."""
        world, own, before = self._world, self._world.bodies, self._before
        self._bodies.resize(len(own))
        self._bodies.raw[0][: len(own)] = own.raw[0][: len(own)]
        rows = self._bodies.rows[: len(before["x"])]
        moved = {name: rows[name] - before[name][: len(rows)] for name in _COLUMNS}
        moved["facing"] = (moved["facing"] + 180) % 360 - 180
        left = (1 - share) * (np.hypot(moved["x"], moved["y"]) < _LEAP)
        for name in _COLUMNS:
            rows[name] -= moved[name] * left
        world.bodies = self._bodies
        try:
            yield
        finally:
            world.bodies = own
