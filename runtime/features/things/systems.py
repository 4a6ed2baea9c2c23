"""Runs the uses that no tree does, holds users in their places, and follows edits and saves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from behaviours.assets.problems import unknown
from behaviours.bodies.body import PLAYER
from behaviours.bodies.interface import Dulled
from levels.vectors import lengths
from runtime.features.senses.concealment import Factors
from runtime.features.senses.traits import SenseTraits
from runtime.features.things.loading import PlacedThing
from runtime.features.things.passing import Passing
from runtime.features.things.rules import choose_use, is_in_reach
from runtime.features.things.traits import copies_in
from runtime.features.things.using import PASSING, Job
from runtime.kernels import bodies as body
from runtime.snapshots.entities import EntityView, ThingView
from runtime.world import live_edits
from runtime.world.entities import Agent
from runtime.world.feature import system

if TYPE_CHECKING:
    from runtime.world.world import World

_DISLODGED = 1.0  # Metres from where it began at which a user has been moved away.


class SavedThings(msgspec.Struct):
    """What the feature saves, beside things' keys."""

    thing_jobs: list[Job] = []
    thing_watchers: dict[str, list[str]] = {}
    doors_ajar: dict[str, str] = {}


class Things(Passing):
    """The feature that runs usable things."""

    saved_type = SavedThings

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.placed = {}
        self._edited: set[str] = set()  # The things whose users an edit has yet to turn out.
        self._is_restored = False
        self._driven: dict[tuple[str, str], Job] = {}  # The jobs that no task looks after.
        self._hiding: dict[tuple[str, str], Job] = {}
        self._standing: dict[tuple[str, str], Job] = {}  # Those whose users are to keep still,
        self._posts: tuple[list[Job], NDArray[Any]] | None = (
            None  # each with its row, its place and if it is held.
        )

    def adopt(self) -> None:
        old, entities = self.placed, self.world.entities
        if copies := copies_in(self.world):  # An edit may have renamed their originals.
            self.world.update_state(
                thing_copies={
                    own: (str(entities[own].source) if own in entities else original, at)
                    for own, (original, at) in copies.items()
                }
            )
        super().adopt()
        self._edited |= {own for own, thing in old.items() if _shape(thing) != _shape(self.placed.get(own))}
        self.world.unstored.append(self._catch_up)

    def add_copy(self, entity: ThingView) -> None:
        """Makes a copy usable, as its original was when the level began."""
        world, original = self.world, str(entity.source)
        world.update_state(thing_copies=copies_in(world) | {entity.id: (original, entity.at)})
        entity.fit(world.level.things[original])
        thing = self.placed[entity.id]
        self.keep_keys_of(thing, ())
        if thing.kind.fields.blocks:
            self._beside = None
            self.lay_again([thing])
        for listener in self.listeners:
            listener.thing_added(thing.id)

    def _catch_up(self) -> None:
        """After an edit or a restore, once the entities and keys are in place."""
        for thing in sorted(self._edited):
            self._turn_out(thing, f"{thing} has been edited")
        self._edited, self._old_subjects = set(), set()
        known = dict(self.world.planner.obstacles)
        self.lay_all()
        if self._is_restored:
            self._is_restored = False
        elif known != self.world.planner.obstacles:
            live_edits.settle_on_new_ground(self.world)

    def drop(self) -> None:
        self.placed = {}
        self.world.update_state(thing_copies=msgspec.UNSET)
        for thing in sorted(self.holding):
            self._turn_out(thing, f"{thing} has been edited")
        super().drop()

    def reset(self) -> None:
        super().reset()
        self.ajar = {}
        self.world.update_state(thing_copies=msgspec.UNSET)
        self.world.unstored.append(self._catch_up)

    def removed(self, entity: EntityView) -> None:
        super().removed(entity)
        for job in list(self.jobs.get(entity.id, {}).values()):
            staying = self._use_of(job) if job.stage == "staying" else None
            self.release(job)
            if staying and isinstance(entity, Agent):
                self._run(staying.on_leaving, entity, self.placed[job.thing], job.event)
        if thing := self.placed.get(entity.id):
            self._turn_out(thing.id, f"{thing.id} has gone")
            if thing.kind.fields.blocks:
                self.lay_again([thing])

    def _turn_out(self, thing: str, reason: str) -> None:
        for job in sorted(self.holding.get(thing, ()), key=_key):
            self.release(job, reason)
            if job.owner == PASSING:
                self.pass_on(job, False)

    def save(self) -> SavedThings:
        jobs = sorted((job for own in self.jobs.values() for job in own.values()), key=_key)
        watchers = {subject: sorted(agents) for subject, agents in sorted(self.watchers.items())}
        return SavedThings(jobs, watchers, dict(sorted(self.ajar.items())))

    def load(self, saved: SavedThings) -> None:
        if self.copies or copies_in(self.world):  # It adopted the level before the game's state was loaded.
            super().adopt()
        self.jobs, self.holding, self._driven, self._standing, self._hiding = {}, {}, {}, {}, {}
        self._edited, self._is_restored, self.ajar = set(), True, saved.doors_ajar
        self.watchers = {subject: set(agents) for subject, agents in saved.thing_watchers.items()}
        self.world.dulled.clear()
        for job in saved.thing_jobs:
            if dulled := self._dulling(job):  # Its user is about to be fitted, and there is nothing to log.
                self.world.dulled[job.agent] = dulled
            self.jobs.setdefault(job.agent, {})[job.owner] = job
            if job.stage != "ended":
                self.holding.setdefault(job.thing, []).append(job)
                self._group(job)

    def jobs_changed(self, job: Job) -> None:
        self._group(job)
        dulled = next(filter(None, map(self._dulling, self.jobs.get(job.agent, {}).values())), None)
        if dulled != self.world.dulled.get(job.agent):
            SenseTraits.of(self.world).dull(job.agent, dulled)

    def _dulling(self, job: Job) -> Dulled | None:
        return use.dulling(job.thing) if job.stage == "staying" and (use := self._use_of(job)) else None

    def _group(self, job: Job) -> None:
        use, has_begun = self._use_of(job), job.stage in ("using", "staying")
        runs_tree = use is not None and use.fields.tree is not None and job.stage == "using"
        for group, belongs in (
            (self._driven, job.owner in (PLAYER, PASSING) and job.stage in ("reserved", "using")),
            (self._hiding, job.stage == "staying" and use is not None and use.fields.hides),
            (self._standing, has_begun and job.owner != PASSING and not runs_tree),
        ):
            if belongs:
                group[_key(job)] = job
            else:
                group.pop(_key(job), None)
        self._posts = None

    def hiding_place_of(self, entity: EntityView) -> str:
        own = self.jobs.get(entity.id, {}).values()
        return next((job.thing for job in own if _key(job) in self._hiding), "")

    def sight_factors(self) -> tuple[Factors | float, float]:
        if not self._hiding:
            return 1.0, 1.0
        factors = np.ones(len(self.world.bodies))
        factors[[self.world.agents[agent].row for agent, _ in self._hiding]] = 0
        return factors, 1.0

    def order(self, agent: Agent, own: str, name: str, cause: int) -> None:
        """A player's: walks to a thing if need be, and uses it. Raises `ValueError` if it is refused."""
        if own not in self.placed or own not in self.world.entities:
            raise ValueError(unknown("usable thing", own, self.placed.keys() & self.world.entities.keys()))
        thing = self.placed[own]
        use, reason = choose_use(agent, thing, name, by_hand=True)
        if use is None or reason:
            raise ValueError(f"cannot use {own}: {reason}")
        if old := self.job_of(agent.id, PLAYER):
            self.release(old, cause=cause)
        job = self.reserve(agent, thing, use, PLAYER, cause)
        if is_in_reach(agent, thing, use):
            agent.withdraw(PLAYER, "move")
            self._drive(job)
        else:
            agent.take("move", PLAYER, job.event)
            self.world.movement.go_to(agent, *self.way_to(job), partial=False, pace=1.0)

    @system("rules", order=77)
    def run_uses(self) -> None:
        for _, job in sorted(self._driven.items()):
            if job.stage != "ended":
                self._drive(job)
        if self._standing:
            self._hold_still()

    def _drive(self, job: Job) -> None:
        agent, failure = self.world.agents[job.agent], ""
        move = agent.orders.get("move")
        if job.stage == "reserved":
            if move and move.given == job.event:
                return
            is_called_away = move is not None and move.status == "running"
            failure = "it was called away" if is_called_away else self.begin(job, job.event)
        elif job.owner == PASSING and not (move and move.status == "running" and self.is_there(job)):
            failure = "it was called away"
        if not failure and self.world.frame < (job.ends or 0):
            return
        if (failure := failure or self.finish(job)) and job.stage != "ended":
            self.release(job, failure)
        if job.owner == PASSING:
            self.pass_on(job, not failure)

    def _hold_still(self) -> None:
        """A use ends if its user walks, fights, reels or is moved. One in a slot is not nudged out of it."""
        bodies = self.world.bodies.rows
        if self._posts is None:
            jobs = [job for _, job in sorted(self._standing.items())]
            posts = [
                (self.world.agents[one.agent].row, *one.at, bool(self.parts_of(one)[1].fields.slots))
                for one in jobs
            ]
            self._posts = jobs, np.array(posts, float).T
        jobs, (numbers, x, y, is_held) = self._posts
        rows = numbers.astype(int)
        moving = bodies["moving"][rows]
        reasons = {
            "it walked off": (moving == body.WALKING) | (moving == body.STEERED),
            "it was staggered": bodies["reeling"][rows] != 0,
            "it used an ability": bodies["phase"][rows] != 0,
            "it was moved away": lengths(bodies["x"][rows] - x, bodies["y"][rows] - y) > _DISLODGED,
        }
        is_broken = np.logical_or.reduce(list(reasons.values()))
        stays = (is_held != 0) & ~is_broken
        bodies["x"][rows[stays]], bodies["y"][rows[stays]] = x[stays], y[stays]
        self.world.bodies.note_moves()
        for index in is_broken.nonzero()[0].tolist():
            if jobs[index].stage != "ended":
                self.release(jobs[index], next(reason for reason, holds in reasons.items() if holds[index]))


def _key(job: Job) -> tuple[str, str]:
    return job.agent, job.owner


def _shape(thing: PlacedThing | None) -> object:
    """All that its users rely on."""
    return thing and (thing.placement.at, thing.placement.facing, thing.tiles, thing.kind.fields.uses)


FEATURES = (Things,)
