"""What Why says of things: who changed one, who holds it, and why a use came to nothing."""

import math
import re
from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.engine.plan import PartPlan
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.decisions import bound_keys
from runtime.debugging.event_index import just_after
from runtime.debugging.sentences import key_title, told
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.features.things.functions import NEWS
from runtime.features.things.loading import subject_of
from runtime.features.things.rules import Holder, holders_of, items_of, uses_called, why_not
from runtime.features.things.traits import ThingTraits
from runtime.paths.goal import Goal

_STEPS = 6  # Along wires.
# How the reasons of finding.py and of `why_barred` name a thing.
_NAMED = re.compile(r"it cannot use (?P<used>[^:]+): |(?P<met>[^\s:]+) is in the way: ")


class ThingExplainer(Explainer):
    """The explainer that follows a change to a thing back along wires, to whoever used something."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind != "used_thing":
            return None
        return Line(f"{event.agent} used {event.subject} ({event.detail}).", event), []

    def tell_write(self, event: Event) -> Told | None:
        recording = self.event_index.recording
        cause = recording.event(event.cause)
        if event.subject == NEWS.label:
            return self.tell_write(cause) if cause else None
        name, value = key_title(event.subject), brief(event.detail)
        if event.subject.startswith("/thing/") and "/users@thing@" in event.subject and cause:
            return Line(f"{cause.agent} {told(cause, self.event_index)[0]}.", event), []
        if event.basis == ("a wire",):
            return Line(f"A wire set {name} to {value}.", event), [cause]
        by = recording.event(event.basis) if isinstance(event.basis, int) else None
        if by and by.kind in ("used_thing", "released"):
            how = f"using {by.subject} ({by.detail})" if by.kind == "used_thing" else f"leaving {by.subject}"
            return Line(f"{by.agent} set {name} to {value}, by {how}.", event), []
        if event.subject.startswith("/thing/") and (by is None or by.kind in ("command", "revise", "sent")):
            who = (by and recording.kind_of(by).writer) or (
                event.basis[0] if isinstance(event.basis, tuple) else "an edit"
            )
            return Line(f"{who.capitalize()} set {name} to {value}.", event), []
        if event.subject.startswith("/thing/") and by and (who := recording.kind_of(by).writer):
            return Line(f"{who.capitalize()} set {name} to {value}.", event), [by]
        return None

    def behind_failure(self, failure: Event, part: PartPlan) -> list[Event | None]:
        return self._writes_behind(failure, failure.detail, part.values.get("use") or "")

    def _writes_behind(self, event: Event, reason: str, use: str = "") -> list[Event | None]:
        """Those that made a thing which the reason names refuse the agent."""
        if not (named := _NAMED.search(reason)):
            return []
        world = self.event_index.snapshot_at(just_after(event))
        things, agent = ThingTraits.find(world), world.agents.get(event.agent)
        if not (things and agent and (thing := things.placed.get(named["used"] or named["met"]))):
            return []
        uses = uses_called(thing, use) if named["used"] else thing.kind.ways_through
        said = reason[named.end() :]
        refused = next((one for one in uses if (why := why_not(agent, thing, one)) and why in said), None)
        writes = things.writes_behind(thing.id, (refused.when, refused.requires)) if refused else []
        return [self.event_index.recording.event(number) for number in writes]

    def about_entity(self, agent: str, entity: str, moment: Moment) -> Iterator[Section]:
        things = ThingTraits.find(self.event_index.snapshot_at(moment))
        if things and entity in things.placed:
            yield Section(f"The state of {entity}", self.state_lines(entity, moment))

    def state_lines(self, thing: str, moment: Moment) -> list[Line]:
        """Each of its keys with its latest writer, and its users."""
        world = self.event_index.snapshot_at(moment)
        things = ThingTraits.of(world)
        keys, users = things.keys_of(thing), [_holder_words(one, thing) for one in holders_of(world, thing)]
        writes = {key: world.last_write(subject_of(thing, key)) for key in keys}
        lines = []
        for key, value in keys.items():
            write = self.event_index.recording.event(writes[key])
            lines.append(Line(f"{key} is {brief(value)}{', as it began' if writes[key] is None else ''}."))
            for depth in range(1, _STEPS):
                if write is None or (found := self.tell_write(write)) is None:
                    if write:
                        lines.append(
                            Line(
                                f"{write.agent} {told(write, self.event_index)[0]}.".strip(),
                                write,
                                depth=depth,
                            )
                        )
                    break
                lines.append(found[0]._replace(depth=depth))
                write = next(iter(found[1]), None)
        return lines + [Line(text) for text in users]

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world, recording = self.event_index.snapshot_at(moment), self.event_index.recording
        if ThingTraits.find(world) is None:
            return
        lines = []
        events = self.event_index.events_of(agent)
        latest = events.latest(("reserved",), moment.event)
        if latest:
            held = holders_of(world, latest.subject)
            if any(one.agent == agent for one in held):
                lines += [Line(_holder_words(one, latest.subject)) for one in held]
        if items := items_of(world.agents[agent]):
            lines.append(Line(f"It carries: {', '.join(items)}."))
        recent = events.between(recording.first_in(moment.frame - RECENT), moment.event)
        for event in [one for one in recent if _is_setback(one)][-2:]:
            text = event.detail if event.kind == "reject" else told(event, self.event_index)[0]
            lines.append(
                Line(f"It {text}." if event.kind != "reject" else f"Its Use was refused: {text}.", event)
            )
        lines += self._refusal(agent, recent) + self._stop_short(agent, recent)
        if lines:
            yield Section("Things", lines)

    def _refusal(self, agent: str, recent: list[Event]) -> list[Line]:
        """Unless it is the latest failure, which has a section of its own, or a use has come since."""
        events = [one for one in recent if one.kind == "used_thing" or (one.kind == "failure" and one.detail)]
        for event in reversed(events):
            if event.kind == "used_thing":
                break
            if _NAMED.search(event.detail):
                return [] if event is events[-1] else Causes(self.event_index, agent).trace(event, 3)
        return []

    def _stop_short(self, agent: str, recent: list[Event]) -> list[Line]:
        """For a move that settled for the nearest place, and so did not fail, at a door that is barred."""
        end = next((one for one in reversed(recent) if one.kind == "arrived"), None)
        found = self.event_index.part(end) if end else None
        if not (end and found and found[1].values.get("partial")):
            return []
        part, moment = found[1], just_after(end)
        bound = {name: key.value for name, key, _ in bound_keys(part, agent, moment, self.event_index)}
        values, walker = part.values | bound, self.event_index.snapshot_at(moment).agents.get(agent)
        goal = walker.surroundings.place_of(values["goal"]) if walker and values.get("goal") else None
        if not (walker and goal and walker.barred) or (gap := math.dist(walker.at, goal)) <= values["within"]:
            return []
        reason = walker.route(walker.at, Goal(goal, values["within"]), False).failure
        if not _NAMED.search(reason):
            return []
        text = f"{part.title} stopped {gap:.1f} m short of {brief(goal)}, as {reason}."
        causes = Causes(self.event_index, agent)
        behind = [line for write in self._writes_behind(end, reason) for line in causes.trace(write, 3)]
        return [Line(text, end, part, goal), *beneath(behind)]


def _is_setback(event: Event) -> bool:
    is_rejected = event.kind == "reject" and event.subject == "UseThing"
    return is_rejected or (event.kind in ("released", "use_refused") and bool(event.detail))


def _holder_words(one: Holder, thing: str) -> str:
    doing = "has reserved" if one.began is None else "is using"
    return f"{one.agent} {doing} {thing} ({one.use}, slot {one.slot + 1})."
