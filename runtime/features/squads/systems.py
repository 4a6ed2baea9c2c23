"""Takes the units that were not chosen out of the level."""

from collections.abc import Collection

from behaviours.projects.specs import AgentSpec
from runtime.features.squads.choosing import candidates, usual_squad
from runtime.features.squads.game_fields import SquadState
from runtime.features.squads.traits import SquadTraits
from runtime.world import population
from runtime.world.feature import Feature, system
from runtime.world.world import World


class Squads(SquadTraits, Feature):
    """The feature that settles the squad before anyone can notice those who stay behind."""

    world: World

    @system("senses", order=0)
    def send_the_usual(self) -> None:
        world = self.world
        if world.frame == 0 and not SquadState.of(world.game_state).squad:
            send(world, usual_squad(world.level, present(world)), None)


def present(world: World) -> dict[str, AgentSpec]:
    return {own: agent.spec for own, agent in world.agents.items()}


def send(world: World, units: Collection[str], cause: int | None) -> None:
    everyone = candidates(world.level, present(world))
    squad, rest = (tuple(own for own in everyone if (own in units) == goes) for goes in (True, False))
    world.update_state(squad=squad, left_out=rest)
    event = world.show("squad", ", ".join(squad), None, cause)
    for own in rest:
        population.remove(world, world.agents[own], world.log.add_for(own, "left_out", own, None, event))
    world.engine.drop_unused_keys()


FEATURES = (Squads,)
