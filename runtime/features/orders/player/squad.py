"""The orders that the player's units can be given."""

import math

from behaviours.assets.ids import label_of
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.nodes.use_ability import UseAbility
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.commands import GiveOrder
from runtime.features.orders.giving import holds_fire
from runtime.features.orders.player.formation import spread
from runtime.player.controls.local_player import LocalPlayer
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.world.commands import SetGait
from runtime.world.entities import Agent
from runtime.world.gaits import Gait

ATTACK = ""  # In place of an ability's name: each unit's own weapon.


def usable(spec: AgentSpec) -> dict[str, Ability]:
    """The abilities that get a button: all but passives and the weapon, which Attack uses."""
    weapon = next((name for name, ability in abilities_of(spec).items() if ability.is_weapon), None)
    if Unit.of(spec.archetype).orders is None:
        return {}
    abilities = abilities_of(spec).items()
    return {name: ability for name, ability in abilities if ability.aim != "passive" and name != weapon}


def ability_of(unit: AgentView, name: str) -> str | None:
    """The name of what this unit would use for an ability or for `ATTACK`, if it can be ordered to."""
    if name == ATTACK:
        return weapon_of(unit) if Unit.of(unit.spec.archetype).orders else None
    return name if name in usable(unit.spec) else None


class Squad:
    """The orders that a player can give to the selected units."""

    def __init__(self, player: LocalPlayer) -> None:
        self._game, self._notices, self._selection = player.game, player.notices, player.selection
        self._awaited: dict[Agent, int] = {}  # The first event not yet read, by unit with an order to use.

    @property
    def abilities(self) -> dict[str, Ability]:
        """Those of the whole roster, so that each keeps its hotkey whoever is selected."""
        return {name: one for spec in self._selection.roster.values() for name, one in usable(spec).items()}

    def move(self, goal: Point, queued: bool) -> None:
        if units := self._selection.selected:
            for unit, place in zip(units, spread(units, goal), strict=True):
                if not unit.surroundings.can_reach(place):
                    self._notices.tell("There is no way there now: going as near as can be")
                self._game.send(GiveOrder(unit.id, "move", place, queued=queued))

    def stop(self) -> None:
        for unit in self._selection.selected:
            self._game.send(GiveOrder(unit.id, "stop"))

    @property
    def holds_fire(self) -> bool:
        return bool(armed := self.having(ATTACK)) and all(map(holds_fire, armed))

    def toggle_hold_fire(self) -> None:
        holding = self.holds_fire
        for unit in self.having(ATTACK):
            self._game.send(GiveOrder(unit.id, "fire_at_will" if holding else "hold_fire"))

    def has_gait(self, gait: Gait) -> bool:
        return bool(units := self._selection.selected) and all(unit.gait == gait for unit in units)

    def toggle_gait(self, gait: Gait) -> None:
        wanted: Gait = "walk" if self.has_gait(gait) else gait
        for unit in self._selection.selected:
            self._game.send(SetGait(unit.id, wanted))

    def having(self, name: str) -> list[AgentView]:
        return [unit for unit in self._selection.selected if ability_of(unit, name)]

    def why_not(self, name: str) -> str:
        """Why none of the selected can use it, or "". An empty magazine is no reason: a unit reloads."""
        if self.users(name):
            return ""
        if units := self.having(name):
            return (
                f"{label_of(units[0].id)}: {readiness.lacking(units[0], ability_of(units[0], name) or name)}"
            )
        return f"No one selected has {'a weapon' if name == ATTACK else name.replace('_', ' ')}"

    def users(self, name: str, at: Point | None = None) -> list[AgentView]:
        """The selected that have some left: the soonest ready first, and then the nearest."""

        def rank(unit: AgentView) -> tuple[int, float]:
            ready = supply_of(unit, ability_of(unit, name) or name).ready
            return max(ready, unit.world.frame), math.dist(unit.at, at or unit.at)

        supplies = ((unit, supply_of(unit, ability_of(unit, name) or name)) for unit in self.having(name))
        return sorted((unit for unit, supply in supplies if not supply.is_spent), key=rank)

    def attack(self, target: AgentView) -> None:
        if reason := self.why_not(ATTACK):
            self._notices.tell(reason)
        for unit in self.users(ATTACK):
            self._await_result(unit)
            self._game.send(GiveOrder(unit.id, "attack", target=target.id))

    def use(self, unit: AgentView, name: str, at: Point, target: AgentView | None) -> None:
        point = (round(at[0], 2), round(at[1], 2)) if abilities_of(unit.spec)[name].aim == "point" else None
        self._await_result(unit)
        self._game.send(GiveOrder(unit.id, "use", point, target.id if target else None, name))

    def report_failures(self, world: Snapshot) -> None:
        """Tells of the ordered abilities that have failed. What a unit tries by itself is not news."""
        awaited, self._awaited = self._awaited, {}
        for unit, mark in awaited.items():
            orders, mind = Unit.of(unit.spec.archetype).orders, unit.mind
            if orders is None or mind is None or world.agents.get(unit.id) is not unit:
                continue
            for event in unit.world.log.since(mark, unit.id):
                if (
                    event.kind == "failure"
                    and event.detail
                    and isinstance(mind.parts.get(event.subject), UseAbility)
                ):
                    self._notices.tell(label_of(f"{unit.id}: {event.detail}"))
            if any(unit.value_of(key) for key in (orders.writes.ability, orders.writes.attack) if key):
                self._await_result(unit)

    def _await_result(self, unit: AgentView) -> None:
        if isinstance(unit, Agent):
            self._awaited[unit] = unit.world.log.end
