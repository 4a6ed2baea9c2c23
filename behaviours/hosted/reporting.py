"""Tells the top-down view of a game's bodies, cones, paths and noises."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from behaviours.hosted.bodies import GameThing
from behaviours.senses.perceiving import senses_of
from behaviours.trace.shapes import Cone

if TYPE_CHECKING:
    from behaviours.hosted.world import GameWorld

_ALERTNESS = ("", "#f2b134", "#f0605d")  # The colours of cones: the viewer's own, amber and red.
_NOISE, _NOISE_SECONDS = "#8fd3ff", 0.4


class Reporting:
    """The reporter of all that the runner knows of the game's bodies. Shapes are made only as they change."""

    def __init__(self, world: GameWorld) -> None:
        self._world, self._view = world, world.view
        self._shown: dict[str, tuple[Any, ...]] = {}  # By agent: what its shapes were made from.

    def report(self) -> None:
        world, view, cells = self._world, self._view, self._world.bodies.cells
        xs, ys, facings, radii = cells["x"], cells["y"], cells["facing"], cells["radius"]
        for own, entity in world.entities.items():
            row = entity.row
            view.body(own, (xs[row], ys[row]), facings[row], radii[row], entity.team or "")
        for own, agent in world.agents.items():
            walk, alertness, kind = agent.walk, cells["alertness"][agent.row], agent.bound_archetype
            corners = walk.corners if walk else ()
            shown = self._shown.get(own)
            if not shown or shown[0] is not kind or shown[1] != alertness:
                sight = senses_of(agent).sight
                cones = tuple(
                    Cone(2 * one.half_angle, one.range, one.turn, colour=_ALERTNESS[alertness])
                    for one in (sight.all_cones.values() if sight else ())
                )
                view.show(own, "cones", cones)
            elif shown[2] is corners and shown[3] == len(corners):
                continue
            view.path(own, reversed(corners))
            self._shown[own] = kind, alertness, corners, len(corners)

    def show(self, kind: str, detail: Any) -> None:
        if kind == "noise":
            self._view.circle(detail[0], detail[1], _NOISE, _NOISE_SECONDS)

    def forget(self, entity: GameThing) -> None:
        self._shown.pop(entity.id, None)
        if entity.id in self._view.teams:
            self._view.remove(entity.id)
