"""The kind of asset that scenarios add."""

from typing import TYPE_CHECKING

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import AssetKind
from runtime.project import settings

if TYPE_CHECKING:
    from runtime.project.project import Project


def level_file_of(project: "Project", scenario: Document) -> str:
    """Or "" if it has a room of its own."""
    level = scenario.get("level") or project.documents.get(settings.FILE, {}).get("start_level")
    name = str(level or project.library.first_level())
    return "" if scenario.get("room") else project.library.file("levels", name)


def _file_struct(project: "Project") -> type:
    # Here, since every project is read with this declaration, and few need the world's commands.
    from runtime.scenarios.inputs import file_struct

    return file_struct(project)


SCENARIO = AssetKind(
    "scenarios",
    "scenario",
    "flask-outline",
    {"format": FORMAT},
    _file_struct,
    {("level",): "levels"},
    can_be_named=False,
    level_of=level_file_of,
)
ASSET_KINDS = (SCENARIO,)
