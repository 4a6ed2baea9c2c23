"""The bases of tests, which measure each point and then filter by that, score by it, or both."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import labelled
from behaviours.keys.types import Point
from behaviours.nodes.decorators.score import SHAPES
from behaviours.projects.placements import Position
from runtime.features.queries.contexts import Asker, Numbers
from runtime.features.queries.generating import Candidates
from runtime.features.queries.pieces import Piece
from runtime.plugins.sections import section_name

Purpose = Annotated[
    Literal["filter", "score", "both"],
    Meta(description="Whether it removes points, scores them, or both."),
    labelled(
        "Used to", choices={"filter": "remove points", "score": "score points", "both": "remove and score"}
    ),
]
Prefer = Annotated[
    Literal["less", "more"],
    Meta(description="Whether a lesser or a greater value scores higher."),
    labelled("Better if"),
]
Combine = Annotated[
    Literal["least", "most", "mean"],
    Meta(description="Which value counts, if it measures to several places."),
    labelled("Of several, take", choices={"least": "the least", "most": "the most", "mean": "the average"}),
]
LEAST = Meta(description="The least value that passes, and the low end of the scale for scores.")
MOST = Meta(description="The greatest value that passes, and the high end of the scale for scores.")
_SLACK = 1e-9  # So that a ring of radius 3 passes a limit of 3.


class PointTest(Piece, frozen=True, kw_only=True):
    """The base of tests, which measure each point and then filter by that, score by it, or both."""

    unit: ClassVar[str] = ""

    purpose: Purpose = "filter"
    weight: Annotated[float, Meta(ge=0, le=1000, description="Its score's share of the whole.")] = 1.0
    enabled: Annotated[bool, Meta(description="Turn it off to see the query without it.")] = True

    @property
    def filters(self) -> bool:
        return self.purpose != "score"

    @property
    def scores(self) -> bool:
        return self.purpose != "filter" and self.weight > 0

    def title(self) -> str:
        """Its settings as a phrase."""
        return section_name(self.type_name()).replace("_", " ")

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers | None:
        """A value for each point, or None if its context is empty, so that it has nothing to say."""
        return np.array([float(self.value(asker, (x, y))) for x, y in candidates.points.tolist()])

    def value(self, asker: Asker, point: Point) -> float:
        """For one that measures a point at a time."""
        raise NotImplementedError(f"{type(self).__name__} needs a value method")

    def passes(self, values: Numbers) -> NDArray[np.bool_]:
        raise NotImplementedError

    def rate(self, values: Numbers) -> Numbers:
        """The scores, before its weight, of the points that passed every filter."""
        raise NotImplementedError

    def claim(self) -> tuple[str, str] | None:
        """The group and scope of the claims that it looks at, if it does."""
        return None

    def expressions(self) -> dict[str, str]:
        """Those that it works out in the scope of the calling tree, by their field."""
        return {}

    def idle_fields(self) -> set[str]:
        """The fields that have no effect, as the others stand."""
        return {"weight"} if self.purpose == "filter" else set()

    def doubts(self) -> Iterator[tuple[str, str]]:
        if self.purpose == "score" and self.weight == 0:
            yield "weight", "it only scores, and its weight is 0, so it does nothing"


class YesOrNo(PointTest, frozen=True, kw_only=True):
    """The base of tests that answer yes or no for each point.

    Its value, which is also its score, is 1 for a point that is as wanted. Only those pass.
    """

    unit: ClassVar[str] = "?"

    def passes(self, values: Numbers) -> NDArray[np.bool_]:
        return values >= 1

    def rate(self, values: Numbers) -> Numbers:
        return values


class Measured(PointTest, frozen=True, kw_only=True):
    """The base of tests that measure a number for each point.

    An infinite one never passes, and scores 0.
    """

    purpose: Purpose = "both"
    min: Annotated[Annotated[float, Meta(ge=0, le=1e6)] | None, LEAST, labelled("At least")] = None
    max: Annotated[Annotated[float, Meta(ge=0, le=1e6)] | None, MOST, labelled("At most")] = None
    prefer: Prefer = "less"
    curve: Annotated[
        tuple[Position, ...],
        Meta(description="Points [input, score], left to right, and level beyond.", max_length=100),
    ] = ()
    shape: Annotated[
        Literal["linear", "smooth", "ease_in", "ease_out", "step"],
        Meta(description="How the curve goes from each point to the next."),
        labelled("Curve's shape"),
    ] = "linear"
    curve_over: Annotated[
        Literal["scale", "value"],
        Meta(description="The curve's input: the scale, from 0 (worst) to 1 (best), or the value itself."),
        labelled("Curve's input", choices={"scale": "0 (worst) to 1 (best)", "value": "the measured value"}),
    ] = "scale"

    def passes(self, values: Numbers) -> NDArray[np.bool_]:
        return self.within(values, self.min or 0.0)

    def within(self, values: Numbers, least: float) -> NDArray[np.bool_]:
        most = np.inf if self.max is None else self.max
        return np.asarray(np.isfinite(values) & (values >= least - _SLACK) & (values <= most + _SLACK))

    def rate(self, values: Numbers) -> Numbers:
        scores, finite = np.zeros(len(values)), np.isfinite(values)
        if finite.any():
            inputs = values[finite] if self._curves_the_value else self._scaled(values[finite])
            scores[finite] = _respond(inputs, self.curve, self.shape) if self.curve else inputs
        return scores

    def ends(self, values: Numbers) -> tuple[float, float]:
        """The scale runs between the limits, or where there is none, to the furthest value."""
        return values.min() if self.min is None else self.min, values.max() if self.max is None else self.max

    def _scaled(self, values: Numbers) -> Numbers:
        low, high = self.ends(values)
        if high - low <= _SLACK:
            return np.ones(len(values))
        shares = np.clip((values - low) / (high - low), 0, 1)
        return shares if self.prefer == "more" else 1 - shares

    @property
    def _curves_the_value(self) -> bool:
        return bool(self.curve) and self.curve_over == "value"

    def idle_fields(self) -> set[str]:
        if self.purpose == "filter":
            return {"weight", "prefer", "curve", "shape", "curve_over"}
        if self._curves_the_value:
            return {"prefer"} if self.filters else {"prefer", "min", "max"}
        return set() if self.curve else {"shape", "curve_over"}

    def faults(self) -> Iterator[tuple[str, str]]:
        if self.min is not None and self.max is not None and self.min > self.max:
            yield "min", f"{self.min:g} is above the max of {self.max:g}"
        if any(left[0] >= right[0] for left, right in pairwise(self.curve)):
            yield "curve", "each point's input must be greater than the one before"
        if any(not 0 <= score <= 1000 for _, score in self.curve):
            yield "curve", "each point's score must be from 0 to 1000"

    def doubts(self) -> Iterator[tuple[str, str]]:
        yield from super().doubts()
        if self.purpose == "filter" and not self.can_remove():
            yield "purpose", "it only filters, and has no min or max, so it does nothing"
        if self.scores and self.curve_over == "scale" and any(not 0 <= x <= 1 for x, _ in self.curve):
            yield "curve", 'the scale runs only from 0 to 1; for a curve over the value, set "curve_over"'

    def can_remove(self) -> bool:
        return self.min is not None or self.max is not None


def combined(values: Numbers, how: str) -> Numbers:
    """One value for each point, from one for each point and place."""
    return np.asarray(
        values.mean(axis=1) if how == "mean" else values.max(1) if how == "most" else values.min(1)
    )


def _respond(inputs: Numbers, curve: tuple[Position, ...], shape: str) -> Numbers:
    """The Score decorator's `respond`, for many inputs at once."""
    scores = np.where(inputs < curve[0][0], curve[0][1], curve[-1][1]).astype(np.float64)
    for (x0, y0), (x1, y1) in pairwise(curve):
        inside = (x0 <= inputs) & (inputs < x1)
        scores[inside] = y0 + (y1 - y0) * SHAPES[shape]((inputs[inside] - x0) / (x1 - x0))  # type: ignore[arg-type]
    return scores
