"""The life of a use: its slot is reserved, it begins, its effects are made, and its slot is released."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Literal

import msgspec

from behaviours.angles import bearing
from behaviours.bodies.body import PLAYER
from behaviours.bodies.ways import length_along
from behaviours.engine.clock import frames
from behaviours.engine.events import EventLog
from behaviours.expressions.compiling import Expression
from behaviours.keys.types import Point
from behaviours.keys.values import Key
from behaviours.senses.hearing import make_noise
from runtime.features.missions.systems import carry, take_loot
from runtime.features.things.compiling import CompiledUse
from runtime.features.things.loading import PlacedThing, subject_of
from runtime.features.things.rules import (
    UserView,
    carried_subject,
    holders_subject,
    is_in_reach,
    place_of_slot,
    rivals_for,
    sides_of,
    tile_of,
    why_not,
)
from runtime.features.things.state import ThingKeys
from runtime.paths.goal import Goal
from runtime.snapshots.entities import ThingView
from runtime.world import population
from runtime.world.entities import Agent

if TYPE_CHECKING:
    from runtime.world.world import World

PASSING = "/"  # As an owner: a walker that opens a door on its way. No task has this address.
_SLACK = 0.6  # Metres out of reach that a user can be jostled.


class Job(msgspec.Struct, eq=False):
    """One agent's use of one thing. `owner` is the address of a task, `PLAYER` or `PASSING`."""

    agent: str
    owner: str
    thing: str
    use: str
    slot: int
    event: int  # The latest of its events.
    stage: Literal["reserved", "using", "staying", "ended"] = "reserved"
    began: int | None = None
    ends: int | None = None
    at: Point = (0.0, 0.0)  # Where its user stood as it began.
    failure: str = ""  # A task's job that has been ended for it waits for the task to find this.


class Uses(ThingKeys):
    """The feature that keeps who is using what."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.jobs: dict[str, dict[str, Job]] = {}  # By agent and owner.
        self.holding: dict[str, list[Job]] = {}  # By thing.

    def parts_of(self, job: Job) -> tuple[PlacedThing, CompiledUse]:
        thing = self.placed[job.thing]
        return thing, thing.kind.uses[job.use]

    def job_of(self, agent: str, owner: str) -> Job | None:
        return self.jobs.get(agent, {}).get(owner)

    def reserve(
        self, agent: Agent, thing: PlacedThing, use: CompiledUse, owner: str, cause: int | None
    ) -> Job:
        """Takes the nearest slot that is free, of which there must be one. A passer needs none."""
        taken = {one.slot for one in rivals_for(agent, thing, use)}
        others = {job.slot: job for job in self.holding.get(thing.id, ()) if job.use == use.name}

        def gap(slot: int) -> tuple[bool, float]:
            place = place_of_slot(thing, use, slot)
            return slot in others, math.dist(agent.at, place[0]) if place else 0.0

        slot = min(
            (one for one in range(max(1, len(use.fields.slots))) if one not in taken), key=gap, default=0
        )
        event = self.world.log.add_for(agent.id, "reserved", thing.id, use.name, cause)
        if owner != PASSING and (other := others.get(slot)) and other.agent != agent.id:
            self.release(other, f"{agent.id} got there first", event)
        job = self.jobs.setdefault(agent.id, {})[owner] = Job(
            agent.id, owner, thing.id, use.name, slot, event
        )
        self.holding.setdefault(thing.id, []).append(job)
        self._publish(job)
        return job

    def way_to(self, job: Job) -> tuple[Point, float]:
        """Where its user is to walk, and how near. A door is come at from the side that is nearer on foot."""
        (thing, use), agent = self.parts_of(job), self.world.agents[job.agent]
        if place := place_of_slot(thing, use, job.slot):
            return place[0], 0.5
        (column, row), grid = tile_of(thing), self.world.grid
        if not (thing.kind.fields.blocks or grid.solid[row, column]):
            return thing.placement.at, max(0.3, use.fields.reach - 0.5)
        sides = sides_of(thing)

        def length(side: Point) -> float:
            route = agent.route(agent.at, Goal(side, 0.2), False)
            self.world.movement.overspent += route.work
            return math.inf if route.failure else length_along([agent.at, *route.corners])

        return min([side for side in sides if not grid.blocker(*side)] or sides, key=length), 0.2

    def is_there(self, job: Job) -> bool:
        (thing, use), agent = self.parts_of(job), self.world.agents[job.agent]
        place = place_of_slot(thing, use, job.slot)
        return is_in_reach(agent, thing, use, _SLACK) or bool(place and math.dist(agent.at, place[0]) <= 1.5)

    def begin(self, job: Job, cause: int | None) -> str:
        """Returns why it cannot, or ""."""
        (thing, use), world = self.parts_of(job), self.world
        agent = world.agents[job.agent]
        if reason := why_not(agent, thing, use) or ("" if self.is_there(job) else "it is out of reach"):
            return reason
        job.event = world.log.add_for(agent.id, "using", thing.id, use.name, cause)
        if place := place_of_slot(thing, use, job.slot):
            population.put(agent, place[0])
            world.bodies.set(agent.row, facing=place[1])
        elif thing.placement.at != agent.at and "face" not in agent.orders:
            dx, dy = (end - start for start, end in zip(agent.at, thing.placement.at, strict=True))
            world.bodies.set(agent.row, facing=bearing(dx, dy) % 360)
        job.stage, job.began, job.at = "using", world.frame, agent.at
        job.ends = world.frame + frames(use.fields.duration)
        self._publish(job)
        return ""

    def finish(self, job: Job) -> str:
        """Makes the effects, and releases the slot unless the user stays. Returns why it cannot, or ""."""
        thing, use = self.parts_of(job)
        agent = self.world.agents[job.agent]
        if reason := why_not(agent, thing, use):
            return reason
        job.event = self.world.log.add_for(agent.id, "used_thing", thing.id, use.name, job.event)
        if use.fields.stays:
            job.stage = "staying"
            self._publish(job)
        else:
            self._drop(job)
        return self.carry_out(agent, thing, use, job.event)

    def carry_out(self, agent: Agent, thing: PlacedThing, use: CompiledUse, event: int) -> str:
        """All that follows from a use, whose event has been logged. Returns why an effect failed, or ""."""
        world, fields = self.world, use.fields
        for key, count in ((fields.takes, -1), (fields.gives, 1)):
            if key and (item := self.value_of(thing.id, key)):
                self.hand_over(agent, item, count, event)
        if fields.gives and agent.spec.archetype.player:
            take_loot(world, world.level.things[str(world.entities[thing.id].source)])
        failure = self._run(use.effects, agent, thing, event)
        if fields.evicts:
            for other in [one for one in self.holding.get(thing.id, ()) if one.agent != agent.id]:
                if other.stage != "reserved":
                    self.release(other, f"{agent.id} turned it out", event)
        if fields.noise:
            make_noise(world, thing.placement.at, fields.noise, fields.noise_kind, event, agent.id)
        for listener in self.listeners:
            listener.thing_used(agent, thing.id, use.name, event)
        if fields.removes and isinstance(entity := world.entities.get(thing.id), ThingView):
            population.remove(world, entity, event)
        world.engine.resume_turn()
        return failure

    def release(self, job: Job, reason: str = "", cause: int | None = None) -> None:
        """With a reason, it is ended from outside, and a task that owns it is woken to fail."""
        world, was = self.world, job.stage
        agent = world.agents.get(job.agent)
        if was != "ended":
            job.event = world.log.add_for(
                job.agent, "released", job.thing, reason or None, cause or job.event
            )
        self._drop(job)
        if reason and job.owner not in (PLAYER, PASSING) and agent and agent.mind:
            job.failure, self.jobs.setdefault(job.agent, {})[job.owner] = reason, job
            agent.mind.wake()
        if was == "staying" and agent and (use := self._use_of(job)):
            self._run(use.on_leaving, agent, self.placed[job.thing], job.event)
        world.engine.resume_turn()

    def jobs_changed(self, job: Job) -> None:
        """A job has been made, or has gone on to another stage."""

    def _use_of(self, job: Job) -> CompiledUse | None:
        """None if an edit has taken it away."""
        return thing.kind.uses.get(job.use) if (thing := self.placed.get(job.thing)) else None

    def _drop(self, job: Job) -> None:
        own = self.jobs.get(job.agent, {})
        if own.get(job.owner) is job:
            del own[job.owner]
            if not own:
                del self.jobs[job.agent]
        if job.stage != "ended":
            job.stage = "ended"
            self.holding[job.thing].remove(job)
            self._publish(job)

    def _publish(self, job: Job) -> None:
        """Puts a thing's users in its hidden key, where the past and those who wait find them."""
        self.jobs_changed(job)
        if key := self.keys.get(holders_subject(job.thing)):
            jobs = sorted(self.holding[job.thing], key=lambda one: (one.agent, one.owner))
            held = tuple(
                (one.agent, one.use, (one.slot, one.began, one.ends, one.stage == "staying")) for one in jobs
            )
            self.world.log.turn_to(job.agent)
            key.set(held, job.event, ("a use",))
            self.wake_watchers(key, job.thing)
            self.world.engine.resume_turn()

    def hand_over(self, agent: Agent, item: str, count: int, event: int, is_shown: bool = True) -> None:
        """What a player takes, all the players carry, so that missions count it."""
        key = self.keys[carried_subject(agent.id)]
        items = list(key.value)
        if agent.spec.archetype.player and (count > 0 or item not in items):
            carry(self.world, item, count)
        else:
            items.append(item) if count > 0 else items.remove(item)
            self.world.log.turn_to(agent.id)
            key.set(items, event)
        if is_shown:
            self.world.show("item", item, (agent.id, count), event)

    def _run(self, script: Expression | None, agent: Agent, thing: PlacedThing, event: int) -> str:
        if script is None:
            return ""
        log, writer = self.world.log, self.world.log.writer
        keys = {label: self._key_for(label, agent, thing) for label in script.writes}
        log.turn_to(agent.id)
        log.writer = event
        failure: str = UserView(agent, thing, keys).run(script)
        log.writer = writer
        self.settle()
        return failure

    def _key_for(self, label: str, agent: Agent, thing: PlacedThing) -> Key:
        if label in thing.keys:
            return self.keys[subject_of(thing.id, label)]
        spec = thing.kind.user_keys[label]
        if spec.scope != "agent":
            return self.keys[spec.subject(agent.team or "")]
        own = agent.mind.keys.get(label) if agent.mind else None
        # A user whose tree lacks the key is left as it is.
        return own if own and own.spec.kind == spec.kind else Key(spec, EventLog())
