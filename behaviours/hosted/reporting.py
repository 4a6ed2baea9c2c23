"""Tells the top-down view of a game's bodies, cones, paths and noises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from behaviours.hosted.bodies import GameBody, GameThing
from behaviours.senses.perceiving import senses_of
from behaviours.trace.shapes import REPORTED, Cone, Route

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

_ALERTNESS = ("", "#f2b134", "#f0605d")  # The colours of cones: the viewer's own, amber and red.
_NOISE, _NOISE_SECONDS = "#8fd3ff", 0.4


class Reporting:
    """The reporter of all that the runner knows of the game's bodies. Shapes are made only as they change."""

    def __init__(self, world: GameWorld) -> None:
        self._world, self._view = world, world.view
        self._slots: Any = None  # Of the view's table, for each body in turn;
        self._layout = -1  # and the view's `layout` when they were found.
        self._cones: dict[int, tuple[Any, int]] = {}  # By row: the archetype and alertness that they show.
        self._refitted: dict[int, GameBody] = {}  # Those whose archetypes may have changed,
        self._bound: dict[int, GameBody] = {}  # and those for which a key can do that at any time.
        self._alertness: dict[int, int] = {}  # As last reported.

    def enter(self, entity: GameThing) -> None:
        self._layout = -1
        if isinstance(entity, GameBody):
            self._refitted[entity.row] = entity

    def report(self) -> None:
        self._report_bodies()
        world, alertness = self._world, self._world.bodies.cells["alertness"]
        for row, agent in self._refitted.items():
            self._bound.pop(row, None)
            if agent.spec.bindings:
                self._bound[row] = agent
        doubtful, self._refitted = self._refitted | self._bound, {}
        if alertness != (before := self._alertness):
            changed = (row for row, level in alertness.items() if level != before.get(row, 0))
            doubtful |= {row: world.agents[world.ids[row]] for row in changed}
            self._alertness = dict(alertness)
        for row, agent in doubtful.items():
            self._report_cones(agent, alertness[row])
        for agent in world.movement.rerouted.values():
            corners = tuple(agent.path)
            self._view.show(agent.id, "path", (Route(corners),) if corners else ())
        world.movement.rerouted.clear()

    def _report_bodies(self) -> None:
        import numpy as np  # Only a game that is watched waits for it.

        world, view, cells = self._world, self._view, self._world.bodies.cells
        if self._layout != view.layout:
            entities = [world.entities[world.ids[row]] for row in cells["x"]]
            offsets = [view.offset_of(one.id, one.team or "") for one in entities]
            self._slots, self._layout = np.array(offsets, np.intp) // (4 * len(REPORTED)), view.layout
        poses = np.ones((len(self._slots), len(REPORTED)), "<f4")
        with np.errstate(over="ignore"):
            for name in ("x", "y", "facing", "radius"):
                poses[:, REPORTED.index(name)] = np.fromiter(cells[name].values(), float, len(poses))
        np.frombuffer(view.table, "<f4").reshape(-1, len(REPORTED))[self._slots] = poses
        view.has_moved = True

    def _report_cones(self, agent: GameBody, alertness: int) -> None:
        kind, shown = agent.bound_archetype, self._cones.get(agent.row)
        if not shown or shown[0] is not kind or shown[1] != alertness:
            sight = senses_of(agent).sight
            cones = tuple(
                Cone(2 * one.half_angle, one.range, one.turn, colour=_ALERTNESS[alertness])
                for one in (sight.all_cones.values() if sight else ())
            )
            self._view.show(agent.id, "cones", cones)
            self._cones[agent.row] = kind, alertness

    def show(self, kind: str, detail: Any) -> None:
        if kind == "noise":
            self._view.circle(detail[0], detail[1], _NOISE, _NOISE_SECONDS)

    def forget(self, entity: GameThing) -> None:
        self._layout = -1
        for by_row in (self._cones, self._refitted, self._bound, self._world.movement.rerouted):
            by_row.pop(entity.row, None)
        if entity.id in self._view.teams:
            self._view.remove(entity.id)
