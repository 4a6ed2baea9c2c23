"""What the add-on's bodies and senses take from an archetype, and what they leave out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from behaviours.expressions.functions import Function
from behaviours.expressions.tokens import ExpressionError
from behaviours.plan.data import ExpressionData
from behaviours.plan.terms import expression_data
from behaviours.projects.attitudes import Relation, attitude_among
from behaviours.projects.specs import AgentSpec
from behaviours.senses.choosing import GIVEN, compile_score
from behaviours.senses.levels import choices_for, meter_for
from behaviours.senses.settings import Senses

SENSES = ("sight", "hearing", "damage", "touch", "reports", "prediction", "memory", "suspicion")
# Those of `addon/bodies/functions.gd`.
FUNCTIONS = (
    *("position_of", "facing", "velocity", "health", "health_share", "has_tag", "number_of", "predict"),
    *("nearest_floor", "clear_line", "can_reach", "has_patrol"),
)
_USED = ("team", "tree", "radius", "speed", "turn_rate", "health", "tags", "hovers", "keys", "slots")
_THE_SCENES = ("player", "look", "colour")  # A Godot scene has its own controls and art.


def derived_from(spec: AgentSpec, relations: Iterable[Relation]) -> dict[str, Any]:
    """What follows from an archetype's fields, so that the add-on need not work it out again."""
    senses, team, relations = Senses.of(spec.archetype), spec.archetype.team, list(relations)
    named = sorted({other for relation in relations for other in relation.teams})
    derived: dict[str, Any] = {"attitudes": {one: attitude_among(relations, team, one) for one in named}}
    if bindings := [one._asdict() for one in spec.bindings if one.path[0] in SENSES]:
        derived["bindings"] = bindings
    if sight := senses.sight:
        derived["cones"] = [cone._asdict() for cone in sight.all_cones.values()]
        derived["sight_reach"] = sight.reach + sight.keep_range - sight.range
    if meter := senses.suspicion:
        ladder = meter.ladder
        derived["levels"] = [one._asdict() | {"put_at": meter_for(ladder, n)} for n, one in enumerate(ladder)]
        if meter.writes.state and spec.plan:
            values = spec.plan.keys[meter.writes.state].type.values
            derived["level_choices"] = choices_for(ladder, values, bool(meter.levels))
    return derived


def choice_of(spec: AgentSpec, functions: Mapping[str, Function]) -> ExpressionData | None:
    """Its sight's `choose`."""
    if not ((sight := Senses.of(spec.archetype).sight) and sight.choose and spec.plan):
        return None
    try:
        score = compile_score(sight.choose, spec.plan.keys, functions)
    except ExpressionError:
        return None  # Building the spec has reported it.
    return expression_data(score, "number", {**spec.plan.keys, **GIVEN}, functions)


def left_out(spec: AgentSpec, senses: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The kind and name of each thing that the archetype sets and the add-on does not act on."""
    usual, senses = type(spec.archetype)(), set(senses)
    for name, value in msgspec.structs.asdict(spec.archetype).items():
        if name not in (*SENSES, *_USED, *_THE_SCENES) and value != getattr(usual, name):
            yield "sense" if name in senses else "setting", name
