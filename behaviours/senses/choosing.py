"""Which of those in sight an agent takes for its target."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, cast

from behaviours.engine.clock import frames
from behaviours.expressions.compiling import Expression, compile_expression
from behaviours.expressions.functions import Function
from behaviours.expressions.tokens import ExpressionError
from behaviours.keys.declarations import KeySpec
from behaviours.keys.mind_view import MindView
from behaviours.keys.types import ValueType

if TYPE_CHECKING:
    from behaviours.senses.sight_settings import Sight

GIVEN = {
    name: KeySpec(name, ValueType(kind), None)
    for name, kind in (("candidate", "actor"), ("is_target", "bool"))
}
Scores = list[tuple[str, float | None]]
Rival = tuple[str, int]  # One that outscores the target, and since which frame.


def compile_score(source: str, keys: Mapping[str, KeySpec], functions: Mapping[str, Function]) -> Expression:
    """Raises `ExpressionError`."""
    expression = compile_expression(source, "number", {**keys, **GIVEN}, functions)
    if expression.random:
        raise ExpressionError("it is worked out at each look, so it cannot be random", 0, len(source))
    return expression


class _Asking:
    """An agent's mind, as the expression that scores one candidate reads it."""

    def __init__(self, mind: MindView, values: Mapping[str, Any]) -> None:
        given = {label: SimpleNamespace(value=value) for label, value in values.items()}
        self._mind, self.frame = mind, mind.now
        self.keys = ChainMap[str, Any](given, cast(Any, mind.keys))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._mind, name)


def with_keys(mind: MindView, values: Mapping[str, Any], **attributes: Any) -> MindView:
    """The mind as it is now, with these keys too, and these attributes in place of its own."""
    asking = _Asking(mind, values)
    vars(asking).update(attributes)
    return cast(MindView, asking)


def scores_of(mind: Any, source: str, candidates: list[str], target: str | None) -> Scores:
    run = _compiled(source, mind.plan, mind.body.world.project).run
    return [(one, run(with_keys(mind, {"candidate": one, "is_target": one == target}))) for one in candidates]


@lru_cache(maxsize=64)
def _compiled(source: str, plan: Any, project: Any) -> Expression:
    return compile_score(source, plan.keys, project.functions)


def choice_among(
    scores: Scores, target: str | None, rival: Rival | None, sight: Sight, frame: int
) -> tuple[str | None, Rival | None]:
    """Its target and that one's rival. The first of equals is best, and one with no score is never taken."""
    scored = {one: score for one, score in scores if score is not None}
    best = max(scored, key=scored.__getitem__, default=None)
    if best is None or target is None or target not in scored:
        return best, None
    if scored[best] <= scored[target] + sight.switch_margin * abs(scored[target]):
        return target, None
    since = rival[1] if rival else frame
    return (best, None) if frame - since >= frames(sight.switch_after) else (target, (best, since))
