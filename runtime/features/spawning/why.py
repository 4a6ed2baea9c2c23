"""Where a spawned agent came from, and why one has gone."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.why.causes import Causes, gate_of_task
from runtime.debugging.why.explainer import Explainer
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.snapshots.entities import NUMBER_SIGN


class SpawnExplainer(Explainer):
    """The answers about spawning."""

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        if NUMBER_SIGN in agent and (event := self._latest("arrival", agent, moment)):
            recording = self.event_index.recording
            spawning = recording.event(event.cause)
            start = recording.event(spawning.cause) if spawning else None
            found = self.event_index.part(start) if start else None
            line = Line(f"{event.subject} spawned it{f', by {found[1].title}' if found else ''}.", event)
            gate = Causes(self.event_index, agent).trace(gate_of_task(self.event_index, start), 3)
            yield Section("Where it came from", [line, *beneath(gate)])

    def end_of(self, agent: str, moment: Moment) -> Event | None:
        return self._latest("despawned", agent, moment)

    def _latest(self, kind: str, agent: str, moment: Moment) -> Event | None:
        return self.event_index.events_of(agent).latest((kind,), moment.event)
