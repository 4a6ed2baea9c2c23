"""Whatever an expression makes of a point."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from behaviours.assets.annotations import labelled
from behaviours.assets.wording import shortened
from behaviours.expressions.parsing import parse_expression
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.mind_view import Unanswerable
from behaviours.senses.choosing import with_keys
from runtime.features.queries.contexts import Asker, CannotRun, Numbers
from runtime.features.queries.expressions import (
    CANDIDATE,
    CANDIDATE_LABEL,
    compile_for_candidates,
    keys_named,
)
from runtime.features.queries.generating import Candidates
from runtime.features.queries.testing import LEAST, MOST, Measured, Prefer, Purpose

_Limit = Annotated[float, Meta(ge=-1e6, le=1e6)] | None
_TITLE_LETTERS = 40


class ExpressionTest(Measured, frozen=True, kw_only=True, tag="expression"):
    """A number worked out from `candidate`, which is the point or the entity, and the agent's keys.

    True is 1 and false 0. None never passes, and scores 0.
    """

    expression: Annotated[str, Meta(description="Such as: distance(candidate, self.home)")] = (
        "distance(self, candidate)"
    )
    purpose: Purpose = "score"
    prefer: Prefer = "more"
    min: Annotated[_Limit, LEAST, labelled("At least")] = None
    max: Annotated[_Limit, MOST, labelled("At most")] = None

    def title(self) -> str:
        text = " ".join(self.expression.split())
        return shortened(text, _TITLE_LETTERS)

    def expressions(self) -> dict[str, str]:
        return {"expression": self.expression}

    def faults(self) -> Iterator[tuple[str, str]]:
        yield from super().faults()
        try:
            parse_expression(self.expression)
        except ExpressionError as error:
            yield "expression", str(error)

    def doubts(self) -> Iterator[tuple[str, str]]:
        yield from super().doubts()
        if CANDIDATE not in keys_named(self.expression):
            yield "expression", f"it does not read {CANDIDATE}, so it tells no point from another"

    def measure(self, asker: Asker, candidates: Candidates) -> Numbers:
        if asker.mind is None:
            raise CannotRun("an expression is an agent's to work out, so select one")
        functions, ids = asker.world.project.functions, candidates.ids
        try:
            run = compile_for_candidates(self.expression, asker.scope, functions, bool(ids)).run
            minds = (
                with_keys(asker.mind, {CANDIDATE_LABEL: one}, dice=asker.dice)
                for one in ids or map(tuple, candidates.points.tolist())
            )
            return np.array([math.inf if (value := run(mind)) is None else value for mind in minds])
        except (ExpressionError, Unanswerable) as error:
            raise CannotRun(f"in “{self.title()}”: {error}") from None

    def passes(self, values: Numbers) -> NDArray[np.bool_]:
        return self.within(values, -math.inf if self.min is None else self.min)
