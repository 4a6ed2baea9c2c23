"""Jolts the camera. It follows from recent events alone, so nothing is kept or rolled."""

import math
from collections.abc import Iterable
from dataclasses import replace

from behaviours.engine.events import Event
from runtime.features.orders.archetype_fields import Unit
from runtime.snapshots.entities import AgentView
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera

_SHAKE_FRAMES = 14
_SHAKE_PIXELS = 7.0
_BLAST_FELT = 12.0  # Metres.


def shaken(camera: Camera, world: Snapshot, agents: Iterable[AgentView] | None = None) -> Camera:
    """Jolted by a blow to a directly controlled character or one beside it, and by a blast near it.

    With `agents`, it feels for those instead.
    """
    strength = 0.0
    young = [event for event in world.recent if world.frame - event.frame < _SHAKE_FRAMES]
    if blows := [event for event in young if event.kind in ("wound", "blast") and event.detail[1] > 0]:
        heroes = (
            one
            for one in world.agents.values()
            if one.spec.archetype.player and not Unit.of(one.spec.archetype).orders
        )
        for agent in heroes if agents is None else agents:
            strength = max(strength, *(_jolt(event, agent) for event in blows))
    return jolted(camera, world.frame, strength)


def jolted(camera: Camera, frame: int, strength: float) -> Camera:
    metres = strength * _SHAKE_PIXELS / camera.scale
    x, y = camera.x + metres * math.sin(frame * 2.3), camera.y + metres * math.cos(frame * 1.7)
    return replace(camera, x=x, y=y)


def _jolt(event: Event, agent: AgentView) -> float:
    gap, left = math.dist(event.detail[0], agent.at), 1 - (agent.world.frame - event.frame) / _SHAKE_FRAMES
    if event.kind == "blast":
        return left * max(0.0, 1 - gap / _BLAST_FELT) * bool(event.detail[2])
    return left * (1.0 if event.subject == agent.id else 0.4 * (gap < 2.5))
