"""Where a project's files name an asset or a key."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.kinds import TREE, folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import Place
from behaviours.engine.declaring import Param, bound_key
from behaviours.engine.pausing import give_way
from behaviours.expressions.parsing import parse_expression, parse_script
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.disjoint_sets import DisjointSets
from behaviours.senses.bindings import bindings_in
from behaviours.trees.document import walk
from runtime.names.finding import agents_in, expressions_in, keys_declared, names_in, texts_naming
from runtime.names.naming import Mention, Reach, Text, as_object, namings
from runtime.project.asset_kinds import ARCHETYPE, ASSET_KINDS, is_like_a_level
from runtime.project.project import Project


def asset_mentions(project: Project, asset: str) -> list[Mention]:
    """`asset` is a file, such as "trees/guard.json". Of a table of assets, it is the rows that are named."""
    library, table = project.library, project.library.table_in(asset)
    kind = table.asset_kind if table and table.asset_kind else folder_of(asset)
    names = [name for name in library.names(kind) if library.file(kind, name) == asset] or [asset_name(asset)]
    texts = (text for name in names for text in texts_naming(project, kind, name))
    return list(dict.fromkeys(Mention(text.file, text.place) for text in texts))


def is_world_key(project: Project, name: str, reach: Reach) -> bool:
    """Whether the files in which the name means one key declare it for the whole world."""
    declared = (keys_declared(file, project.documents.get(file, {})).get(name) for file, _ in reach)
    return any(as_object(one).get("scope") == "world" for one in declared)


def reach_of_key(project: Project, file: str, key: str) -> set[tuple[str, Place]]:
    """The files, and placed agents, in which a name means the key that this file declares.

    Those are all that are linked to it by a tree, a blackboard, a slot or an `extends`; and for a team or
    world key, all that are linked to any file which declares it so.
    """
    linked = DisjointSets[tuple[str, Place]]()
    for link in _links(project, key):
        linked.join(link)
    sharing = [
        own
        for own, document in project.documents.items()
        if as_object(keys_declared(own, document).get(key)).get("scope") in ("team", "world")
    ]
    if file in sharing:
        linked.join((own, ()) for own in sharing)
    group = linked.set_of((file, ()))
    return {one for one in linked.members() if linked.set_of(one) == group}


def _links(project: Project, key: str) -> Iterator[tuple[tuple[str, Place], tuple[str, Place]]]:
    """Each is a file or a placed agent, and an asset that it names and shares the key's name with."""
    library = project.library
    for text, kinds, _ in names_in(project):
        if kinds.keys().isdisjoint(ASSET_KINDS):
            continue
        give_way()
        agent = text.place[:2] if is_like_a_level(text.file) else ()
        holder = text.file, agent
        is_in_test = library.kind_of(text.file).level_of  # Using two agents does not make their keys one.
        for kind in (ASSET_KINDS[folder] for folder in kinds if folder in ASSET_KINDS):
            named = library.file(kind.folder, text.value)
            if (kind.declares_keys or kind is ARCHETYPE) and not is_in_test:
                yield holder, (named, ())
            elif places_reading(project, named, key):
                users = [(tree, ()) for tree in kinds[kind.folder]] if is_in_test else [holder]
                yield from ((user, (named, ())) for user in users)


def places_reading(project: Project, file: str, key: str) -> list[Place]:
    """Where an asset reads that key of whichever tree names it."""
    keys_in = project.library.kind_of(file).keys_in
    found = keys_in(project.documents.get(file, {})) if keys_in else ()
    return [place for place, name in found if name == key]


def key_mentions(project: Project, declaring: str, key: str) -> list[Mention]:
    """Every use of the key that a file declares. It reads the raw files, so those with errors count too."""
    found, reach = [], reach_of_key(project, declaring, key)
    files = {file for file, _ in reach}
    for file, document in project.documents.items():
        if file not in files:
            continue
        give_way()
        found += [Mention(file, place) for place in places_reading(project, file, key)]
        if TREE.holds(file):
            for place, param, raw in _parameters(project, document):
                found += [
                    Mention(file, place, writes) for name, writes in set(_keys_in(param, raw)) if name == key
                ]
        for place, agent in agents_in(file, document):
            found += [Mention(file, (*place, *inner), True) for inner in places_writing(project, agent, key)]
            reading = [*places_bound(project, agent, key), *dict(expressions_reading(agent, key))]
            found += [Mention(file, (*place, *inner)) for inner in reading]
    found = [one for one in found if (one.file, ()) in reach or (one.file, one.place[:2]) in reach]
    found += [Mention(text.file, text.place) for text in texts_naming_key(project, key, reach)]
    found += [mention for one in namings() for mention in one.key_mentions(project, key, reach)]
    return sorted(found, key=lambda mention: mention.writes, reverse=True)


def names_key(label: object, key: str) -> bool:
    """Outside a tree, a subtree's private key is named after the address of its use, as in `look/turns`."""
    return isinstance(label, str) and label.rpartition("/")[2] == key


def places_writing(project: Project, agent: Document, key: str) -> Iterator[Place]:
    """Where an agent's fields have a sense fill the key, or give it a starting value."""
    for sense in project.senses:
        writes = as_object(as_object(agent.get(sense)).get("writes"))
        yield from ((sense, "writes", field) for field, name in writes.items() if names_key(name, key))
    yield from (("keys", name) for name in as_object(agent.get("keys")) if names_key(name, key))


def places_bound(project: Project, agent: Document, key: str) -> list[Place]:
    """Where a number of an agent's senses follows the key."""
    return [one.path for one in bindings_in(agent, project.archetype_type) if names_key(one.key, key)]


def expressions_reading(agent: Document, key: str) -> Iterator[tuple[Place, str]]:
    """Those in an agent's own fields. One that does not parse is left out."""
    for place, source in expressions_in(agent):
        with suppress(ExpressionError):
            if any(one.kind == "key" and one.value == key for one in parse_expression(source).walk()):
                yield place, source


def texts_naming_key(project: Project, key: str, reach: Reach) -> list[Text]:
    """Those by which `number_of` asks any agent for it; none if they could mean another tree's key."""
    for file, document in project.documents.items():
        if (file, ()) not in reach and key in keys_declared(file, document):
            return []
    return texts_naming(project, "keys", key)


def keys_named(project: Project, parts: list[Document]) -> set[str]:
    """The keys that these nodes, or anything on or beneath them, name."""
    parameters = _parameters(project, {"drafts": parts})
    return {name for _, param, raw in parameters for name, _ in _keys_in(param, raw)}


def _parameters(project: Project, tree: Document) -> Iterator[tuple[Place, Param | None, Any]]:
    for place, part in walk(tree):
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
