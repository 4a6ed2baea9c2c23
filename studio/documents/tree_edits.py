"""Edits to the shape of a tree. Parts are named by id, and keep their ids wherever they go."""

import itertools
import operator
import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.engine.node import Composite
from behaviours.exchange.port_values import as_parameters
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import group_of
from behaviours.trees.document import GROUPS, derived_ids, members, part_ids, written_id
from studio.documents.changes import ABSENT, value_at, with_value

ROOT: Place = ("root",)


class InsertionPoint(NamedTuple):
    """Where parts go. "near" is last in a composite that has room, and else after the node."""

    part: str = ""  # The root, if empty.
    relation: Literal["near", "before", "after", "loose"] = "near"
    position: tuple[float, float] = (0, 0)  # For a draft, which is "loose".


def place_of(tree: Document, part: str) -> Place | None:
    return next((place for place, own in part_ids(tree).items() if own == part), None)


def is_node(place: Place) -> bool:
    return len(place) == 1 or place[-2] in ("children", "drafts")


class TreeDraft:
    """A tree being changed. A method raises `ValueError`, with the reason, if its edit cannot be made."""

    def __init__(self, tree: Document, catalog: Catalog) -> None:
        self._catalog = catalog
        self._unwritten = derived_ids(tree)
        self._derived = set(self._unwritten.values())
        self._places = {own: place for place, own in part_ids(tree).items()}  # Until a part moves.
        self._taken = set(self._places)
        self._holders: set[Place] = set()  # The places that have a derived id at or beneath them.
        for place in self._unwritten:
            while place and place not in self._holders:
                self._holders.add(place)
                place = place[:-2]
        # By the identity of a branch of the draft: itself, and what it was before its ids were written in.
        self._originals: dict[int, tuple[Document, Document]] = {}
        self.tree = tree
        for top in sorted((place for place in self._holders if len(place) <= 2), key=str):
            self.tree = with_value(self.tree, top, self._named(value_at(tree, top), top))
        if any(own.endswith("'") for own in self._derived):  # Its place may not give it after the edit.
            self._originals.clear()

    def result(self) -> Document:
        """An id that was not written stays so wherever its place still gives it, to keep the diff small."""
        return (
            self.tree | {"root": self._trimmed(self.tree.get("root"), "root")} if self._derived else self.tree
        )

    def _named(self, part: Document, place: Place) -> Document:
        """With every id written, so that parts keep them as they move."""
        named = part
        if place in self._holders:
            named = _with_id(part, self._unwritten[place]) if place in self._unwritten else dict(part)
            for group in GROUPS:
                if group in part and (held := members(part, group)):
                    named[group] = items = list(part[group])
                    for index, item in held:
                        items[index] = self._named(item, (*place, group, index))
        self._originals[id(named)] = named, part
        return named

    def _trimmed(self, part: Any, expected: str) -> Any:
        """A branch that was not edited is the object that it was, so that views can skip it."""
        if not isinstance(part, dict):
            return part
        own = written_id(part) or expected
        is_implied = own == expected and own in self._derived
        if known := self._originals.get(id(part)):
            original = known[1]
            return original if is_implied or own not in self._derived else _with_id(original, own)
        if is_implied:
            part = with_value(part, ("id",), ABSENT)
        for group in GROUPS:
            if group in part and isinstance(items := part[group], list):
                stem = f"{own}.{GROUPS[group]}"
                trimmed = [self._trimmed(item, f"{stem}{index}") for index, item in enumerate(items)]
                part = part if all(map(operator.is_, trimmed, items)) else part | {group: trimmed}
        return part

    def places(self, parts: Collection[str]) -> list[Place]:
        """In reading order, without those that are inside another of them."""
        places = [place for place, own in part_ids(self.tree).items() if own in parts]
        chosen = set(places)
        return [
            place for place in places if not any(place[:length] in chosen for length in range(1, len(place)))
        ]

    def parts(self, parts: Collection[str]) -> list[Document]:
        return [value_at(self.tree, place) for place in self.places(parts)]

    def renewed(self, part: Document) -> Document:
        """A copy in which every part has an id that this tree does not use."""
        # A subtree's own keys are shown with its node's id, so that id names the tree.
        called = value_at(part, ("params", "tree")) if part.get("type") == "RunSubtree" else None
        stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(called or part.get("type"))).lower().replace("/", "")
        own = next(name for number in itertools.count(1) if (name := f"{stem}_{number}") not in self._taken)
        self._taken.add(own)
        inner = {
            group: [self.renewed(item) for _, item in members(part, group)]
            for group in GROUPS
            if group in part
        }
        return {"type": part.get("type"), "id": own} | part | {"id": own} | inner

    def insert(self, parts: Sequence[Document], target: InsertionPoint) -> None:
        for index, part in enumerate(parts):
            place = self._insert(part, target, index)
            if target.relation == "after" or (
                target.relation == "near" and place[:-2] != self._place(target.part)
            ):
                target = InsertionPoint(str(part["id"]), "after") if is_node(place) else target

    def remove(self, parts: Collection[str]) -> list[Document]:
        places, removed = self.places(parts), self.parts(parts)
        if ROOT in places:
            raise ValueError("a tree needs its root")
        for place in reversed(places):
            self.tree = with_value(self.tree, place, ABSENT)
            if not value_at(self.tree, place[:-1]):
                self.tree = with_value(self.tree, place[:-1], ABSENT)
        return removed

    def relocate(self, parts: Collection[str], target: InsertionPoint) -> None:
        removed = self.remove(parts)
        if target.relation != "loose" and place_of(self.tree, target.part) is None:
            raise ValueError("a node cannot go inside itself")
        self.insert(removed, target)

    def shift(self, part: str, by: int) -> None:
        """Earlier or later among its siblings."""
        place = self._place(part)
        siblings = list(value_at(self.tree, place[:-1])) if len(place) > 2 else []
        if not siblings or not 0 <= int(place[-1]) + by < len(siblings):
            raise ValueError(f"it is already {'first' if by < 0 else 'last'}")
        siblings.insert(int(place[-1]) + by, siblings.pop(int(place[-1])))
        self.tree = with_value(self.tree, place[:-1], siblings)

    def retype(self, part: str, like: Document) -> None:
        """It keeps its id, name, children and attachments, and the parameters that both types have."""
        place, cls = self._place(part), self._catalog[like["type"]]
        old = value_at(self.tree, place)
        if group_of(cls.kind) != ("children" if is_node(place) else place[-2]):
            raise ValueError(f"a {cls.kind} cannot stand there")
        if members(old, "children") and self._room_in(like) < len(old["children"]):
            raise ValueError(f"{cls.title()} cannot keep its {len(old['children'])} children")
        given = old["params"] if isinstance(old.get("params"), dict) else {}
        if isinstance(ports := given.get("ports"), dict) and "ports" not in cls.params:
            given = given | as_parameters(ports, cls.params)
        params = like.get("params", {}) | {name: given[name] for name in given if name in cls.params}
        self.tree = with_value(
            self.tree, place, with_value(old | {"type": like["type"]}, ("params",), params or ABSENT)
        )

    def replace(self, parts: Collection[str], holder: Document) -> list[Document]:
        """Puts one node where these siblings were, and returns them."""
        places, taken = self.places(parts), self.parts(parts)
        if len({place[:-1] for place in places}) != 1 or not is_node(places[0]):
            raise ValueError("select nodes that have the same parent")
        self.remove([part["id"] for part in taken[1:]])
        position = {"position": taken[0]["position"]} if "position" in taken[0] else {}
        self.tree = with_value(self.tree, places[0], holder | position)
        return [with_value(part, ("position",), ABSENT) for part in taken]

    def wrap(self, parts: Collection[str], wrapper: Document) -> None:
        if self._room_in(wrapper) < len(self.places(parts)):
            raise ValueError(f"{wrapper['type']} cannot hold that many children")
        children = self.replace(parts, wrapper)
        self.tree = with_value(self.tree, (*self._place(wrapper["id"]), "children"), children)

    def toggle(self, parts: Collection[str], flag: str) -> None:
        places = self.places(parts)
        if flag == "disabled" and ROOT in places:
            raise ValueError("the root cannot be disabled")
        value = ABSENT if all(value_at(self.tree, (*place, flag)) for place in places) else True
        for place in places:
            self.tree = with_value(self.tree, (*place, flag), value)

    def _place(self, part: str) -> Place:
        known = self._places.get(part)
        if known and value_at(self.tree, (*known, "id")) == part:
            return known
        return (place_of(self.tree, part) if part else None) or ROOT

    def _insert(self, part: Document, target: InsertionPoint, number: int) -> Place:
        cls = self._catalog.get(str(part.get("type")))
        group, part = group_of(cls.kind) if cls else "children", with_value(part, ("position",), ABSENT)
        is_first = not isinstance(self.tree.get("root"), dict)
        if group != "children" and (is_first or target.relation == "loose"):
            raise ValueError("a decorator or service needs a node to go on")
        if is_first:
            self.tree = with_value(self.tree, ROOT, part)
            return ROOT
        if target.relation == "loose":
            x, y = target.position
            return self._put(
                ("drafts",), None, part | {"position": [round(x) + 24 * number, round(y) + 24 * number]}
            )
        place = self._place(target.part)
        node = place if is_node(place) else place[:-2]
        if group != "children":
            beside = place != node and place[-2] == group and target.relation != "near"
            return self._put(
                (*node, group), int(place[-1]) + (target.relation == "after") if beside else None, part
            )
        holder = value_at(self.tree, node)
        is_top = len(node) <= 2
        if (target.relation == "near" or is_top) and self._room_in(holder) > len(members(holder, "children")):
            return self._put((*node, "children"), None, part)
        if is_top:
            self.wrap([holder["id"]], self.renewed({"type": "Sequence"}))
            return self._put((*node, "children"), 0 if target.relation == "before" else None, part)
        return self._put(node[:-1], int(node[-1]) + (target.relation != "before"), part)

    def _put(self, group: Place, index: int | None, part: Document) -> Place:
        old = value_at(self.tree, group)
        items = list(old) if isinstance(old, list) else []
        index = len(items) if index is None else index
        items.insert(index, part)
        self.tree = with_value(self.tree, group, items)
        return (*group, index)

    def _room_in(self, node: Document) -> float:
        cls = self._catalog.get(str(node.get("type")))
        most = cls.child_count[1] if cls and issubclass(cls, Composite) else 0
        return float("inf") if most is None else most


def _with_id(part: Document, own: str) -> Document:
    lead = {"type": part["type"]} if "type" in part else {}
    return lead | {"id": own} | part | {"id": own}
