"""Works out what can be amiss with each placed thing, and checks it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from behaviours.assets.problems import Report, quoted, unknown
from behaviours.engine.plan import TreePlan
from behaviours.expressions.compiling import Expression
from behaviours.expressions.tokens import ExpressionError
from levels.level import Level
from runtime.features.evidence.archetype_fields import ANY_KIND, OF_THE_FALLEN
from runtime.features.evidence.thing_fields import Amiss, CanBeAmiss
from runtime.features.things.assets import THING
from runtime.features.things.compiling import CompiledKind, place_of, state_test
from runtime.features.things.loading import PlacedThing, read_things
from runtime.features.things.traits import is_true_of
from runtime.names.naming import values_at
from runtime.project.asset_kinds import is_like_a_level
from runtime.project.project import Project


class AmissState(NamedTuple):
    """One way in which a thing can be amiss, with its test compiled. One that is `gone` has no test."""

    name: str
    fields: Amiss
    test: Expression | None


def states_of_kind(project: Project, kind: CompiledKind, report: Report) -> list[AmissState]:
    """Those that have no error."""
    return project.derived(
        ("amiss", kind.name), lambda found: list(_compiled(project, kind, found)), THING.holds, report
    )


def _compiled(project: Project, kind: CompiledKind, report: Report) -> Iterator[AmissState]:
    for name, one in CanBeAmiss.of(kind.fields).amiss.items():
        if one is None:
            continue
        for use in (use for use in one.put_right if use not in kind.uses):
            report.error(*place_of(kind, "amiss", name, "put_right"), unknown("use", use, kind.uses))
        if name in (*OF_THE_FALLEN, ANY_KIND, ""):
            report.error(
                *place_of(kind, "amiss", name), f"a thing cannot be {quoted(name)}; choose another name"
            )
        elif one.gone:
            yield AmissState(name, one, None)
        elif one.when.strip():
            try:
                yield AmissState(name, one, state_test(project, kind, one.when))
            except ExpressionError as error:
                report.error(*place_of(kind, "amiss", name, "when"), str(error))


def states_of(
    project: Project, thing: PlacedThing, report: Report, file: str = "", index: int = 0
) -> Iterator[AmissState]:
    """With its overrides, and without those that it was placed in. `file` and `index` say where that is."""
    own = thing.placement.amiss
    states = {state.name: state for state in states_of_kind(project, thing.kind, report)}
    for name, choice in own.items():
        place = ("things", index, "amiss", name)
        if isinstance(choice, str) and choice.strip() and name not in (*OF_THE_FALLEN, ANY_KIND, ""):
            fields = replace(states[name].fields, gone=False) if name in states else Amiss()
            try:
                states[name] = AmissState(name, fields, state_test(project, thing.kind, choice))
            except ExpressionError as error:
                report.error(file, place, str(error))
        elif name not in states:
            report.warn(file, place, unknown(f"way for a {thing.kind.name} to be amiss", name, states))
    for name, state in states.items():
        is_as_placed = state.test and is_true_of(state.test, lambda key: thing.keys[key].default)
        if own.get(name, not is_as_placed):
            yield state


def check_level(project: Project, level: Level, plans: Collection[TreePlan], report: Report) -> None:
    if any(thing.type for thing in level.things.values()):
        placed, kinds = read_things(project, level, (), Report()).placed, set()
        for index, thing in enumerate(map(placed.get, level.things)):
            if thing and (thing.placement.amiss or thing.kind.name not in kinds):
                kinds.add(thing.kind.name)
                list(states_of(project, thing, report, level.file, index))


def kinds_of_evidence(project: Project) -> list[str]:
    """All that the project's things can be, after those of the fallen."""
    names: set[str] = set()
    for file, document in project.documents.items():
        if THING.holds(file) or is_like_a_level(file):
            found = values_at(
                document, ("amiss", "*") if THING.holds(file) else ("things", "*", "amiss", "*")
            )
            names.update(str(place[-1]) for place, one in found if one and one is not True)
    return [*OF_THE_FALLEN, *sorted(names)]
