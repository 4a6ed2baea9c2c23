"""Why an agent said that line, or said nothing."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section

_SETBACKS = {
    "awaits_turn": "had to wait to speak",
    "unsaid": "said nothing",
    "cut_off": "broke off its line",
    "unanswered": "got no answer",
}


class SpeechExplainer(Explainer):
    """The answers about speech."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        return (Line(self._words(event, event.agent), event), [cause]) if event.kind == "said" else None

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        """Its latest line, and the latest setback on each of a few topics unless a line on it came after."""
        start = self.event_index.recording.first_in(moment.frame - RECENT)
        events = self.event_index.events_of(agent).between(start, moment.event)
        latest = {one.subject: one for one in events if one.kind in ("said", *_SETBACKS)}
        setbacks = [one for one in latest.values() if one.kind != "said"]
        said = [one for one in events if one.kind == "said"]
        lines = []
        for event in sorted([*said[-1:], *setbacks[-3:]], key=lambda one: one.number):
            if event.kind == "said":
                lines.append(Line(self._words(event, "It"), event))
                lines += [Line(f"Passed over {reason}.", depth=1) for reason in event.detail[3]]
            else:
                text = f"It {_SETBACKS[event.kind]} on the topic {event.subject}: {self._reason(event)}."
                lines.append(Line(text, event))
        if lines:
            yield Section("Speech", lines)

    def _reason(self, setback: Event) -> str:
        cause = self.event_index.recording.event(setback.cause)
        if setback.kind == "cut_off" and cause and (cause.kind, cause.agent) == ("said", setback.agent):
            return f"it had a more urgent one, on the topic {cause.subject}"
        return str(setback.detail).removesuffix("?")

    def _words(self, said: Event, who: str) -> str:
        name, text, how, _ = said.detail
        cause = self.event_index.recording.event(said.cause)
        answering = f" in answer to {cause.agent}" if cause and cause.kind == "said" else ""
        return f"{who} said “{text}”{answering} (line {name}, topic {said.subject}): {how}."
