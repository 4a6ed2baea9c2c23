"""Where a project's files name an asset or a key."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.kinds import BLACKBOARD, TREE, folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.engine.declaring import Param, bound_key
from behaviours.expressions.parsing import parse_expression, parse_script
from behaviours.expressions.tokens import ExpressionError
from behaviours.trees.document import walk
from runtime.features.queries.assets import QUERY
from runtime.features.queries.document import keys_in
from runtime.names.finding import agents_in, as_object, names_in, texts_naming
from runtime.names.flow import Text
from runtime.project.asset_kinds import LEVEL
from runtime.project.project import Project
from runtime.scenarios import mentions as scenarios
from runtime.scenarios.assets import SCENARIO


class Mention(NamedTuple):
    """A place in a file that names an asset or a key."""

    file: str
    place: Place
    writes: bool = False


def asset_mentions(project: Project, asset: str) -> list[Mention]:
    """`asset` is a file, such as "trees/guard.json"."""
    kind, library = folder_of(asset), project.library
    if kind == "tables":  # It is its rows that are named.
        kind = "abilities"
    names = [name for name in library.names(kind) if library.file(kind, name) == asset] or [asset_name(asset)]
    texts = (text for name in names for text in texts_naming(project, kind, name))
    return list(dict.fromkeys(Mention(text.file, text.place) for text in texts))


def reach_of_key(project: Project, file: str, key: str) -> set[tuple[str, Place]]:
    """The files, and placed agents, in which a name means the key that this file declares.

    Those are all that are linked to it by a tree, a blackboard, a slot or an `extends`; and for a team or
    world key, all that are linked to any file which declares it so.
    """

    def is_shared(document: Document) -> bool:
        return as_object(as_object(document.get("keys")).get(key)).get("scope") in ("team", "world")

    import networkx  # Here, as it is slow to import and most starts need none of it.

    graph: networkx.Graph[tuple[str, Place]] = networkx.Graph()
    graph.add_node((file, ()))
    for text, kinds, _ in names_in(project):
        holders = [(text.file, text.place[:2] if LEVEL.holds(text.file) else ())]
        is_in_scenario = SCENARIO.holds(text.file)  # Using two agents does not make their keys one.
        for kind in () if is_in_scenario else kinds.keys() & {"trees", "blackboards", "archetypes"}:
            graph.add_edge(holders[0], (project.library.file(kind, text.value), ()))
        query = project.library.file("queries", text.value)
        if "queries" in kinds and any(used == key for _, used in keys_in(project.documents.get(query, {}))):
            holders = [(tree, ()) for tree in kinds["queries"]] if is_in_scenario else holders
            graph.add_edges_from((holder, (query, ())) for holder in holders)
    for own, document in project.documents.items():
        if (
            (TREE.holds(own) or BLACKBOARD.holds(own))
            and is_shared(document)
            and is_shared(project.documents[file])
        ):
            graph.add_edge((own, ()), (file, ()))
    return set(networkx.node_connected_component(graph, (file, ())))


def key_mentions(project: Project, declaring: str, key: str) -> list[Mention]:
    """Every use of the key that a file declares. It reads the raw files, so those with errors count too."""
    found, reach = [], reach_of_key(project, declaring, key)
    for file, document in project.documents.items():
        if QUERY.holds(file):
            found += [Mention(file, place) for place, name in keys_in(document) if name == key]
        for place, param, raw in _parameters(project, file, document):
            found += [
                Mention(file, place, writes) for name, writes in set(_keys_in(param, raw)) if name == key
            ]
        for place, fields in agents_in(file, document):
            for sense in project.senses:
                writes = as_object(as_object(fields.get(sense)).get("writes"))
                found += [
                    Mention(file, (*place, sense, "writes", one), True)
                    for one in writes
                    if writes[one] == key
                ]
            found += [Mention(file, (*place, "keys", key), True)] * (key in as_object(fields.get("keys")))
    found = [one for one in found if (one.file, ()) in reach or (one.file, one.place[:2]) in reach]
    found += [Mention(text.file, text.place) for text in texts_naming_key(project, key, reach)]
    for file, document in project.documents.items():
        places = scenarios.key_places(project, document, key, reach) if SCENARIO.holds(file) else ()
        found += [Mention(file, place, place[0] != "expect") for place in places]
    return sorted(found, key=lambda mention: mention.writes, reverse=True)


def texts_naming_key(project: Project, key: str, reach: set[tuple[str, Place]]) -> list[Text]:
    """Those by which `number_of` asks any agent for it; none if they could mean another tree's key."""
    for file, document in project.documents.items():
        is_other = (TREE.holds(file) or BLACKBOARD.holds(file)) and (file, ()) not in reach
        if is_other and key in as_object(document.get("keys")):
            return []
    return texts_naming(project, "keys", key)


def keys_named(project: Project, parts: list[Document]) -> set[str]:
    """The keys that these nodes, or anything on or beneath them, name."""
    parameters = _parameters(project, "trees/", {"drafts": parts})
    return {name for _, param, raw in parameters for name, _ in _keys_in(param, raw)}


def _parameters(project: Project, file: str, document: Document) -> Iterator[tuple[Place, Param | None, Any]]:
    for place, part in walk(document) if TREE.holds(file) else ():
        cls = project.catalog.get(str(part.get("type")))
        for name, raw in as_object(part.get("params")).items():
            yield (*place, "params", name), cls.params.get(name) if cls else None, raw


def _keys_in(param: Param | None, raw: Any) -> Iterator[tuple[str, bool]]:
    """Each key in a parameter, and whether it is written."""
    role, writes = (param.role, param.writes) if param else ("value", False)
    if role in ("key", "keys"):
        names = raw if isinstance(raw, list) else [bound_key(raw) or raw]
        yield from ((name, writes) for name in names if isinstance(name, str))
    elif role in ("bindings", "ports") or bound_key(raw):
        values = as_object(raw).values() if role in ("bindings", "ports") else [raw]
        yield from ((name, False) for name in map(bound_key, values) if name)
    elif param and param.is_expression and isinstance(raw, str):
        with suppress(ExpressionError):
            for root in parse_script(raw) if role == "script" else [parse_expression(raw)]:
                if root.kind == "=":
                    yield root.parts[0].value, True
                read = root.parts[1] if root.kind == "=" else root
                yield from ((one.value, False) for one in read.walk() if one.kind == "key")
