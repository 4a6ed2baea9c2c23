"""The commands that pick up, put down, wake, loot and knock out."""

from typing import Annotated

from behaviours.assets.annotations import labelled, naming, number
from runtime.features.bodies.errands import Errands
from runtime.features.bodies.state import bodies_of, loads_of
from runtime.world.command import Command, agent_named
from runtime.world.world import World


class PickUp(Command, frozen=True):
    """Has an agent pick up a body or a portable thing, and walk there if need be."""

    is_input = True

    agent: str
    load: Annotated[str, naming("entities", "A body, or a portable thing."), labelled("Body or thing")]

    def apply(self, world: World) -> None:
        _bodies_in(world).order(agent_named(world, self.agent), "pick_up", self.load, world.log.end - 1)


class PutDown(Command, frozen=True):
    """Has an agent put down what it carries."""

    is_input = True

    agent: str

    def apply(self, world: World) -> None:
        if (agent := agent_named(world, self.agent)).id not in loads_of(world):
            raise ValueError("it is carrying nothing")
        _bodies_in(world).put_down(agent, world.log.end - 1)


class WakeUp(Command, frozen=True):
    """Has an agent wake one who is unconscious, and walk there if need be."""

    is_input = True

    agent: str
    target: Annotated[str, labelled("Wakes")]

    def apply(self, world: World) -> None:
        _bodies_in(world).order(agent_named(world, self.agent), "wake", self.target, world.log.end - 1)


class LootBody(Command, frozen=True):
    """Has an agent take the items that a body carries, and walk there if need be."""

    is_input = True

    agent: str
    target: Annotated[str, labelled("Loots")]

    def apply(self, world: World) -> None:
        _bodies_in(world).order(agent_named(world, self.agent), "loot", self.target, world.log.end - 1)


class KnockOut(Command, frozen=True):
    """Knocks an agent out."""

    agent: str
    seconds: Annotated[float, number("How long for; at 0, until it is woken.", "s", 0, 1e6)] = 0.0

    def apply(self, world: World) -> None:
        if not 0 <= self.seconds <= 1e6:
            raise ValueError(f"expected from 0 to a million seconds, got {self.seconds}")
        _bodies_in(world).knock_out(agent_named(world, self.agent), "", self.seconds, world.log.end - 1)


class BringRound(Command, frozen=True):
    """Has an unconscious agent come round."""

    agent: str

    def apply(self, world: World) -> None:
        if (body := bodies_of(world).get(self.agent)) is None or body.is_dead:
            raise ValueError(f"{self.agent} is not unconscious")
        _bodies_in(world).wake(world.out_of_play[self.agent], "", world.log.end - 1)


def _bodies_in(world: World) -> Errands:
    if (bodies := Errands.find(world)) is None:
        raise ValueError('this project has no bodies or portable things; turn on "bodies_stay"')
    return bodies
