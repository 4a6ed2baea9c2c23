"""The keys that a tree's nodes can name."""

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Report
from behaviours.keys.declarations import OWN_KEYS, KeySpec
from behaviours.trees.compiler import declared_keys
from runtime.names.references import keys_named
from runtime.project.project import Project


def keys_of(project: Project, file: str) -> dict[str, KeySpec]:
    return declared_keys(project.library, asset_name(file)) | OWN_KEYS


def other_trees(project: Project, file: str) -> list[str]:
    return [name for name in project.library.names("trees") if name != asset_name(file)]


def declarations_for(project: Project, file: str, parts: list[Document]) -> dict[str, Document]:
    """How this tree and its blackboards declare the keys that some of its parts name."""
    tree = project.documents[file]
    declared: dict[str, Document] = {}
    boards = project.library.lineage("blackboards", str(tree.get("blackboard")), "", (), Report())
    for document in (*(board for _, board in boards), tree):
        declared |= document["keys"] if isinstance(document.get("keys"), dict) else {}
    named = keys_named(project, parts)
    return {name: fields for name, fields in declared.items() if name in named}
