"""Why an agent found a trail, and why it found none."""

import math
from collections.abc import Iterator

from behaviours.assets.wording import listed
from behaviours.engine.clock import FRAMES_A_SECOND
from behaviours.engine.events import Event
from behaviours.senses.perceiving import senses_of
from behaviours.trace.trace import Moment
from runtime.debugging.why.explainer import RECENT, Explainer, Told
from runtime.debugging.why.lines import Line, Section
from runtime.debugging.why.stimuli import gap_words
from runtime.features.senses.perceiving import sees_place
from runtime.features.trails.archetype_fields import Tracking
from runtime.features.trails.finding import heeds, is_news, known_to, seen_from, smells, tracking_of
from runtime.features.trails.marks import Mark
from runtime.features.trails.traits import marks_of
from runtime.snapshots.entities import AgentView

_VERBS = {"smelt_trail": "smelt", "saw_trail": "saw"}
_MOST_TRAILS = 3


class TrailExplainer(Explainer):
    """The explainer of the trails that an agent found, lost and missed."""

    def tell(self, event: Event, cause: Event | None) -> Told | None:
        if event.kind not in _VERBS or cause is None:
            return None
        what = f"{event.subject}'s {cause.subject}{gap_words(self.event_index, event)}"
        text = f"{event.agent} {_VERBS[event.kind]} {what}, left {_time(event.frame - cause.detail)} before."
        return Line(text, event, place=event.detail), []

    def sections(self, agent: str, moment: Moment, entity: str) -> Iterator[Section]:
        world = self.event_index.snapshot_at(moment)
        tracker = world.agents.get(agent) if world.has_level else None
        if tracker is None or (sense := tracking_of(tracker)) is None:
            return
        latest = self.event_index.events_of(agent).latest((*_VERBS, "lost_trail"), moment.event)
        if latest and latest.frame >= moment.frame - RECENT:
            if latest.kind == "lost_trail":
                yield Section(f"Lost {latest.subject}'s trail, because", [Line(f"{latest.detail}.", latest)])
            elif told := self.tell(latest, self.event_index.recording.event(latest.cause)):
                yield Section("Found a trail", [told[0]])
        else:
            yield Section("Finds no new trail, because", _missed(tracker, sense))


def _missed(agent: AgentView, sense: Tracking) -> list[Line]:
    """For the nearest mark of each of the nearest trails, or the nearest that would be news."""
    frame, known, nearest = agent.world.frame, known_to(agent), []
    for name, trail in marks_of(agent.world).trails.items():
        there = [mark for mark in trail if mark.fades > frame and not mark.gap and mark.left_by != agent.id]
        news = [mark for mark in there if is_news(mark, known.get(name), frame)]
        if there:
            gap, mark = min((math.dist(agent.at, mark.at), mark) for mark in news or there)
            nearest.append((not heeds(agent, sense, mark), gap, mark))
    lines = [
        Line(f"{mark.title}: {_why_missed(agent, sense, mark, gap)}.", place=mark.at)
        for _, gap, mark in sorted(nearest)[:_MOST_TRAILS]
    ]
    return _faded(agent, sense) + lines or [Line("no one else has left a trail, or it has faded.")]


def _faded(agent: AgentView, sense: Tracking) -> list[Line]:
    """If the freshest mark in its reach has. A recorded frame has those left since the last saved state."""
    reach = dict.fromkeys(sense.sees, sense.sight_range) | dict.fromkeys(sense.smells, sense.smell_range)
    near = (
        mark
        for trail in marks_of(agent.world).trails.values()
        for mark in trail
        if math.dist(agent.at, mark.at) <= reach.get(mark.kind, -1)
        and not (mark.gap or mark.left_by == agent.id)
        and heeds(agent, sense, mark)
    )
    mark, frame = max(near, key=lambda mark: mark.fades, default=None), agent.world.frame
    if mark is None or mark.fades > frame:
        return []
    ago, lasted = _time(frame - mark.fades), _time(mark.fades - mark.frame)
    return [Line(f"{mark.title} faded here {ago} ago, {lasted} after it was left.", place=mark.at)]


def _why_missed(agent: AgentView, sense: Tracking, mark: Mark, gap: float) -> str:
    world, kinds = agent.world, [*dict.fromkeys((*sense.smells, *sense.sees))]
    if mark.kind not in kinds:
        return f"it tracks only {listed(kinds)}" if kinds else "it tracks no kind of trail"
    if not heeds(agent, sense, mark):
        return f"it heeds only those who are {sense.attitude}"
    if not is_news(mark, known := known_to(agent).get(mark.trail), world.frame):
        wait = known.quiet_until - world.frame if known else 0
        return "it knows of that already" + (
            f", and reports no more of it for {_time(wait)}" if wait > 0 else ""
        )
    reasons = []
    if mark.kind in sense.smells:
        is_far = gap > sense.smell_range
        far = f"it smells within {sense.smell_range:g} m" if is_far else "a wall or a shut door is between"
        reasons.append("" if smells(agent, sense, mark) else far)
    if mark.kind in sense.sees:
        reasons.append(_why_unseen(agent, sense, mark, gap))
    if not all(reasons):
        return "it will notice that at its next look"
    return f"the nearest new mark is {gap:.1f} m away, and {'; and '.join(reasons)}"


def _why_unseen(agent: AgentView, sense: Tracking, mark: Mark, gap: float) -> str:
    if senses_of(agent).sight is None:
        return "it has no sight"
    if gap >= sense.sight_range:
        return f"it sees one within {sense.sight_range:g} m"
    if not agent.surroundings.sight_is_clear(agent.at, mark.at):
        return "something hides it"
    if gap > (reach := seen_from(agent, sense, mark.at)):
        return f"in the light there it sees one within {reach:.1f} m"
    return "" if sees_place(agent, mark.at) else "that is outside its cones"


def _time(frames: int) -> str:
    return f"{frames / FRAMES_A_SECOND:.1f} s"
