"""Jolts the camera. It follows from recent events alone, so nothing is kept or rolled."""

import math
from collections.abc import Iterable
from dataclasses import replace

from behaviours.engine.events import Event
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera

_SHAKE_FRAMES = 14
_SHAKE_PIXELS = 7.0
_BLAST_FELT = 12.0  # Metres.


def shaken(camera: Camera, world: Snapshot, agents: Iterable[AgentView]) -> Camera:
    """Jolted by a blow to one of these agents or to one beside it, and by a blast near it."""
    strength = 0.0
    young = [event for event in world.recent if world.frame - event.frame < _SHAKE_FRAMES]
    if blows := [event for event in young if event.kind in ("wound", "blast") and event.detail[1] > 0]:
        strength = max((_jolt(event, agent) for agent in agents for event in blows), default=0.0)
    return jolted(camera, world.frame, strength)


def jolted(camera: Camera, frame: int, strength: float) -> Camera:
    metres = strength * _SHAKE_PIXELS / camera.scale
    x, y = camera.x + metres * math.sin(frame * 2.3), camera.y + metres * math.cos(frame * 1.7)
    return replace(camera, x=x, y=y)


def _jolt(event: Event, agent: AgentView) -> float:
    gap, left = math.dist(event.detail[0], agent.at), 1 - (agent.world.frame - event.frame) / _SHAKE_FRAMES
    if event.kind == "blast":
        return left * max(0.0, 1 - gap / _BLAST_FELT) if event.detail[2] else 0.0
    if event.subject == agent.id:
        return left
    return left * 0.4 if gap < 2.5 else 0.0
