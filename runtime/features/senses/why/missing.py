"""Why something went unnoticed, or was forgotten."""

import math
from collections.abc import Iterator

from behaviours.assets.wording import listed
from behaviours.engine.events import Event
from behaviours.senses.events import FOOTSTEPS, LATCH, SMALL_TALK
from behaviours.senses.hearing import earshot, is_familiar
from behaviours.senses.perceiving import senses_of
from behaviours.trace.trace import Moment
from behaviours.trace.words import seconds
from runtime.debugging.event_index import EventIndex, just_after
from runtime.debugging.why.explainer import RECENT
from runtime.debugging.why.lines import Line, Section
from runtime.features.senses.why.in_a_game import is_disabled
from runtime.kernels.geometry import line_is_clear
from runtime.snapshots.entities import AgentView

_MOST_NOISES = 2
_BESIDE = 0.5  # Metres between two bodies at which a touch is worth asking about.


def missed(event_index: EventIndex, own: str, moment: Moment) -> Iterator[Section]:
    """The latest noises, report and hurt, if it did not notice them; a near touch; and a lapse of memory."""
    start = event_index.recording.first_in(moment.frame - RECENT)
    abroad, mine = (event_index.events_of(whose).between(start, moment.event)[::-1] for whose in ("", own))
    team = event_index.snapshot_at(moment).agents[own].team
    noises = _latest_noises(event_index, own, moment, abroad)
    report = next(
        (one for one in abroad if one.kind == "report" and one.subject != own and one.detail[1] == team), None
    )
    hurt = next((one for one in mine if one.kind == "hurt"), None)
    for event, title, reason_for in (
        *((noise, f"Did not hear the {noise.subject}", _unheard) for noise in noises),
        (report, f"Did not get the report of {report.subject}" if report else "", _untold),
        (hurt, "Did not notice being hurt", _unfelt),
    ):
        if event is None:
            continue
        turn = event_index.events_of(own).between(
            event.number, event_index.recording.first_in(event.frame + 1)
        )
        if is_disabled(event_index, own, just_after(event)):
            yield Section(f"{title}, because", [Line("the game had turned off its senses.", event)])
            continue
        agent = event_index.snapshot_at(just_after(event)).agents.get(own)
        effects = {one.kind for one in turn if one.cause == event.number}
        if agent and not effects & {"heard", "told", "felt"}:
            place = None if event is hurt else event.detail[0]
            reason = (
                "a louder noise came at the same time" if "drowned" in effects else reason_for(agent, event)
            )
            yield Section(f"{title}, because", [Line(f"{reason}.", event, place=place)])
    if forgot := next((one for one in mine if one.kind == "forgot" and one.detail), None):
        yield Section(f"No longer knows of {forgot.subject}, because", [forgetting(forgot)])
    if (world := event_index.snapshot_at(moment)).has_level:
        yield from _untouched(world.agents[own])


def _latest_noises(event_index: EventIndex, own: str, moment: Moment, events: list[Event]) -> list[Event]:
    """Of the latest few kinds. One of its own team's counts only if it is near, and there is no other.

    A friend's small talk is heard as speech, and not missed as a noise.
    """
    agent, strange, familiar = event_index.snapshot_at(moment).agents[own], dict[str, Event](), []
    for noise in (one for one in events if one.kind == "noise" and own not in one.detail[2:]):
        at, loudness, maker = noise.detail
        if not is_familiar(agent, noise.subject, maker):
            strange.setdefault(noise.subject, noise)
        elif noise.subject != SMALL_TALK and math.dist(agent.at, at) <= loudness:
            familiar.append(noise)
    return list(strange.values())[:_MOST_NOISES] or familiar[:1]


def forgetting(event: Event) -> Line:
    why = f"{seconds(event.detail)} after it last noticed it" if event.detail else "which has gone"
    return Line(f"{event.agent} forgot {event.subject}, {why}.", event)


def _unheard(agent: AgentView, noise: Event) -> str:
    hearing, (at, loudness) = senses_of(agent).hearing, noise.detail[:2]
    if hearing is None:
        return f"{agent.id} has no hearing"
    if not hearing.notices(noise.subject):
        return f"it listens only for {listed(list(hearing.kinds))}"
    if is_familiar(agent, noise.subject, noise.detail[2]) or _is_from_a_teammate_with_no_tree(agent, noise):
        return "they were its own team's" if noise.subject == FOOTSTEPS else "its own team made it"
    gap, air = math.dist(agent.at, at), agent.world.air_at(noise.frame)
    if air.hearing < 1 and gap <= earshot(agent, at, in_still_air := loudness / air.hearing):
        cut = f"cut how far the noise carries from {in_still_air:.3g} m to {loudness:.3g} m"
        if gap <= loudness:  # A wall, or sleep, has done the rest.
            cut += f", so that it would hear it only within {earshot(agent, at, loudness):.3g} m"
        return f"it was {gap:.1f} m away, and {air.hearing_cause} {cut}"
    if gap > loudness:
        within = f" in {air.hearing_cause}" if air.hearing < 1 else ""
        return f"it was {gap:.1f} m away, and the noise carries {loudness:g} m{within}"
    if gap > hearing.range:
        return f"it was {gap:.1f} m away, past its hearing range of {hearing.range:g} m"
    if not agent.world.has_level:
        if gap > (reach := loudness * hearing.through_walls):
            return f"it was {gap:.1f} m away, and behind a wall, as the game said, it carries {reach:g} m"
        return f"it was {gap:.1f} m away, and in earshot; the recording does not say what else was in the way"
    reach = earshot(agent, at, loudness)
    if (dulled := agent.world.dulled.get(agent.id)) and dulled.hearing < 1:
        return f"it was {gap:.1f} m away, and {dulled.reason}, so it hears that only within {reach:.2g} m"
    what = "a hill" if agent.surroundings.hill_before(at) else "a wall"
    return f"it was {gap:.1f} m away, and behind {what} the noise carries {reach:g} m"


def _is_from_a_teammate_with_no_tree(agent: AgentView, noise: Event) -> bool:
    """In a game's trace that one is not among the agents."""
    maker = None if agent.world.has_level else agent.world.entities.get(noise.detail[2])
    team = maker.source.get("team") if maker and isinstance(maker.source, dict) else None
    return noise.subject in (FOOTSTEPS, LATCH, SMALL_TALK) and team == agent.team


def _untold(agent: AgentView, report: Event) -> str:
    if (reports := senses_of(agent).reports) is None:
        return f"{agent.id} has no sense for reports"
    gap = math.dist(agent.at, report.detail[0])
    return f"it was {gap:.1f} m away, past its report range of {reports.range:g} m"


def _unfelt(agent: AgentView, hurt: Event) -> str:
    if (damage := senses_of(agent).damage) is None:
        return f"{agent.id} has no damage sense"
    return f"it lost {hurt.detail:g} health, and notices no less than {damage.least:g}"


def _untouched(agent: AgentView) -> Iterator[Section]:
    touch, world = senses_of(agent).touch, agent.world
    near = (
        one for one in world.agents_near(agent.at, agent.radius + 8 + _BESIDE) if agent.is_hostile_to(one.id)
    )
    gaps = [(math.dist(agent.at, one.at) - agent.radius - one.radius, one) for one in near]
    gap, other = min(gaps, key=lambda pair: pair[0], default=(math.inf, agent))
    if touch is None:
        reason = f"{agent.id} has no sense of touch" if gap <= 0.1 and agent.spec.plan else ""
    elif touch.attitude not in ("hostile", "any"):
        reason = (
            f"{other.id} is hostile, and it feels only what is {touch.attitude}" if gap <= touch.reach else ""
        )
    elif 0 < gap <= touch.reach and not line_is_clear(world.grid.solid, *agent.at, *other.at):
        reason = "a solid tile is between them"
    else:
        is_close = touch.reach + 0.01 < gap <= touch.reach + _BESIDE
        reason = f"they are {gap:.2f} m apart, and its reach is {touch.reach:g} m" if is_close else ""
    if reason:
        yield Section(f"Does not feel {other.id}, because", [Line(f"{reason}.", place=other.at)])
