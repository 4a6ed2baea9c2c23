"""Shakes the view for a character, and never for a squad."""

from runtime.features.combat.view.shaking import shaken
from runtime.features.orders.archetype_fields import Unit
from runtime.snapshots.snapshot import Snapshot
from runtime.view.camera import Camera
from runtime.view.layer import TERRAIN, Layer


class Shaking(Layer):
    """The layer that draws nothing, and jolts the camera for what befalls a player that takes no orders."""

    order, switch = TERRAIN, "shake"

    def move_camera(self, world: Snapshot, camera: Camera) -> Camera:
        players = (agent for agent in world.agents.values() if agent.spec.archetype.player)
        return shaken(camera, world, (one for one in players if not Unit.of(one.spec.archetype).orders))
