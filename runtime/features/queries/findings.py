"""All that one run of a query found, and its compact form in the event log."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.keys.types import Point
from runtime.features.queries.contexts import Numbers, Points

KEPT = 255  # In place of the test that removed a point.
_HALF_MOST = 65504  # The greatest float16.


class Column(NamedTuple):
    """One test, as far as showing its results needs."""

    title: str
    unit: str  # "?" for yes or no.
    weight: float  # 0 if it does not score.


@dataclass(frozen=True, eq=False)
class Findings:
    """The results of one run of a query: its points, their values and scores, and the winner.

    `values` and `scores` have a row for each test, with NaN where it did not measure or score a point.
    """

    query: str
    columns: tuple[Column, ...]
    places: tuple[tuple[str, float, float], ...]  # Where the contexts were, the agent first.
    points: Points
    ids: tuple[str, ...]
    removed_by: NDArray[np.uint8]
    values: Numbers
    scores: Numbers
    winner: int = -1
    failure: str = ""
    # It ran as written, and no point was left. Only the asker needs this, so it is not logged.
    is_empty: bool = field(default=False, compare=False)

    @property
    def kept(self) -> NDArray[np.bool_]:
        return np.asarray(self.removed_by == KEPT)

    @cached_property
    def totals(self) -> Numbers:
        """The weighted mean of each point's scores: 1 if no test scored, and NaN if it was removed."""
        totals, weights = np.zeros(len(self.points)), 0.0
        for column, scores in zip(self.columns, self.scores, strict=True):
            if column.weight and not np.isnan(scores).all():
                totals += column.weight * scores
                weights += column.weight
        return np.where(self.kept, totals / weights if weights else 1.0, np.nan)

    def point(self, index: int) -> Point:
        return self.points.item(index, 0), self.points.item(index, 1)

    def name_of(self, index: int) -> str:
        x, y = self.point(index)
        return self.ids[index] if self.ids else f"({round(x, 1):g}, {round(y, 1):g})"

    def value_words(self, test: int, index: int) -> str:
        value, unit = self.values.item(test, index), self.columns[test].unit
        if math.isnan(value):
            return ""
        if math.isinf(value):
            return "out of reach" if unit else "none"
        if unit == "?":
            return "yes" if value >= 1 else "no" if value <= 0 else f"{value:.0%}"
        return f"{value:.0f}°" if unit == "°" else f"{value:.1f} {unit}" if unit else f"{value:.2f}"

    def verdict(self) -> str:
        """What won and by which tests, or why nothing did."""
        if self.winner < 0:
            return f"found nothing: {self.failure}"
        scored = [
            f"{column.title} {score:.2f}" + (f" × {column.weight:g}" if column.weight != 1 else "")
            for column, score in zip(self.columns, self.scores[:, self.winner].tolist(), strict=True)
            if not math.isnan(score)
        ]
        removed = [
            f"{count} by “{column.title}”"
            for test, column in enumerate(self.columns)
            if (count := int((self.removed_by == test).sum()))
        ]
        text = f"picked {self.name_of(self.winner)} from {int(self.kept.sum())} of {len(self.points)}"
        text += f", scoring {self.totals[self.winner]:.2f} ({', '.join(scored)})" if scored else ""
        return text + (f"; removed {', '.join(removed)}" if removed else "")

    def packed(self) -> tuple[Any, ...]:
        """An event's detail: about 9 bytes for a point, and 2 for each value or score that it has."""
        numbers = np.concatenate((self.values, self.scores)).ravel()
        known = ~np.isnan(numbers)
        return (
            self.query,
            tuple(map(tuple, self.columns)),
            self.places,
            self.points.astype("<f4").tobytes(),
            self.ids,
            self.removed_by.tobytes(),
            np.packbits(known).tobytes(),
            np.where(abs(numbers) > _HALF_MOST, np.copysign(np.inf, numbers), numbers)[known]
            .astype("<f2")
            .tobytes(),
            self.winner,
            self.failure,
        )

    @classmethod
    def unpacked(cls, detail: Any) -> "Findings":
        query, columns, places, points, ids, removed_by, known, given, winner, failure, *_ = detail
        numbers = np.full((2, len(columns), len(removed_by)), np.nan)
        mask = np.unpackbits(np.frombuffer(known, np.uint8), count=numbers.size).astype(bool)
        numbers[mask.reshape(numbers.shape)] = np.frombuffer(given, "<f2")
        return cls(
            query,
            tuple(Column(*column[:3]) for column in columns),
            tuple(map(tuple, places)),
            np.frombuffer(points, "<f4").astype(np.float64).reshape(-1, 2),
            tuple(ids),
            np.frombuffer(removed_by, np.uint8),
            numbers[0],
            numbers[1],
            winner,
            failure,
        )
