"""What Why says of a death, and of a missile's landing."""

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.sentences import told
from runtime.debugging.why.explainer import Explainer, Told
from runtime.debugging.why.lines import Line

_LANDINGS = {"impact": "landed", "blast": "went off"}


class CombatExplainer(Explainer):
    """The explainer that follows a death back to the harm behind it."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind in _LANDINGS:
            while cause and cause.kind != "used":
                cause = self.event_index.recording.event(cause.cause)
            whose = f"{cause.agent}'s" if cause else "The"
            return Line(f"{whose} {event.subject} {_LANDINGS[event.kind]}.", event, place=event.detail[0]), []
        if event.kind != "died":
            return None
        return Line(f"{event.agent} {told(event, self.event_index)[0]}.", event), [cause]

    def end_of(self, agent: str, moment: Moment) -> Event | None:
        return self.event_index.events_of(agent).latest(("died",), moment.event)
