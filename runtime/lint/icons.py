"""Finds names of icons that there are no icons for. The game draws a stand-in."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from behaviours.assets.problems import MISSPELT, Place, Problem, unknown
from behaviours.custom.declared import DECLARATIONS
from runtime.names.media_names import annotated_texts
from runtime.names.naming import values_at
from runtime.project.project import Project


def icon_file(suffix: str) -> Path:
    """The icons' font, or their list. Both are QtAwesome's, which is not imported as it would import Qt."""
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations
    (file,) = Path(package.submodule_search_locations[0], "fonts").glob(f"materialdesignicons6-*{suffix}")
    return file


@cache
def icon_names() -> dict[str, str]:
    """Each with its character's code, in hexadecimal."""
    names: dict[str, str] = json.loads(icon_file(".json").read_bytes())
    return names


def check_icons(project: Project) -> Iterator[Problem]:
    for file, place, name in _icons_named(project):
        if name and name not in icon_names():
            yield Problem(file, place, unknown("icon", name, icon_names()), "warning", code=MISSPELT)


def _icons_named(project: Project) -> Iterator[tuple[str, Place, str]]:
    for text, _ in annotated_texts(project, project.documents, "names", "icons"):
        yield text.file, text.place, text.value
    for file in filter(DECLARATIONS.holds, project.documents):
        for place, name in values_at(project.documents[file], ("nodes", "*", "icon")):
            yield file, place, name if isinstance(name, str) else ""
    own = {str(getattr(cls, "icon", "")) for cls in (*project.code.nodes.values(), *project.code.classes)}
    for name in sorted(name for name in own if name and name not in icon_names()):
        assignment = re.compile(rb"\bicon\b.*=.*['\"]" + re.escape(name.encode()) + rb"['\"]")
        for file, source in project.code.sources.items():
            for number, line in enumerate(source.splitlines(), 1):
                if assignment.search(line):
                    yield file, (f"line {number}",), name
