"""Which spell an event is of. A monster can know one of the hero's, but has none of its augments."""

from behaviours.engine.events import Event
from runtime.features.combat.abilities import Ability
from runtime.features.combat.view.weapons import ability_named
from runtime.features.combat.weapons import abilities_of
from runtime.features.rpg.traits import RpgTraits
from runtime.snapshots.snapshot import Snapshot


def is_heros(world: Snapshot, event: Event) -> bool:
    """Whether a launch, sweep, strike, impact or blast comes of something that the hero used."""
    hero = RpgTraits.of(world).hero
    if hero is None or event.subject not in abilities_of(hero.spec):
        return False
    link: Event | None = event
    while link and link.kind != "used":
        link = None if link.cause is None else world.logged(link.cause)
    # A shot that was in flight in a save has no past, and is most likely the hero's.
    return link is None or link.agent == hero.id


def spell_of(world: Snapshot, event: Event) -> Ability | None:
    rpg, name = RpgTraits.of(world), event.subject
    if rpg.hero and is_heros(world, event):
        return abilities_of(rpg.hero.spec)[name]
    return rpg.rules.spell(name) if name in rpg.rules.spells else ability_named(world, name)
