"""Mistakes in a level's patrols and teams."""

from contextlib import nullcontext

from behaviours.assets.problems import Report, quoted
from runtime.kernels.modes import uncompiled
from runtime.paths.mesh import Mesh, size_for
from runtime.project.loading import LoadedLevel

_MOST_TILES_UNCOMPILED = 100_000  # Plain Python finds the regions of so many sooner than numba loads.


def lint_level(loaded: LoadedLevel, report: Report) -> None:
    is_small = loaded.level.grid.solid.size <= _MOST_TILES_UNCOMPILED
    with uncompiled() if is_small else nullcontext():
        _lint_patrols(loaded, report)
    _lint_teams(loaded, report)


def _lint_patrols(loaded: LoadedLevel, report: Report) -> None:
    level = loaded.level
    for name, patrol in level.patrols.items():
        for index, point in enumerate(patrol.points):
            if blocker := level.grid.blocker(*level.grid.floor_at(*point.at)):
                report.warn(level.file, ("patrols", name, "points", index), f"the waypoint is {blocker}")
    meshes: dict[int, Mesh] = {}
    doors = (tile for zone in level.zones.values() if zone.is_door for tile in zone.solid_tiles(level.grid))
    with_doors_open = level.grid.changed(dict.fromkeys(doors, "."))
    checked = set()
    for own, agent in level.agents.items():
        if (walked := agent.placement.patrol) is None:
            continue
        size = size_for(loaded.specs[own].archetype.radius)
        mesh = meshes[size] = meshes.get(size) or Mesh(with_doors_open, size)
        region = mesh.region_at(agent.placement.at)
        if (walked, size, region) in checked:
            continue
        checked.add((walked, size, region))
        for index, point in enumerate(level.patrols[walked].points):
            if not level.grid.blocker(*level.grid.floor_at(*point.at)) and mesh.region_at(point.at) != region:
                message = f"the waypoint is out of reach of {own}"
                report.warn(level.file, ("patrols", walked, "points", index), message)


def _lint_teams(loaded: LoadedLevel, report: Report) -> None:
    level = loaded.level
    spellings: dict[str, str] = {}
    for own, spec in loaded.specs.items():
        name = spec.archetype.team
        first = spellings.setdefault(name.strip().casefold(), name)
        if first != name and loaded.settings.attitude(first, name) == "hostile":
            message = (
                f"{own} is on the team {quoted(name)}, which is not {quoted(first)}, and so is hostile to it"
            )
            report.warn(level.file, level.agents[own].place, message)
