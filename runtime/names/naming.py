"""How a feature tells what the texts in a project's files name, so that renames and lint follow them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from runtime.plugins.discovery import classes_of
from runtime.project import settings
from runtime.project.project import Project

# Besides assets and rows of tables, a text can name these, "zones", "keys", or a kind that a feature adds.
ANY_ASSET, ENTITIES = "assets", "entities"
References = Mapping[tuple[str, ...], str]  # As in `AssetKind.references`.
# The files and placed agents in which a name means one key.
Reach = Collection[tuple[str, Place]]
# Where a value is given to a key: the place, the fields of the key's owner, the key's name, and the value.
KeyValue = tuple[Place, Document, str, Any]


class Text(NamedTuple):
    """A text that a file holds. With a `span`, it is that part of an expression or of a cell."""

    file: str
    place: Place
    value: str
    span: tuple[int, int] | None = None
    is_field: bool = False  # It is the last step of its place, and not the value there.


class Mention(NamedTuple):
    """A place in a file that names an asset or a key."""

    file: str
    place: Place
    writes: bool = False


class Naming:
    """The base of what a feature's `names` module declares. Each table gives the kind that a text names.

    The methods get raw files, errors and all.
    """

    fields: ClassVar[Mapping[str, References]] = {}  # By the folder of a kind of asset, or project.json.
    agent_fields: ClassVar[References] = {}  # Of an archetype, and of an agent wherever it is placed.
    sense_keys: ClassVar[References] = {}  # Such fields that give a key, and what that key's texts name.
    agent_expressions: ClassVar[tuple[tuple[str, ...], ...]] = ()  # Such fields that hold an expression.
    # By the folder of a kind of asset, its own fields that hold a condition.
    expressions: ClassVar[Mapping[str, tuple[tuple[str, ...], ...]]] = {}
    own_keys: ClassVar[Mapping[str, str]] = {}  # By an `asset` key that every agent has.
    parameters: ClassVar[Mapping[str, str]] = {}  # By the name of any node's parameter.
    among: ClassVar[tuple[str, ...]] = ()  # Kinds that a parameter names if it is picked from `among` them.
    functions: ClassVar[Mapping[str, str]] = {}  # By the expression function that takes the text.
    columns: ClassVar[Mapping[str, str]] = {}  # By a heading of any table that Skulk reads.
    known: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # By kind, the names that mean something to it.

    def texts(self, file: str, document: Document) -> Iterable[tuple[Text, str]]:
        """The names that those tables cannot describe, each with its kind."""
        return ()

    def other_expressions(self, file: str, document: Document) -> Iterable[tuple[Place, str]]:
        """Those that `expressions` cannot describe, such as a table's."""
        return ()

    def agents(self, file: str, document: Document) -> Iterable[tuple[Place, Document]]:
        """Those that a file of its own kind places."""
        return ()

    def key_values(self, file: str, document: Document) -> Iterable[KeyValue]:
        """Those in a file of its own kind, apart from its agents' starting values."""
        return ()

    def key_mentions(self, project: Project, key: str, reach: Reach) -> Iterable[Mention]:
        """In files of its own kind. Each place holds the key's name, or under "keys" ends in it."""
        return ()

    def follow_key(self, project: Project, old: str, new: str, reach: Reach) -> dict[str, Document]:
        """The files that change with a key's name, where `key_mentions` cannot say how."""
        return {}

    def namesakes(self, project: Project, kind: str, name: str) -> Iterable[str]:
        """The other kinds in which something goes by this asset's name, and so is renamed with it."""
        return ()

    def why_fixed(self, project: Project, kind: str, name: str) -> str:
        """Why one of "keys", or a row of the table `kind`, must keep its name; or ""."""
        return ""


class _CoreNaming(Naming):
    """What the fields and functions of the core name."""

    fields = {settings.FILE: {("start_level",): "levels"}}
    agent_fields = {("archetype",): "archetypes", ("tree",): "trees", ("slots", "*"): "trees"}
    functions = {"in_zone": "zones", "number_of": "keys"}


@cache
def namings() -> list[Naming]:
    found = classes_of("names", Naming) + classes_of("names", Naming, "runtime")
    return [_CoreNaming(), *(cls() for cls in found)]


def values_at(raw: Any, path: tuple[str, ...], place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Whatever is at a path of `References`, with its place."""
    if not path:
        yield place, raw
    elif path[0] == "*" and isinstance(raw, dict | list):
        items = raw.items() if isinstance(raw, dict) else enumerate(raw)
        for step, item in items:
            yield from values_at(item, path[1:], (*place, step))
    elif isinstance(raw, dict) and path[0] in raw:
        yield from values_at(raw[path[0]], path[1:], (*place, path[0]))


def as_object(value: object) -> Document:
    return value if isinstance(value, dict) else {}
