"""Runs a level with no window, and sums the run up."""

from array import array
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from runtime.world.entities import Agent
from runtime.world.garbage import set_aside_garbage
from runtime.world.world import World


def run_headless(world: World, frames: int, step: Callable[[], None] | None = None) -> dict[str, Any]:
    """Steps until the time is up or the game ends. Returns what `skulk run --json` prints.

    `step` stands in for the world's own, as a recorder's does.
    """
    step = step or world.step
    set_aside_garbage()
    taken = array("d")
    failures: dict[str, str] = {}
    while world.frame < frames and world.outcome is None:
        start = perf_counter()
        step()
        taken.append(1000 * (perf_counter() - start))
    for event in world.events():
        agent = world.agents.get(event.agent)
        if event.kind == "failure" and event.detail and agent and agent.mind:
            failures[agent.id] = f"{agent.mind.parts[event.subject].name}: {event.detail}"
    times = np.array(taken or [0.0])
    figures = {"mean": times.mean(), "median": np.median(times), "p99": np.percentile(times, 99)}
    return {
        "frames": world.frame,
        "outcome": world.outcome,
        "state_hash": world.state_hash(),
        "step_ms": {name: round(float(figure), 4) for name, figure in figures.items()},
        "agents": {own: _summary(agent, failures.get(own)) for own, agent in world.agents.items()},
    }


def _summary(agent: Agent, failure: str | None) -> dict[str, Any]:
    return {
        "at": [round(coordinate, 4) for coordinate in agent.at],
        "facing": round(agent.facing, 3) % 360,
        "health": agent.health,
        "walked": round(agent.walked, 3),
        "keys": agent.keys,
        "running": [node.name for node in agent.mind.running()] if agent.mind else [],
        "last_failure": failure,
    }
