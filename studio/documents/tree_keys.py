"""The keys that a tree's nodes can name."""

from behaviours.assets.library import asset_name
from behaviours.keys.declarations import OWN_KEYS, KeySpec
from behaviours.trees.compiler import declared_keys
from runtime.project.project import Project


def keys_of(project: Project, file: str) -> dict[str, KeySpec]:
    return declared_keys(project.library, asset_name(file)) | OWN_KEYS


def other_trees(project: Project, file: str) -> list[str]:
    return [name for name in project.library.names("trees") if name != asset_name(file)]
