"""Works out what importing a file would add to a project. It changes nothing, and needs no window."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.library import asset_name, identity
from behaviours.assets.problems import BadInput, Problem, Report, quoted
from behaviours.btcpp.xml_import import import_xml
from levels.importing.maps import READERS, chosen, is_map, read_map
from levels.importing.names import Names, safe_name
from runtime.project.media import MediaFile
from runtime.project.project import Project
from studio.exchange.map_pictures import MapPictures, picture_reader

TREE_SUFFIXES = (".xml", ".btproj")
MAP_SUFFIXES = tuple(READERS)


class ImportChoices(NamedTuple):
    """The user's options for one import."""

    overwrite: bool = False  # Otherwise an asset whose name is taken gets another.
    walls: Sequence[str] | None = None  # None leaves it to the names in the map.
    agents: Sequence[str] | None = None


class ImportPlan(NamedTuple):
    """What one import would add to a project, with its report and its clashes of names."""

    documents: dict[str, Document]  # By file. The main one is first.
    notes: list[Problem]  # The import report.
    clashes: list[str]  # The project's files whose names it has too.
    pictures: Mapping[str, MediaFile] = MappingProxyType({})  # By file.


class MapImport:
    """A map file that has been read, ready to be converted to a level."""

    def __init__(self, path: Path, project: Project) -> None:
        self.path = path
        self._map, self._read_picture = read_map(path), picture_reader()
        self.walls = self._map.wall_options()
        self.agents = self._map.agent_options(project.library.names("archetypes"))

    def picked(self, choices: ImportChoices) -> tuple[list[str], list[str]]:
        """The keys of the walls' options, and of the agents'."""
        return (
            chosen(self.walls, choices.walls, self.path, "--walls"),
            chosen(self.agents, choices.agents, self.path, "--agents"),
        )

    def import_plan(self, project: Project, choices: ImportChoices) -> ImportPlan:
        library = project.library
        name = safe_name(self.path.stem, "map")
        clashes = _clashes(project, [library.file("levels", name)])
        if clashes:
            taken = library.names("levels")
            name = asset_name(clashes[0]) if choices.overwrite else Names(taken).claim(name)
        pictures = MapPictures(project, name, self.path, self._read_picture)
        level, archetypes, notes = self._map.convert(
            *self.picked(choices), library.names("archetypes"), pictures
        )
        documents = {library.file("levels", name): level}
        documents |= {library.file("archetypes", own): fields for own, fields in archetypes.items()}
        return ImportPlan(documents, notes + pictures.notes, clashes, pictures.files)


class TreeImport:
    """A BehaviorTree.CPP file that has been read, ready to be added as trees."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._as_named = import_xml(path)

    def import_plan(self, project: Project, choices: ImportChoices) -> ImportPlan:
        imported = self._as_named
        clashes = _clashes(project, list(imported.documents))
        # A name in another case is another asset's: replacing it would break what refers to it.
        replaced = (
            {*map(project.library.file_like, imported.documents)} & {*clashes} if choices.overwrite else set()
        )
        if set(clashes) - replaced:
            imported = import_xml(self.path, {*project.library.names("trees")} - {*map(asset_name, replaced)})
        documents = {project.library.file_like(file): one for file, one in imported.documents.items()}
        building = Report()
        project.edited(documents).plan(asset_name(next(iter(documents))), building)
        return ImportPlan(documents, building.errors + imported.notes, clashes)


def open_import(path: Path, project: Project) -> MapImport | TreeImport:
    """Reads the file. Raises `BadInput` if it cannot be imported."""
    suffix = path.suffix.lower()
    if is_map(path):
        return MapImport(path, project)
    if suffix in TREE_SUFFIXES:
        return TreeImport(path)
    kinds = f"a tree ({', '.join(TREE_SUFFIXES)}) or a map ({', '.join(MAP_SUFFIXES)})"
    got = f"a {quoted(suffix)} file" if suffix else "a name with no suffix"
    raise BadInput(Problem(str(path), (), f"expected {kinds}, got {got}"))


def _clashes(project: Project, files: list[str]) -> list[str]:
    wanted = {identity(file.casefold()) for file in files}
    return [
        file for file in (*project.documents, *project.library.broken) if identity(file.casefold()) in wanted
    ]
