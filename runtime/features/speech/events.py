"""The events of speech."""

from behaviours.engine.events import Event
from behaviours.trace.kinds import EventKind, Mark, Stimulus


class Saying(EventKind, frozen=True):
    """The kind of event whose subject is a topic, and whose detail is a line's name, its text, how it was
    chosen, and why each of some others was not."""

    def words(self, event: Event, it: str, detail: str) -> str:
        return f"says “{event.detail[1]}” ({it})"


_OVERHEARD = Stimulus(
    "overhearing",
    "account-voice",
    "{it} on {detail}",
    "heard {it} speak on the topic {detail}",
    "hears speech",
    "hears {it} speak",
)
EVENTS = (
    Saying("said", "senses", "says a line on the topic {it}", "task", Mark("stimulus", "task")),
    EventKind("awaits_turn", "senses", "waits to speak on the topic {it}", gives_reason=True),
    EventKind("unsaid", "senses", "says nothing on the topic {it}", gives_reason=True),
    EventKind("cut_off", "senses", "breaks off its line on the topic {it}", gives_reason=True),
    EventKind("finished_saying", "senses", "finishes its line on the topic {it}"),
    EventKind("unanswered", "senses", "gets no answer on the topic {it}", gives_reason=True),
    EventKind(
        "overheard",
        "senses",
        "hears {it} speak on the topic {detail}",
        "running",
        Mark("stimulus", "service"),
        writer="hearing of speech",
        by_sense=True,
        stimulus=_OVERHEARD,
    ),
)
