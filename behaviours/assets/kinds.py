"""The declarations of a kind of asset and of a table, and the kinds that need no world."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec

from behaviours.assets.blackboards import BlackboardFile
from behaviours.assets.files import FORMAT, Document
from behaviours.assets.layouts import Layout
from behaviours.assets.problems import Place


class AssetKind(NamedTuple):
    """One kind of file in a project, such as a tree. Each kind has a folder of its own."""

    folder: str
    noun: str
    icon: str
    template: Document  # What a new one holds.
    # Given the project, whose Python may add fields, the type whose fields are the file's.
    struct: Callable[[Any], type] | None = None
    # What each field names, such as "archetypes", by its path, in which "*" is each item of a list or object.
    references: Mapping[tuple[str, ...], str] = {}
    suffix: str = ".json"
    can_be_named: bool = True  # Whether another file, or an `asset` key, can hold the name of one.
    declares_keys: bool = False
    # Reads those that an archetype lists, in the field of the folder's name. It gets the library, the name,
    # the file and place that name it, and a report; and gives None after an error.
    read: Callable[..., Any] | None = None
    # Where a file reads keys of whichever tree names it, as {"key": NAME}, and which. It can also
    # give a field called "expression", whose renaming is then its `Naming`'s to do.
    keys_in: Callable[[Document], Iterable[tuple[Place, str]]] | None = None
    # Only for tests of the game, which runs whatever is wrong with them. Given the project and a test, the
    # file of the level that it runs in, or "" if it makes its own.
    level_of: Callable[[Any, Document], str] | None = None
    shipped: Callable[[], Mapping[str, Document]] = dict  # Those that come with Skulk, by name.
    is_generated: bool = False  # A program writes it, so the studio does not offer a new one.
    layout: Layout = Layout()  # How it is compared and merged.

    def holds(self, file: str) -> bool:
        """Whether a file, such as "trees/enemies/orc.json", is of this kind. A picture beside it is not."""
        return file.startswith(f"{self.folder}/") and file.lower().endswith(self.suffix)


class Table(NamedTuple):
    """A table that Skulk finds by its name, and reads. Any other is a project's own data."""

    name: str
    row: type[msgspec.Struct]
    is_ranked: bool = False  # A name has a row for each rank.
    asset_kind: str = ""  # The folder of the kind, if its rows are assets too.
    defaults: Mapping[str, Any] = {}  # For such a row, where they are not the kind's.
    setting: str = ""  # The field of project.json without which it is not read.
    node: str = ""  # The type of node without which it is not read.
    groups: Mapping[str, str] = {}  # The columns whose texts many rows share, and the kind of name of each.
    template: tuple[tuple[str, ...], ...] = ()  # The rows that a new table of this name starts with.


def folder_of(file: str) -> str:
    """That of its kind: "trees", for "trees/enemies/orc.json"."""
    return file.partition("/")[0]


def parent_of(file: str) -> str:
    """The folder that it is directly in: "trees/enemies", for "trees/enemies/orc.json"."""
    return file.rpartition("/")[0]


def is_in_subfolder(file: str) -> bool:
    return file.count("/") > 1


TREE = AssetKind(
    "trees",
    "tree",
    "file-tree",
    {"format": FORMAT, "keys": {}, "root": {"type": "Selector", "id": "top"}},
    references={("blackboard",): "blackboards"},
    declares_keys=True,
    layout=Layout("tree"),
)
BLACKBOARD = AssetKind(
    "blackboards",
    "blackboard",
    "table",
    {"format": FORMAT, "keys": {}},
    lambda _: BlackboardFile,
    {("extends",): "blackboards"},
    declares_keys=True,
)
TABLE = AssetKind(
    "tables",
    "table",
    "table-large",
    {"delimiter": ",", "marked": False, "rows": [["name", "range", "damage"], ["pistol", "10", "25"]]},
    suffix=".csv",
    can_be_named=False,
    layout=Layout("table"),
)
