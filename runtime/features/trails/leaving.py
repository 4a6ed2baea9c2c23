"""Leaving trails."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import msgspec
from msgspec import UNSET, UnsetType

from behaviours.angles import bearing
from behaviours.engine.clock import frames
from behaviours.keys.types import Point
from behaviours.projects.specs import AgentSpec
from levels.grid import Grid
from runtime.features.trails.archetype_fields import Trail, TrailFields
from runtime.features.trails.marks import STRIDE, Mark, Marks
from runtime.features.trails.traits import TrailTraits
from runtime.snapshots.entities import AgentView, EntityView
from runtime.world.feature import Feature, system

if TYPE_CHECKING:
    from runtime.world.world import World


class Progress(NamedTuple):
    """How far an agent has got with one of its trails."""

    step: int = 0
    stretch: int | None = None  # None while it leaves nothing.
    steps_left: int = 0  # Of `steps_after`.


class Walker(msgspec.Struct):
    """An agent that leaves trails."""

    at: Point  # Where it took its last step.
    trails: dict[str, Progress] = {}


class SavedTrails(msgspec.Struct):
    """What the feature saves."""

    trail_marks: list[Mark] | UnsetType = UNSET
    trail_walkers: dict[str, Walker] | UnsetType = UNSET


class Trails(TrailTraits, Feature):
    """The feature that leaves a mark of each of an agent's trails at every stride."""

    world: World
    saved_type = SavedTrails

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._rows: dict[str, int] = {}  # Of those that leave any.
        self._walkers: dict[str, Walker] = {}

    def fit(self, agent: AgentView, spec: AgentSpec) -> None:
        if any(TrailFields.of(spec.archetype).trails.values()):
            self._rows[agent.id] = agent.row
        else:
            self._rows.pop(agent.id, None)

    def removed(self, entity: EntityView) -> None:
        """Its marks stay, and so does its count of steps, in case it comes back."""
        self._rows.pop(entity.id, None)

    def fit_thing(self, thing: EntityView) -> None:
        self.removed(thing)

    def drop(self) -> None:
        self.world.log.add_for("", "trail_marks", "")

    def reset(self) -> None:
        self.drop()
        self.load(SavedTrails())

    def save(self) -> SavedTrails:
        trails = self._marks.trails
        return SavedTrails([mark for name in sorted(trails) for mark in trails[name]], self._walkers)

    def load(self, saved: SavedTrails) -> None:
        self._marks, self._walkers, self._rows = Marks(saved.trail_marks or ()), saved.trail_walkers or {}, {}

    @system("rules", order=62, every=1 / 30)
    def leave_marks(self) -> None:
        world, striding = self.world, []
        xs, ys = world.bodies.cells["x"], world.bodies.cells["y"]
        for own, row in self._rows.items():
            if (walker := self._walkers.get(own)) is None:
                self._walkers[own] = Walker((xs[row], ys[row]))
                continue
            across, down = xs[row] - walker.at[0], ys[row] - walker.at[1]
            if across * across + down * down >= STRIDE * STRIDE:
                striding.append((row, bearing(across, down)))
        marks = [
            mark for row, heading in sorted(striding) for mark in self._step(world.agent_in(row), heading)
        ]
        for mark in marks:
            self._marks.add(mark)
        if marks:
            world.log.add_for("", "trail_marks", "", tuple(map(tuple, marks)))

    @system("rules", order=63, every=1)
    def sweep(self) -> None:
        self._marks.sweep(self.world.frame)
        for own in self._walkers.keys() - self._rows.keys() - self._leavers():
            del self._walkers[own]

    def _leavers(self) -> set[str]:
        return {marks[0].left_by for marks in self._marks.trails.values()}

    def _step(self, agent: AgentView, heading: float) -> list[Mark]:
        walker, frame, marks = self._walkers[agent.id], self.world.frame, []
        walker.at, under = agent.at, surfaces_at(self.world.grid, agent.at)
        at = round(walker.at[0], 3), round(walker.at[1], 3)
        for kind, trail in sorted(TrailFields.of(agent.spec.archetype).trails.items()):
            if trail is None:
                continue
            step, stretch, steps_left = walker.trails.get(kind, Progress())
            share = {"crouch": trail.crouching, "sprint": trail.sprinting}.get(agent.gait, 1.0)
            gap, steps_left = _gap_in(trail, agent, under, steps_left)
            gap = gap or ("" if share else f"{agent.id} leaves none at a {agent.gait}")
            if not gap or stretch is not None:
                step, stretch = step + 1, frame if stretch is None else stretch
                fades = frame + max(1, frames(trail.lasts * (max(share, 1) if gap else share)))
                who = kind, agent.id, agent.team or ""
                marks.append(
                    Mark(
                        *who,
                        step,
                        stretch,
                        frame,
                        fades,
                        at,
                        round(heading, 1),
                        trail.look,
                        trail.colour,
                        gap,
                    )
                )
            walker.trails[kind] = Progress(step, None if gap else stretch, steps_left)
        return marks


def surfaces_at(grid: Grid, at: Point) -> tuple[str, ...]:
    """The names of the tile and the ground there."""
    if not grid.holds(*at):
        return ()
    tile = grid.kinds[grid.tiles[int(at[1]), int(at[0])]].name
    return (tile, grid.terrain.ground_at(*at).name) if grid.terrain else (tile,)


def _gap_in(trail: Trail, agent: AgentView, under: tuple[str, ...], steps_left: int) -> tuple[str, int]:
    """Why this step leaves no mark, or ""; and how many more would leave one off the trail's surfaces."""
    if agent.is_aloft:
        return f"{agent.id} left the ground", steps_left
    if broken := [name for name in under if name in trail.broken_by]:
        return f"the {broken[0]} breaks it", 0
    if not trail.on or any(name in trail.on for name in under):
        return "", trail.steps_after
    return (
        ("", steps_left - 1) if steps_left else (f"{agent.id} had left the {' or '.join(trail.on)} behind", 0)
    )
