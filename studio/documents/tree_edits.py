"""Edits to the shape of a tree. Parts are named by id, and keep their ids wherever they go."""

import itertools
import operator
import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.ids import new_id, with_id
from behaviours.assets.problems import Place
from behaviours.btcpp.port_values import as_parameters
from behaviours.engine.node import Composite
from behaviours.trees.catalog import Catalog
from behaviours.trees.compiler import group_of
from behaviours.trees.document import GROUPS, derived_ids, members, part_ids, walk, written_id
from studio.documents import machines
from studio.documents.changes import ABSENT, value_at, with_value

ROOT: Place = ("root",)


class InsertionPoint(NamedTuple):
    """Where parts go. "near" is last in a composite that has room, and else after the node."""

    part: str = ""  # The root, if empty.
    relation: Literal["near", "before", "after", "loose"] = "near"
    position: tuple[float, float] = (0, 0)  # For a draft, which is "loose".


class Incoming(NamedTuple):
    """A transition that leads to a state, with the node that has it and its place among the decorators."""

    host: str
    order: int
    transition: Document


def place_of(tree: Document, part: str) -> Place | None:
    return next((place for place, own in part_ids(tree).items() if own == part), None)


def is_node(place: Place) -> bool:
    return len(place) == 1 or place[-2] in ("children", "drafts")


def stem_of(part: Document) -> str:
    """How its new id starts. A subtree's own keys are shown with its node's id, so that names the tree."""
    called = value_at(part, ("params", "tree")) if part.get("type") == "RunSubtree" else None
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(called or part.get("type")).rpartition("/")[2]).lower()


class TreeDraft:
    """A tree being changed. A method raises `ValueError`, with the reason, if its edit cannot be made.

    No edit leaves a transition that leads to no state, unless it was so before or was itself what was moved.
    """

    def __init__(self, tree: Document, catalog: Catalog, top: str = "") -> None:
        """`top` is a node that is shown by itself, so that nothing is to be put beside it."""
        self._catalog, self._before, self._top = catalog, tree, top
        self._is_reshaped = False  # A transition may have lost its state.
        self._inserted: set[str] = set()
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
        for start in sorted((place for place in self._holders if len(place) <= 2), key=str):
            self.tree = with_value(self.tree, start, self._named(value_at(tree, start), start))
        if any(own.endswith("'") for own in self._derived):  # Its place may not give it after the edit.
            self._originals.clear()

    def result(self) -> Document:
        """An id that was not written stays so wherever its place still gives it, to keep the diff small."""
        if self._is_reshaped:
            self._mend_transitions()
        return (
            self.tree | {"root": self._trimmed(self.tree.get("root"), "root")} if self._derived else self.tree
        )

    def _mend_transitions(self) -> None:
        """One whose state has gone into another leads to that. One whose state has gone is deleted."""
        if not (stray := machines.stray_transitions(self.tree)):
            return
        ids, old_ids = part_ids(self.tree), part_ids(self._before)
        spared = self._inserted | {old_ids[place] for place in machines.stray_transitions(self._before)}
        stray = {place: to for place, to in stray.items() if ids[place] not in spared}
        for place, to in stray.items():
            self.tree = with_value(self.tree, (*place, "params", "to"), to)
        self.remove({ids[place] for place, to in stray.items() if not to})

    def _named(self, part: Document, place: Place) -> Document:
        """With every id written, so that parts keep them as they move."""
        named = part
        if place in self._holders:
            named = with_id(part, self._unwritten[place]) if place in self._unwritten else dict(part)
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
            return original if is_implied or own not in self._derived else with_id(original, own)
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

    def incoming(self, parts: Collection[str]) -> list[Incoming]:
        """The transitions that removing these parts would delete, other than their own."""
        ids, places = part_ids(self.tree), self.places(parts)
        return [
            Incoming(ids[place[:-2]], int(place[-1]), transition)
            for place, transition in machines.transitions(self.tree)
            if machines.target_of(transition) in parts
            and not any(machines.is_within(place, branch) for branch in places)
        ]

    def copies(self, parts: Sequence[Document], incoming: Sequence[Incoming] = ()) -> list[Document]:
        """Each `renewed`. Transitions among them lead to the copies, as do any `incoming` that are gone."""
        self._is_reshaped, old = True, {"drafts": list(parts)}
        self._taken |= {machines.target_of(part) for _, part in machines.transitions(old)}
        new: Document = {"drafts": [self.renewed(part) for part in parts]}
        ids = {written_id(one): copy["id"] for (_, one), (_, copy) in zip(walk(old), walk(new), strict=True)}
        for place, part in list(machines.transitions(new)):
            if to := ids.get(machines.target_of(part)):
                new = with_value(new, (*place, "params", "to"), to)
        for host, order, transition in list(filter(self._is_gone, incoming)):
            copy = transition if transition["id"] not in self._taken else self.renewed(transition)
            copy = with_value(copy, ("params", "to"), ids[machines.target_of(transition)])
            self._taken.add(copy["id"])
            self._put((*self._place(host), "decorators"), order, copy)
        return list(new["drafts"])

    def _is_gone(self, incoming: Incoming) -> bool:
        """Whether its node is still there, and has no transition like it, to any state."""

        def settings(part: Document) -> Document:
            return with_value(part | {"id": ""}, ("params", "to"), "")

        place = self._places.get(incoming.host)
        own = members(value_at(self.tree, place), "decorators") if place else ()
        alike = (part for _, part in own if part.get("type") in machines.TRANSITIONS)
        return place is not None and settings(incoming.transition) not in map(settings, alike)

    def name_apart(self, part: str) -> None:
        """Numbers a state that has another's name, since the debugger tells states apart by name."""
        place = self._place(part)
        if machines.is_state(self.tree, place) and (name := value_at(self.tree, (*place, "name"))):
            names = [value_at(one, ("name",)) for one in value_at(self.tree, place[:-1])]
            if names.count(name) > 1:
                stem = re.sub(r" \d+$", "", str(name))
                free = (one for number in itertools.count(2) if (one := f"{stem} {number}") not in names)
                self.tree = with_value(self.tree, (*place, "name"), next(free))

    def renewed(self, part: Document, stem: str = "") -> Document:
        """A copy in which every part has an id that this tree does not use."""
        own = new_id(stem or stem_of(part), self._taken)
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
            self._inserted.add(str(part["id"]))
            if target.relation == "after" or (
                target.relation == "near" and place[:-2] != self._place(target.part)
            ):
                target = InsertionPoint(str(part["id"]), "after") if is_node(place) else target

    def remove(self, parts: Collection[str]) -> list[Document]:
        places, removed = self.places(parts), self.parts(parts)
        if ROOT in places:
            raise ValueError("a tree needs its root")
        self._is_reshaped = True
        for place in reversed(places):
            self.tree = with_value(self.tree, place, ABSENT)
            if not value_at(self.tree, place[:-1]):
                self.tree = with_value(self.tree, place[:-1], ABSENT)
        return removed

    def relocate(self, parts: Collection[str], target: InsertionPoint) -> None:
        ids, states = (
            part_ids(self.tree),
            [at for at in self.places(parts) if machines.is_state(self.tree, at)],
        )
        homes = {ids[at]: (ids[at[:-2]], value_at(self.tree, (*at, "position"), ABSENT)) for at in states}
        removed = self.remove(parts)
        if target.relation != "loose" and place_of(self.tree, target.part) is None:
            raise ValueError("a node cannot go inside itself")
        self.insert(removed, target)
        for state, (machine, position) in homes.items():
            if self._place(state)[:-2] == self._place(machine):
                self.set_field(state, ("position",), position)

    def set_field(self, part: str, field: Place, value: Any) -> None:
        if not (place := place_of(self.tree, part)):
            raise ValueError("it is no longer there")
        self.tree = with_value(self.tree, (*place, *field), value)

    def aim(self, transition: str, to: str = "") -> None:
        """Makes a new transition lead to a state, by default the next, and not hold yet."""
        place = self._place(transition)
        machine = machines.machine_of(self.tree, place)
        states = [own for own, at in machines.targets_for(self.tree, machine).items() if at[:-2] == machine]
        host = part_ids(self.tree)[place[:-2]]
        following = states[states.index(host) + 1 :] if host in states else []
        params = {"to": to or next(iter(following + states), ""), "when": machines.NOT_YET}
        self.set_field(transition, ("params",), params)

    def shift(self, part: str, by: int) -> None:
        """Earlier or later among its siblings. A transition goes among those of its own type."""
        place, kind = self._place(part), value_at(self.tree, (*self._place(part), "type"))
        siblings = list(value_at(self.tree, place[:-1])) if len(place) > 2 else []
        rivals = [
            index
            for index, one in enumerate(siblings)
            if kind not in machines.TRANSITIONS or value_at(one, ("type",)) == kind
        ]
        if not siblings or not 0 <= (at := rivals.index(int(place[-1])) + by) < len(rivals):
            raise ValueError(f"it is already {'first' if by < 0 else 'last'}")
        siblings.insert(rivals[at], siblings.pop(int(place[-1])))
        self.tree = with_value(self.tree, place[:-1], siblings)

    def retype(self, part: str, like: Document) -> None:
        """It keeps its id, name, children and attachments, and the parameters that both types have."""
        place, cls = self._place(part), self._catalog[like["type"]]
        old, self._is_reshaped = value_at(self.tree, place), True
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

    def replace(self, parts: Collection[str], holder: Document, as_states: bool = False) -> list[Document]:
        """Puts one node where these siblings were, and returns it and then them.

        If they were states, it is the state now: it has the first one's id and name, and their transitions.
        With `as_states` they keep all that, since they are to be the states of another machine.
        """
        places, taken = self.places(parts), self.parts(parts)
        if len({place[:-1] for place in places}) != 1 or not is_node(places[0]):
            raise ValueError("select nodes that have the same parent")
        self.remove([part["id"] for part in taken[1:]])
        holder = holder | ({"position": taken[0]["position"]} if "position" in taken[0] else {})
        taken = [with_value(part, ("position",), ABSENT) for part in taken]
        if machines.is_state(self.tree, places[0]) and not as_states:
            holder, *taken = self._as_one_state(holder, taken)
        self.tree = with_value(self.tree, places[0], holder)
        return [holder, *taken]

    def lead_to(self, state: str, instead_of: Collection[str]) -> None:
        for place, part in list(machines.transitions(self.tree)):
            if machines.target_of(part) in instead_of:
                self.tree = with_value(self.tree, (*place, "params", "to"), state)

    def _as_one_state(self, holder: Document, states: list[Document]) -> list[Document]:
        """A running agent stays in the first of them, since the holder has its id."""
        ids, settings, inside = [state["id"] for state in states], [], []
        for state in states:
            kept = []
            for _, part in members(state, "decorators"):
                is_first, kind = state is states[0], part.get("type")
                if kind not in machines.STATE_SETTINGS:
                    kept.append(part)
                elif kind == machines.TRANSITION:
                    settings += [] if machines.target_of(part) in ids[is_first:] else [part]
                elif is_first:
                    settings.append(part)
            inside.append(with_value(state, ("decorators",), kept or ABSENT))
        inside[0] = with_id(inside[0], self.renewed(with_value(inside[0], ("children",), ABSENT))["id"])
        taken_over = {field: states[0][field] for field in ("id", "name") if field in states[0]}
        return [with_value(holder | taken_over, ("decorators",), settings or ABSENT), *inside]

    def wrap(self, parts: Collection[str], wrapper: Document) -> str:
        """Returns the id that the wrapper has in the end."""
        if self._room_in(wrapper) < len(self.places(parts)):
            raise ValueError(f"{wrapper['type']} cannot hold that many children")
        wrapper, *children = self.replace(parts, wrapper, machines.is_machine(wrapper))
        self.set_field(wrapper["id"], ("children",), children)
        return str(wrapper["id"])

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
        is_top = len(node) <= 2 or holder.get("id") == self._top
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
