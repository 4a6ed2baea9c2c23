"""Who has been left out of the squad, in any frame."""

from runtime.features.squads.choosing import places_in
from runtime.features.squads.game_fields import SquadState
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project
from runtime.snapshots.traits import Traits


class SquadTraits(Traits):
    """What a snapshot knows of the choice of squad."""

    @classmethod
    def is_wanted(cls, project: Project, loaded: LoadedLevel) -> bool:
        return bool(places_in(loaded.level))

    def left_out(self) -> tuple[str, ...]:
        return SquadState.of(self.world.game_state).left_out or ()


TRAITS = (SquadTraits,)
