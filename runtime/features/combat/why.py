"""What Why says of a death, and of a missile's landing."""

from collections.abc import Iterator
from typing import get_args

from behaviours.engine.events import Event
from behaviours.trace.trace import Moment
from runtime.debugging.sentences import told
from runtime.debugging.why.explainer import Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.features.combat.blocks import block_of
from runtime.features.combat.defence import Outcome
from runtime.features.combat.sights import sights_of, spread_share
from runtime.features.combat.stamina import most_stamina, stamina_of

_LANDINGS = {"impact": "landed", "blast": "went off"}
_DEFENCES = (*get_args(Outcome), "unblocked")


class CombatExplainer(Explainer):
    """The explainer that follows a death back to the harm behind it, and tells of stamina and defence."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind in _LANDINGS:
            while cause and cause.kind != "used":
                cause = self.event_index.recording.event(cause.cause)
            whose = f"{cause.agent}'s" if cause else "The"
            return Line(f"{whose} {event.subject} {_LANDINGS[event.kind]}.", event, place=event.detail[0]), []
        if event.kind not in ("died", *_DEFENCES):
            return None
        return Line(f"{event.agent} {told(event, self.event_index)[0]}.", event), [cause]

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        if (own := self.event_index.snapshot_at(moment).agents.get(agent)) is None:
            return
        lines = []
        if (left := stamina_of(own)) is not None:
            lines.append(Line(f"{agent} has {int(left)} of {most_stamina(own):g} stamina."))
        events = self.event_index.events_of(agent)
        if block := block_of(own):
            lines.append(Line(f"It has {block.name} up.", events.latest(("used",), moment.event)))
        if met := events.latest(_DEFENCES, moment.event):
            lines.append(Line(f"At its latest defence, it {told(met, self.event_index)[0]}.", met))
        if sights := sights_of(own):
            weapon, raised = sights.weapon, events.latest(("sights",), moment.event)
            text = (
                f"It has {spread_share(own, sights.name):.0%} of its {sights.name}'s spread, "
                f"and {weapon.sights_pace:.0%} of its speed."
            )
            yield Section("Aims down its sights", [Line(text, raised)])
        if lines:
            yield Section("Stamina and defence", lines)

    def end_of(self, agent: str, moment: Moment) -> Event | None:
        return self.event_index.events_of(agent).latest(("died",), moment.event)
