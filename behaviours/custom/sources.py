"""A project's Python as it was at one moment. That copy is what is trusted, imported and packed."""

import importlib.machinery
import importlib.util
import itertools
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType

from behaviours.assets.files import read_bytes
from behaviours.assets.problems import BadInput, Report
from behaviours.assets.walking import files_under, leads_out

# Files by their paths in the project, such as "nodes/lib/util.py".
Sources = Mapping[str, bytes]

NODES = "nodes"
PACKAGE = "skulk_project_"  # With a number, the name under which `nodes` is imported.
_SUFFIXES = (".py", ".so", ".pyd")
_REACHES_OUT = re.compile(rb"sys\.path|addsitedir|from sys import|\.py['\"]")
_MOST_LINKED_FOLDERS = 1000  # So that a link to the top of the disk is not followed to its end.
_packages = itertools.count(1)


def is_python(file: str) -> bool:
    return file.endswith(_SUFFIXES)


def node_files(files: Iterable[str]) -> list[str]:
    """Those that are searched for node types."""
    return sorted(file for file in files if re.fullmatch(rf"{NODES}/(?!\.|__)[^/]+\.py", file))


def reaches_out(source: bytes) -> bool:
    """Whether it may run Python by some other way than an import within `nodes`."""
    return _REACHES_OUT.search(source) is not None


def python_files(project: Path, start: str = NODES) -> list[str]:
    linked = itertools.count()

    def enters(folder: str) -> bool:
        if os.access(project / folder / "pyvenv.cfg", os.F_OK):
            return False
        return not leads_out(project, folder) or next(linked) < _MOST_LINKED_FOLDERS

    return sorted(filter(is_python, files_under(project, enters, start)))


def read_sources(project: Path, report: Report) -> Sources:
    """All the Python under `nodes`; and the rest of the project's too, if that may run it."""
    sources = _read(project, python_files(project), report)
    if any(map(reaches_out, sources.values())):
        sources = _read(project, python_files(project, ""), Report()) | sources
    return sources if node_files(sources) else {}


def _read(project: Path, files: list[str], report: Report) -> dict[str, bytes]:
    sources = {}
    for file in files:
        try:
            sources[file] = read_bytes(project / file, file)
        except BadInput as error:
            report.add(*error.problems)
    return sources


def new_package(project: Path, sources: Sources) -> str:
    """Makes `nodes` importable under a new name, which it returns."""
    spec = importlib.machinery.ModuleSpec(f"{PACKAGE}{next(_packages)}", None, is_package=True)
    spec.submodule_search_locations = [str(project / NODES)]
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    _finder.packages[spec.name] = project, sources
    return spec.name


class _Finder:
    """An import hook that serves the copies. A file or a .pyc that has come since is never run."""

    def __init__(self) -> None:
        self.packages: dict[str, tuple[Path, Sources]] = {}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        package, *inner = name.split(".")
        if package not in self.packages:
            return None
        project, sources = self.packages[package]
        stem = "/".join((NODES, *inner))
        compiled = (stem + suffix for suffix in importlib.machinery.EXTENSION_SUFFIXES)
        for file in (f"{stem}/__init__.py", *compiled, f"{stem}.py"):
            if file in sources:
                loader = _Loader(name, project / file, sources[file]) if file.endswith(".py") else None
                return importlib.util.spec_from_file_location(name, project / file, loader=loader)
        if not any(file.startswith(f"{stem}/") for file in sources) and not (project / stem).is_dir():
            raise ModuleNotFoundError(f"there is no {stem}.py", name=name)
        spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(project / stem)]
        return spec


class _Loader(importlib.machinery.SourceFileLoader):
    """A module loader that compiles the copy in memory, and not the file."""

    def __init__(self, name: str, path: Path, source: bytes) -> None:
        super().__init__(name, str(path))
        self._source = source

    def get_code(self, fullname: str) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)


_finder = _Finder()
