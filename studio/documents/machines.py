"""Reads the state machines of a tree's document, whether or not it compiles."""

from collections.abc import Iterator
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.catalog import Catalog, part_title
from behaviours.trees.document import members, part_ids, walk
from studio.documents.changes import value_at

MACHINE, TRANSITION, FROM_ANY_STATE = "StateMachine", "Transition", "FromAnyState"
TRANSITIONS = (TRANSITION, FROM_ANY_STATE)
STATE_SETTINGS = (TRANSITION, "LeastTime", "FinalState")  # What a machine reads from each of its states.
NOT_YET = "false"  # A new transition's condition, so that a running agent ignores it until it is given one.


def is_machine(part: Any) -> bool:
    return isinstance(part, dict) and part.get("type") == MACHINE


def is_state(tree: Document, place: Place) -> bool:
    return place[-2:-1] == ("children",) and is_machine(value_at(tree, place[:-2]))


def target_of(transition: Document) -> str:
    return str(value_at(transition, ("params", "to"), ""))


def transitions(tree: Document) -> Iterator[tuple[Place, Document]]:
    return (one for one in walk(tree) if one[1].get("type") in TRANSITIONS and "decorators" in one[0])


def machine_of(tree: Document, transition: Place) -> Place:
    """The machine that reads the transition at that place, or () if none does."""
    host = transition[:-2]
    if value_at(tree, (*transition, "type")) == FROM_ANY_STATE:
        return host if is_machine(value_at(tree, host)) else ()
    return host[:-2] if is_state(tree, host) else ()


def targets_for(tree: Document, machine: Place) -> dict[str, Place]:
    """Where its transitions can lead, by id: its own states, and then those of each machine round it."""
    ids, around = part_ids(tree), (machine[:length] for length in range(len(machine), 0, -1))
    places = (
        (*place, "children", index)
        for place in around
        if is_machine(holder := value_at(tree, place))
        for index, _ in members(holder, "children")
    )
    return {ids[place]: place for place in places}


def target_titles(tree: Document, machine: Place, catalog: Catalog) -> dict[str, str]:
    """By id, for choosing among them. States that have one title are told apart by their ids."""
    titles = {own: part_title(value_at(tree, at), catalog) for own, at in targets_for(tree, machine).items()}
    used = list(titles.values())
    return {own: f"{title} ({own})" if used.count(title) > 1 else title for own, title in titles.items()}


def stray_transitions(tree: Document) -> dict[Place, str]:
    """Those that lead to no state, each with the state that holds its target, or else "".

    One that leads to a draft is not stray, since the draft may come back.
    """
    places = {own: place for place, own in part_ids(tree).items()}
    stray: dict[Place, str] = {}
    for place, part in transitions(tree):
        target, machine = places.get(target_of(part)), machine_of(tree, place)
        if target is None:
            stray[place] = ""
        elif machine and not (target[0] == "drafts" and target[:2] != place[:2]):
            if is_state(tree, target) and is_within(machine, target[:-2]):
                continue
            holders = (
                own
                for own, at in targets_for(tree, machine).items()
                if is_within(target, at) and not is_within(place, at)
            )
            stray[place] = next(holders, "")
    return stray


def is_within(place: Place, branch: Place) -> bool:
    return place[: len(branch)] == branch
