"""The declaration of a kind of event."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from behaviours.engine.events import Event

Group = Literal["nodes", "keys", "senses", "moves", "combat", "commands"]
Shape = Literal["stimulus", "loss", "abort", "edit", "fault"]


class Mark(NamedTuple):
    """A sign on the timeline: its shape, and the name of a theme colour."""

    shape: Shape
    colour: str


class Stimulus(NamedTuple):
    """The wording of an event that is something that a sense noticed."""

    sense: str  # The archetype's field.
    icon: str
    heading: str  # In the Senses panel.
    # After the agent's name in Why. `{gap}` is how far away it was. With none, the sense words it itself.
    past: str = ""
    breakpoint: str = ""  # With none, it has no breakpoint of its own.
    expectation: str = ""  # In a scenario. With none, it cannot be expected.


class EventKind(NamedTuple):
    """One kind of event, with all that the debugger needs to show it.

    In its wording, `{it}` is the event's subject and `{detail}` its detail. A `sentence` that is a function
    gets the event and the subject's name.
    """

    name: str  # Recordings store this, so it never changes.
    group: Group | Literal[""]  # With none, it only keeps the recording's books.
    sentence: str | Callable[[Event, str], str]
    colour: str = "dim"  # The name of a theme colour.
    mark: Mark | None = None
    gives_reason: bool = False  # Its detail, if it has one, says why.
    writer: str = ""  # What Why calls it, if it is from outside the tree and writes keys.
    by_sense: bool = False  # That writer is one of the agent's senses.
    stimulus: Stimulus | None = None
