"""The order of a game's levels."""

from behaviours.assets.library import asset_name, composed
from runtime.project.project import Project


def level_after(project: Project, level: str) -> str | None:
    """None for the last, and for one that names a level which is not there."""
    name = (project.library.document("levels", level) or {}).get("next_level")
    if not isinstance(name, str) or not project.library.has("levels", composed(name)):
        return None
    return asset_name(project.library.file("levels", name))


def levels_from(project: Project, first: str) -> list[str]:
    """That level, and each that it leads to, once."""
    levels = [first]
    while (following := level_after(project, levels[-1])) and following not in levels:
        levels.append(following)
    return levels


def has_order(project: Project) -> bool:
    return any(level_after(project, level) for level in project.library.names("levels"))
