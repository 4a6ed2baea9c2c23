"""What a player is offered: the use that the Use key would begin."""

import math
from typing import NamedTuple

from runtime.features.things.compiling import CompiledUse
from runtime.features.things.handling import Handling, HandOffer
from runtime.features.things.loading import PlacedThing
from runtime.features.things.rules import Holder, choose_use, holders_of, is_in_reach, things_near
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView

_FURTHEST = 17.0  # Metres. No use reaches further, nor has a slot further off.


class Offer(NamedTuple):
    """A use of a thing, and why it would be refused, or ""."""

    thing: PlacedThing
    use: CompiledUse
    refusal: str


def offer_of(agent: AgentView, thing: PlacedThing, name: str = "") -> Offer | None:
    use, reason = choose_use(agent, thing, name)
    return Offer(thing, use, reason) if use else None


def offer_to(agent: AgentView, name: str = "") -> Offer | None:
    """The nearest within reach. One that can be done comes before one that would be refused."""
    things = ThingTraits.find(agent.world)
    near = things_near(agent.world, things.placed, agent.at, things.longest_reach) if things else ()
    offers = (offer_of(agent, thing, name) for thing in near)
    in_reach = [one for one in offers if one and is_in_reach(agent, one.thing, one.use)]
    return min(in_reach, key=lambda offer: bool(offer.refusal), default=None)


def best_offer_to(agent: AgentView) -> Offer | HandOffer | None:
    """What the Use key does: the nearer of a use and another feature's offer."""
    use, handling = offer_to(agent), Handling.find(agent.world)
    other = handling.offer_to(agent) if handling else None
    if use is None or other is None or other.yields:
        return use or other
    gaps = [math.dist(agent.at, agent.world.entities[own].at) for own in (use.thing.id, other.entity)]
    return use if gaps[0] <= gaps[1] and not use.refusal else other


def use_under_way(agent: AgentView) -> tuple[PlacedThing, Holder] | None:
    """The one that it has begun, if any."""
    things = ThingTraits.find(agent.world)
    near = things_near(agent.world, things.placed, agent.at, _FURTHEST) if things else ()
    held = ((thing, one) for thing in near for one in holders_of(agent.world, thing.id))
    return next(
        ((thing, one) for thing, one in held if one.agent == agent.id and one.began is not None), None
    )
