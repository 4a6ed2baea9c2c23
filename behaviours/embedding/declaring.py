"""Tells a designer's project of the game's own node types."""

import os
from collections.abc import Iterable
from pathlib import Path

from behaviours.assets.files import read_document, write_document
from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.declared import GAME_FILE, declarations_document
from behaviours.embedding.loading import own_catalog
from behaviours.embedding.own_functions import own_functions
from behaviours.expressions.functions import Function


def declare_nodes(
    project: str | os.PathLike[str], nodes: Iterable[type], functions: Iterable[Function] = ()
) -> Path:
    """Writes `declarations/game.json` in a project's folder, if it would change. Raises `BadInput`.

    It holds each class's kind, words and parameters, each function's types, and no code. All else in the
    file is kept.
    """
    if not (Path(project) / "project.json").is_file():
        raise BadInput(Problem(str(project), (), "expected a project's folder, which has a project.json"))
    path = Path(project) / GAME_FILE
    old = read_document(path, str(path)) if path.exists() else {}
    declared = declarations_document(own_catalog(nodes), own_functions(functions))
    if (new := {name: value for name, value in old.items() if name != "functions"} | declared) != old:
        write_document(path, new)
    return path
