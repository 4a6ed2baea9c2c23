"""Writes the first draft of a Python node."""

import keyword
import os
import re
from pathlib import Path

from behaviours.assets.files import write_bytes
from behaviours.assets.problems import BadInput, quoted
from behaviours.assets.reserved_names import NODE_TYPES
from runtime.project.project import Project

_DRAFT = '''from py_trees.common import Status

from behaviours import Task, frames, param, state


class {name}(Task):
    """Say here what it does: the palette and the inspector show this line."""

    label = "{{seconds}}"

    seconds: float = param(1.0, doc="How long it takes.", unit="s", minimum=0)
    until: int = state(0)

    def initialise(self):
        self.until = self.frame + frames(self.seconds)

    def update(self):
        if self.frame < self.until:
            return self.sleep(self.until)
        return Status.SUCCESS
'''


def scaffold_node(project: Project, name: str) -> Path:
    """Raises `ValueError` if the name cannot be used, or the file cannot be written."""
    assert project.folder is not None
    if not re.fullmatch(r"[A-Z][A-Za-z0-9]*", name) or keyword.iskeyword(name) or name in ("Task", "Status"):
        raise ValueError("Use a class's name, such as FlankTarget.")
    path = project.folder / "nodes" / f"{re.sub(r'(?<=[a-z0-9])(?=[A-Z])', '_', name).lower()}.py"
    is_taken = name in NODE_TYPES or name in project.code.nodes
    if is_taken or os.path.lexists(path):
        raise ValueError(f"There is a node type or a file for {quoted(name)} already.")
    try:
        write_bytes(path, _DRAFT.format(name=name).encode())
    except BadInput as error:
        raise ValueError(f"{error}.") from None
    return path
