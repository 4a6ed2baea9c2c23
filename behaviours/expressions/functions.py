"""The functions that expressions can call."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from behaviours.angles import bearing, direction
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.comparing import near
from behaviours.keys.types import Point

if TYPE_CHECKING:
    from behaviours.engine.mind import Mind


class Function(NamedTuple):
    """A function that expressions can call: its signature, its help and its code.

    A "place" is a point or an actor, and arrives as a point. A "number" result is whole if all go in so.

    If any argument is none, so is the result, and `run` is not called. One that `needs` anything gets the
    mind first, or for "world" the agent's surroundings.
    """

    takes: tuple[str, ...]
    gives: str
    doc: str
    run: Callable[..., Any]
    needs: Literal["", "world", "clock", "dice"] = ""


def towards(start: Point, end: Point, metres: float) -> Point:
    length = math.dist(start, end)
    part = metres / length if length else 0.0
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _bearing(start: Point, end: Point) -> float:
    return bearing(end[0] - start[0], end[1] - start[1]) % 360


def offset(start: Point, degrees: float, metres: float) -> Point:
    across, down = direction(degrees)
    return start[0] + metres * across, start[1] + metres * down


def _time(mind: Mind) -> float:
    return mind.frame / FRAMES_A_SECOND


def _asked(takes: tuple[str, ...], gives: str, doc: str, method: str) -> Function:
    """One that a method of the agent's `Surroundings` answers."""
    return Function(takes, gives, doc, lambda world, *about: getattr(world, method)(*about), "world")


FUNCTIONS = {
    "abs": Function(("number",), "number", "Without its sign.", abs),
    "min": Function(("number", "number"), "number", "The smaller.", min),
    "max": Function(("number", "number"), "number", "The larger.", max),
    "clamp": Function(
        ("number",) * 3,
        "number",
        "The first, kept between the other two.",
        lambda n, low, high: min(max(n, low), high),
    ),
    "round": Function(
        ("number",), "int", "The nearest whole number; a half goes up.", lambda n: math.floor(n + 0.5)
    ),
    "floor": Function(("number",), "int", "Rounded down.", math.floor),
    "ceil": Function(("number",), "int", "Rounded up.", math.ceil),
    "sqrt": Function(("number",), "float", "The square root.", lambda n: math.sqrt(n) if n >= 0 else None),
    "near": Function(
        ("number", "number"), "bool", "Whether they are within 0.00000012, as 0.1 + 0.2 and 0.3 are.", near
    ),
    "random": Function(
        ("number", "number"),
        "float",
        "Uniform between the two.",
        lambda mind, low, high: mind.dice.uniform(low, high),
        "dice",
    ),
    "time": Function((), "float", "Seconds since the level began.", _time, "clock"),
    "point": Function(
        ("number", "number"), "point", "The same as `(x, y)`.", lambda x, y: (float(x), float(y))
    ),
    "position": Function(("place",), "point", "Where it is.", lambda place: place),
    "x": Function(("place",), "float", "Its x.", lambda place: place[0]),
    "y": Function(("place",), "float", "Its y.", lambda place: place[1]),
    "distance": Function(("place", "place"), "float", "Metres in a straight line.", math.dist),
    "bearing": Function(("place", "place"), "float", "The angle from the first to the second.", _bearing),
    "towards": Function(
        ("place", "place", "number"), "point", "So many metres from the first towards the second.", towards
    ),
    "offset": Function(
        ("place", "number", "number"), "point", "From a place, at an angle, so many metres.", offset
    ),
    "velocity": _asked(("actor",), "point", "Metres a second along x and y.", "velocity_of"),
    "predict": _asked(
        ("actor", "number"),
        "point",
        "Where it will be after so many seconds at its velocity, short of any wall.",
        "place_after",
    ),
    "light": _asked((), "float", "From 0 at night to 1 by day.", "light"),
    "mission_done": _asked(("text",), "bool", "Whether the mission with that id is done.", "mission_is_done"),
    "is_reeling": _asked(
        ("actor",), "bool", "Whether it is staggered, knocked down or rising.", "is_staggered"
    ),
    "range_of": _asked(("text",), "float", "The range of one of its abilities.", "range_of"),
    "cost_of": _asked(("text",), "float", "The mana that one takes.", "cost_of"),
    "cooldown_left": _asked(("text",), "float", "Seconds until one is ready.", "cooldown_left"),
    "mana": _asked(("actor",), "float", "Its mana, in an RPG.", "mana_of"),
    "health_share": _asked(("actor",), "float", "Its health, from 0 to 1.", "health_share"),
    "has_status": _asked(("actor", "text"), "bool", "Whether it bears that status.", "has_status"),
    "minions": _asked((), "int", "How many that this agent has summoned are left.", "minion_count"),
    "neediest_ally": _asked(
        ("number",),
        "actor",
        "The worst hurt of its team within so many metres, itself included.",
        "neediest_ally",
    ),
    "facing": _asked(("actor",), "float", "The angle that it faces.", "facing_of"),
    "health": _asked(("actor",), "float", "Its health.", "health_of"),
    "nearest_floor": _asked(("place",), "point", "The nearest place where this agent fits.", "floor_near"),
    "clear_line": _asked(
        ("place", "place"), "bool", "Whether nothing blocks sight between them.", "sight_is_clear"
    ),
    "can_reach": _asked(("place",), "bool", "Whether this agent has a path there.", "can_reach"),
    "in_zone": _asked(("place", "text"), "bool", "Whether it is in the zone with that id.", "in_zone"),
    "has_tag": _asked(("actor", "text"), "bool", "Whether it has that tag.", "has_tag"),
    "number_of": _asked(("actor", "text"), "float", "That agent's number key of that name.", "number_of"),
    "nearest_in_sight": _asked(
        ("text",), "actor", "The nearest entity with that tag in this agent's cone.", "nearest_in_sight"
    ),
    "has_patrol": _asked((), "bool", "Whether this agent has a patrol.", "has_patrol"),
    "len": Function(("list",), "int", "How many items it has.", len),
    "append": Function(
        ("list", "item"),
        "list",
        "The list with one more item at its end.",
        lambda items, item: (*items, item),
    ),
    "without": Function(
        ("list", "item"),
        "list",
        "The list with no such item.",
        lambda items, item: tuple(one for one in items if one != item),
    ),
}
