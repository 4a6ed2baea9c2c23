"""Gives new ids to the duplicates in a file. The first of each keeps its id, and whatever names it.

Duplicates come in groups, from a paste in a text editor or a merge by lines. So where one duplicate names
another, it is taken to mean the one that came with it.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import partial

from behaviours.assets.files import Document
from behaviours.assets.ids import NewIds, new_id
from behaviours.assets.json_text import REPEATED
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import Place
from behaviours.trees.document import part_ids
from runtime.names.naming import as_object
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.project import Project
from studio.documents import machines
from studio.documents.changes import value_at, with_value
from studio.documents.level_edits import PLACED
from studio.documents.level_ids import entries, id_renamed, ids_of, mentions, with_id
from studio.documents.level_links import ENTITIES, AgentKinds, relinked
from studio.documents.level_parts import boxes_of
from studio.documents.tree_edits import stem_of


def without_duplicates(project: Project, file: str) -> dict[str, Document]:
    """The files that change."""
    document = project.documents[file]
    if TREE.holds(file):
        return {file: _mended_tree(document)}
    if not is_like_a_level(file):
        return {file: _with_ids(document, _copies(document, "agents", NewIds(ids_of(document, "agents"))))}
    changes = {file: _mended_missions(_mended_placed(project, document))}
    # What is left is shared by two kinds, as by a thing and a zone, so each mention says which it means.
    ids, seen = NewIds(own for group in PLACED for own in ids_of(changes[file], group)), set[str]()
    for group in PLACED:
        for index, own in enumerate(ids_of(changes[file], group)):
            if own in seen and group == "zones":
                changes |= id_renamed(project.edited(changes), file, (group, index), ids.like(own))
            elif own in seen:  # A tree can mean an agent or a thing, and stays with the agent.
                changes[file] = with_id(changes[file], (group, index), ids.like(own))
            seen.update([own] if own else [])
    return changes


def _mended_tree(tree: Document) -> Document:
    ids, holders = part_ids(tree), defaultdict(list)
    for place, own in ids.items():
        holders[own].append(place)
    taken, new = set(holders), dict[Place, str]()
    for place in (place for places in holders.values() for place in places[1:]):
        new[place] = new_id(stem_of(value_at(tree, place)), taken)
        taken.add(new[place])
    ranks = {place: rank for places in holders.values() for rank, place in enumerate(places)}
    mended = _with_ids(tree, new)
    for place, transition in machines.transitions(tree):
        if len(namesakes := holders.get(machines.target_of(transition), [])) > 1:
            meant = _state_meant(tree, place, namesakes, ranks[place[:-2]])
            mended = with_value(mended, (*place, "params", "to"), new.get(meant, ids[meant]))
    return mended


def _state_meant(tree: Document, transition: Place, namesakes: list[Place], rank: int) -> Place:
    """One of the nearest machine that has any. `rank` is which duplicate the transition's own node is."""
    machine = machines.machine_of(tree, transition)
    for length in range(len(machine), 0, -1):
        states = [at for at in namesakes if at[:-2] == machine[:length] and machines.is_state(tree, at)]
        if states:
            return states[rank] if rank < len(states) else states[0]
    return namesakes[0]


def _copies(document: Document, group: str, ids: NewIds) -> dict[Place, str]:
    """A new id for each entry that has the id of an earlier one in its list."""
    first: dict[str, int] = {}
    listed = enumerate(ids_of(document, group))
    return {(group, at): ids.like(own) for at, own in listed if own and first.setdefault(own, at) != at}


def _with_ids(document: Document, new: Mapping[Place, str]) -> Document:
    for place, own in new.items():
        document = with_value(document, (*place, "id"), own)
    return document


def _ranks(document: Document, copies: Mapping[Place, str]) -> dict[Place, int]:
    """Which duplicate of its id each is, from 1."""
    seen, ranks = Counter[tuple[object, str]](), {}
    for place in copies:
        key = place[0], value_at(document, (*place, "id"))
        seen[key] += 1
        ranks[place] = seen[key]
    return ranks


def _mended_missions(level: Document) -> Document:
    copies = _copies(level, "missions", NewIds(ids_of(level, "missions")))
    ranks, mended = _ranks(level, copies), _with_ids(level, copies)
    for place, own in copies.items():
        for mention in mentions(level, "missions", value_at(level, (*place, "id"))):
            if ranks.get(mention[:2]) == ranks[place]:
                mended = with_value(mended, mention, own)
    return mended


def _mended_placed(project: Project, level: Document) -> Document:
    ids = NewIds(own for group in PLACED for own in ids_of(level, group))
    copies = {place: own for group in PLACED for place, own in _copies(level, group, ids).items()}
    ranks, new = _ranks(level, copies), dict[tuple[int, str, str], str]()
    for place, own in copies.items():
        for group in (str(place[0]), *(() if place[0] == "zones" else (ENTITIES,))):
            new[ranks[place], group, value_at(level, (*place, "id"))] = own
    level, kinds = _with_ids(_mended_patrols(level), copies), AgentKinds(project)

    def resolve(rank: int, group: str, own: str) -> str:
        return new.get((rank, group, own), own)

    for place, rank in ranks.items():
        alone = relinked({str(place[0]): [value_at(level, place)]}, partial(resolve, rank), kinds, [])
        level = with_value(level, place, alone[str(place[0])][0])
    return level


def _mended_patrols(level: Document) -> Document:
    """Each agent that walks one of that name gets the one that passes nearest to it."""
    patrols = as_object(level.get("patrols"))
    ids = NewIds(patrols)
    new = {name: ids.like(name.rstrip(REPEATED)) for name in patrols if name.endswith(REPEATED)}

    def distance(agent: int, patrol: str) -> float:
        count = len(value_at(level, ("patrols", patrol, "points"), ()))
        points = boxes_of(level, [("patrols", patrol, "points", at) for at in range(count)])
        starts = boxes_of(level, [("agents", agent)])
        return min(
            (math.dist(start[:2], point[:2]) for start in starts for point in points), default=math.inf
        )

    for index, agent in enumerate(entries(level, "agents")):
        if namesakes := [name for name in new if name.rstrip(REPEATED) == agent.get("patrol")]:
            nearest = min((agent["patrol"], *namesakes), key=partial(distance, index))
            level = with_value(level, ("agents", index, "patrol"), new.get(nearest, nearest))
    return level | {"patrols": {new.get(name, name): one for name, one in patrols.items()}} if new else level
