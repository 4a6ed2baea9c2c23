"""What a player is offered: the uses that the Use key could begin."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from runtime.features.things.compiling import CompiledUse
from runtime.features.things.handling import Handling, HandOffer
from runtime.features.things.loading import PlacedThing
from runtime.features.things.rules import (
    Holder,
    choose_use,
    holders_of,
    is_in_reach,
    things_near,
    uses_called,
)
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView

_FURTHEST = 17.0  # Metres. No use reaches further, nor has a slot further off.


class Offer(NamedTuple):
    """A use of a thing, and why it would be refused, or ""."""

    thing: PlacedThing
    use: CompiledUse
    refusal: str

    @property
    def entity(self) -> str:
        return self.thing.id

    @property
    def prompt(self) -> str:
        return self.use.prompt


def offers_of(agent: AgentView, things: Iterable[PlacedThing], name: str = "") -> list[Offer]:
    """In the order of the things, and of their uses."""
    named = (
        (thing, choose_use(agent, thing, use.name, by_hand=True))
        for thing in things
        for use in uses_called(thing, name)
    )
    return [Offer(thing, use, reason) for thing, (use, reason) in named if use]


def worth_offering(offers: list[Offer]) -> list[Offer]:
    """Those that can be done; or with none, the first that would be refused, so that it says why."""
    return [offer for offer in offers if not offer.refusal] or offers[:1]


def offers_to(agent: AgentView, name: str = "") -> list[Offer]:
    """Within its reach, the nearest thing's first."""
    things = ThingTraits.find(agent.world)
    near = things_near(agent.world, things.placed, agent.at, things.longest_reach) if things else ()
    offers = offers_of(agent, near, name)
    return worth_offering([one for one in offers if is_in_reach(agent, one.thing, one.use)])


def choices_for(agent: AgentView) -> list[Offer | HandOffer]:
    """What the Use key can do. First comes the nearer of a use and another feature's offer."""
    uses, handling = offers_to(agent), Handling.find(agent.world)
    if (other := handling.offer_to(agent) if handling else None) is None:
        return [*uses]
    if not uses or other.yields:
        return [*uses, other]
    gaps = [math.dist(agent.at, agent.world.entities[own].at) for own in (uses[0].entity, other.entity)]
    return [other] if uses[0].refusal else [*uses, other] if gaps[0] <= gaps[1] else [other, *uses]


def use_under_way(agent: AgentView) -> tuple[PlacedThing, Holder] | None:
    """The one that it has begun, if any."""
    things = ThingTraits.find(agent.world)
    near = things_near(agent.world, things.placed, agent.at, _FURTHEST) if things else ()
    held = ((thing, one) for thing in near for one in holders_of(agent.world, thing.id))
    return next(
        ((thing, one) for thing, one in held if one.agent == agent.id and one.began is not None), None
    )
