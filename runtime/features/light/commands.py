"""The command that works a torch."""

from typing import Annotated

from msgspec import Meta

from runtime.features.light.systems import Lights
from runtime.world.command import Command, agent_named
from runtime.world.world import World


class SwitchCarriedLight(Command, frozen=True):
    """Lights the torch that an agent carries, or puts it out."""

    is_input = True

    agent: str
    lit: Annotated[bool, Meta(description="Whether it is to shine.")] = True

    def apply(self, world: World) -> None:
        agent = agent_named(world, self.agent)
        if (lights := Lights.find(world)) is None:
            raise ValueError("the level has no lighting")
        lights.switch(agent, self.lit, world.log.end - 1)
