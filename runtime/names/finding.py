"""Every text by which a project's files name something, such as an asset, a table's row or an id.

It reads the raw files, so those with errors count too.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE, folder_of
from behaviours.assets.library import composed
from behaviours.assets.problems import Place
from behaviours.assets.tables import field_name, header_row
from behaviours.engine.pausing import give_way
from behaviours.keys.declarations import OWN_KEYS
from behaviours.trees.document import members, walk
from runtime.names.flow import KIND_OF_TYPE, FileFlow, NameFlow, members_in
from runtime.names.naming import ANY_ASSET, KeyValue, Text, as_object, namings, values_at
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS, LEVEL, is_like_a_level
from runtime.project.asset_library import AssetLibrary
from runtime.project.project import Project


class Name(NamedTuple):
    """A text in a project's files that names something, such as an asset or an id.

    `kinds` has each kind that it may name, with the files that use it as that.
    """

    text: Text
    kinds: Mapping[str, Collection[str]]
    is_compared: bool  # It is tested for, and never written to a key.


class _Found(NamedTuple):
    """The places in one document that may name something. Finding them needs no other file."""

    uses: list[tuple[list[Hashable | None], str]]  # Texts, and the kind that they name.
    key_values: list[KeyValue]
    sense_keys: list[tuple[Document, str, str]]  # An agent, a key that a sense fills, and with what kind.
    expressions: list[tuple[Place, str, Document | None]]  # Each with whose keys it reads, if any.
    parts: list[tuple[Place, Document]]


class _TextKeys:
    """The keys that can hold a text. Each is known by its name and its type, whichever tree declares it."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._types = defaultdict(set, {name: {spec.type.name} for name, spec in OWN_KEYS.items()})
        for file, document in project.documents.items():
            for name, fields in keys_declared(file, document).items():
                self._types[name].add(_item_type(fields))

    def all(self) -> Iterator[tuple[str, str]]:
        return ((name, kind) for name, kinds in self._types.items() for kind in kinds)

    def find(self, holder: Document, name: str) -> tuple[str, str] | None:
        """The one that a name means in a tree, a blackboard or an agent's fields."""
        if not (kinds := self._types.get(name)):
            return None
        kind = next(iter(kinds)) if len(kinds) == 1 else self._nearest_type(holder, name)
        return (name, kind) if kind in ("string", *KIND_OF_TYPE) else None

    def _nearest_type(self, holder: Document, name: str) -> str:
        """Goes from an agent to its archetypes, their tree and its blackboards."""
        library = self._project.library
        is_board = any("type" in as_object(one) for one in as_object(holder.get("keys")).values())
        folder = "blackboards" if is_board else "archetypes"
        for _ in self._project.documents:  # Which bounds a circle of `extends`.
            if "type" in as_object(fields := as_object(holder.get("keys")).get(name)):
                return _item_type(fields)
            links = {"tree": "trees", "blackboard": "blackboards", "archetype": "archetypes"}
            links["extends"] = folder
            field = next((field for field in links if isinstance(holder.get(field), str)), None)
            if field is None:
                break
            folder = links[field]
            holder = self._project.documents.get(library.file(folder, holder[field]), {})
        return ""


def _item_type(fields: object) -> str:
    declared = as_object(fields)
    return str(declared.get("of" if declared.get("type") in ("list", "trigger") else "type"))


@lru_cache(1)
def names_in(project: Project) -> list[Name]:
    flow = flow_of(project)
    return [Name(text, kinds, text in flow.compared) for text, kinds in flow.texts() if kinds]


@lru_cache(1)
def flow_of(project: Project) -> NameFlow:
    """A key is in it as its name and the name of its type."""
    flow, keys, of_keys = NameFlow(), _TextKeys(project), FileFlow(project, "")
    for name, kind in keys.all():
        if kind in KIND_OF_TYPE:
            of_keys.use([(name, kind)], KIND_OF_TYPE[kind])
    for name, kind in (pair for one in namings() for pair in one.own_keys.items()):
        of_keys.use([(name, "asset")], kind)
    flow.add(of_keys)
    for file in _READINGS.keys() - project.documents.keys():
        _READINGS.pop(file, None)
    for file, document in project.documents.items():
        give_way()
        if (reading := _READINGS.get(file)) is None or not reading.holds_for(project, document, keys):
            reading = _READINGS[file] = _Reading(project, file, keys)
        flow.add(reading.flow)
    return flow


class _Reading:
    """One file's part of the flow, with all that it depends on."""

    def __init__(self, project: Project, file: str, keys: _TextKeys) -> None:
        self._document = project.documents[file]
        self._types = project.catalog, project.functions
        self._asked: dict[tuple[int, str], tuple[Document, Hashable]] = {}  # What each key's name meant.
        self.flow = flow = FileFlow(project, file)

        def find(holder: Document, name: str) -> Hashable:
            self._asked[id(holder), name] = holder, (key := keys.find(holder, name))
            return key

        found = _found_in(file, self._document)
        for texts, kind in found.uses:
            flow.use(texts, kind)
        for place, holder, key, raw in found.key_values:
            flow.join([find(holder, key), *members_in(file, place, raw)])
        for agent, key, kind in found.sense_keys:
            flow.use([find(agent, key)], kind)
        for place, source, owner in found.expressions:
            give_way()
            flow.read_expression(place, source, (lambda _: None) if owner is None else partial(find, owner))
        for place, part in found.parts:
            give_way()
            if cls := project.catalog.get(str(part.get("type"))):
                flow.read_part(place, cls, as_object(part.get("params")), partial(find, self._document))

    def holds_for(self, project: Project, document: Document, keys: _TextKeys) -> bool:
        return (
            document is self._document
            and self._types == (project.catalog, project.functions)
            and all(keys.find(holder, name) == key for (_, name), (holder, key) in self._asked.items())
        )


# By file, as it was last seen. So after an edit, only the edited files are searched again.
_READINGS: dict[str, _Reading] = {}


def _found_in(file: str, document: Document) -> _Found:
    found, agents = _Found([], [], [], [], []), dict(agents_in(file, document))
    for place, kind, raw in _fields(file, document, agents):
        found.uses.append((members_in(file, place, raw), kind))
    found.uses.extend(([text], kind) for text, kind in _other_texts(file, document))
    found.key_values.extend(_key_values(file, document, agents))
    for path, kind in (pair for one in namings() for pair in one.sense_keys.items()):
        for agent in agents.values():
            found.sense_keys.extend((agent, str(key), kind) for _, key in values_at(agent, path))
    for start, agent in agents.items():
        found.expressions.extend(((*start, *place), source, agent) for place, source in expressions_in(agent))
    for path in (path for one in namings() for path in one.expressions.get(folder_of(file), ())):
        found.expressions.extend((place, str(source), None) for place, source in values_at(document, path))
    for place, source in (pair for one in namings() for pair in one.other_expressions(file, document)):
        found.expressions.append((place, source, document))
    if TREE.holds(file):
        found.parts.extend(walk(document))
    return found


def texts_naming(project: Project, kind: str, name: str) -> list[Text]:
    """A text in an `asset` key of no known kind counts too, if no other kind has an asset of that name."""
    name = composed(name)
    owners = {own for own, one in ASSET_KINDS.items() if one.can_be_named and project.library.has(own, name)}
    return [
        text
        for text, kinds, _ in names_in(project)
        if composed(text.value) == name
        and (kind in kinds or (set(kinds) == {ANY_ASSET} and owners == {kind}))
    ]


def agents_in(file: str, document: Document) -> Iterator[tuple[Place, Document]]:
    """An archetype itself, or the agents that a file places."""
    if ARCHETYPE.holds(file):
        yield (), document
    elif is_like_a_level(file):
        yield from ((("agents", index), agent) for index, agent in members(document, "agents"))
    else:
        yield from (pair for one in namings() for pair in one.agents(file, document))


def expressions_in(agent: Document) -> Iterator[tuple[Place, str]]:
    """Those in an agent's own fields."""
    for path in (path for one in namings() for path in one.agent_expressions if path[0] in agent):
        yield from ((place, raw) for place, raw in values_at(agent, path) if isinstance(raw, str))


def keys_declared(file: str, document: Document) -> Document:
    return as_object(document.get("keys")) if AssetLibrary.kind_of(file).declares_keys else {}


def world_key_names(project: Project) -> Iterator[str]:
    """Those that any file declares."""
    for document in project.documents.values():
        for group in ("keys", "user_keys"):
            declared = as_object(document.get(group)).items()
            yield from (name for name, fields in declared if as_object(fields).get("scope") == "world")


def cells_in(file: str, document: Document) -> Iterator[tuple[Place, str, str]]:
    """Of a table that Skulk knows: the place, heading and text of each that is not empty."""
    if not AssetLibrary.table_in(file) or (top := header_row(document)) is None:
        return
    headings = [field_name(cell) for cell in document["rows"][top]]
    for index, row in enumerate(document["rows"][top + 1 :], top + 1):
        for at, (heading, cell) in enumerate(zip(headings, row, strict=False)):
            if cell.strip():
                yield ("rows", index, at), heading, cell


def _fields(
    file: str, document: Document, agents: Mapping[Place, Document]
) -> Iterator[tuple[Place, str, Any]]:
    """Those that hold names of one kind: the place, that kind, and whatever is there."""
    own = LEVEL if is_like_a_level(file) else AssetLibrary.kind_of(file)
    for references in (own.references, *(one.fields.get(own.folder, {}) for one in namings())):
        for path, kind in references.items():
            yield from ((place, kind, raw) for place, raw in values_at(document, path))
    agent_fields = [pair for one in namings() for pair in one.agent_fields.items()]
    for start, agent in agents.items():
        for path, kind in agent_fields:
            if path[0] in agent:
                yield from ((place, kind, raw) for place, raw in values_at(agent, path, start))


def _other_texts(file: str, document: Document) -> Iterator[tuple[Text, str]]:
    kinds = {heading: kind for one in namings() for heading, kind in one.columns.items()}
    for place, heading, cell in cells_in(file, document):
        if heading in kinds:
            yield Text(file, place, cell.strip()), kinds[heading]
    for naming in namings():
        yield from naming.texts(file, document)


def _key_values(file: str, document: Document, agents: Mapping[Place, Document]) -> Iterator[KeyValue]:
    for name, fields in keys_declared(file, document).items():
        yield ("keys", name, "default"), document, name, as_object(fields).get("default")
    for place, agent in agents.items():
        for name, raw in as_object(agent.get("keys")).items():
            yield (*place, "keys", name), agent, name, raw
    for naming in namings():
        yield from naming.key_values(file, document)
