"""The commands that use a thing, and that set one of its keys."""

from typing import Annotated, Any

import msgspec

from behaviours.assets.annotations import labelled, naming
from behaviours.bodies.body import PLAYER
from runtime.features.things.handling import HandOffer
from runtime.features.things.offers import choices_for, offers_to, use_under_way
from runtime.features.things.systems import Things
from runtime.world.command import Command, agent_named, built_in_commands
from runtime.world.world import World


class UseThing(Command, frozen=True):
    """Has an agent use a thing, and walk there if need be. With none, it is a press of the Use key."""

    is_input = True

    agent: str
    thing: Annotated[str, naming("entities", "With none, the nearest; or it leaves what it is using.")] = ""
    use: Annotated[str, naming("uses", "With none, the first that is offered.")] = ""

    def apply(self, world: World) -> None:
        agent, cause = agent_named(world, self.agent), world.log.end - 1
        is_a_press = not (self.thing or self.use or use_under_way(agent))
        if is_a_press and isinstance(other := next(iter(choices_for(agent)), None), HandOffer):
            return command_of(other).apply(world)
        things = _things_of(world)
        if self.thing:
            things.order(agent, self.thing, self.use, cause)
        elif job := things.job_of(agent.id, PLAYER):
            things.release(job, cause=cause)
        elif offers := offers_to(agent, self.use):
            things.order(agent, offers[0].entity, offers[0].use.name, cause)
        else:
            raise ValueError("nothing within reach can be used")
        return None


class SetThingKey(Command, frozen=True):
    """Writes one of a thing's keys."""

    thing: Annotated[str, naming("entities", "A usable thing.")]
    key: Annotated[str, labelled("Its key")]
    value: Any

    def apply(self, world: World) -> None:
        _things_of(world).write(self.thing, self.key, self.value, world.log.end - 1)


def command_of(offer: HandOffer) -> Command:
    """The built-in one, though the project may have its own of that name."""
    return msgspec.convert(offer.command, built_in_commands()[offer.command["type"]])


def _things_of(world: World) -> Things:
    if (things := Things.find(world)) is None:
        raise ValueError("the level has no usable things")
    return things
