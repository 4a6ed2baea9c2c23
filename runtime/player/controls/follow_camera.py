"""A camera that follows one agent, and leads towards where it aims."""

import math
from dataclasses import replace

from behaviours.angles import direction
from behaviours.keys.types import Point
from runtime.player.drawing.zooming import held_over
from runtime.snapshots.entities import AgentView
from runtime.view.camera import Camera

_LAG = 10  # Frames in which it closes most of the gap.
_LEAD = 0.22  # Of the way from the middle of the view to its edge.
_FURTHEST = 0.7  # The same, at most, when it looks ahead.
_SMALLEST = 17.0  # Pixels to the metre.


class FollowCamera:
    """A camera controller that keeps one agent in view.

    It moves by the world's frames, so it rests in a pause. A resized view gets its zoom anew.
    """

    def __init__(self, metres_high: float) -> None:
        self._frame, self._height, self._metres_high = 0, -1, metres_high

    def cut(self) -> None:
        """It next goes straight to whom it follows."""
        self._height = -1

    def scale_for(self, height: int) -> float:
        return max(_SMALLEST, height / self._metres_high)

    def follow(self, camera: Camera, agent: AgentView, lean: Point, ahead: float = 0.0) -> Camera:
        """`lean` is from -1 to 1 each way: the pointer's place in the view, or a stick's tilt.

        It goes `ahead` metres further the way that the agent faces, so long as that keeps the agent in view.
        """
        frame, passed = agent.world.frame, math.inf
        if camera.height != self._height:
            camera = replace(camera, scale=self.scale_for(camera.height))
        elif not (passed := abs(frame - self._frame)):
            return camera
        self._frame, self._height = frame, camera.height
        share, seen = 1 - math.exp(-passed / _LAG), camera.visible
        x = agent.at[0] + lean[0] * _LEAD * seen.width() / 2
        y = agent.at[1] + lean[1] * _LEAD * seen.height() / 2
        if ahead:
            (across, down), (own_x, own_y) = direction(agent.facing), agent.at
            wide, high = _FURTHEST * seen.width() / 2, _FURTHEST * seen.height() / 2
            x = min(max(x + across * ahead, own_x - wide), own_x + wide)
            y = min(max(y + down * ahead, own_y - high), own_y + high)
        moved = replace(camera, x=camera.x + (x - camera.x) * share, y=camera.y + (y - camera.y) * share)
        return held_over(moved, agent.world.grid)
