"""The fields of a scenario file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report, quoted, unknown

S = TypeVar("S", bound=msgspec.Struct)

LONGEST = 3600  # Seconds.
MOST_EXPECTATIONS = 200
MOST_FACTS = 200
MOST_INPUTS = 100_000
_Side = Annotated[int, Meta(ge=1, le=256)]


class ScenarioFile(msgspec.Struct, frozen=True):
    """A scenario: a test that sets up a level, gives timed inputs and says what should happen."""

    format: float = 1
    description: Annotated[str, Meta(description="What it claims.")] = ""
    level: Annotated[str | None, naming("levels", "Where it runs; by default the start level.")] = None
    room: Annotated[
        tuple[_Side, _Side] | None, Meta(description="In place of a level: an empty room of this size.")
    ] = None
    only: Annotated[
        tuple[str, ...] | None,
        Meta(description="The level's agents that take part; by default all."),
        labelled("Only these agents"),
    ] = None
    seconds: Annotated[
        float, number("How much game time it runs for.", "s", 0.1, LONGEST), labelled("Runs for")
    ] = 10.0
    seed: Annotated[int, Meta(ge=0, le=2**31, description="Seeds its first run.")] = 0
    agents: list[dict[str, Any]] = []
    stubs: list[Any] = []
    inputs: list[Any] = []
    expect: list[Any] = []


class StubFields(msgspec.Struct, frozen=True):
    """A stand-in for a task or a subtree, which takes a set time and ends with a set result."""

    tree: Annotated[str, naming("trees", "The tree that has the task.")]
    node: Annotated[str, Meta(description="The task or subtree to swap.")]
    seconds: Annotated[float, number("How long the stub takes.", "s", 0, LONGEST), labelled("Takes")] = 0.0
    result: Annotated[Literal["success", "failure"], Meta(description="How it ends.")] = "success"


class Timing(msgspec.Struct, frozen=True):
    """What an input has besides the fields of its command."""

    time: Annotated[float, number("When it is given.", "s", 0, LONGEST), labelled("Given at")] = 0.0


When = Literal["eventually", "always", "never", "in_order", "exactly"]
ORDERS = ("in_order", "exactly")  # Their facts are steps.


class ExpectationFields(msgspec.Struct, frozen=True):
    """An expectation: some facts, and when they must hold."""

    that: Annotated[list[Any], Meta(min_length=1, max_length=MOST_FACTS)]
    when: Annotated[When, Meta(description="When its facts must hold.")] = "eventually"
    after: Annotated[
        float, number("When it starts to be checked.", "s", 0, LONGEST), labelled("Checked from")
    ] = 0.0
    within: (
        Annotated[
            float,
            number("How long it is checked; by default to the end.", "s", 0, LONGEST),
            labelled("Checked for"),
        ]
        | None
    ) = None
    slack: Annotated[
        float,
        number("How far a step may be from its time.", "s", 0, LONGEST),
        labelled("Early or late by"),
        only_if(when="exactly"),
    ] = 0.5
    invariant: Annotated[
        bool,
        Meta(description="It must hold in this level whatever the player does, not only with these inputs."),
        labelled("In any play"),
        only_if(when=("always", "never")),
    ] = False


class StepTiming(msgspec.Struct, frozen=True):
    """What a step of an exact order has besides the fields of its fact."""

    time: (
        Annotated[
            float, number("When it comes; by default at any time.", "s", 0, LONGEST), labelled("Comes at")
        ]
        | None
    ) = None


def read_typed(
    raw: object,
    types: Mapping[str, type[S]],
    what: str,
    file: str,
    place: Place,
    report: Report,
    also: tuple[str, ...] = (),
    note: str = "",
) -> S | None:
    """The struct that an object's "type" names, or None after an error. An unknown type gets the `note`."""
    name = raw.get("type") if isinstance(raw, dict) else None
    if not isinstance(name, str):
        report.error(file, place, f'expected an object with a "type", got {quoted(raw)}')
    elif name not in types:
        report.error(file, (*place, "type"), unknown(what, name, types) + note)
    else:
        return read_struct(raw, types[name], file, place, report, also=("type", *also))
    return None
