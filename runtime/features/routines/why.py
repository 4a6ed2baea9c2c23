"""What Why says of the clock and of an agent's routine."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from levels.daylight import time_of_day
from runtime.debugging.why.explainer import Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.features.routines.clock import CLOCK, entries_now
from runtime.features.routines.loading import follows_routine

_CHANGES = ("start", "success", "failure", "abort")


class RoutineExplainer(Explainer):
    """The explainer of what an agent is to do at this hour."""

    def tell_write(self, event: Event) -> Told | None:
        if event.subject != CLOCK.label or not event.detail:
            return None
        verb = {"the clock": "The clock came to", "a command": "A command set the clock to"}
        by = event.basis[0] if isinstance(event.basis, tuple) else ""
        return Line(f"{verb.get(by, 'There was an edit at')} {time_of_day(event.detail[0])}.", event), []

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        plan, entries = world.agents[agent].spec.plan, entries_now(world.agents[agent])
        if plan is None or entries is None or not world.has_level:
            return
        (entry, following), events = entries, self.event_index.events_of(agent)
        lines = [
            Line(f"It is {time_of_day(world.hour)}, and from {entry.time} its routine says “{entry.title}”.")
        ]
        nodes = [part for part in plan.parts.values() if follows_routine(part)]
        latest = (events.latest(_CHANGES, moment.event, node.address) for node in nodes)
        if start := next((one for one in latest if one and one.kind == "start"), None):
            end = events.latest(_CHANGES, moment.event, f"{start.subject}/{entry.time}")
            if end and end.kind == "failure":
                lines.append(Line(f"That failed{f': {end.detail}' if end.detail else ''}.", end, depth=1))
            elif end and end.kind == "success":
                lines.append(Line("That is done.", end, depth=1))
        else:
            cause = "its tree is doing something else" if nodes else "its tree has no FollowRoutine"
            lines.append(Line(f"It is not following it: {cause}.", depth=1))
        if following is not entry:
            lines.append(Line(f"From {following.time} it says “{following.title}”."))
        yield Section("Routine", lines)
