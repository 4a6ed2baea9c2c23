"""Takes a tree apart into its nodes, decorators and services, each with its id and its parent."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.ids import with_id
from behaviours.assets.layouts import Layout
from behaviours.assets.problems import Place
from behaviours.trees.document import GROUPS, members, part_ids, walk, written_id
from runtime.versioning.fields import joined, split
from runtime.versioning.matching import equal_pairs, fingerprint, new_key, similar_pairs
from runtime.versioning.parts import Items, Mark, NewKeys, without

NODES = "<nodes>"  # The field that holds them all.
PARENT = "<parent>"  # A node's field: its parent's key and the list that it is in, or one of the next two.
ROOT, DRAFTS = ("", "root"), ("", "drafts")
Holder = tuple[str, str]


class DerivedId(str):
    """An id that the file leaves out where the node's place gives it."""


class Nodes(Items):
    """All the parts of a tree, in one list."""

    def holder(self, key: str) -> Holder:
        parent: Holder = self[key][PARENT]
        return parent

    def ancestors(self, key: str) -> Iterator[str]:
        """The nearest first. It ends at one that is missing, or that it has given before."""
        seen = set()
        while key in self and (key := self.holder(key)[0]) and key not in seen:
            seen.add(key)
            yield key

    def branch(self, key: str) -> list[str]:
        """It and all beneath it."""
        lists, found, seen = self.lists(), [key], {key}
        for one in found:
            held = [inner for group in GROUPS for inner in lists.get((one, group), ()) if inner not in seen]
            seen.update(held)
            found += held
        return found


def split_tree(tree: Document, layout: Layout, like: Document | None) -> Document:
    old: Nodes = like[NODES] if like else Nodes()
    nodes, ids = Nodes(), part_ids(tree)
    by_id: dict[str, list[str]] = {}
    for key, node in old.items():
        by_id.setdefault(str(node["id"]), []).append(key)
    known: dict[Place, str] = {}
    for place, part in walk(tree):
        if by_id.get(own := written_id(part) or ""):
            known[place] = by_id[own].pop(0)
    claimed, taken, old_lists = set(known.values()), NewKeys(old), old.lists()

    def add(holder: Holder, held: list[tuple[Place, Document]]) -> None:
        if old and any(place not in known for place, _ in held):
            _match(held, ids, known, old_lists.get(holder, []), old, claimed)
        for place, part in held:
            if (key := known.get(place)) is None:
                is_new = like is not None and not written_id(part)
                key = taken.like(new_key([holder, part]) if is_new else ids[place])
            was = old.get(key, {})
            node = split(_own_fields(part, GROUPS), layout, (NODES, "*"), was)
            if not written_id(part) or (isinstance(was.get("id"), DerivedId) and was["id"] == part["id"]):
                node = with_id(node, DerivedId(ids[place]))
            nodes[key], nodes.places[key] = node | {PARENT: holder}, place
            for group in GROUPS:
                if group in part:
                    add((key, group), [((*place, group, at), one) for at, one in members(part, group)])

    fields = _own_fields(tree, ("drafts",))
    if isinstance(tree.get("root"), dict):
        fields["root"] = Mark.NODES
        add(ROOT, [(("root",), tree["root"])])
    add(DRAFTS, [(("drafts", at), one) for at, one in members(tree, "drafts")])
    return {**split(fields, layout, (), like), NODES: nodes}


def _own_fields(part: Document, groups: Iterable[str]) -> Document:
    """Whatever in a list is no node stays where it is."""
    fields = dict(part)
    for group in groups:
        if isinstance(held := part.get(group), list):
            strays = [item for item in held if not isinstance(item, dict)]
            fields[group] = strays or (Mark.NODES if held else Mark.NO_NODES)
    return fields


def _match(
    held: list[tuple[Place, Document]],
    ids: Mapping[Place, str],
    known: dict[Place, str],
    keys: list[str],
    old: Nodes,
    claimed: set[str],
) -> None:
    """Finds, among the old siblings, those that have no id or were given another."""
    was = {at: joined(without(old[key], "id", PARENT)) for at, key in enumerate(keys) if key not in claimed}
    now = {at: without(part, "id", *GROUPS) for at, (place, part) in enumerate(held) if place not in known}
    unnamed = {at: one for at, one in was.items() if isinstance(old[keys[at]]["id"], DerivedId)}
    plain = {at: one for at, one in now.items() if not written_id(held[at][1])}
    pairs = equal_pairs(unnamed, plain)
    is_in_place = unnamed.keys() == plain.keys() and len(held) == len(keys)
    if is_in_place and len(pairs) < len(plain):  # As the studio leaves them: it names any that it moves.
        pairs = {at: at for at in plain}
    for at in was.keys() & now.keys() - pairs.keys() - set(pairs.values()):
        if fingerprint(was[at]) == fingerprint(now[at]):
            pairs[at] = at
    index = {key: at for at, key in enumerate(keys)}
    anchors = {at: index[known[place]] for at, (place, _) in enumerate(held) if known.get(place) in index}
    used = set(pairs.values())
    pairs |= similar_pairs(
        {at: one for at, one in unnamed.items() if at not in used},
        {at: one for at, one in plain.items() if at not in pairs},
        anchors | pairs,
    )
    left = {old[keys[at]]["id"]: at for at in unnamed.keys() - set(pairs.values())}
    for at in plain.keys() - pairs.keys():  # Its neighbours have moved, but its place still gives its id.
        if (own := ids[held[at][0]]) in left and unnamed[left[own]].get("type") == plain[at].get("type"):
            pairs[at] = left[own]
    for at, before in pairs.items():
        known[held[at][0]] = keys[before]
        claimed.add(keys[before])


def joined_tree(parts: Document) -> Document:
    nodes: Nodes = parts[NODES]
    lists = nodes.lists()
    roots = lists.get(ROOT, [])
    drafts = [*lists.get(DRAFTS, ()), *roots[1:]]

    def built(key: str, implied: str) -> Document:
        node, own = without(nodes[key], PARENT), nodes[key]["id"]
        if isinstance(own, DerivedId):
            # Other files may name it, so it keeps the id that it had wherever it now stands.
            if own == key and own.rstrip("'") != implied:
                node["id"] = str(own)
            else:
                own = implied
                del node["id"]
        for group, letter in GROUPS.items():
            held = enumerate(lists.get((key, group), ()))
            _fill(node, group, [built(inner, f"{own}.{letter}{at}") for at, inner in held])
        return _joined_but_nodes(node)

    tree: Document = without(parts, NODES)
    if roots:
        tree["root"] = _Built([built(roots[0], "root")])
    _fill(tree, "drafts", [built(key, f"drafts.{at}") for at, key in enumerate(drafts)])
    tree = _joined_but_nodes(tree)
    return tree | {"root": tree["root"][0]} if roots else tree


class _Built(list[Any]):
    """Nodes that are already JSON."""


def _fill(node: Document, group: str, held: list[Document]) -> None:
    if held or node.get(group) is Mark.NO_NODES:
        strays = joined(node.get(group))
        node[group] = _Built([*held, *(strays if isinstance(strays, list) else ())])


def _joined_but_nodes(node: Document) -> Document:
    return {
        name: list(one) if isinstance(one, _Built) else joined(one)
        for name, one in node.items()
        if not isinstance(one, Mark)
    }


def take_node(target: Nodes, source: Nodes, key: str) -> None:
    """Adds, moves or removes a node, so that it stands in `target` as it does in `source`.

    A branch comes and goes whole, and whatever else must move for the tree to stay a tree does so.
    """
    if key in source:
        is_new = key not in target
        _place(target, source, key)
        for inner in source.branch(key) if is_new else ():
            if inner not in target:
                _place(target, source, inner)
    elif key in target:
        _drop(target, source, key)
    for root in source.lists().get(ROOT, ()):
        others = [one for one in target.lists().get(ROOT, ()) if one != root]
        if not others or (root in target and target.holder(root) == ROOT):
            _place(target, source, root)
            for other in others:
                (_place if other in source else _drop)(target, source, other)


def _drop(target: Nodes, source: Nodes, key: str) -> None:
    gone = {key}
    for inner in target.branch(key)[1:]:
        if target.holder(inner)[0] in gone and inner in source:
            _place(target, source, inner)
        elif target.holder(inner)[0] in gone:
            gone.add(inner)
    for inner in gone:
        del target[inner]


def _place(target: Nodes, source: Nodes, key: str) -> None:
    target.put(key, target.get(key, source[key]) | {PARENT: source.holder(key)}, source)
    for parent in source.ancestors(key):
        if parent not in target or key in target.ancestors(key):
            target.put(parent, target.get(parent, source[parent]) | {PARENT: source.holder(parent)}, source)
