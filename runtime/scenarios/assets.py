"""The kind of asset that scenarios add."""

from typing import TYPE_CHECKING

from behaviours.assets.files import FORMAT, Document
from behaviours.assets.kinds import AssetKind
from runtime.project import settings
from runtime.scenarios.document import ScenarioFile

if TYPE_CHECKING:
    from runtime.project.project import Project


def level_file_of(project: "Project", scenario: Document) -> str:
    """Or "" if it has a room of its own."""
    level = scenario.get("level") or project.documents.get(settings.FILE, {}).get("start_level")
    name = str(level or next(iter(project.library.names("levels")), ""))
    return "" if scenario.get("room") else project.library.file("levels", name)


SCENARIO = AssetKind(
    "scenarios",
    "scenario",
    "flask-outline",
    {"format": FORMAT},
    lambda _: ScenarioFile,
    {("level",): "levels"},
    can_be_named=False,
    level_of=level_file_of,
)
ASSET_KINDS = (SCENARIO,)
