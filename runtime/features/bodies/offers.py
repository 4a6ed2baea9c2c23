"""What the Use key does with bodies and portable things."""

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from runtime.features.bodies.rules import (
    REACH,
    is_in_reach,
    loose_near,
    loot_on,
    why_not_picked_up,
    why_not_woken,
)
from runtime.features.bodies.state import carrier_of, loads_of
from runtime.features.things.handling import Handling, HandOffer
from runtime.snapshots.entities import AgentView, EntityView

_POINTING = 0.6  # Metres by which the pointer may miss.


class BodyOffers(Handling):
    """The offers to put down a load, wake a friend, loot a body, and pick up anyone or anything else."""

    def offer_to(self, agent: AgentView, at: Point | None = None) -> HandOffer | None:
        world = self.world
        if at is not None:
            near = loose_near(world, at, _POINTING)
        elif load := loads_of(world).get(agent.id):
            prompt = f"Put down {_name_of(world.entities[load])}"
            return HandOffer(load, prompt, {"type": "PutDown", "agent": agent.id}, yields=True)
        else:
            near = [
                one for one in loose_near(world, agent.at, agent.radius + REACH) if is_in_reach(agent, one)
            ]
        for one in near:
            is_friend = isinstance(one, AgentView) and one.spec.archetype.team == agent.team
            if is_friend and not why_not_woken(agent, one.id):
                return HandOffer(one.id, "Wake", {"type": "WakeUp", "agent": agent.id, "target": one.id})
            if items := loot_on(world, one.id):
                named = f"the {items[0].replace('_', ' ')}" if len(items) == 1 else f"{len(items)} items"
                return HandOffer(
                    one.id, f"Take {named}", {"type": "LootBody", "agent": agent.id, "target": one.id}
                )
            if not why_not_picked_up(agent, one.id):
                command = {"type": "PickUp", "agent": agent.id, "load": one.id}
                return HandOffer(one.id, f"Pick up {_name_of(one)}", command)
        return None

    def why_unusable(self, thing: str) -> str:
        return f"{carrier} is carrying it" if (carrier := carrier_of(self.world, thing)) else ""


def _name_of(load: EntityView) -> str:
    if isinstance(load, AgentView):
        return "the body"
    kind = load.world.level.things[str(load.source)].type
    return f"the {(kind or label_of(str(load.source))).rstrip('_0123456789').replace('_', ' ') or 'thing'}"
