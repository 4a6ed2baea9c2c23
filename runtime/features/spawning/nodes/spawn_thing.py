"""Bringing in a thing."""

from behaviours import Point, param
from runtime.features.spawning.newcomers import why_not_copied
from runtime.features.spawning.spawner import Spawner
from runtime.features.things.systems import Things
from runtime.snapshots.entities import EntityView, ThingView
from runtime.world import population


class SpawnThing(Spawner):
    """Adds a copy of any thing that the level places, and succeeds at once. It fails at either limit."""

    icon = "shape-square-plus"
    search_words = "spawn thing, drop loot, leave behind, create, copy, pickup, marker, prop, lamp, trap"
    label = "like {original}"

    original: str = param(
        doc="The placed thing to copy, even if that has been taken.", among="placed_things", title="Copy of"
    )

    @property
    def what(self) -> str:
        return self.original

    def make(self, own_id: str, at: Point) -> EntityView:
        world = self.agent.world
        if reason := why_not_copied(world.level.things, self.original):
            raise ValueError(reason)
        thing = world.level.things[self.original]
        return population.spawn_copy(world, own_id, thing, population.room_near(world, at, thing.radius))

    def settle(self, newcomer: EntityView, cause: int) -> None:
        assert isinstance(newcomer, ThingView)
        if (things := Things.find(self.agent.world)) and self.original in things.placed:
            things.add_copy(newcomer)
