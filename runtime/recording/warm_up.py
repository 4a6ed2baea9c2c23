"""Compiles the kernels that a recorded run needs, before any frame is run."""

from collections.abc import Callable
from functools import partial

import numpy as np

from levels.grid import Grid
from levels.tiles import LEGEND
from runtime.kernels import arriving, cover, discs, geometry, hills, leaping, moving, neighbours, setting_out
from runtime.kernels.bodies import NOBODY
from runtime.kernels.body_table import Bodies
from runtime.kernels.compiling import settle
from runtime.kernels.stamping import stamp_all
from runtime.paths.goal import Goal, layers_of
from runtime.paths.navigator import Navigator
from runtime.plugins.discovery import modules_named
from runtime.recording.poses import Poses

PATH_SEARCH = "path search"


def kernel_steps() -> list[tuple[str, Callable[[], object]]]:
    """Calls that together compile every kernel, or load it from the cache, each with a word for it.

    What costs a game most as Python comes first. Those are mostly the slowest to compile too, so processes
    that share them out finish together.
    """
    grid = Grid.parse(["...,", ".##.", "....", "#..#"], LEGEND)
    navigator, bodies = Navigator(grid), Bodies()
    bodies.set(bodies.add(), x=0.5, y=0.5, radius=0.3)

    def drawing() -> None:
        stamp_all(*np.zeros((2, 1, 1), np.uint32), *np.zeros((2, 1), np.int64))
        settle(geometry.cone_outline, grid.opaque, 0.5, 0.5, 0.0, 1.0, 2.0, 4)
        settle(hills.cut_at_skyline, grid.cost, 0.5, 0.5, np.ones((1, 2)))
        for module in modules_named("warm_up"):
            getattr(module, "warm_up_drawing", bool)()

    def path_search() -> None:
        mesh = navigator.mesh(0.3)
        mesh.path(mesh.cell_at((0.5, 0.5)), mesh.cell_at((0.5, 2.5)))

    def paths() -> None:
        navigator.route((0.5, 0.5), Goal((1.5, 1.5), 0.1), 0.3, True)
        navigator.route((0.5, 0.5), Goal((3.5, 0.5), 0.1), 0.3, True, np.array([[2.0, 0.5, 0.3]]))
        navigator.route((1.5, 0.5), Goal((1.5, 2.5), 0.1), 0.3, True)
        settle(arriving.is_near_enough, layers_of(grid), 0.5, 0.5, 1.0, 1.0, 0.3, 0)
        settle(discs.distance_to_line, 0.0, 0.0, 0.5, 0.5, 1.0, 1.0)
        settle(discs.misses_discs, discs.fixed_discs(bodies.rows), 0.5, 0.5, 1.0, 1.0, 0.3)
        for line in (geometry.cast_ray, geometry.line_is_clear):
            settle(line, grid.solid, 0.5, 0.5, 1.0, 1.0)
        settle(geometry.push_out, grid.solid, 0.5, 0.5, 0.3)
        settle(geometry.disc_can_pass, grid.solid, 0.5, 0.5, 1.0, 1.0, 0.3)
        settle(geometry.is_plain_way, grid.solid, grid.cost, 0.5, 0.5, 1.0, 1.0, 0.3)

    def movement() -> None:
        moving.move_all(bodies.rows, layers_of(grid), grid.tops, grid.cost, navigator.cost, 0)

    def bodies_and_lines() -> None:
        leaping.leap_all(bodies.rows, grid.tops)
        settle(leaping.walls_round, grid.tops, 0.5, 0.5, 1.0, 0.0)
        arriving.no_longer_there(bodies.rows, layers_of(grid))
        arriving.goal_of(bodies.rows, 0)
        arrays, target = tuple(layers_of(grid)), (0.5, 0.5, 0.1, 0, NOBODY)
        setting_out.take_goal(bodies.rows, 0, arrays, navigator.cost, target, False, 1.0)
        setting_out.take_goal_if_there(bodies.rows, 0, arrays, target)
        moving.angle_to_turn(bodies.rows, 0)
        cells = neighbours.cells_of(bodies.rows, np.zeros(1, np.int32), 1.0)
        neighbours.find_near_in(tuple(cells), 0.5, 0.5, 1.0)
        settle(cover.screened_at, grid.screening, grid.hills, 0.5, 0.5, 1.0, 1.0)
        settle(cover.is_clear_shot, grid.tall_cover, grid.low_cover, grid.hills, 0.5, 0.5, 1.0, 1.0)
        settle(cover.is_in_sight, grid.opaque, grid.hills, 0.5, 0.5, 1.0, 1.0)
        for line in (hills.crest_between, hills.is_behind_hill):
            settle(line, grid.hills, 0.5, 0.5, 1.0, 1.0)
        settle(hills.ground_at, grid.cost, 0.5, 0.5)

    features = sorted(modules_named("warm_up"), key=lambda module: -getattr(module, "SECONDS", 1))
    own = {module: (module.WORD, partial(module.warm_up, grid, bodies)) for module in features}
    return [
        *(own[module] for module in features if hasattr(module, "SLOW_AS_PYTHON")),
        ("drawing", drawing),
        (PATH_SEARCH, path_search),
        ("movement", movement),
        ("paths", paths),
        *(own[module] for module in features if not hasattr(module, "SLOW_AS_PYTHON")),
        ("lines of sight", bodies_and_lines),
        ("recording", lambda: Poses(bodies)),
    ]
