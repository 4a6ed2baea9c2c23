"""Gives an agent's findings to its tree, one at a time."""

from msgspec import UNSET

from behaviours.engine.clock import frames
from behaviours.keys.values import Key
from behaviours.nodes.decorators.clear_keys import ClearKeys
from runtime.features.evidence.agent_fields import Findings
from runtime.features.evidence.archetype_fields import Evidence
from runtime.features.evidence.rules import clues_in, findings_of, waiting_for
from runtime.world.entities import Agent


def tell(agent: Agent, sense: Evidence, news: list[tuple[str, float, int]]) -> None:
    """Each piece of news is a thing or a body, its gravity, and the event of its noticing."""
    if not _keys_of(agent, sense):
        return
    own, first = Findings.of(agent.state), waiting_for(agent)[:1]
    own.evidence_waiting = waiting = own.evidence_waiting or {}
    for what, gravity, event in news:
        if [what] == first:  # It keeps its place, so that the tree is not turned from it.
            gravity, event = max(gravity, waiting[what][0]), waiting[what][1]
        waiting[what] = gravity, event
        agent.world.log.add_for(agent.id, "evidence_waits", what, waiting[what], event)
    noticed = {what: event for what, _, event in news}
    if (now := waiting_for(agent)[0]) in noticed:
        show(agent, sense, noticed[now])


def move_on(agent: Agent, sense: Evidence) -> list[Key]:
    """If its tree is done with the finding in its keys, they get the next that is still there.

    Returns the keys of which one must be cleared before it is worth calling again, if that is so.
    """
    first, *rest = waiting_for(agent)
    keys, world = _keys_of(agent, sense), agent.world
    if triggers := [key for key in keys.values() if key.spec.expires]:
        is_done = all(
            not key.fired or world.frame >= key.fired[1] + (key.spec.expires or 0) for key in triggers
        )
    else:
        is_done = any(
            not key.value for field, key in keys.items() if field != "what" or first in world.entities
        )
        is_done |= keys.keys() <= {"what"} and first not in world.entities
    if is_done:
        cleared = max((key.written or 0 for key in keys.values()), default=0)
        done = [] if _is_cleared_by_its_coming(agent, first, rest, cleared) else [first]
        drop(agent, [*done, *(what for what in rest if what not in clues_in(world))], cleared or None)
        show(agent, sense)
    return [] if triggers else [key for field, key in keys.items() if field != "what" or key.value]


def let_go_of_stale(agent: Agent, sense: Evidence) -> None:
    """The one in its keys stays, since its tree may be seeing to it."""
    findings, oldest = findings_of(agent), agent.world.frame - frames(sense.waits_for)
    for what in waiting_for(agent)[1:]:
        if findings[what].frame < oldest:
            drop(agent, [what], agent.world.log.add_for(agent.id, "evidence_stale", what, sense.waits_for))


def _is_cleared_by_its_coming(agent: Agent, first: str, rest: list[str], cleared: int) -> bool:
    """A graver finding aborts the branch for a lesser one, whose Clear Keys is not meant for the graver."""
    findings, world = findings_of(agent), agent.world
    came = findings[first].frame
    if world.frame != came + 1 or all(findings[what].frame == came for what in rest):
        return False
    write, plan = world.log.get(cleared), agent.spec.plan
    part = plan.parts.get(write.basis) if write and plan else None
    return part is not None and part.cls is ClearKeys


def drop(agent: Agent, findings: list[str], cause: int | None) -> None:
    own = Findings.of(agent.state)
    waiting = own.evidence_waiting or {}
    for what in findings:
        del waiting[what]
        agent.world.log.add_for(agent.id, "evidence_waits", what, None, cause)
    own.evidence_waiting = waiting or UNSET


def show(agent: Agent, sense: Evidence, cause: int | None = None) -> None:
    """Fills its keys with the first finding that waits, or else clears them."""
    world, writes, waiting = agent.world, sense.writes, Findings.of(agent.state).evidence_waiting
    values: tuple[object, ...] = ("", None, None, None)
    if waiting:
        what = waiting_for(agent)[0]
        found, cause = findings_of(agent)[what], cause or waiting[what][1]
        here = (own if own in world.entities else None for own in (what, found.culprit))
        values = found.kind, found.at, *here
    else:
        cause = world.log.end - 1
    world.log.turn_to(agent.id)
    for label, value in zip((writes.kind, writes.at, writes.what, writes.culprit), values, strict=True):
        if label and agent.mind and (value or not agent.mind.keys[label].spec.is_trigger):
            agent.fill(label, value, cause)


def _keys_of(agent: Agent, sense: Evidence) -> dict[str, Key]:
    """Those by which its tree can say that it is done."""
    writes, mind = sense.writes, agent.mind
    labels = {"kind": writes.kind, "at": writes.at, "what": writes.what}
    if not any(labels.values()):
        labels = {"culprit": writes.culprit}
    return {field: mind.keys[label] for field, label in labels.items() if label and mind}
