"""Who the townsfolk are, and what the hero is near enough to deal with."""

import math

from behaviours.assets.ids import label_of
from behaviours.assets.wording import titled
from runtime.features.rpg.archetype_fields import CreatureField, Townsperson
from runtime.features.rpg.town_rows import STASH
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot

REACH = 3.0  # Metres, which is enough to talk across a counter.


def person_of(agent: AgentView) -> Townsperson | None:
    return CreatureField.of(agent.spec.archetype).townsperson


def townsfolk(world: Snapshot) -> list[AgentView]:
    return [agent for agent in world.agents.values() if person_of(agent)]


def stashes(world: Snapshot) -> list[EntityView]:
    things = (world.entities.get(own) for own in world.level.things)
    return [thing for thing in things if thing and STASH in thing.tags]


def name_of_person(agent: AgentView) -> str:
    person = person_of(agent)
    return (person and person.title) or titled(label_of(agent.id))


def is_within_reach(hero: AgentView, other: EntityView) -> bool:
    return math.dist(hero.at, other.at) <= REACH
