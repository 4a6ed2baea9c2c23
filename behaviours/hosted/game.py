"""What a game supplies, and which of it each node, function and sense needs."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from behaviours.assets.problems import Report
from behaviours.engine.plan import PartPlan, TreePlan
from behaviours.keys.types import Point
from behaviours.senses.settings import Senses
from behaviours.trees.calls import body_calls

Pair = Sequence[float]


class Game(Protocol):
    """The methods that a game can have. It needs the first two, and those that its project uses.

    Lengths are in metres. Angles are in degrees, from the x axis towards the y axis.
    """

    def position(self, id: str) -> Pair:
        """Where that body is."""

    def facing(self, id: str) -> float:
        """Which way it faces."""

    def walk(self, id: str, to: Point) -> None:
        """Moves it to a point that is one frame's stride away, or as far as it can go."""

    def turn(self, id: str, facing: float) -> None:
        """Turns it to an angle that is one frame's turn away."""

    def line_is_clear(self, start: Point, end: Point) -> bool:
        """Whether nothing blocks sight between two points."""

    def find_path(self, id: str, start: Point, goal: Point) -> Iterable[Pair] | None:
        """The corners that it would walk. For a goal out of reach, None, or a path to as near as it gets."""

    def nearest_floor(self, id: str, point: Point) -> Pair:
        """The nearest place where it could stand."""

    def shot_is_clear(self, start: Point, end: Point) -> bool:
        """Whether nothing stops a shot between two points."""

    def any_floor(self, id: str, luck: float) -> Pair | None:
        """One of the places that it can reach, chosen by a number from 0 up to 1."""

    def health(self, id: str) -> float:
        """An agent's health, on the scale of its archetype's."""

    def light(self) -> float:
        """From 0 at night to 1 by day."""

    def is_crouching(self, id: str) -> bool:
        """Whether an agent crouches, and so is not seen in a far zone that misses crouchers."""

    def visibility(self, id: str) -> float:
        """What multiplies how far and how fast it is seen, such as 0.3 in shadow. Without this, 1."""


ALWAYS = ("position", "facing")
_LINE = ("line_is_clear",)
_WALKING = ("walk", "turn", "find_path", *_LINE)
_CHOOSING = (*_WALKING, "nearest_floor")
_OF_NODES = {
    "CanSee": _LINE,
    "Flee": _CHOOSING,
    "HasPath": ("find_path",),
    "HoldFocus": ("turn",),
    "KeepDistance": _CHOOSING,
    "LookAround": ("turn",),
    "MoveDirectly": ("walk", "turn"),
    "MoveTo": _WALKING,
    "NextWaypoint": ("turn",),
    "TurnTo": ("turn",),
    "WalkPatrol": _WALKING,
    "Wander": _CHOOSING,
}
# A node's parameter, the value at which it needs one more method, and that method.
_OF_PARAMETERS = {
    "CanSee": ("by", "shot", "shot_is_clear"),
    "MoveTo": ("near_enough_to", "shoot", "shot_is_clear"),
    "Wander": ("anywhere", True, "any_floor"),
}
_OF_FUNCTIONS = {
    "can_reach": ("find_path",),
    "clear_line": _LINE,
    "health": ("health",),
    "health_share": ("health",),
    "light": ("light",),
    "nearest_floor": ("nearest_floor",),
    "predict": _LINE,
}


def lacking(game: Any, methods: Iterable[str]) -> str:
    """Those of the methods that a game, or its class, does not have, as the end of a sentence; or ""."""
    missing = [
        _signature(name) + (", with just those arguments" if has(game, name) else "")
        for name in dict.fromkeys(methods)
        if not (has(game, name) and _takes_its_arguments(game, name))
    ]
    owner = game.__name__ if isinstance(game, type) else type(game).__name__
    return f"needs {owner} to have {' and '.join(missing)}" if missing else ""


def has(game: Any, method: str) -> bool:
    """One that is only inherited from `Game` does nothing, and so does not count."""
    found = getattr(game, method, None)
    return callable(found) and getattr(found, "__func__", found) is not getattr(Game, method)


def _takes_its_arguments(game: Any, method: str) -> bool:
    """A plain function of a class has yet to be given its `self`."""
    found = getattr(game, method)
    if not (inspect.isfunction(found) or inspect.ismethod(found)):
        return True  # One from an extension module need not say what it takes.
    lacks_self = isinstance(game, type) and inspect.isfunction(inspect.getattr_static(game, method))
    count = getattr(Game, method).__code__.co_argcount - 1 + lacks_self
    try:
        inspect.signature(found, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    return True


def _signature(method: str) -> str:
    code = getattr(Game, method).__code__
    return f"{method}({', '.join(code.co_varnames[1 : code.co_argcount])})"


def check_tree(plan: TreePlan, game: Any, report: Report) -> None:
    for part in plan.parts.values():
        if fault := lacking(game, _needs_of(part)):
            report.error(part.file, part.place, f"{part.cls.__name__} {fault}")
    for part, parameter, name in body_calls(plan):
        if fault := lacking(game, _OF_FUNCTIONS.get(name, ())):
            report.error(part.file, (*part.place, "params", parameter), f"{name}() {fault}")


def _needs_of(part: PartPlan) -> Iterator[str]:
    if not part.cls.__module__.startswith(("behaviours.bodies.", "behaviours.senses.")):
        return  # The game's own class may have taken the name.
    yield from _OF_NODES.get(part.cls.__name__, ())
    if special := _OF_PARAMETERS.get(part.cls.__name__):
        parameter, value, method = special
        if parameter in part.bound or part.values[parameter] == value:
            yield method


def needs_of_senses(senses: Senses) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each setting that needs methods, by its place in an archetype, with those methods."""
    if sight := senses.sight:
        yield ("sight",), _LINE
        if sight.sweep:
            yield ("sight", "sweep"), ("turn",)
        if not sight.far_sees_crouching:
            yield ("sight", "far_sees_crouching"), ("is_crouching",)
    if senses.hearing and senses.hearing.through_walls < 1:
        yield ("hearing", "through_walls"), _LINE
    if senses.touch:
        yield ("touch",), _LINE
    if senses.prediction:
        yield ("prediction",), ("nearest_floor", *_LINE)
