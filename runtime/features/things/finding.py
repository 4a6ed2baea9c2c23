"""Finds the nearest thing that an agent can use."""

from collections.abc import Mapping
from typing import NamedTuple

from behaviours.engine.declaring import param
from runtime.features.things.loading import PlacedThing
from runtime.features.things.rules import (
    choose_use,
    place_of_slot,
    sides_of,
    things_near,
    tile_of,
    uses_called,
    why_not,
    why_taken,
)
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView

_MOST_TOLD = 3  # Of the things that were passed over.


class Found(NamedTuple):
    """The result of a search: a thing, or else why there is none. `taken` would do but for their users."""

    thing: PlacedThing | None
    reason: str = ""
    taken: tuple[str, ...] = ()


def find_thing(agent: AgentView, own: str | None, tag: str, use: str, radius: float) -> Found:
    """The one with that id; or with none, the nearest with the tag that the agent can use and walk to."""
    world, things = agent.world, ThingTraits.find(agent.world)
    placed = things.placed if things else {}
    if own and (own not in placed or own not in world.entities):
        return Found(None, f"{own} has gone" if own in placed else f"{own} is not a usable thing")
    near = [placed[own]] if own else things_near(world, placed, agent.at, radius)
    reasons, taken, mesh = [], [], None
    for thing in near:
        if not own and ((tag and tag not in world.entities[thing.id].tags) or not uses_called(thing, use)):
            continue
        chosen, reason = choose_use(agent, thing, use)
        if chosen and not reason and not own:
            mesh = mesh or agent.navigator.mesh(agent.radius)
            (column, row), place = tile_of(thing), place_of_slot(thing, chosen, 0)
            sides = [(column + 0.5, row + 0.5), *sides_of(thing)]
            if agent.surroundings.region_in(mesh) not in map(mesh.region_at, [place[0]] if place else sides):
                reason = "there is no way there"
        if not reason:
            return Found(thing)
        reasons.append(f"{thing.id}: {reason}")
        if chosen and not why_not(agent, thing, chosen) and why_taken(agent, thing, chosen):
            taken.append(thing.id)
    if not reasons:
        wanted = " ".join(
            filter(None, (tag and f"is tagged {tag} and", f"has the use {use}" if use else "has a use"))
        )
        return Found(None, f"nothing within {radius:g} m {wanted}")
    more = f"; and {len(reasons) - _MOST_TOLD} more" if len(reasons) > _MOST_TOLD else ""
    return Found(None, f"it cannot use {'; nor '.join(reasons[:_MOST_TOLD])}{more}", tuple(taken))


# The parameters of the nodes that search.
TAG = param("", doc="Only things with this tag, such as door or seat.", among="tags", title="With the tag")
USE = param("", doc="The use, such as open. With none, the first that is offered.", among="uses", fixed=True)
RADIUS = param(30.0, doc="How far it looks.", unit="m", minimum=0, title="Looks within")


def search_phrase(text: Mapping[str, str]) -> str:
    """For a node's card."""
    use, tag = (text[name].strip('"') for name in ("use", "tag"))
    what = text["thing"] if text["thing"] != "none" else f"any {tag or 'thing'}"
    return f"{use or 'use'} {what}"
