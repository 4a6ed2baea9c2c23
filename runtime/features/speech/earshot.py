"""Who is within earshot of a speaker."""

import math

from behaviours.senses.hearing import earshot
from behaviours.senses.perceiving import senses_of
from runtime.snapshots.entities import AgentView


def hears(listener: AgentView, speaker: AgentView, loudness: float) -> bool:
    """By its sense of hearing."""
    gap = math.dist(listener.at, speaker.at)
    return senses_of(listener).hearing is not None and gap <= earshot(
        listener, speaker.at, listener.world.carry_of(loudness)
    )


def is_in_earshot(listener: AgentView, speaker: AgentView, loudness: float) -> bool:
    """As `hears`, but one with no such sense, as a player may be, goes by the distance alone."""
    if senses_of(listener).hearing is None:
        return math.dist(listener.at, speaker.at) <= listener.world.carry_of(loudness)
    return hears(listener, speaker, loudness)
