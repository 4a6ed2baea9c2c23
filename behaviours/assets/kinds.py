"""The declaration of a kind of asset, and the kinds that need no world."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from behaviours.assets.files import FORMAT, Document


class AssetKind(NamedTuple):
    """One kind of file in a project, such as a tree. Each kind has a folder of its own."""

    folder: str
    noun: str
    icon: str
    template: Document  # What a new one holds.
    # The type whose fields are the file's, for its schema. It is a function, as some are slow to build.
    struct: Callable[[], type] | None = None
    references: Mapping[tuple[str, ...], str] = {}  # Each field that names something, and what it names.
    suffix: str = ".json"
    tables: Mapping[str, Document] = {}  # Those whose rows are of this kind too, each with a row's defaults.
    # Reads those that an archetype lists, in the field of the folder's name. It gets the library, the name,
    # the file and place that name it, and a report; and gives None after an error.
    read: Callable[..., Any] | None = None

    def holds(self, file: str) -> bool:
        """Whether a project's file, such as "trees/guard.json", is of this kind."""
        return file.startswith(f"{self.folder}/")


def folder_of(file: str) -> str:
    return file.partition("/")[0]


def _blackboard_file() -> type:
    from behaviours.keys.declarations import BlackboardFile  # That reads assets, and so imports this.

    return BlackboardFile


TREE = AssetKind(
    "trees",
    "tree",
    "file-tree",
    {"format": FORMAT, "keys": {}, "root": {"type": "Selector", "id": "top"}},
    references={("blackboard",): "blackboards"},
)
BLACKBOARD = AssetKind(
    "blackboards",
    "blackboard",
    "table",
    {"format": FORMAT, "keys": {}},
    _blackboard_file,
    {("extends",): "blackboards"},
)
TABLE = AssetKind(
    "tables",
    "table",
    "table-large",
    {"delimiter": ",", "marked": False, "rows": [["name", "range", "damage"], ["pistol", "10", "25"]]},
    suffix=".csv",
)
