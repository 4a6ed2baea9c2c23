"""Whether a door is open, in the present or the past."""

from levels.document import Zone
from runtime.snapshots.snapshot import Snapshot


def is_open(world: Snapshot, door: Zone) -> bool:
    return not door.solid_tiles(world.grid)
