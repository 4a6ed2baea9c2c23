"""What the player is told in passing: why an order came to nothing."""

from time import monotonic

from runtime.features.combat.nodes.use_ability import UseAbility
from runtime.features.orders.archetype_fields import Unit
from runtime.snapshots.entities import AgentView
from runtime.world.entities import Agent
from runtime.world.world import World

SECONDS = 4.0
_MOST = 3


class Notices:
    """The short-lived messages that the HUD shows, such as why an order failed."""

    def __init__(self) -> None:
        self._told: dict[str, float] = {}
        self._awaited: dict[Agent, int] = {}  # The first event not yet read, by unit with an order to use.

    @property
    def showing(self) -> list[str]:
        """By the wall clock, since the game may be paused."""
        return [text for text, when in self._told.items() if monotonic() - when < SECONDS][-_MOST:]

    def tell(self, text: str) -> None:
        self._told = {old: self._told[old] for old in self.showing if old != text} | {text: monotonic()}

    def clear(self) -> None:
        self._told, self._awaited = {}, {}

    def await_result(self, unit: AgentView) -> None:
        if isinstance(unit, Agent):
            self._awaited[unit] = unit.world.log.end

    def catch_up(self, world: World) -> None:
        """Tells of the ordered abilities that have failed. What a unit tries by itself is not news."""
        awaited, self._awaited = self._awaited, {}
        for unit, mark in awaited.items():
            orders, mind = Unit.of(unit.spec.archetype).orders, unit.mind
            if orders is None or mind is None or world.agents.get(unit.id) is not unit:
                continue
            for event in world.log.since(mark, unit.id):
                if (
                    event.kind == "failure"
                    and event.detail
                    and isinstance(mind.parts.get(event.subject), UseAbility)
                ):
                    self.tell(f"{unit.id}: {event.detail}")
            if any(unit.value_of(key) for key in (orders.writes.ability, orders.writes.attack) if key):
                self.await_result(unit)
