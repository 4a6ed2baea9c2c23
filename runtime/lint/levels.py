"""Mistakes in a level's patrols, teams, pickups and doors."""

from behaviours.assets.problems import Report, quoted, unknown
from levels.level import Level
from runtime.paths.mesh import Mesh, size_for
from runtime.project.loading import LoadedLevel
from runtime.project.project import Project


def lint_level(project: Project, loaded: LoadedLevel, report: Report) -> None:
    _lint_patrols(loaded, report)
    _lint_teams(loaded, report)
    _lint_pickups(project, loaded.level, report)
    _lint_doors(loaded.level, report)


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
    level, teams = loaded.level, sorted({spec.archetype.team for spec in loaded.specs.values()})
    spellings: dict[str, str] = {}
    for own, spec in loaded.specs.items():
        name = spec.archetype.team
        first = spellings.setdefault(name.strip().casefold(), name)
        if first != name and loaded.settings.attitude(first, name) == "hostile":
            message = (
                f"{own} is on the team {quoted(name)}, which is not {quoted(first)}, and so is hostile to it"
            )
            report.warn(level.file, level.agents[own].place, message)
    if level.match and level.match.bots and level.match.bot is None:
        report.warn(level.file, ("match", "bot"), "no archetype is named for the bots, so they stand still")
    for field in ("defeat", "survive") if level.objective else ():
        if (team := getattr(level.objective, field)) and team not in teams:
            message = f"{unknown('team', team, teams)}; with no one on it, the game ends at once"
            report.warn(level.file, ("objective", field), message)


def _lint_pickups(project: Project, level: Level, report: Report) -> None:
    for index, thing in enumerate(level.things.values()):
        if thing.ability:
            project.library.follow(
                "abilities", thing.ability, level.file, ("things", index, "ability"), report
            )
        if thing.gives and thing.kind != "pickup":
            report.warn(level.file, ("things", index, "kind"), "only a pickup gives anything")
        elif thing.gives and (blocker := level.grid.blocker(*thing.at)):
            report.warn(level.file, ("things", index, "at"), f"no one can pick it up: it lies {blocker}")


def _lint_doors(level: Level, report: Report) -> None:
    for index, zone in enumerate(level.zones.values()):
        for field in ("opened_by", "unlocked_by"):
            for name in (name for name in getattr(zone, field) if name not in level.zones):
                report.error(level.file, ("zones", index, field), unknown("zone", name, level.zones))
        if zone.is_door and not zone.solid_tiles(level.grid):
            report.warn(
                level.file, ("zones", index), "it is opened by another zone, but has no solid tile to open"
            )
