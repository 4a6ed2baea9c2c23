"""The command by which a player chooses a squad."""

from typing import Annotated

from behaviours.assets.annotations import naming
from runtime.features.squads.choosing import why_refused
from runtime.features.squads.game_fields import SquadState
from runtime.features.squads.systems import present, send
from runtime.world.command import Command
from runtime.world.world import World

TOO_LATE = "a squad is chosen once, before the level's first frame"


class ChooseSquad(Command, frozen=True):
    """Says which of the level's units go. The rest leave the world."""

    units: Annotated[tuple[str, ...], naming("agents", "The ids of those who go.")]

    def apply(self, world: World) -> None:
        if world.frame or SquadState.of(world.game_state).squad:
            raise ValueError(TOO_LATE)
        if reason := why_refused(world.level, present(world), self.units):
            raise ValueError(reason)
        send(world, self.units, world.log.end - 1)
