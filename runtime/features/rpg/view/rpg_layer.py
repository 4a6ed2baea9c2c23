"""The base of the RPG's layers."""

from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.snapshot import Snapshot
from runtime.view.layer import Layer


class RpgLayer(Layer):
    """The base of a layer that is drawn only in an RPG."""

    def is_wanted(self, world: Snapshot) -> bool:
        return RpgTraits.find(world) is not None
