"""A painted square of the level, which keeps what it needs to show any frame of its animations."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from runtime.view.picture_layers import Joined
from runtime.view.pixels import Pixels, image_over
from runtime.view.tileset_cells import Timing, phase_of

Phases = Mapping[Timing, int]  # The frame that each animation shows.

SIDE = 256  # Device pixels.
_MOST_GROUPS = 6  # Of timings. More of them are told apart less finely.
_HEAVIEST = 12  # Times its own size.


class _Part(NamedTuple):
    """The pixels of a patch that the same animations reach, and their values in each state seen so far."""

    timings: list[Timing]
    places: NDArray[np.uint16]
    seen: dict[tuple[int, ...], Pixels]

    def state(self, phases: Phases) -> tuple[int, ...]:
        return tuple(phases[timing] for timing in self.timings)


class Patch:
    """A square of pixels that never changes."""

    def __init__(self, pixels: Pixels, ratio: float, is_opaque: bool) -> None:
        self._pixels, self._image = pixels, image_over(pixels, is_opaque)
        self._image.setDevicePixelRatio(ratio)
        self.is_blank = not is_opaque and not pixels.any()

    @property
    def weight(self) -> float:
        """The memory that it takes, in patches."""
        return 1

    def at(self, time: int) -> QImage:
        return self._image

    def prepare(self) -> bool:
        """Paints one frame ahead of its time. Returns False if none was left."""
        return False


class AnimatedPatch(Patch):
    """A patch that is painted once for each frame, however its animations' frames come to be combined.

    `paint` gives its pixels, and `covered` those that the cells with some timings can reach. `still` is where
    `paint` keeps the layers that it need not join again.
    """

    def __init__(
        self,
        pixels: Pixels,
        ratio: float,
        is_opaque: bool,
        phases: Phases,
        paint: Callable[[Phases], Pixels],
        covered: Callable[[Collection[Timing]], NDArray[np.bool_]],
        still: Joined,
    ) -> None:
        super().__init__(pixels, ratio, is_opaque)
        self.is_blank, self._paint, self._phases, self._still = False, paint, phases, still
        groups = [list(phases)[first::_MOST_GROUPS] for first in range(min(len(phases), _MOST_GROUPS))]
        marks = np.zeros(pixels.size, np.uint8)
        for bit, group in enumerate(groups):
            marks |= covered(group).ravel() * np.uint8(1 << bit)
        self._parts = [
            _Part(
                [timing for bit, group in enumerate(groups) if mark >> bit & 1 for timing in group],
                np.flatnonzero(marks == mark).astype(np.uint16),
                {},
            )
            for mark in np.flatnonzero(np.bincount(marks)).tolist()
            if mark
        ]
        self._stored = 0.0  # In patches.
        self._keep(pixels, phases)
        self._ahead = (
            {timing: (phase + steps) % len(timing) for timing, phase in phases.items()}
            for steps in range(1, max(map(len, phases)))
        )

    @property
    def weight(self) -> float:
        return 1 + self._stored + len(self._still)

    def at(self, time: int) -> QImage:
        before, self._phases = self._phases, {timing: phase_of(timing, time) for timing in self._phases}
        if before != (phases := self._phases):
            due = [part for part in self._parts if part.state(phases) != part.state(before)]
            if any(part.state(phases) not in part.seen for part in due):
                if self._stored > _HEAVIEST:
                    self._stored = 0
                    for part in self._parts:
                        part.seen.clear()
                self._keep(self._paint(phases), phases)
            for part in due:
                self._pixels.reshape(-1)[part.places] = part.seen[part.state(phases)]
        return self._image

    def prepare(self) -> bool:
        for phases in self._ahead:
            if self._stored < _HEAVIEST and any(part.state(phases) not in part.seen for part in self._parts):
                self._keep(self._paint(phases), phases)
                return True
        self._still.clear()
        return False

    def _keep(self, pixels: Pixels, phases: Phases) -> None:
        for part in self._parts:
            if (state := part.state(phases)) not in part.seen:
                part.seen[state] = pixels.take(part.places)
                self._stored += len(part.places) / pixels.size
