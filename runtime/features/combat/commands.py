"""The commands that use abilities, and kill."""

from behaviours.keys.types import Point, checked_point
from runtime.features.combat import harm
from runtime.features.combat.direct_use import block_directly, reload_directly, use_directly
from runtime.features.combat.sighting import lower_sights, raise_sights
from runtime.world.command import Command, agent_named
from runtime.world.world import World


class Use(Command, frozen=True):
    """Has an agent under direct control use an ability at once: towards a point, or else straight ahead.

    With an empty magazine it reloads instead. With no point, a dodge goes backwards.
    """

    is_input = True

    agent: str
    ability: str
    point: Point | None = None

    def apply(self, world: World) -> None:
        agent, point = (
            agent_named(world, self.agent),
            None if self.point is None else checked_point(self.point),
        )
        use_directly(agent, self.ability, point)


class Block(Command, frozen=True):
    """Has an agent under direct control raise a block and keep it up. With no ability, it lowers it."""

    is_input = True

    agent: str
    ability: str | None = None

    def apply(self, world: World) -> None:
        block_directly(agent_named(world, self.agent), self.ability)


class UseSights(Command, frozen=True):
    """Has an agent under direct control aim down its weapon's sights, or lower them."""

    is_input = True

    agent: str
    raised: bool = True

    def apply(self, world: World) -> None:
        (raise_sights if self.raised else lower_sights)(agent_named(world, self.agent), world.log.end - 1)


class Reload(Command, frozen=True):
    """Has an agent under direct control fill a magazine: by default, its weapon's."""

    is_input = True

    agent: str
    ability: str | None = None

    def apply(self, world: World) -> None:
        reload_directly(agent_named(world, self.agent), self.ability)


class Kill(Command, frozen=True):
    """Kills an agent, whose body stays where it fell."""

    agent: str

    def apply(self, world: World) -> None:
        helpless = world.out_of_play.get(self.agent)
        agent = helpless if helpless and helpless.health > 0 else agent_named(world, self.agent)
        harm.kill(agent, "", world.log.end - 1)
