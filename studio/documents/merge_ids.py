"""Before a merge, gives other ids to what theirs added under an id that ours has added too.

Only ids that were typed or counted can collide. One with a random suffix is the same thing on both sides,
brought over by a cherry-pick, and so is one that is alike in every way.
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.trees.document import GROUPS, members, part_ids, written_id
from runtime.versioning.parts import same, without
from studio.documents.changes import value_at, with_value

_SPACES = (("patrols",), ("zones", "things", "agents"), ("missions",))  # The groups that share their ids.


class NewId(NamedTuple):
    """An id of theirs that had to change."""

    group: str  # Such as "nodes" or "agents".
    old: str
    new: str

    def __str__(self) -> str:
        advice = "" if self.group == "nodes" else ". Change any other file that means theirs"
        return f"both sides added “{self.old}” to the {self.group}; theirs is now “{self.new}”{advice}"


def kept_apart(
    file: str, base: Document, ours: Document, theirs: Document, others: Callable[[], dict[str, Document]]
) -> tuple[Document, list[NewId]]:
    """Theirs, and what was changed in it. `others` gives the project's files, which say what names an id."""
    changed: list[NewId] = []
    collisions = _in_tree if TREE.holds(file) else _in_lists
    # One new id can make something that names it differ too.
    while base and (found := list(collisions(base, ours, theirs))):
        for place, one in found:
            changed.append(one)
            theirs = with_value(theirs, (*place, "id"), one.new) if TREE.holds(file) else theirs
        if TREE.holds(file):
            theirs = _retargeted(theirs, {one.old: one.new for _, one in found})
        else:
            theirs = _renamed(file, theirs, found, others())
    return theirs, changed


def _numbered(own: str, taken: set[str]) -> str:
    stem = re.sub(r"_\d+$", "", own)
    taken.add(new := next(name for number in count(2) if (name := f"{stem}_{number}") not in taken))
    return new


def _in_tree(base: Document, *sides: Document) -> Iterator[tuple[Place, NewId]]:
    old, ids = set(part_ids(base).values()), [part_ids(side) for side in sides]
    mine, others = (
        {own: at for at, own in own_ids.items() if own not in old and written_id(value_at(side, at))}
        for side, own_ids in zip(sides, ids, strict=True)
    )
    taken = old.union(*(one.values() for one in ids))

    def shape(side: int, place: Place) -> Any:
        """Of a new branch. An old node inside it counts only by its id."""
        if (own := ids[side][place]) in old:
            return own
        part = value_at(sides[side], place)
        held = [[shape(side, (*place, group, at)) for at, _ in members(part, group)] for group in GROUPS]
        return [without(part, *GROUPS), held]

    def standing(side: int, place: Place) -> Any:
        earlier = (ids[side].get((*place[:-1], at)) for at in range(int(place[-1]) if place[1:] else 0))
        return [ids[side].get(place[:-2]), place[-2:-1], [own for own in earlier if own in old][-1:]]

    for own, place in others.items():
        if own in mine and label_of(own) == own:
            first, second = ([standing(*one), shape(*one)] for one in ((0, mine[own]), (1, place)))
            if not same(first, second):
                yield place, NewId("nodes", own, _numbered(own, taken))


def _retargeted(tree: Document, ids: dict[str, str]) -> Document:
    from studio.documents import machines

    for place, transition in list(machines.transitions(tree)):
        if new := ids.get(machines.target_of(transition)):
            tree = with_value(tree, (*place, "params", "to"), new)
    return tree


def _listed(level: Document, groups: Collection[str]) -> dict[str, Place]:
    if "patrols" in groups:
        patrols = level.get("patrols")
        return {name: ("patrols", name) for name in patrols} if isinstance(patrols, dict) else {}
    found = (((group, at), one.get("id")) for group in groups for at, one in members(level, group))
    return {own: place for place, own in found if own and isinstance(own, str)}


def _in_lists(base: Document, ours: Document, theirs: Document) -> Iterator[tuple[Place, NewId]]:
    for groups in _SPACES:
        old, mine, others = (_listed(side, groups) for side in (base, ours, theirs))
        taken = {*old, *mine, *others}
        for own, place in others.items():
            if own not in mine or own in old or label_of(own) != own:
                continue
            if place[0] != mine[own][0] or not same(value_at(ours, mine[own]), value_at(theirs, place)):
                yield place, NewId(str(place[0]), own, _numbered(own, taken))


def _renamed(
    file: str, document: Document, found: list[tuple[Place, NewId]], others: dict[str, Document]
) -> Document:
    # Here, since they bring in every type of node, which most merges need not wait for.
    from runtime.names.id_renaming import follow_scenario_id
    from runtime.project.asset_kinds import is_like_a_level
    from runtime.project.project import Project
    from studio.documents.level_ids import id_renamed, patrol_renamed

    others = {name: one for name, one in others.items() if not is_like_a_level(name)}
    for place, (group, old, new) in found:
        project = Project(others | {file: document})
        if group == "patrols":
            document = patrol_renamed(project, file, old, new)[file]
        elif is_like_a_level(file):
            document = id_renamed(project, file, place, new)[file]
        else:
            followed = follow_scenario_id(project, file, old, new).get(file, document)
            document = with_value(followed, (*place, "id"), new)
    return document
