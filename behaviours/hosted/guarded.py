"""Calls a game's methods, so that a fault in one is reported and does not stop the runner."""

import math
from pathlib import Path
from typing import Any

from behaviours.assets.problems import quoted
from behaviours.custom.guarding import Fault
from behaviours.custom.wrapping import report_fault
from behaviours.engine.engine import Engine
from behaviours.keys.types import Point


def pair_from(value: Any) -> Point:
    try:
        x, y = value
        if math.isfinite(x) and math.isfinite(y):
            return float(x), float(y)
    except (TypeError, ValueError):
        pass
    raise ValueError(f"it gave {value!r}; expected a pair of finite numbers")


def number_from(value: Any) -> float:
    try:
        if math.isfinite(value):
            return float(value)
    except TypeError:
        pass
    raise ValueError(f"it gave {value!r}; expected a finite number")


class GuardedGame:
    """A game whose answers are checked. After a fault, each method gives what changes least."""

    def __init__(self, game: Any, engine: Engine) -> None:
        self._game, self._engine = game, engine
        self._logged: dict[tuple[str, str], int] = {}  # By method and body: the frame of its latest fault.

    def pose(self, own: str) -> tuple[Point, float]:
        """For a body that is being added. Raises `ValueError` if the game has none."""
        try:
            return pair_from(self._game.position(own)), number_from(self._game.facing(own)) % 360
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"the game has no position and facing for {quoted(own)} ({cause})") from error

    # These are called for each body in each frame, and so are spelled out.

    def moves(self, ids: dict[int, str], xs: dict[int, float], ys: dict[int, float]) -> dict[int, Point]:
        """By row, the places of those that are no longer where they were. All three are in one order."""
        moved, position = {}, self._game.position
        for own, row, was in zip(ids.values(), xs, zip(xs.values(), ys.values(), strict=True), strict=True):
            try:
                found = position(own)
                if (type(found) is not tuple or found != was) and (at := pair_from(found)) != was:
                    moved[row] = at
            except Exception as error:
                self._report(error, "position", own)
        return moved

    def read_facings(self, ids: dict[int, str], facings: dict[int, float]) -> None:
        facing = self._game.facing
        for own, row, was in zip(ids.values(), facings, facings.values(), strict=True):
            try:
                if (angle := facing(own)) != was:
                    facings[row] = number_from(angle) % 360
            except Exception as error:
                self._report(error, "facing", own)

    def walk(self, own: str, to: Point, at: Point) -> Point:
        """Returns where it is after that."""
        try:
            self._game.walk(own, to)
        except Exception as error:
            self._report(error, "walk", own)
        try:
            return to if (found := self._game.position(own)) is to else pair_from(found)
        except Exception as error:
            self._report(error, "position", own)
            return at

    def turn(self, own: str, to: float, facing: float) -> float:
        """Returns its angle after that."""
        try:
            self._game.turn(own, to)
        except Exception as error:
            self._report(error, "turn", own)
        try:
            return number_from(self._game.facing(own)) % 360
        except Exception as error:
            self._report(error, "facing", own)
            return facing

    def line_is_clear(self, start: Point, end: Point) -> bool:
        try:
            return bool(self._game.line_is_clear(start, end))
        except Exception as error:
            self._report(error, "line_is_clear", "")
            return False

    def shot_is_clear(self, start: Point, end: Point) -> bool:
        return bool(self._ask("shot_is_clear", bool, False, start, end))

    def is_crouching(self, own: str) -> bool:
        return bool(self._ask("is_crouching", bool, False, own))

    def find_path(self, own: str, start: Point, goal: Point) -> list[Point] | None:
        def corners(found: Any) -> list[Point] | None:
            return None if found is None else list(map(pair_from, found))

        way: list[Point] | None = self._ask("find_path", corners, None, own, start, goal)
        return way

    def nearest_floor(self, own: str, point: Point) -> Point:
        place: Point = self._ask("nearest_floor", pair_from, point, own, point)
        return place

    def any_floor(self, own: str, luck: float) -> Point | None:
        def place(found: Any) -> Point | None:
            return None if found is None else pair_from(found)

        chosen: Point | None = self._ask("any_floor", place, None, own, luck)
        return chosen

    def number(self, method: str, otherwise: float, *about: str) -> float:
        """For `health`, `light` and `visibility`."""
        return float(self._ask(method, number_from, otherwise, *about))

    def _ask(self, method: str, checked: Any, otherwise: Any, *arguments: Any) -> Any:
        try:
            return checked(getattr(self._game, method)(*arguments))
        except Exception as error:
            self._report(error, method, arguments[0] if arguments and isinstance(arguments[0], str) else "")
            return otherwise

    def _report(self, error: Exception, method: str, own: str) -> None:
        """One that comes in every frame is told once a second."""
        frame = self._engine.frame
        if 0 <= frame - self._logged.get((method, own), -60) < 60:
            return
        self._logged[method, own] = frame
        code = getattr(getattr(self._game, method, None), "__code__", None)
        source, turn = Path(code.co_filename if code else "game").absolute(), self._engine.log.whose_turn
        where = f"the game's {method}({quoted(own) if own else ''})"
        report_fault(self._engine, Fault(error, source.parent, source), where, own, f"{method}()")
        self._engine.log.turn_to(turn)
