"""The functions that expressions can call."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, get_type_hints

from behaviours.angles import bearing, direction
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.keys.comparing import near
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import Actor, Point


class Function(NamedTuple):
    """A function that expressions can call: its signature, its help and its code.

    A "place" is a point or an actor, and arrives as a point. A "number" result is whole if all go in so.

    If any argument is none, so is the result, and `run` is not called. One that `needs` anything gets the
    mind first; or for "agent" the agent, and for "world" its surroundings.
    """

    takes: tuple[str, ...]
    gives: str
    doc: str
    run: Callable[..., Any]
    needs: Literal["", "agent", "world", "clock", "dice"] = ""
    is_own: bool = False  # It is a project's. Its `run` always gets the mind first, to report a fault to.
    # A hidden key that is written whenever its result may have changed, so that it need not be polled.
    wakes_by: KeySpec | None = None
    reads_key: Callable[..., str] | None = None  # For Why: the shared key that it reads, from its arguments.
    # With this, `wakes_by` serves only where the call is one side of an ordering, and it is polled elsewhere.
    # It gets the agent and the other side's value.
    compared: Callable[[Any, float], None] | None = None


_TAKES = {float: "number", int: "number", str: "text", Actor: "actor", Point: "place"}
_GIVES = {float: "float", int: "int", bool: "bool", str: "string", Actor: "actor", Point: "point"}


def expression_function(run: Callable[..., Any]) -> Function:
    """Declares a function for expressions. Its annotations are its types, and its docstring is its help.

    If its first parameter is called `agent`, it gets the agent whose expression it is.
    """
    names, hints = list(inspect.signature(run).parameters), get_type_hints(run)
    needs_agent = names[:1] == ["agent"]
    takes = tuple(_word_for(hints.get(name), _TAKES, run, name) for name in names[needs_agent:])
    gives = _word_for(hints.get("return"), _GIVES, run, "its result")
    return Function(takes, gives, inspect.getdoc(run) or "", run, "agent" if needs_agent else "")


def is_declarable(takes: tuple[str, ...], gives: str) -> bool:
    """Whether `expression_function` could have made one with these types."""
    return gives in _GIVES.values() and all(kind in _TAKES.values() for kind in takes)


def _word_for(annotation: Any, words: Mapping[Any, str], run: Callable[..., Any], what: str) -> str:
    for kind, word in words.items():
        if annotation in (kind, kind | None):
            return word
    known = ", ".join("Point" if kind is Point else kind.__name__ for kind in words)
    raise TypeError(f"in {run.__name__}, {what} needs one of these annotations: {known}")


def towards(start: Point, end: Point, metres: float) -> Point:
    length = math.dist(start, end)
    part = metres / length if length else 0.0
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _bearing(start: Point, end: Point) -> float:
    return bearing(end[0] - start[0], end[1] - start[1]) % 360


def offset(start: Point, degrees: float, metres: float) -> Point:
    across, down = direction(degrees)
    return start[0] + metres * across, start[1] + metres * down


def _time(mind: MindView) -> float:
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
    "health_share": _asked(("actor",), "float", "Its health, from 0 to 1.", "health_share"),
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
