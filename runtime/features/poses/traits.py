"""The poses that trees hold, in the present and the past."""

from runtime.features.poses.game_fields import PoseState
from runtime.snapshots.traits import Traits


class PoseTraits(Traits):
    """The poses that a snapshot's trees hold."""

    def held_poses(self) -> dict[str, tuple[str, int]]:
        posing = PoseState.of(self.world.game_state).posing or {}
        return {own: holds[-1][:2] for own, holds in posing.items()}


TRAITS = (PoseTraits,)
