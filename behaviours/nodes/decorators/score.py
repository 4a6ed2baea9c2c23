"""How much a utility selector wants a child."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal

from behaviours.engine.attachments import Rating
from behaviours.engine.declaring import expression_param, param
from behaviours.expressions.compiling import Expression
from behaviours.keys.types import Point, ValueType

SHAPES: dict[str, Callable[[float], float]] = {
    "linear": lambda t: t,
    "smooth": lambda t: t * t * (3 - 2 * t),
    "ease_in": lambda t: t * t,
    "ease_out": lambda t: t * (2 - t),
    "step": lambda t: 0.0,
}


class Score(Rating):
    """Under a Utility Selector, how much its node is wanted. Several on one node multiply."""

    icon = "chart-bell-curve-cumulative"
    search_words = "rate, curve, consideration, utility, desire"
    label = "score {input}"

    input: Expression = expression_param("number", doc="A number or an expression.", suggest="1")
    curve: tuple[Point, ...] = param(
        (),
        doc="Points [input, score], left to right, and level beyond. With none, the input is the score.",
        fixed=True,
    )
    shape: Literal["linear", "smooth", "ease_in", "ease_out", "step"] = param(
        "linear",
        doc="How the curve goes from each point to the next.",
        fixed=True,
        title="Curve's shape",
        only_if={"curve": True},
    )

    @classmethod
    def faults(
        cls, given: Mapping[str, Any], key_types: Mapping[str, ValueType]
    ) -> Iterator[tuple[str, str]]:
        try:
            curve = cls.params["curve"].coerce(given.get("curve", ()))
        except ValueError:
            return  # Reported already.
        if None in curve or any(left[0] >= right[0] for left, right in itertools.pairwise(curve)):
            yield "curve", "each point's input must be greater than the one before"

    def rate(self) -> float | None:
        value = self.value_of(self.input)
        return None if value is None else respond(value, self.curve, self.shape)


def respond(value: float, curve: tuple[Point, ...], shape: str) -> float:
    if not curve:
        return value
    for (x0, y0), (x1, y1) in itertools.pairwise(curve):
        if x0 <= value < x1:
            return y0 + (y1 - y0) * SHAPES[shape]((value - x0) / (x1 - x0))
    return curve[0][1] if value < curve[0][0] else curve[-1][1]
