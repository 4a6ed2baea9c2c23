"""Checks a whole project, including the assets that no level uses."""

from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.keys.declarations import blackboard_keys
from behaviours.trees.document import walk
from behaviours.trees.lint import lint_tree
from runtime.project.casting import Cast, Casting, Layer, Role, cast_level, origin
from runtime.project.project import Project
from runtime.world.paths.mesh import Mesh, size_for


def check_project(project: Project) -> list[Problem]:
    """Every error and warning, errors first."""
    library = project.library
    report = Report(problem for problems in library.broken.values() for problem in problems)
    project.settings(report)
    try:
        project.level_name()
    except BadInput as error:
        report.add(*error.problems)
    for name in library.names("blackboards"):
        blackboard_keys(library, name, library.file("blackboards", name), (), report, {})
    _check_trees(project, report)
    casting = Casting(project, report)
    for name in library.names("archetypes"):
        layers = casting.layers(name, library.file("archetypes", name), ())
        if layers and (role := casting.combine(layers)):
            _lint_sight(role, layers, report)
    for name in library.names("levels"):
        if cast := cast_level(project, name, report):
            _lint_level(cast, report)
    return sorted(report.problems, key=lambda problem: problem.severity)


def _check_trees(project: Project, report: Report) -> None:
    """A subtree is checked through its callers, whose keys and selectors it may rely on."""
    names = project.library.names("trees")
    used = {
        str(part["params"].get("tree"))
        for file, document in project.documents.items()
        if file.startswith("trees/")
        for _, part in walk(document)
        if isinstance(part.get("params"), dict) and part.get("type") == "RunSubtree"
    }
    covered: set[str] = set()
    for name in sorted(names, key=lambda name: name in used):
        if name not in covered and (plan := project.plan(name, report)):
            covered.update(asset_name(file) for file in plan.sources if file.startswith("trees/"))
            lint_tree(plan, report)


def _lint_sight(role: Role, layers: list[Layer], report: Report) -> None:
    sight = role.archetype.sight
    if sight and sight.lose_range is not None and sight.lose_range < sight.range:
        message = f"{sight.lose_range:g} m is below the range of {sight.range:g} m, so the range is used"
        report.warn(*origin(layers, "sight", "lose_range"), message)


def _lint_level(cast: Cast, report: Report) -> None:
    level = cast.level
    for name, patrol in level.patrols.items():
        for index, point in enumerate(patrol.points):
            if blocker := level.grid.blocker(*point.at):
                report.warn(level.file, ("patrols", name, "points", index), f"the waypoint is {blocker}")
    meshes: dict[int, Mesh] = {}
    checked = set()
    for own, agent in level.agents.items():
        role, walked = cast.roles[own], agent.placement.patrol
        overridden = agent.overrides.get("sight")
        if isinstance(overridden, dict) and overridden.keys() & {"range", "lose_range"}:
            _lint_sight(role, [(level.file, agent.place, agent.overrides)], report)
        if walked is None:
            continue
        size = size_for(role.archetype.radius)
        mesh = meshes[size] = meshes.get(size) or Mesh(level.grid, size)
        region = mesh.region_at(agent.placement.at)
        if (walked, size, region) in checked:
            continue
        checked.add((walked, size, region))
        for index, point in enumerate(level.patrols[walked].points):
            if not level.grid.blocker(*point.at) and mesh.region_at(point.at) != region:
                message = f"the waypoint is out of reach of {own}"
                report.warn(level.file, ("patrols", walked, "points", index), message)
