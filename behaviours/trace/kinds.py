"""The declaration of a kind of event. It is plain data, so that a trace can carry it."""

import msgspec

from behaviours.engine.events import Event
from behaviours.trace.words import filled

COLOURS = ("text", "dim", "faint", "accent", "running", "success", "failure", "task", "service")


class Mark(msgspec.Struct, frozen=True):
    """A sign on the timeline."""

    shape: str  # "stimulus", "loss", "abort", "transition", "edit" or "fault".
    colour: str  # One of `COLOURS`.


class Stimulus(msgspec.Struct, frozen=True, omit_defaults=True):
    """The wording of an event that is something that a sense noticed."""

    sense: str  # The archetype's field.
    icon: str
    heading: str  # In the Senses panel.
    # After the agent's name in Why. `{gap}` is how far away it was. With none, the sense words it itself.
    past: str = ""
    breakpoint: str = ""  # With none, it has no breakpoint of its own.
    expectation: str = ""  # In a scenario. With none, it cannot be expected.


class EventKind(msgspec.Struct, frozen=True, omit_defaults=True):
    """One kind of event, with all that the debugger needs to show it.

    In its wording, `{it}` is the event's subject and `{detail}` its detail.
    """

    name: str  # Recordings store this, so it never changes.
    group: str  # The event log filters by it. With none, it only keeps the recording's books.
    sentence: str
    colour: str = "dim"  # One of `COLOURS`.
    mark: Mark | None = None
    by_subject: dict[str, str] = {}  # The sentences for particular subjects.
    without_detail: str = ""  # The sentence for an event whose detail is none, false or empty.
    gives_reason: bool = False  # Its detail, if it has one, says why.
    writer: str = ""  # What Why calls it, if it is from outside the tree and writes keys.
    by_sense: bool = False  # That writer is one of the agent's senses.
    stimulus: Stimulus | None = None
    keeps: str = ""  # A mapping in the agent's saved state, in which its detail is its subject's new value.

    def words(self, event: Event, it: str, detail: str) -> str:
        """A subclass can say more. A viewer that lacks its code still has the sentence."""
        usual = self.sentence if event.detail else self.without_detail or self.sentence
        text = filled(self.by_subject.get(event.subject, usual), it=it, detail=detail, kind=self.name)
        reason = f": {event.detail}" if self.gives_reason and event.detail else ""
        return text.removesuffix(" ") + reason
