"""The layer that a project declares. It imports no Qt, since `skulk run` loads a project's Python too."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from runtime.view.layer import GROUND, TOP, Layer

if TYPE_CHECKING:
    from runtime.snapshots.snapshot import Snapshot
    from runtime.view.canvas import Canvas
    from runtime.view.viewport import Viewport


class Overlay(Layer):
    """The base of a project's own drawing over the world. The studio's View menu has a switch for each."""

    in_player: ClassVar[bool] = False  # Whether the game shows it too, and not only the studio.
    on_ground: ClassVar[bool] = False  # Whether it lies under agents and routes, and not over all else.

    def __init_subclass__(cls) -> None:
        cls.order = GROUND if cls.on_ground else TOP + 50

    def draw(self, snapshot: Snapshot, canvas: Canvas) -> None:
        """Draws one frame, which may be a past one. It must change nothing in the snapshot."""
        raise NotImplementedError(f"{type(self).__name__} has no draw(self, snapshot, canvas)")

    def paint(self, view: Viewport) -> None:
        self.draw(view.world, view.canvas)


def title_of(overlay: type[Overlay]) -> str:
    """`ScentTrails` is "Scent trails"."""
    first, *rest = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", overlay.__name__).split()
    return " ".join((first, *(word.lower() if word.istitle() else word for word in rest)))
