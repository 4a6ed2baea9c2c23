"""Renames a key all through a project."""

import copy
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import quoted
from behaviours.keys.declarations import name_fault
from behaviours.trees.renaming import with_key_renamed
from runtime.project.project import Project


def rename_key(project: Project, old: str, new: str) -> dict[str, Document]:
    """The files that change. Subtrees share keys by name, so every key of that name is renamed.

    Raises `ValueError` if the new name cannot be used.
    """
    if fault := name_fault(new):
        raise ValueError(fault)
    changes = {}
    for file, document in project.documents.items():
        if file.startswith(("trees/", "blackboards/")):
            if new != old and isinstance(document.get("keys"), dict) and new in document["keys"]:
                raise ValueError(f"{file} has a key called {quoted(new)} already")
            changes[file] = with_key_renamed(document, old, new, project.catalog)
        elif file.startswith("archetypes/"):
            changes[file] = _in_agent(document, old, new)
        elif isinstance(agents := document.get("agents"), list):
            changes[file] = document | {"agents": [_in_agent(agent, old, new) for agent in agents]}
    return {file: document for file, document in changes.items() if document != project.documents[file]}


def _in_agent(fields: Any, old: str, new: str) -> Any:
    if not isinstance(fields, dict):
        return fields
    fields = copy.deepcopy(fields)
    if isinstance(fields.get("keys"), dict):
        fields["keys"] = {new if name == old else name: value for name, value in fields["keys"].items()}
    if isinstance(sight := fields.get("sight"), dict) and isinstance(sight.get("writes"), dict):
        sight["writes"] = {field: new if name == old else name for field, name in sight["writes"].items()}
    return fields
