"""What Why says of things: who changed one, who holds it, and why a use came to nothing."""

from collections.abc import Iterator

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from behaviours.trace.words import brief
from runtime.debugging.sentences import key_title, told
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.features.things.functions import NEWS
from runtime.features.things.loading import subject_of
from runtime.features.things.rules import Holder, holders_of, items_of
from runtime.features.things.traits import ThingTraits

_STEPS = 6  # Along wires.


class ThingExplainer(Explainer):
    """The explainer that follows a change to a thing back along wires, to whoever used something."""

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
        if lines:
            yield Section("Things", lines)


def _is_setback(event: Event) -> bool:
    is_rejected = event.kind == "reject" and event.subject == "UseThing"
    return is_rejected or (event.kind in ("released", "use_refused") and bool(event.detail))


def _holder_words(one: Holder, thing: str) -> str:
    doing = "has reserved" if one.began is None else "is using"
    return f"{one.agent} {doing} {thing} ({one.use}, slot {one.slot + 1})."
