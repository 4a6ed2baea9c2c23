"""The kernel that notes which tiles are in sight."""

import math

from runtime.kernels.compiling import Array, kernel
from runtime.kernels.geometry import direction_of, line_is_clear


@kernel
def watch_tiles(
    bodies: Array, watchers: Array, opaque: Array, scale: float, frame: int, last: Array, longest: Array
) -> None:
    """For each tile whose middle is in a cone: the `last` frame when it was, and its `longest` wait."""
    for index in watchers:
        body = bodies[index]
        reach, least = body.sight_range * scale, direction_of(body.half_angle)[0]
        ahead_x, ahead_y = direction_of(body.facing)
        for row in range(max(0, int(body.y - reach)), min(opaque.shape[0], int(body.y + reach) + 1)):
            for column in range(max(0, int(body.x - reach)), min(opaque.shape[1], int(body.x + reach) + 1)):
                dx, dy = column + 0.5 - body.x, row + 0.5 - body.y
                gap = math.sqrt(dx * dx + dy * dy)
                if (
                    last[row, column] == frame
                    or gap > reach
                    or dx * ahead_x + dy * ahead_y < least * gap - 1e-9
                ):
                    continue
                if line_is_clear(opaque, body.x, body.y, column + 0.5, row + 0.5):
                    longest[row, column] = max(longest[row, column], frame - last[row, column])
                    last[row, column] = frame
