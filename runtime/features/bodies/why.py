"""What Why says of bodies, loads, and blows that knocked no one out."""

from collections.abc import Iterator

from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.sentences import told
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.features.bodies.state import NEWS, bodies_of, carrier_of, loads_of
from runtime.features.bodies.traits import BodyTraits

_SETBACKS = ("withstood", "no_knockout", "not_handled", "set_down")
_COMMANDS = {"PickUp": "pick up", "PutDown": "put down", "WakeUp": "wake", "LootBody": "loot"}


class BodyExplainer(Explainer):
    """The explainer of why one lies there, what another carries, and why a blow or an order failed."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind == "fell":
            return self._line(event), [cause]
        return None

    def tell_write(self, event: Event) -> Told | None:
        cause = self.event_index.recording.event(event.cause)
        return (self._line(cause), []) if cause and event.subject == NEWS.subject("") else None

    def why_out_of_play(self, agent: str, moment: Moment) -> Iterator[Line]:
        world, recording = self.event_index.snapshot_at(moment), self.event_index.recording
        if (body := bodies_of(world).get(agent)) is None:
            return
        frame, carrier = world.frame, carrier_of(world, agent)  # Tracing takes the snapshot to other frames.
        if (fall := recording.event(body.event)) and body.started_so:
            yield Line("It starts so, by its field starts_as.", fall)
        elif fall:
            yield from Causes(self.event_index, agent).trace(recording.event(fall.cause))
        if body.wakes_at is not None:
            yield Line(f"It comes round in {(body.wakes_at - frame) / FRAMES_A_SECOND:.1f} s.")
        elif not body.is_dead:
            yield Line("It lies there until someone wakes it.")
        if body.hidden_in:
            yield Line(f"It is hidden in {body.hidden_in}, until that is searched.")
        elif carrier:
            yield Line(f"{carrier} is carrying it.")

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world, recording = self.event_index.snapshot_at(moment), self.event_index.recording
        if BodyTraits.find(world) is None:
            return
        events, lines = self.event_index.events_of(agent), []
        if load := loads_of(world).get(agent):
            lines.append(Line(f"It is carrying {load}.", events.latest(("lifted",), moment.event)))
        recent = events.between(recording.first_in(moment.frame - RECENT), moment.event)
        for event in recent:
            if event.kind in ("woke", "looted") or (event.kind in _SETBACKS and event.detail):
                lines.append(self._line(event))
            elif event.kind == "reject" and event.subject in _COMMANDS:
                lines.append(Line(f"It could not {_COMMANDS[event.subject]}: {event.detail}.", event))
        if lines:
            yield Section("Bodies and loads", lines[-4:])

    def _line(self, event: Event) -> Line:
        return Line(f"{event.agent} {told(event, self.event_index)[0]}.", event)
