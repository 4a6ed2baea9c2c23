"""The kernel that notes which tiles are in sight."""

from runtime.features.senses.sight_kernels import holds_point
from runtime.kernels.compiling import Array, kernel


@kernel
def watch_tiles(
    bodies: Array,
    cones: Array,
    watchers: Array,
    opaque: Array,
    hills: Array,
    scale: float,
    frame: int,
    last: Array,
    longest: Array,
) -> None:
    """For each tile whose middle is in a cone: the `last` frame when it was, and its `longest` wait."""
    for index in watchers:
        body = bodies[index]
        reach = body.sight_reach + 1
        for row in range(max(0, int(body.y - reach)), min(opaque.shape[0], int(body.y + reach) + 1)):
            for column in range(max(0, int(body.x - reach)), min(opaque.shape[1], int(body.x + reach) + 1)):
                if last[row, column] != frame and holds_point(
                    body, cones, body.cone_row, column + 0.5, row + 0.5, scale, opaque, hills
                ):
                    longest[row, column] = max(longest[row, column], frame - last[row, column])
                    last[row, column] = frame
