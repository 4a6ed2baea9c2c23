"""Dying, being knocked out and coming round."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from behaviours.senses.settings import Senses
from behaviours.senses.sight import lose_sight
from runtime.features.bodies.ability_fields import Knockout
from runtime.features.bodies.archetype_fields import Mortal
from runtime.features.bodies.game_fields import BodiesState, Body
from runtime.features.bodies.knockouts import why_not_knocked_out
from runtime.features.bodies.project_fields import BodyRules
from runtime.features.bodies.rules import loose_near
from runtime.features.bodies.state import DEAD, NEWS, UNCONSCIOUS, bodies_of, wakings_of
from runtime.features.bodies.traits import BodyTraits
from runtime.features.combat.damage_model import Casualties
from runtime.features.combat.harm import heal
from runtime.features.combat.missiles import Missile
from runtime.snapshots.entities import EntityView
from runtime.world import population
from runtime.world.entities import Agent
from runtime.world.feature import system


class Falling(BodyTraits, Casualties):
    """The feature that takes the dead and the unconscious out of play, and brings back those who wake."""

    _alarms: tuple[Mapping[str, Body] | None, float] = (None, 0)  # The bodies, and when the first wakes.

    def note(self, field: str, own: str, value: Any, cause: int | None = None) -> None:
        """Changes one entry of a mapping in `BodiesState`. None takes it out."""
        known = getattr(self.world.game_state, field) or {}
        if known.get(own) != value:
            entries = known | {own: value}
            if value is None:
                del entries[own]
            self.world.update_state(**{field: entries or UNSET})
            engine, subject = self.world.engine, NEWS.subject("")
            if (count := engine.shared_value(subject)) is not None:
                engine.key_called(subject, NEWS).set(count + 1, cause, ("a change to a body or a load",))

    def entered(self, agent: Agent) -> None:
        if Mortal.of(agent.spec.archetype).starts_as != "awake" and agent.id not in wakings_of(self.world):
            self.world.unstored.append(partial(self._start_as_body, agent))  # Once all features know of it.

    def follow_starts(self, old: Mapping[str, AgentSpec] | None) -> None:
        """After an edit: a placed agent whose `starts_as` has changed takes on its new state.

        With no `old` specs the feature is new, so all started awake.
        """
        world = self.world
        for own, spec in world.loaded.specs.items():
            agent, start = world.entities.get(own), Mortal.of(spec.archetype).starts_as
            was = "awake" if old is None else Mortal.of(old.get(own, spec).archetype).starts_as
            if isinstance(agent, Agent) and was != start:
                if old is not None and own in bodies_of(world):
                    heal(agent, agent.max_health, None)
                    self.wake(agent, "", None)
                    self.note("wakings", own, None)
                if start != "awake":
                    self._start_as_body(agent)

    def _start_as_body(self, agent: Agent) -> None:
        if self.world.agents.get(agent.id) is agent:
            is_dead = Mortal.of(agent.spec.archetype).starts_as == DEAD
            self.fell(agent, is_dead, "", None)

    def keep_dead(self, agent: Agent, by: str, cause: int) -> bool:
        rule = Mortal.of(agent.spec.archetype).leaves_body
        stays = rule == "always" or (
            rule == "default" and BodyRules.of(self.world.loaded.settings).bodies_stay
        )
        if stays := stays and not agent.placement.mounted:
            self.fell(agent, True, by, cause)
        return stays

    def helpless_near(self, missile: Missile, at: Point, reach: float) -> list[Agent]:
        """A blackjack does not kill, and no one is hit who is hidden or on a shoulder."""
        world, ability = self.world, missile.ability
        if Knockout.of(ability).knocks_out or not bodies_of(world):
            return []
        attitude = partial(world.loaded.settings.attitude, missile.team)
        return [
            one
            for one in loose_near(world, at, reach)
            if isinstance(one, Agent)
            and not bodies_of(world)[one.id].is_dead
            and math.dist(one.at, at) <= reach
            and (ability.friendly_fire or attitude(one.spec.archetype.team) == "hostile")
        ]

    def strike(self, missile: Missile, victim: Agent, cause: int | None) -> bool:
        blow = Knockout.of(missile.ability)
        is_spared = victim.id == missile.by or not (
            missile.ability.friendly_fire or victim.is_enemy_of(missile.team)
        )
        if blow.knocks_out is None or is_spared:
            return False
        if reason := why_not_knocked_out(victim, blow.knocks_out, missile.by, missile.start):
            self.world.log.add_for(victim.id, "withstood", missile.by, reason, cause)
            if missile.by in self.world.agents:
                self.world.log.add_for(missile.by, "no_knockout", victim.id, reason, cause)
        else:
            self.knock_out(victim, missile.by, blow.unconscious_for, cause)
        return not reason

    def knock_out(self, agent: Agent, by: str, seconds: float, cause: int | None) -> None:
        """With no seconds, until it is woken."""
        event = self.world.log.add_for(agent.id, "knocked_out", by, None, cause)
        self.fell(agent, False, by, event, self.world.frame + frames(seconds) if seconds else None)

    def fell(
        self, agent: Agent, is_dead: bool, by: str, cause: int | None, wakes_at: int | None = None
    ) -> None:
        """With no cause it starts so, and the keys that start with it keep it."""
        world = self.world
        event = world.log.add_for(agent.id, "fell", DEAD if is_dead else UNCONSCIOUS, None, cause)
        if lying := bodies_of(world).get(agent.id):
            dead = replace(lying, is_dead=True, since=world.frame, event=event, by=by, wakes_at=None)
            self.note("fallen", agent.id, replace(dead, started_so=False), event)
            agent.fit(agent.placement, agent.spec)
            return world.engine.resume_turn()
        lose_sight(agent)
        body = Body(is_dead, world.frame, event, by, wakes_at, "", agent.is_possessed, cause is None)
        self.note("fallen", agent.id, body, event)
        world.bodies.set(agent.row, fallen=True, marked_until=0, health=0.0 if is_dead else agent.health)
        population.take_out_of_play(agent, event, cause is not None)
        return world.engine.resume_turn()

    def wake(self, agent: Agent, by: str, cause: int | None) -> None:
        world, body = self.world, bodies_of(self.world)[agent.id]
        event = world.log.add_for(agent.id, "woke", by, None, cause)
        self.note("fallen", agent.id, None, event)
        self.note("wakings", agent.id, (wakings_of(world).get(agent.id, (0, 0))[0] + 1, world.frame), event)
        world.bodies.set(agent.row, fallen=False, has_looked=False)
        if meter := Senses.of(agent.spec.archetype).suspicion:  # An edit may have taken levels away.
            for column in ("alert_level", "alert_floor"):
                world.bodies[column][agent.row] = min(world.bodies[column][agent.row], len(meter.ladder) - 1)
        population.bring_into_play(agent, event, body.was_possessed)
        world.engine.resume_turn()

    @system("rules", order=12)
    def come_round(self) -> None:
        world = self.world
        if not (bodies := bodies_of(world)):
            return
        if self._alarms[0] is not bodies:
            times = (body.wakes_at for body in bodies.values() if body.wakes_at is not None)
            self._alarms = bodies, min(times, default=float("inf"))
        if world.frame >= self._alarms[1]:
            for own, body in bodies.items():
                if body.wakes_at is not None and body.wakes_at <= world.frame:
                    self.wake(world.out_of_play[own], "", body.event)

    def removed(self, entity: EntityView) -> None:
        if not self.world.bodies["present"][entity.row]:
            if entity.id in bodies_of(self.world):
                self.world.bodies.set(entity.row, fallen=False)
            self.note("fallen", entity.id, None)
            self.note("wakings", entity.id, None)

    def drop(self) -> None:
        self.world.unstored.append(self._clear_away)

    def _clear_away(self) -> None:
        """After an edit that has switched bodies off. Only those who were killed stay down."""
        world = self.world
        bodies = bodies_of(world)
        if any(getattr(world.game_state, field) for field in BodiesState.__struct_fields__):
            world.update_state(**dict.fromkeys(BodiesState.__struct_fields__, UNSET))
        for own, body in bodies.items():
            if isinstance(agent := world.entities.get(own), Agent):
                world.bodies.set(agent.row, fallen=body.is_dead and not body.started_so)
                if body.is_dead and not body.started_so:
                    population.remove(world, agent)
                else:
                    heal(agent, agent.max_health * body.is_dead, None)
                    population.bring_into_play(agent, world.log.add_for(own, "woke", ""), body.was_possessed)
