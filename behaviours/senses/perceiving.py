"""What can be asked of an agent's senses, in any world."""

from msgspec.structs import replace

from behaviours.bodies.body import BodyView
from behaviours.bodies.interface import NO_ROW
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Senses


def senses_of(agent: BodyView) -> Senses:
    """With each number that follows a key as it now is, and with no sight while it is blinded."""
    if (dulled := agent.world.dulled.get(agent.id)) and dulled.is_blind:
        return replace(Senses.of(agent.bound_archetype), sight=None)
    return Senses.of(agent.bound_archetype)


def level_index(agent: BodyView) -> int:
    """Of its level of alert, from the lowest."""
    meter = Senses.of(agent.spec.archetype).suspicion
    return int(agent.world.bodies.cells["alert_level" if meter and meter.levels else "alertness"][agent.row])


def all_seen(agent: BodyView) -> list[str]:
    """Those that it knows it sees, the earliest noticed first."""
    world, known = agent.world, Perception.of(agent.state).in_sight or {}
    if known:
        here = (other for other in known if other in world.entities)
        return sorted(here, key=lambda other: (known[other], world.entities[other].row))
    seen = world.bodies.cells["seen"][agent.row]
    return [] if seen == NO_ROW else [world.ids[seen]]
