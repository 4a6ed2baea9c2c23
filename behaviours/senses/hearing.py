"""Noises: who hears one, and the keys that it fills."""

from __future__ import annotations

import math

from behaviours.bodies.body import Body, BodyView
from behaviours.bodies.interface import Dulled, Scene
from behaviours.keys.types import Point
from behaviours.senses import memory, suspicion
from behaviours.senses.events import FOOTSTEPS, LATCH, SMALL_TALK
from behaviours.senses.perceiving import senses_of
from behaviours.senses.perception import Perception
from behaviours.senses.settings import Hearing

NOISE, SHOUT = "noise", "shout"  # The kinds that the command and the node make, unless given another.


def is_familiar(agent: BodyView, kind: str, maker: str) -> bool:
    """An agent takes no notice of its own team's footsteps and latches, nor of small talk but an enemy's."""
    other = agent.world.agents.get(maker)
    if kind == SMALL_TALK and other:
        return not agent.is_hostile_to(maker)
    return kind in (FOOTSTEPS, LATCH) and other is not None and other.team == agent.team


def earshot(agent: BodyView, at: Point, loudness: float) -> float:
    """From how far away the agent would hear a noise made there, walls counted. 0 if it is deaf."""
    hearing = senses_of(agent).hearing
    return min(hearing.range, _carry(agent, hearing, at, loudness)) if hearing else 0.0


def _carry(agent: BodyView, hearing: Hearing, at: Point, loudness: float) -> float:
    muffled = hearing.through_walls < 1 and not agent.surroundings.sight_is_clear(agent.at, at)
    return carry(hearing, agent.world.dulled.get(agent.id), loudness, muffled)


def carry(hearing: Hearing, dulled: Dulled | None, loudness: float, muffled: bool) -> float:
    """How far a noise carries to one with this hearing, whose own range is not counted."""
    if dulled:
        loudness = min(loudness, hearing.range) * dulled.hearing
    return loudness * hearing.through_walls if muffled else loudness


def make_noise(
    world: Scene, at: Point, loudness: float, kind: str, cause: int | None, maker: str = ""
) -> None:
    """In still air it carries `loudness` metres. `maker` is the agent making it, who does not hear it."""
    loudness = world.carry_of(loudness)
    noise = world.show("noise", kind, (at, loudness, maker), cause)
    for agent in world.agents_near(at, loudness):
        hearing = senses_of(agent).hearing
        if not hearing or agent.id == maker or not hearing.notices(kind) or is_familiar(agent, kind, maker):
            continue
        gap, carries = math.dist(agent.at, at), _carry(agent, hearing, at, loudness)
        if gap > min(hearing.range, carries):
            continue
        if _is_drowned(agent, carries - gap):
            world.log.add_for(agent.id, "drowned", kind, at, noise)
            continue
        Perception.of(agent.state).loudest = world.frame, carries - gap
        heard = world.log.add_for(agent.id, "heard", kind, at, noise)
        agent.fill(hearing.writes.kind, kind, heard)
        agent.fill(hearing.writes.heard_at, at, heard)
        memory.remember(agent, maker, at, heard)
        suspicion.hear(agent, kind, 1 - gap / carries if carries else 1.0, heard)


def _is_drowned(agent: Body, strength: float) -> bool:
    """Whether a stronger noise came in this frame, or in the last and its tree has yet to take that in.

    A noise's strength is how many metres further it would carry.
    """
    loudest = Perception.of(agent.state).loudest
    if loudest is None or loudest[1] <= strength:
        return False
    frame, mind = agent.world.frame, agent.mind
    return loudest[0] == frame or (loudest[0] == frame - 1 and mind is not None and mind.due == frame)
