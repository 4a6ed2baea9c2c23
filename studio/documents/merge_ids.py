"""Before a merge, gives other ids to what theirs added under an id that ours has added too.

Only ids that were typed or counted can collide. One with a random suffix is the same thing on both sides,
brought over by a cherry-pick, and so is one that is alike in every way.

The branch that added it still has the old id. So in its next commit of a rebase, or its next merge, the id
is changed again, in the base too. Otherwise its edits would land on the other side's namesake.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.ids import label_of, suffix_from
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.trees.document import GROUPS, members, part_ids, written_id
from runtime.versioning.merging import Merged, merge
from runtime.versioning.parts import same, without
from studio.documents.changes import value_at, with_value

_SPACES = (("patrols",), ("zones", "things", "agents"), ("missions",))  # The groups that share their ids.


class NewId(NamedTuple):
    """An id of theirs that had to change."""

    group: str  # Such as "nodes" or "agents".
    old: str
    new: str

    def __str__(self) -> str:
        return f"both sides added “{self.old}” to the {self.group}; theirs is now “{self.new}”"


def merged_apart(
    file: str, base: Document, ours: Document, theirs: Document, others: Callable[[], dict[str, Document]]
) -> tuple[Merged, list[NewId]]:
    """With the ids that theirs lost. `others` gives the project's files, which say what names an id."""
    sides, changed = [base, ours, theirs], list[NewId]()
    for merged, behind in ((1, 2), (2, 1)):
        displaced = list(_displaced(file, sides[0], sides[merged]))
        for index in (0, behind) if displaced else ():
            places = _places(file, sides[index])
            found = [
                (places[one.group, one.old], one)
                for one in displaced
                if (one.group, one.old) in places and (one.group, one.new) not in places
            ]
            sides[index] = _with_ids(file, sides[index], found, others)
    collisions = _in_tree if TREE.holds(file) else _in_lists
    # One new id can make something that names it differ too.
    while base and (found := list(collisions(*sides))):
        changed += (one for _, one in found)
        sides[2] = _with_ids(file, sides[2], found, others)
    return merge(file, *sides), changed


def _with_ids(
    file: str, side: Document, found: list[tuple[Place, NewId]], others: Callable[[], dict[str, Document]]
) -> Document:
    if not TREE.holds(file):
        return _renamed(file, side, found, others())
    for place, one in found:
        side = with_value(side, (*place, "id"), one.new)
    return _retargeted(side, {one.old: one.new for _, one in found})


def _numbered(own: str, taken: set[str]) -> str:
    """`taken` holds labels."""
    stem = re.sub(r"_\d+$", "", own)
    taken.add(new := next(name for number in count(2) if (name := f"{stem}_{number}") not in taken))
    return new + suffix_from(own)


def _places(file: str, side: Document) -> dict[tuple[str, str], Place]:
    """By group and id."""
    if TREE.holds(file):
        return {("nodes", own): place for place, own in part_ids(side).items()}
    return {(str(at[0]), own): at for groups in _SPACES for own, at in _listed(side, groups).items()}


def _displaced(file: str, base: Document, side: Document) -> Iterator[NewId]:
    """What the base has, and an earlier merge into this side has given another id."""
    old, new = _places(file, base), _places(file, side)
    by_suffix: dict[tuple[str, str], list[str]] = {}
    for group, own in sorted(new.keys() - old.keys()):
        if (label := label_of(own)) != own:
            by_suffix.setdefault((group, own.removeprefix(label)), []).append(own)
    if not by_suffix:
        return
    ids = [{place: key[1] for key, place in places.items() if key in old} for places in (old, new)]

    def traits(index: int, place: Place) -> Counter[str]:
        fields = without(value_at((base, side)[index], place), "id", *GROUPS)
        standing = _standing(ids[index], place, ids[0].values()) if TREE.holds(file) else []
        return Counter(_leaves([fields, standing], ""))

    for (group, own), place in old.items():
        if rivals := by_suffix.get((group, suffix_from(own))):
            was = traits(0, place)
            now = {one: traits(1, new[group, one]) for one in (own, *rivals) if (group, one) in new}
            best = min(now, key=lambda one: ((was - now[one]) + (now[one] - was)).total())
            if best != own and (own in now or was == now[best]):
                yield NewId(group, own, best)


def _leaves(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}/{step}")
    else:
        yield f"{path}={value!r}"


def _in_tree(base: Document, *sides: Document) -> Iterator[tuple[Place, NewId]]:
    old, ids = set(part_ids(base).values()), [part_ids(side) for side in sides]
    mine, others = (
        {own: at for at, own in own_ids.items() if own not in old and written_id(value_at(side, at))}
        for side, own_ids in zip(sides, ids, strict=True)
    )
    taken = set(map(label_of, old.union(*(one.values() for one in ids))))

    def shape(side: int, place: Place) -> Any:
        """Of a new branch. An old node inside it counts only by its id."""
        if (own := ids[side][place]) in old:
            return own
        part = value_at(sides[side], place)
        held = [[shape(side, (*place, group, at)) for at, _ in members(part, group)] for group in GROUPS]
        return [without(part, *GROUPS), held]

    for own, place in others.items():
        if own in mine and label_of(own) == own:
            both = enumerate((mine[own], place))
            first, second = ([_standing(ids[side], at, old), shape(side, at)] for side, at in both)
            if not same(first, second):
                yield place, NewId("nodes", own, _numbered(own, taken))


def _standing(ids: Mapping[Place, str], place: Place, old: Collection[str]) -> list[Any]:
    """A node's parent and list, and the nearest of the old nodes before it."""
    earlier = (ids.get((*place[:-1], at)) for at in range(int(place[-1]) if place[1:] else 0))
    return [ids.get(place[:-2]), place[-2:-1], [own for own in earlier if own in old][-1:]]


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
        taken = set(map(label_of, (*old, *mine, *others)))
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
