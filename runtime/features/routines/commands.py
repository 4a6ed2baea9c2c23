"""The command that sets the clock."""

from typing import Annotated

from behaviours.assets.annotations import number
from runtime.features.routines.systems import tell_the_time
from runtime.world.command import Command
from runtime.world.world import World


class SetHour(Command, frozen=True):
    """Sets the level's clock, which runs on from there."""

    hour: Annotated[float, number("The time of day.", "h", 0, 24)] = 23.0

    def apply(self, world: World) -> None:
        if not 0 <= self.hour <= 24:
            raise ValueError(f"expected an hour from 0 to 24, got {self.hour}")
        cause = world.log.end - 1
        world.update_state(hour_set=(float(self.hour), world.frame))
        for agent in world.agents.values():
            tell_the_time(agent, "a command", cause)
