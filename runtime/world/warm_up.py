"""Gets compiling and garbage collection out of the way before frames are run."""

import gc
from collections.abc import Callable
from typing import Any

import numpy as np

from levels.grid import Grid
from levels.tiles import LEGEND
from runtime.queries import kernels as querying
from runtime.recording.poses import Poses
from runtime.world.bodies import Bodies
from runtime.world.kernels import (
    arriving,
    discs,
    feeling,
    flying,
    geometry,
    leaping,
    moving,
    seeing,
    swinging,
)
from runtime.world.paths.goal import Goal, layers_of
from runtime.world.paths.navigator import Navigator


def kernel_steps() -> list[tuple[str, Callable[[], object]]]:
    """Calls that together compile every kernel, or load it from the cache, each with a word for it."""
    grid = Grid.parse(["...,", ".##.", "....", "#..#"], LEGEND)
    navigator, bodies = Navigator(grid), Bodies()
    bodies.set(bodies.add(), x=0.5, y=0.5, radius=0.3)

    def paths() -> None:
        navigator.route((0.5, 0.5), Goal((1.5, 1.5), 0.1), 0.3, True)
        navigator.route((0.5, 0.5), Goal((3.5, 0.5), 0.1), 0.3, True, np.array([[2.0, 0.5, 0.3]]))
        navigator.route((1.5, 0.5), Goal((1.5, 2.5), 0.1), 0.3, True)
        _settle(arriving.is_near_enough, layers_of(grid), 0.5, 0.5, 1.0, 1.0, 0.3, 0)
        _settle(discs.distance_to_line, 0.0, 0.0, 0.5, 0.5, 1.0, 1.0)
        _settle(discs.misses_discs, discs.fixed_discs(bodies.rows), 0.5, 0.5, 1.0, 1.0, 0.3)
        for line in (geometry.cast_ray, geometry.line_is_clear):
            _settle(line, grid.solid, 0.5, 0.5, 1.0, 1.0)
        _settle(geometry.push_out, grid.solid, 0.5, 0.5, 0.3)
        _settle(geometry.disc_can_pass, grid.solid, 0.5, 0.5, 1.0, 1.0, 0.3)
        _settle(geometry.is_plain_way, grid.solid, grid.cost, 0.5, 0.5, 1.0, 1.0, 0.3)

    def movement() -> None:
        moving.move_all(bodies.rows, layers_of(grid), grid.tops, grid.pace, navigator.cost, 0)
        leaping.leap_all(bodies.rows, grid.tops)
        arriving.no_longer_there(bodies.rows, layers_of(grid))
        arriving.is_still_kept_off(bodies.rows, 0)
        moving.angle_to_turn(bodies.rows, 0)
        Poses(bodies)

    def sight() -> None:
        seeing.look_all(bodies.rows, grid.opaque, grid.screening, np.zeros((1, 1), np.bool_), 1.0, 0)
        _settle(seeing.in_view, bodies.rows[0], bodies.rows[0], 1.0, grid.opaque, grid.screening)
        feeling.touch_all(bodies.rows, grid.solid, np.zeros((1, 1), np.bool_))
        feeling.stir_all(bodies.rows)
        _settle(seeing.screened_at, grid.screening, 0.5, 0.5, 1.0, 1.0)
        _settle(geometry.cone_outline, grid.opaque, 0.5, 0.5, 0.0, 1.0, 2.0, 4)

    def shots() -> None:
        flying.fly_all(bodies.rows, np.zeros((0, 6)), grid.tall_cover, grid.low_cover)
        _settle(flying.stopped_at, grid.tall_cover, grid.low_cover, 0.5, 0.5, 1.0, 1.0, 0.0)
        _settle(swinging.sweep, bodies.rows, 0, 0.0, 1.0, 1.0, 0.1, grid.tall_cover)

    return [
        ("paths", paths),
        ("movement", movement),
        ("senses", sight),
        ("shots", shots),
        ("queries", querying.warm_up),
    ]


def _settle(kernel: Any, *arguments: object) -> None:
    """From now on a whole number is turned into a float, and does not stop the game for another compile.

    One that has met whole numbers already goes on compiling, as numba could not choose among its versions.
    """
    kernel(*arguments)
    kernel.disable_compile(len(kernel.signatures) == 1)


def set_aside_garbage() -> None:
    """Call once a world is built. A full collection over all its nodes would take longer than a frame."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
