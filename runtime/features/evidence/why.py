"""Why an agent noticed a piece of evidence, or did not."""

import math
from collections.abc import Iterator

import numpy as np

from behaviours.assets.wording import listed
from behaviours.engine.events import Event
from behaviours.keys.types import Point
from behaviours.senses.perceiving import senses_of
from behaviours.trace.trace import Moment
from behaviours.trace.words import seconds
from runtime.debugging.event_index import just_after
from runtime.debugging.why.causes import Causes
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section, beneath
from runtime.features.evidence import rules
from runtime.features.evidence.agent_fields import Finding
from runtime.features.evidence.archetype_fields import BODY, sense_of
from runtime.features.evidence.events import evidence_words
from runtime.features.evidence.game_fields import Clue
from runtime.features.evidence.thing_fields import CanBeAmiss
from runtime.features.evidence.traits import AmissTraits
from runtime.features.senses.perceiving import sight_scale, sight_scales_at
from runtime.features.senses.why.seeing import outside_cones
from runtime.features.things.traits import ThingTraits
from runtime.snapshots.entities import AgentView, EntityView
from runtime.snapshots.snapshot import Snapshot

_MOST_TOLD = 2  # Of the nearest pieces, unasked.
_WHOSE = {"friendly": "friends", "not_hostile": "friends and neutrals"}


class _Place(EntityView):
    """A point by which a clue is seen, which may have no entity."""

    def __init__(self, world: Snapshot, what: str, clue: Clue, at: Point) -> None:
        super().__init__(world, what, clue.row, "")
        self._at = at

    @property
    def at(self) -> Point:
        return self._at


class EvidenceExplainer(Explainer):
    """The explainer of the evidence that an agent has noticed, and of that which it has not."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind == "found_evidence":
            found = Finding(*event.detail)
            agent = self.event_index.snapshot_at(just_after(event)).agents.get(event.agent)
            gap = f", {math.dist(agent.at, found.at):.1f} m away" if agent else ""
            saw = f", and saw that {found.culprit} did it" if found.culprit else ""
            text = f"{event.agent} noticed {evidence_words(found.kind, event.subject)}{gap}{saw}."
            return Line(text, event, place=found.at), [self._deed_behind(cause)]
        if event.kind == "went_amiss":
            what = f"went amiss: {event.detail}" if event.detail else "was put right"
            return Line(f"{event.subject} {what}.", event), [cause]
        if event.kind == "body_lies":
            text = f"The body of {event.subject} was {'left lying' if event.detail else 'moved'}."
            return Line(text, event), [cause]
        return None

    def _deed_behind(self, event: Event | None) -> Event | None:
        """Past the events that only say again what was noticed."""
        while event and (
            event.kind == "fell" or (event.kind in ("went_amiss", "body_lies") and event.detail)
        ):
            if (cause := self.event_index.recording.event(event.cause)) is None:
                break
            event = cause
        return event

    def about_entity(self, agent: str, entity: str, moment: Moment) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        if clue := rules.clues_in(world).get(entity):
            yield self._about(world.agents[agent], entity, clue, moment)
        elif sense_of(world.agents[agent].spec.archetype) and (reason := _why_not_amiss(world, entity)):
            change = self.event_index.events_of("").latest(("went_amiss",), moment.event, entity)
            behind = Causes(self.event_index, agent).trace(change, 3) if change and not change.detail else []
            yield Section(f"{entity} is no evidence, because", [Line(reason), *beneath(behind)])

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        watcher = world.agents[agent]
        if not (world.has_level and sense_of(watcher.spec.archetype)):
            return
        findings, waiting = rules.findings_of(watcher), rules.waiting_for(watcher)
        words = [evidence_words(findings[what].kind, what) for what in waiting]
        lines = [Line(f"Its keys hold {words[0]}, until its tree clears them.")] if waiting else []
        if words[1:]:
            lines.append(Line(f"After that: {listed(words[1:], 'and')}."))
        latest = self.event_index.events_of(agent).latest(("found_evidence",), moment.event)
        is_recent = latest is not None and latest.frame >= moment.frame - RECENT
        if lines or is_recent:
            yield Section(
                "Evidence", lines + Causes(self.event_index, agent).trace(latest if is_recent else None, 4)
            )
        world = self.event_index.snapshot_at(moment)  # Tracing has taken it to other moments.
        watcher, clues = world.agents[agent], rules.clues_in(world)
        told = {entity, *waiting, latest.subject if latest and is_recent else ""}
        gaps = {what: math.dist(watcher.at, world.bodies.position(clue.row)) for what, clue in clues.items()}
        reach = 2 * sight.reach if (sight := senses_of(watcher).sight) else math.inf
        near = sorted(
            (what for what in clues if what not in told and gaps[what] <= reach), key=gaps.__getitem__
        )
        yield from [self._about(watcher, what, clues[what], moment) for what in near[:_MOST_TOLD]]

    def _about(self, agent: AgentView, what: str, clue: Clue, moment: Moment) -> Section:
        words, at = evidence_words(clue.kind, what), agent.world.bodies.position(clue.row)
        if found := rules.found_before(agent, what, clue):
            event = self.event_index.events_of(agent.id).latest(("found_evidence",), moment.event, what)
            text = f"It noticed {evidence_words(found.kind, what)} before, at {seconds(found.frame)}."
            return Section(f"Does not notice {words} again, because", [Line(text, event, place=at)])
        reason = _why_unheeded(agent, what, clue)
        lines = [Line(reason, place=at)] if reason else _why_unseen(agent, what, clue)
        return Section(f"Has not noticed {words}, because", lines)


def _why_unheeded(agent: AgentView, what: str, clue: Clue) -> str:
    """Whatever its view."""
    world, sense = agent.world, sense_of(agent.spec.archetype)
    if sense is None or senses_of(agent).sight is None:
        return f"{agent.id} has no {'sight' if sense else 'sense for evidence'}."
    match rules.why_ignored(world, agent.team or "", sense, clue, False):
        case "kind":
            missed = f" It did not see the {clue.happened} happen." if clue.happened in sense.kinds else ""
            return f"It notices only {listed(list(sense.kinds), 'and')}.{missed}"
        case "whose":
            return (
                f"{what} was on the team {clue.team}, and it heeds only the bodies of {_WHOSE[sense.whose]}."
            )
        case "excused" if clue.doer != agent.id:
            return f"{clue.doer} left it so, and is no enemy of the team {agent.team}."
    if clue.doer == agent.id:
        return "That was its own doing."
    if sense.reaction_to(clue.kind).once_for == "team" and (first := rules.found_by_team(agent, clue)):
        return f"{first[0]} noticed it at {seconds(first[1])}, and that counts for the whole team."
    if clue.kind == BODY and (place := rules.hiding_place_of(world, what)):
        return f"It is hidden in {place}."
    return ""


def _why_unseen(agent: AgentView, what: str, clue: Clue) -> list[Line]:
    world, reasons = agent.world, []
    places = sorted(
        rules.places_to_see(world, [clue.row])[0].tolist(), key=lambda at: math.dist(at, agent.at)
    )
    for x, y in places:
        scale, factor = 1.0, 1.0
        if not rules.shows_in_dark(world, what, clue):
            scale = sight_scale(world)
            factor = float(sight_scales_at(world, np.array([(x, y)]), agent)[0]) / scale if scale else 1.0
        reasons.append(outside_cones(agent, _Place(world, what, clue, (x, y)), scale, factor))
    wait = f"It is in view, but {agent.id} has not looked since: it looks every {rules.INTERVAL:g} s."
    return reasons[0] if all(reasons) else [Line(wait, place=world.bodies.position(clue.row))]


def _why_not_amiss(world: Snapshot, thing: str) -> str:
    """For one whose kind can be."""
    things = ThingTraits.find(world)
    placed = things.placed.get(thing) if things else None
    ways = [name for name, one in CanBeAmiss.of(placed.kind.fields).amiss.items() if one] if placed else []
    if not (placed and ways):
        return ""
    traits = AmissTraits.of(world)
    if state := traits.amiss_with(thing):
        return f"It has only just gone amiss: {state.name}."
    if states := traits.states_of(thing):
        return f"It is as it should be: not {listed([state.name for state in states], 'nor')}."
    if any(placed.placement.amiss.get(name, True) for name in ways):
        return f"It was placed as {listed(ways, 'and')} describes, so that is how it should be."
    return "The level says that it is never amiss."
