"""Leaving the world."""

from collections.abc import Mapping
from functools import partial

from py_trees.common import Status

from behaviours import Actor, param
from behaviours.engine.node import SUCCESS
from runtime.world import population
from runtime.world.body_task import BodyTask
from runtime.world.world import World


class Despawn(BodyTask):
    """Takes the agent, or another entity, out of the world at the end of the frame. It leaves no body."""

    icon = "exit-run"
    search_words = "despawn, leave, exit, vanish, disappear, remove, destroy, delete, escape"

    target: Actor | None = param(None, doc="Whom or what. With none, the agent itself.")

    @classmethod
    def phrase(cls, text: Mapping[str, str]) -> str:
        return "" if text["target"] == "none" else text["target"]

    def update(self) -> Status:
        agent, world = self.agent, self.agent.world
        if self.target is None and "target" in self.plan.bound:
            return self.fail("its target is unset")
        if (own := self.target or agent.id) not in world.entities:
            return self.fail(f"{own} is not in the world")
        event = world.log.add_for(own, "despawned", agent.id, own != agent.id, self._began)
        world.log.turn_to(agent.id)
        world.unstored.append(partial(_remove, world, own, event))  # A tree cannot go in its own pass.
        return self.sleep() if own == agent.id else SUCCESS


def _remove(world: World, own: str, cause: int) -> None:
    if entity := world.entities.get(own):
        population.remove(world, entity, cause)
        world.engine.drop_unused_keys()
