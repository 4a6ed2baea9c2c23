"""What an agent makes of a look: whom it takes for its target, and the keys that it fills."""

import math
from collections.abc import Callable

from msgspec import UNSET

from behaviours.bodies.body import Body, BodyView
from behaviours.bodies.interface import NO_ROW
from behaviours.senses import memory
from behaviours.senses.choosing import choice_among, scores_of
from behaviours.senses.cones import eye_of, rate_in
from behaviours.senses.perceiving import all_seen, senses_of
from behaviours.senses.perception import Perception


def take_in(
    agent: Body, found: list[tuple[int, int, int, int]], visibility: Callable[[Body, str], float]
) -> None:
    """The look of one that knows all that it sees.

    Each of `found` is its row, another's, and the cones that would keep and would notice that one.
    `visibility` gives the factor on the rise of its suspicion for another, apart from the cone's.
    """
    world, own, cells = agent.world, Perception.of(agent.state), agent.world.bodies.cells
    before, known = cells["seen"][agent.row], own.in_sight or {}
    cones = {
        other: keeper
        for _, row, keeper, noticer in found
        if (other := world.ids[row]) in known or noticer != NO_ROW
    }
    if not (cones or known):
        return
    entities, at = world.entities, agent.at
    nearest_first = sorted(cones, key=lambda one: (math.dist(at, entities[one].at), entities[one].row))
    list_in_sight(agent, nearest_first)
    was = None if before == NO_ROW else world.ids[before]
    target, cause = _choose(agent, nearest_first, was)
    for other in nearest_first:
        if other != target:
            memory.note(agent, other, entities[other].at)
    cells["seen"][agent.row] = now = entities[target].row if target else NO_ROW
    cells["seen_cone"][agent.row] = cones[target] if target else 0
    if (before, now) != (NO_ROW, NO_ROW):
        report_sight(agent, before, now, was in cones, cause)
    if target and len(cones) > 1 and senses_of(agent).suspicion:
        _note_most_visible(agent, _faster_than(agent, target, cones, visibility))
    else:
        _note_most_visible(agent, {})
    if senses_of(agent).memory and cones and not (target and agent.is_hostile_to(target)):
        memory.review(agent)


def stirred_by(agent: BodyView) -> tuple[str, int] | None:
    """Whoever raises its suspicion in its target's place, and the cone that holds that one."""
    noted = Perception.of(agent.state).most_visible or {}
    return next(((own, cone - 1) for own, cone in noted.items()), None)


def _faster_than(
    agent: Body, target: str, cones: dict[str, int], visibility: Callable[[Body, str], float]
) -> dict[str, int]:
    """One that `choose` gives no score is of no interest to it."""
    sight, weighed = senses_of(agent).sight, Perception.of(agent.state).weighed
    shapes = list(sight.all_cones.values()) if sight else []
    ignored = {other for other, score in weighed[0] if score is None} if weighed else set()

    def rate(other: str) -> float:
        cone, at = shapes[cones[other]], agent.world.entities[other].at
        return rate_in(agent, cone, math.dist(eye_of(agent, cone), at)) * visibility(agent, other)

    fastest = max((target, *(other for other in cones if other not in ignored and other != target)), key=rate)
    return {} if fastest == target else {fastest: cones[fastest] + 1}


def _note_most_visible(agent: Body, now: dict[str, int]) -> None:
    own = Perception.of(agent.state)
    if (before := own.most_visible or {}) != now:
        for other in before | now:
            agent.world.log.add_for(agent.id, "most_visible", other, now.get(other))
        own.most_visible = now or UNSET


def list_in_sight(agent: Body, others: list[str]) -> None:
    own, sight, log = Perception.of(agent.state), senses_of(agent).sight, agent.world.log
    known = own.in_sight or {}
    if known.keys() == set(others) or sight is None:
        return
    now = {other: known.get(other, agent.world.frame + 1) for other in others}
    if own.most_visible and not own.most_visible.keys() <= now.keys():
        _note_most_visible(agent, {})
    log.turn_to(agent.id)
    for other in sorted(known.keys() ^ now.keys()):
        cause = log.add("sighted", other, now.get(other), None)
    own.in_sight, own.weighed = now or UNSET, own.weighed if now else UNSET
    agent.note_known()
    agent.fill(sight.writes.all_seen, tuple(all_seen(agent)) if now else (), cause)


def _choose(agent: Body, others: list[str], was: str | None) -> tuple[str | None, int | None]:
    """Its target, and the event of the scores that decided it."""
    own, sight = Perception.of(agent.state), senses_of(agent).sight
    if not (sight and sight.choose and agent.mind and others):
        return was if was in others else next(iter(others), None), None
    scores = scores_of(agent.mind, sight.choose, others, was)
    old_scores, old_rival = own.weighed or ([], None)
    target, rival = choice_among(scores, was, old_rival, sight, agent.world.frame)
    is_no_contest = target and len(scores) == len(old_scores) == 1
    if target == was and (is_no_contest or (scores, rival) == (old_scores, old_rival)):
        return target, None
    own.weighed = scores, rival
    return target, agent.world.log.add_for(agent.id, "scored", target or "", (tuple(scores), rival))


def lose_sight(agent: Body) -> None:
    """Makes an agent lose sight of whomever it sees."""
    seen = agent.world.bodies.cells["seen"]
    if (before := seen[agent.row]) != NO_ROW:
        seen[agent.row] = NO_ROW
        report_sight(agent, before, NO_ROW)


def report_sight(
    agent: Body, before: int, now: int, still_sees: bool = False, cause: int | None = None
) -> None:
    """`still_sees` is for a target that it has turned from by choice, and has not lost."""
    world, kind, log = agent.world, senses_of(agent), agent.world.log
    own = Perception.of(agent.state)
    log.turn_to(agent.id)
    if still_sees and now == NO_ROW:
        own.noticed = cause
    elif now != before and before != NO_ROW and not still_sees:
        own.noticed = log.add("lost", world.ids[before], None, own.noticed)
        memory.predict(agent, world.ids[before], own.noticed)
    other, at = (None, None) if now == NO_ROW else (world.ids[now], world.bodies.position(now))
    if other and now != before:
        own.noticed = log.add("saw", other, at, cause)
        agent.note_known()
    if kind.sight:
        agent.fill(kind.sight.writes.seen, other, own.noticed)
    if kind.sight and at:
        agent.fill(kind.sight.writes.last_seen, at, own.noticed)
        if kind.prediction:
            memory.track(agent, now)
        if kind.memory:
            memory.remember(agent, other, at, own.noticed)
