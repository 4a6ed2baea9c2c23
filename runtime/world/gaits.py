"""Walking, crouching and sprinting."""

from __future__ import annotations

from typing import Literal

from runtime.kernels.bodies import GAITS
from runtime.world.entities import Agent

Gait = Literal["walk", "crouch", "sprint"]


def set_gait(agent: Agent, gait: Gait) -> None:
    """Call it in the agent's turn in the log."""
    gait = "walk" if gait == "sprint" and agent.burden else gait
    if gait != agent.gait:
        agent.world.bodies["gait"][agent.row] = GAITS.index(gait)
        agent.world.log.add("gait", gait)
        agent.fit_speed()
