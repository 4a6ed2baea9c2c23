"""Every text by which a project's files name an asset, a table's row, an id or a kind of noise.

It reads the raw files, so those with errors count too.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.kinds import BLACKBOARD, TABLE, TREE, folder_of
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import Place
from behaviours.assets.tables import field_name, header_row
from behaviours.keys.declarations import OWN_KEYS
from behaviours.trees.document import members, walk
from runtime.features.combat.tables import SPELLS, WEAPONS
from runtime.features.rpg.character import CONSUMABLE
from runtime.features.rpg.rows import TABLES
from runtime.names.flow import ANY_ASSET, KIND_OF_TYPE, NameFlow, Text, members_in
from runtime.project import settings
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS, LEVEL
from runtime.project.project import Project
from runtime.scenarios import mentions as scenarios
from runtime.scenarios.assets import SCENARIO

_STAT_COLUMNS = ("stats", "feeds", "rates", "pool")
_KIND_OF_COLUMN = {
    "summons": "archetypes",
    "noise_kind": "noises",
    "status": "statuses",
    "spell": "abilities",
    "tree": "talent_trees",
    "effect": "affixes",
}
# In a list of stats, with or without amounts.
_STAT = re.compile(r"(?:^|[,;])\s*([^\W\d][\w ]*?)(?=\s*(?:$|[,;:=]|\s[-+−.\d]))")

Fields = Iterator[tuple[Place, str, Any]]  # The place, the kind that it names, and a text or a list of them.


class Name(NamedTuple):
    """A text in a project's files that names something, such as an asset or an id.

    `kinds` has each kind that it may name, with the files that use it as that.
    """

    text: Text
    kinds: Mapping[str, Collection[str]]
    is_compared: bool  # It is tested for, and never written to a key.


class _TextKeys:
    """The keys that can hold a text. Each is known by its name and its type, whichever tree declares it."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._types = defaultdict(set, {name: {spec.type.name} for name, spec in OWN_KEYS.items()})
        for file, document in project.documents.items():
            for name, fields in as_object(document.get("keys")).items():
                if TREE.holds(file) or BLACKBOARD.holds(file):
                    self._types[name].add(_item_type(fields))

    def all(self) -> Iterator[tuple[str, str]]:
        return ((name, kind) for name, kinds in self._types.items() for kind in kinds)

    def find(self, holder: Document, name: str) -> tuple[str, str] | None:
        """The one that a name means in a tree, a blackboard or an agent's fields."""
        kinds = self._types.get(name, set())
        kind = next(iter(kinds)) if len(kinds) == 1 else self._nearest_type(holder, name) if kinds else ""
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
    flow, keys = NameFlow(), _TextKeys(project)
    for name, kind in keys.all():
        if kind in KIND_OF_TYPE:
            flow.use([(name, kind)], KIND_OF_TYPE[kind], "")
    flow.use([("self.weapon", "asset")], "abilities", "")
    for file, document in project.documents.items():
        for place, kind, raw in _fields(project, file, document):
            flow.use(members_in(file, place, raw), kind, file)
        for text, kind in _parts_of_texts(file, document):
            flow.use([text], kind, file)
        for place, holder, key, raw in _values_of_keys(file, document):
            flow.join([keys.find(holder, key), *members_in(file, place, raw)])
        for _, agent in agents_in(file, document):
            for sense, field, kind in (("orders", "ability", "abilities"), ("hearing", "kind", "noises")):
                key = str(as_object(as_object(agent.get(sense)).get("writes")).get(field))
                flow.use([keys.find(agent, key)], kind, file)
        for place, part in walk(document) if TREE.holds(file) else ():
            if cls := project.catalog.get(str(part.get("type"))):
                flow.read_part(file, place, cls, as_object(part.get("params")), partial(keys.find, document))
    return [Name(text, kinds, text in flow.compared) for text, kinds in flow.texts() if kinds]


def texts_naming(project: Project, kind: str, name: str) -> list[Text]:
    """A text in an `asset` key of no known kind counts too, if no other kind has an asset of that name."""
    name = composed(name)
    owners = {
        own
        for own in ASSET_KINDS
        if own not in ("scenarios", "tables") and name in project.library.names(own)
    }
    return [
        text
        for text, kinds, _ in names_in(project)
        if composed(text.value) == name
        and (kind in kinds or (set(kinds) == {ANY_ASSET} and owners == {kind}))
    ]


def agents_in(file: str, document: Document) -> Iterator[tuple[Place, Document]]:
    """An archetype itself, or the agents that a level or a scenario places."""
    if ARCHETYPE.holds(file):
        yield (), document
    elif SCENARIO.holds(file):
        yield from scenarios.placed_in(document)
    elif LEVEL.holds(file):
        yield from ((("agents", index), agent) for index, agent in members(document, "agents"))


def as_object(value: object) -> Document:
    return value if isinstance(value, dict) else {}


def _fields(project: Project, file: str, document: Document) -> Fields:
    """Those that hold names of one kind, whatever they hold."""

    def at(kind: str, *place: str) -> tuple[Place, str, Any]:
        holder = as_object(document.get(place[0])) if len(place) > 1 else document
        return place, kind, holder.get(place[-1])

    folder = folder_of(file)
    if file == settings.FILE:
        yield from (at("levels", "start_level"), at("levels", "rpg", "depths"))
        yield at("items", "rpg", "starting_items")
    elif folder in ASSET_KINDS:
        yield from (at(kind, *place) for place, kind in ASSET_KINDS[folder].references.items())
    if LEVEL.holds(file):
        for index, thing in members(document, "things"):
            yield ("things", index, "ability"), "abilities", thing.get("ability")
    elif SCENARIO.holds(file):
        yield from scenarios.names_in(document)
    for place, agent in agents_in(file, document):
        for field, kind in (("archetype", "archetypes"), ("tree", "trees"), ("abilities", "abilities")):
            yield (*place, field), kind, agent.get(field)
        for slot, tree in as_object(agent.get("slots")).items():
            yield (*place, "slots", slot), "trees", tree
        yield (*place, "hearing", "kinds"), "noises", as_object(agent.get("hearing")).get("kinds")


def _parts_of_texts(file: str, document: Document) -> Iterator[tuple[Text, str]]:
    """Names that are not the whole of a JSON value, each with its kind."""
    stats = [((*place, "creature"), agent.get("creature")) for place, agent in agents_in(file, document)]
    for index, one in members(document, "inputs") if SCENARIO.holds(file) else ():
        stats.append((("inputs", index), one))
        if (ability := str(one.get("ability"))).startswith(CONSUMABLE):
            span = len(CONSUMABLE), len(ability)
            yield Text(file, ("inputs", index, "ability"), ability[span[0] :], span), "items"
    for place, holder in stats:
        for stat in as_object(as_object(holder).get("stats")):
            yield Text(file, (*place, "stats", stat), stat, is_field=True), "stats"
    if TABLE.holds(file) and (table := asset_name(file).casefold()) in (*TABLES, SPELLS, WEAPONS):
        yield from _cells(file, document, table)


def _cells(file: str, document: Document, table: str) -> Iterator[tuple[Text, str]]:
    if (top := header_row(document)) is None:
        return
    kinds = _KIND_OF_COLUMN | ({"chance": "stats"} if table == "statuses" else {})
    headings = [field_name(cell) for cell in document["rows"][top]]
    for index, row in enumerate(document["rows"][top + 1 :], top + 1):
        for at, (heading, cell) in enumerate(zip(headings, row, strict=False)):
            if heading in kinds and cell.strip():
                yield Text(file, ("rows", index, at), cell.strip()), kinds[heading]
            elif heading in _STAT_COLUMNS:
                for found in _STAT.finditer(cell):
                    yield Text(file, ("rows", index, at), field_name(found[1]), found.span(1)), "stats"


def _values_of_keys(file: str, document: Document) -> Iterator[tuple[Place, Document, str, Any]]:
    """Defaults, starting values, and what a scenario writes or expects; each with its holder and its key."""
    if TREE.holds(file) or BLACKBOARD.holds(file):
        for name, fields in as_object(document.get("keys")).items():
            yield ("keys", name, "default"), document, name, as_object(fields).get("default")
    agents = dict(agents_in(file, document))
    for place, agent in agents.items():
        for name, raw in as_object(agent.get("keys")).items():
            yield (*place, "keys", name), agent, name, raw
    by_id = {str(agent.get("id")): agent for agent in agents.values()}
    for place, item in scenarios.items_in(document) if SCENARIO.holds(file) else ():
        key = str(item.get("key")).rpartition("/")[2]
        yield (*place, "value"), by_id.get(str(item.get("agent")), {}), key, item.get("value")
