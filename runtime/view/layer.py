"""The declaration of one part of the picture. It imports no Qt."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from runtime.snapshots.snapshot import Snapshot
    from runtime.view.camera import Camera
    from runtime.view.viewport import Viewport

# Where each band of layers begins, from the bottom up. A layer's `order` is one of these and a little more.
TERRAIN, GROUND, FIGURES, LABELS, EFFECTS, TOP = range(0, 600, 100)
EDITING = "editing"  # The switch that is on while a tool of the palette is in hand.


class Layer:
    """The base of one part of the picture of a world. A feature declares its own in its `view` package.

    A scene makes one of each and keeps it, so it can hold caches. What it draws follows from the snapshot.
    """

    order: ClassVar[int]
    switch: ClassVar[str] = ""  # If it has one, it is drawn only while that is among the scene's switches.
    part: ClassVar[str] = ""  # The part of the level that it draws, if it is to be hidden with that.
    replaces: ClassVar[tuple[type[Layer], ...]] = ()  # Those that are left out wherever it is wanted.
    # If it draws far past a body's edge, the column of the table of bodies that says how far.
    reach: ClassVar[str] = ""
    events: ClassVar[tuple[str, ...]] = ()  # If it draws nothing but recent events, their kinds.

    def is_wanted(self, world: Snapshot) -> bool:
        """It is asked once for each level and revision of the project."""
        return True

    def move_camera(self, world: Snapshot, camera: Camera) -> Camera:
        """The camera that all layers are to use."""
        return camera

    def paint(self, view: Viewport) -> None:
        """Draws in pixels. It may change the pen, brush and font, and puts back all else."""


def hiding_switch(part: str) -> str:
    """The switch that leaves out a level's "tiles", "agents", "things", "zones" or "patrols"."""
    return f"hide {part}"
