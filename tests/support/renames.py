"""Every rename that the studio can make in a project, and what a run of it does apart from names."""

from functools import partial

from behaviours.assets.library import asset_name
from behaviours.assets.tables import field_name, header_row
from behaviours.trees.document import members
from runtime import World
from runtime.names.asset_renaming import follow_row
from runtime.names.key_renaming import rename_key
from runtime.scenarios.pools import run_here
from runtime.scenarios.series import Series
from studio.documents import assets
from studio.documents.changes import with_value
from studio.documents.level_ids import id_renamed

MARK = "_zz"  # A rename adds this, which keeps names in their order.


def renames(project):
    """By title, a function that gives the changes. It raises `ValueError` if the studio refuses."""
    found = {}
    for file, document in project.documents.items():
        if "/" in file and not file.startswith("scenarios/"):
            found[file] = partial(assets.renamed, project, file, asset_name(file) + MARK)
        for key in document.get("keys", ()) if file.startswith(("trees/", "blackboards/")) else ():
            found[f"{file} key {key}"] = partial(rename_key, project, file, key, key + MARK)
        for group in ("things", "zones", "missions") if file.startswith("levels/") else ():
            for index, one in members(document, group):
                if "id" in one:
                    found[f"{file} {group} {one['id']}"] = partial(
                        id_renamed, project, file, (group, index), one["id"] + MARK
                    )
        if file.startswith("tables/"):
            column = [*map(field_name, document["rows"][top := header_row(document)])].index("name")
            for index, row in reversed(list(enumerate(document["rows"]))[top + 1 :]):
                found[f"{file} row {row[column]}"] = partial(_row, project, file, index, column)
    return found


def _row(project, file, row, column):
    new = project.documents[file]["rows"][row][column] + MARK
    typed = {file: with_value(project.documents[file], ("rows", row, column), new)}
    return follow_row(project, file, row, column, new) or typed


def conduct(project, scenarios=()):
    """How those scenarios end, and where everyone in the start level is after a second."""
    world = World(project, project.level_name())
    world.step(60)
    results = run_here(Series(project, scenarios, 1, None, None, False), lambda: False)
    ends = [(one.verdict, one.frames, one.detected) for one in results]
    return ends, [(agent.at, agent.health) for agent in world.agents.values()]
