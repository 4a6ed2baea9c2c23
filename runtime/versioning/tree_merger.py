"""The three-way merge of a tree's nodes."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from behaviours.assets.clashes import Step
from behaviours.assets.files import Document
from behaviours.trees.document import GROUPS
from runtime.versioning.clash_titles import node_title
from runtime.versioning.fields import joined
from runtime.versioning.matching import moved_keys
from runtime.versioning.merger import Merger
from runtime.versioning.nodes import NODES, PARENT, ROOT, DerivedId, Holder, Nodes
from runtime.versioning.ordering import merged_order, surely_moved
from runtime.versioning.parts import ABSENT, Mark, same
from runtime.versioning.steps import value_step

_ONLY_DRAWN = ("position", "folded")  # They say how a node is shown, and not what it does.


class TreeMerger:
    """Settles where each node goes, so that the result is a tree, and then merges each one's fields."""

    def __init__(self, merger: Merger, base: Nodes, ours: Nodes, theirs: Nodes) -> None:
        self._merger = merger
        self._sides = self._base, self._ours, self._theirs = base, ours, theirs
        self._lists = [side.lists() for side in self._sides]
        self._holders: dict[str, Holder] = {}  # Of each node that is kept.
        # The nodes that stay as ours has them because of a clash. Those of one clash share one list.
        self._contested: dict[str, list[str]] = {}
        self._why: dict[str, str] = {}
        self._wrappers: dict[tuple[Holder, int], dict[str, list[str]]] = {}
        self._moved: dict[tuple[Holder, int], tuple[set[str], set[str]]] = {}

    def merged(self) -> Nodes:
        self._place()
        members: dict[Holder, set[str]] = {}
        for key, holder in self._holders.items():
            members.setdefault(holder, set()).add(key)
        nodes = Nodes()
        for holder in dict.fromkeys(self._holders.values()):
            orders = merged_order(members[holder], *self._orders(holder))
            nodes.update((key, self._node(key) | {PARENT: holder}) for key in orders.ours)
            self._merger.note_order((NODES,), *orders)
        for keys in {id(keys): keys for keys in self._contested.values()}.values():
            why = next(self._why[key] for key in keys if key in self._why)
            self._merger.clash(why, self._steps(keys, 1), self._steps(keys, 2))
        return nodes

    def _orders(self, holder: Holder) -> list[list[str]]:
        """A node that one side has wrapped in a new one stands for that, wherever the other has moved it."""
        orders = [lists.get(holder, []) for lists in self._lists]
        for side in (1, 2):
            wrapped = self._wrapped(holder, side).items()
            wrappers = {keys[0]: own for own, keys in wrapped if len(keys) == 1 and own in self._holders}
            wrappers = {key: own for key, own in wrappers.items() if self._holders.get(key) != holder}
            for other in (0, 3 - side):
                if set(wrappers.values()).isdisjoint(orders[other]):
                    orders[other] = [wrappers.get(key, key) for key in orders[other]]
        return orders

    def _wrapped(self, holder: Holder, side: int) -> dict[str, list[str]]:
        """By each node that a side has added to a list, those of the list that it has put inside."""
        if (holder, side) not in self._wrappers:
            nodes, found = self._sides[side], dict[str, list[str]]()
            for key in self._lists[0].get(holder, ()):
                if key in nodes and nodes.holder(key) != holder:
                    new = list(takewhile(lambda one: one not in self._base, nodes.ancestors(key)))
                    if new and nodes.holder(new[-1]) == holder:
                        found.setdefault(new[-1], []).append(key)
            self._wrappers[holder, side] = found
        return self._wrappers[holder, side]

    def _is_move_lost(self, key: str, side: int) -> bool:
        """Whether a side has moved it among its siblings, and the other has taken it from among them."""
        holder = self._base.holder(key)
        old, new = self._lists[0][holder], self._lists[side].get(holder, [])
        if old == new:
            return False
        if (holder, side) not in self._moved:
            self._moved[holder, side] = moved_keys(old, new), surely_moved(old, new)
        perhaps, surely = self._moved[holder, side]
        beside = next((keys for keys in self._wrapped(holder, 3 - side).values() if key in keys), None)
        return key in surely if beside is None else len(beside) > 1 and key in perhaps

    def _place(self) -> None:
        contested = []
        for key in self._ours | self._theirs:
            old, mine, other = (side.holder(key) if key in side else None for side in self._sides)
            if holder := other if old == mine else mine:
                self._holders[key] = holder
            if old and not (mine and other) and self._is_touched(key, 1 if mine else 2):
                contested.append(([key], self._why_deleted(key)))
            elif old != mine != other != old or (
                old and mine and other and mine != other and self._is_move_lost(key, 1 if old == mine else 2)
            ):
                contested.append(([key], "the two sides put it in different places"))
        for keys, why in contested:
            self._contest(keys, why)
        while faults := list(self._faults()):
            for keys, why in faults:
                self._contest(keys, why)

    def _is_touched(self, key: str, side: int) -> bool:
        holder, nodes = self._base.holder(key), self._sides[side]
        if holder != nodes.holder(key) or not same(_meaning(self._base[key]), _meaning(nodes[key])):
            return True
        return self._is_move_lost(key, side)

    def _why_deleted(self, key: str, inner: str = "") -> str:
        """`inner` is a node that the other side has put in it."""
        nodes, gone = (self._ours, self._theirs) if key in self._ours else (self._theirs, self._ours)
        done = "changed it"
        if inner:
            done = f"put {node_title(nodes.get(inner), inner)} there"
        elif key in self._base and (parent := self._base.holder(key)[0]) and parent not in gone:
            done = f"changed {node_title(nodes.get(key), key)} in it"
        return (
            f"ours {done}, and theirs deleted it"
            if nodes is self._ours
            else f"ours deleted it, and theirs {done}"
        )

    def _faults(self) -> Iterator[tuple[list[str], str]]:
        """Where the nodes that are kept do not make a tree."""
        done: set[str] = set()
        for key, (parent, _) in self._holders.items():
            if parent and parent not in self._holders:
                yield [parent, key], self._why_deleted(parent, key)
            path: dict[str, int] = {}
            while key in self._holders and key not in done and key not in path:
                path[key] = len(path)
                key = self._holders[key][0]
            if key in path:
                circle = [one for one in list(path)[path[key] :] if not self._is_agreed(one)]
                yield circle, "together, the two sides' moves would put it inside itself"
            done.update(path)
        roots = [key for key, holder in self._holders.items() if holder == ROOT]
        mine, other = (lists.get(ROOT, []) for lists in self._lists[1:])
        if len(roots) > 1 or (not roots and mine and other):
            yield [*mine, *other], "the two sides gave the tree different roots"

    def _is_agreed(self, key: str) -> bool:
        return (
            key in self._ours and key in self._theirs and self._ours.holder(key) == self._theirs.holder(key)
        )

    def _contest(self, keys: Iterable[str], why: str) -> None:
        """Makes one clash of these, and of all that must go the same way for each side to be whole."""
        group: list[str] = []
        waiting = list(keys)
        self._why.setdefault(waiting[0], why)
        for key in waiting:
            if (other := self._contested.get(key)) is group:
                continue
            for one in other or [key]:
                self._contested[one] = group
                group.append(one)
            if other is None:
                waiting += self._bound_to(key)
                self._holders.pop(key, None)
                if key in self._ours:
                    self._holders[key] = self._ours.holder(key)

    def _bound_to(self, key: str) -> Iterator[str]:
        for side, other in ((1, self._theirs), (2, self._ours)):
            if key not in self._sides[side]:
                continue
            lists, holder = self._lists[side], self._sides[side].holder(key)
            is_wrapper = lists[holder] == [key] and holder[1] == "children"
            if holder[0] and holder[0] not in other and (holder[0] in self._base or is_wrapper):
                yield holder[0]
            if key not in other:
                yield from (inner for group in GROUPS for inner in lists.get((key, group), ()))

    def _steps(self, keys: list[str], side: int) -> list[Step]:
        nodes, wanted, steps = self._sides[side], set(keys), []
        there = {key for key in nodes if key in wanted or self._holders.get(key) == nodes.holder(key)}
        for key in (key for key in nodes if key in wanted):
            holder = nodes.holder(key)
            siblings = self._lists[side][holder]
            after = next((one for one in reversed(siblings[: siblings.index(key)]) if one in there), "")
            if key in self._ours and key in self._theirs:
                steps.append(Step((NODES, key), parent=holder, after=after))
            else:
                fields = {name: one for name, one in nodes[key].items() if not isinstance(one, DerivedId)}
                del fields[PARENT]
                steps.append(Step((NODES, key), joined(fields), parent=holder, after=after))
        return steps + [Step((NODES, key), removed=True) for key in keys if key not in nodes]

    def _node(self, key: str) -> Document:
        base, ours, theirs = (side.get(key, ABSENT) for side in self._sides)
        if ours is ABSENT or theirs is ABSENT or same(ours, theirs) or same(base, theirs):
            return dict(theirs if ours is ABSENT else ours)
        base = {} if base is ABSENT else base
        tied = [PARENT, *(name for name in _ONLY_DRAWN if _all_differ(name, base, ours, theirs))]
        if "position" in tied and "position" in ours and "position" in theirs:
            self._merger.notes.append(f"both sides dragged “{key}” on the canvas; it stays where ours has it")
        if DerivedId in (type(ours["id"]), type(theirs["id"])) and _all_differ("id", base, ours, theirs):
            tied.append("id")  # One that only follows from a place gives way to one that is written.
            ours = ours if isinstance(theirs["id"], DerivedId) else ours | {"id": theirs["id"]}
        if self._is_retyped(base, ours, theirs):
            tied += ["type", "params"]
            steps = (
                [value_step((NODES, key, name), side.get(name, ABSENT)) for name in ("type", "params")]
                for side in (ours, theirs, base)
            )
            self._merger.clash("one side made it another type of node, and the other changed it too", *steps)
        theirs = {name: one for name, one in theirs.items() if name not in tied or name in ours}
        theirs |= {name: ours[name] for name in tied if name in ours}
        return self._merger.fields((NODES, key), base, ours, theirs)

    def _is_retyped(self, base: Document, ours: Document, theirs: Document) -> bool:
        """Parameters that were set for one type are not to be mixed with those of another."""
        old, *new = ([side.get("type"), side.get("params") or {}] for side in (base, ours, theirs))
        return new[0][0] != new[1][0] and not any(same(old, one) for one in new)


def _all_differ(name: str, *sides: Document) -> bool:
    old, mine, other = (side.get(name) for side in sides)
    return bool(old != mine != other != old)


def _meaning(node: Document) -> dict[str, Any]:
    return {
        name: one
        for name, one in node.items()
        if name not in _ONLY_DRAWN and not isinstance(one, Mark | DerivedId)
    }
