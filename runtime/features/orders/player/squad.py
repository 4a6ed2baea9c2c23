"""The player's units: which are selected, and the orders that they can be given."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

from behaviours.keys.types import Point
from runtime.features.combat import readiness
from runtime.features.combat.abilities import Ability
from runtime.features.combat.weapons import abilities_of, supply_of, weapon_of
from runtime.features.orders.archetype_fields import Unit
from runtime.features.orders.commands import GiveOrder
from runtime.features.orders.giving import holds_fire
from runtime.features.orders.player.formation import spread
from runtime.player.controls.notices import Notices
from runtime.project.loading import AgentSpec
from runtime.world.commands import SetGait
from runtime.world.entities import Agent
from runtime.world.gaits import Gait

if TYPE_CHECKING:
    from runtime.player.running.game import Playable

ATTACK = ""  # In place of an ability's name: each unit's own weapon.


def title_of(name: str, ability: Ability) -> str:
    return ability.title or name.replace("_", " ").capitalize()


def usable(spec: AgentSpec) -> dict[str, Ability]:
    """The abilities that get a button: all but passives and the weapon, which Attack uses."""
    weapon = next((name for name, ability in abilities_of(spec).items() if ability.is_weapon), None)
    abilities = abilities_of(spec).items() if Unit.of(spec.archetype).orders else ()
    return {name: ability for name, ability in abilities if ability.aim != "passive" and name != weapon}


def ability_of(unit: Agent, name: str) -> str | None:
    """The name of what this unit would use for an ability or for `ATTACK`, if it can be ordered to."""
    if name == ATTACK:
        return weapon_of(unit) if Unit.of(unit.spec.archetype).orders else None
    return name if name in usable(unit.spec) else None


class Squad:
    """The units that a player commands, with the selection and the orders for them.

    It holds only ids, so it outlasts restarts, edits and looking back.
    """

    def __init__(self, game: Playable, notices: Notices) -> None:
        self._game, self._notices = game, notices
        self._chosen: list[str] = []
        self._roster: dict[str, AgentSpec] = {}
        self._roster_for: tuple[object, ...] = ()

    @property
    def roster(self) -> dict[str, AgentSpec]:
        """Every agent that a player controls, with the fallen that the level placed."""
        world = self._game.world
        if world is None:
            return {}
        if self._roster_for != (current := (world.loaded, len(world.ids), len(world.agents))):
            specs = world.loaded.specs | {own: agent.spec for own, agent in world.agents.items()}
            self._roster = {own: spec for own, spec in specs.items() if spec.archetype.player}
            self._roster_for = current
        return self._roster

    @property
    def units(self) -> list[Agent]:
        return self._living(self.roster)

    @property
    def selected(self) -> list[Agent]:
        """With none of the chosen alive, the first unit: there is always someone to command."""
        return self._living(own for own in self._chosen if own in self.roster) or self.units[:1]

    @property
    def abilities(self) -> dict[str, Ability]:
        """Those of the whole roster, so that each keeps its hotkey whoever is selected."""
        return {name: one for spec in self.roster.values() for name, one in usable(spec).items()}

    def select(self, ids: Iterable[str], adding: bool = False) -> None:
        self._chosen = list(dict.fromkeys([*(unit.id for unit in self.selected if adding), *ids]))

    def toggle(self, own: str) -> None:
        ids = [unit.id for unit in self.selected]
        self.select(([other for other in ids if other != own] or ids) if own in ids else [*ids, own])

    def select_all(self) -> None:
        self.select(self.roster)

    def select_next(self, step: int = 1) -> None:
        if units := self.units:
            self.select([units[(units.index(self.selected[0]) + step) % len(units)].id])

    def move(self, goal: Point, queued: bool) -> None:
        if units := self.selected:
            for unit, place in zip(units, spread(units, goal), strict=True):
                if not unit.surroundings.can_reach(place):
                    self._notices.tell("There is no way there now: going as near as can be")
                self._game.send(GiveOrder(unit.id, "move", place, queued=queued))

    def stop(self) -> None:
        for unit in self.selected:
            self._game.send(GiveOrder(unit.id, "stop"))

    @property
    def holds_fire(self) -> bool:
        return bool(armed := self.having(ATTACK)) and all(map(holds_fire, armed))

    def toggle_hold_fire(self) -> None:
        holding = self.holds_fire
        for unit in self.having(ATTACK):
            self._game.send(GiveOrder(unit.id, "fire_at_will" if holding else "hold_fire"))

    def has_gait(self, gait: Gait) -> bool:
        return bool(units := self.selected) and all(unit.gait == gait for unit in units)

    def toggle_gait(self, gait: Gait) -> None:
        wanted: Gait = "walk" if self.has_gait(gait) else gait
        for unit in self.selected:
            self._game.send(SetGait(unit.id, wanted))

    def having(self, name: str) -> list[Agent]:
        return [unit for unit in self.selected if ability_of(unit, name)]

    def why_not(self, name: str) -> str:
        """Why none of the selected can use it, or "". An empty magazine is no reason: a unit reloads."""
        if self.users(name):
            return ""
        if units := self.having(name):
            return f"{units[0].id}: {readiness.lacking(units[0], ability_of(units[0], name) or name)}"
        return f"No one selected has {'a weapon' if name == ATTACK else name.replace('_', ' ')}"

    def users(self, name: str, at: Point | None = None) -> list[Agent]:
        """The selected that have some left: the soonest ready first, and then the nearest."""

        def rank(unit: Agent) -> tuple[int, float]:
            ready = supply_of(unit, ability_of(unit, name) or name).ready
            return max(ready, unit.world.frame), math.dist(unit.at, at or unit.at)

        supplies = ((unit, supply_of(unit, ability_of(unit, name) or name)) for unit in self.having(name))
        return sorted((unit for unit, supply in supplies if not supply.is_spent), key=rank)

    def attack(self, target: Agent) -> None:
        if reason := self.why_not(ATTACK):
            self._notices.tell(reason)
        for unit in self.users(ATTACK):
            self._notices.await_result(unit)
            self._game.send(GiveOrder(unit.id, "attack", target=target.id))

    def use(self, unit: Agent, name: str, at: Point, target: Agent | None) -> None:
        point = (round(at[0], 2), round(at[1], 2)) if abilities_of(unit.spec)[name].aim == "point" else None
        self._notices.await_result(unit)
        self._game.send(GiveOrder(unit.id, "use", point, target.id if target else None, name))

    def _living(self, ids: Iterable[str]) -> list[Agent]:
        agents = world.agents if (world := self._game.world) else {}
        return [agents[own] for own in ids if own in agents]
