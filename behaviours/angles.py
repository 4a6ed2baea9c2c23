"""Trigonometry in degrees that gives the same bits on every machine.

Each system's `sin`, `cos` and `atan2` round in their own way, and a run soon magnifies that. These use only
arithmetic, which IEEE 754 defines exactly. Kernels compile the same source, so neither calls a helper.
"""

import math

_RADIAN = math.pi / 180
_TAN_15, _TAN_30 = 2 - math.sqrt(3), 1 / math.sqrt(3)


def direction(degrees: float) -> tuple[float, float]:
    """The unit vector at an angle: its cosine and sine."""
    quarter = math.floor(degrees / 90 + 0.5)
    x = (degrees - 90 * quarter) * _RADIAN
    xx = x * x
    # Taylor's series, which within 45° is good to the last bit or two.
    cos = 1 / 479001600 - xx * (1 / 87178291200 - xx * (1 / 20922789888000))
    cos = 1 - xx * (1 / 2 - xx * (1 / 24 - xx * (1 / 720 - xx * (1 / 40320 - xx * (1 / 3628800 - xx * cos)))))
    sin = 1 / 39916800 - xx * (1 / 6227020800 - xx * (1 / 1307674368000))
    sin = x - x * xx * (1 / 6 - xx * (1 / 120 - xx * (1 / 5040 - xx * (1 / 362880 - xx * sin))))
    if quarter & 1:
        cos, sin = 0.0 - sin, cos
    if quarter & 2:
        cos, sin = 0.0 - cos, 0.0 - sin
    return cos, sin


def bearing(dx: float, dy: float) -> float:
    """The angle of a vector, above -180 and up to 180; 0 for no vector."""
    across, down = abs(dx), abs(dy)
    if across == 0 and down == 0:
        return 0.0
    slope = min(across, down) / max(across, down)
    # From the nearest multiple of 15°, the series is short.
    if slope < 0.132:
        nearest, tangent = 0.0, 0.0
    elif slope < 0.414:
        nearest, tangent = 15.0, _TAN_15
    elif slope < 0.767:
        nearest, tangent = 30.0, _TAN_30
    else:
        nearest, tangent = 45.0, 1.0
    x = (slope - tangent) / (1 + slope * tangent)
    xx = x * x
    rest = 1 / 9 - xx * (1 / 11 - xx * (1 / 13 - xx * (1 / 15 - xx * (1 / 17))))
    angle = nearest + (x - x * xx * (1 / 3 - xx * (1 / 5 - xx * (1 / 7 - xx * rest)))) / _RADIAN
    if down > across:
        angle = 90 - angle
    if dx < 0:
        angle = 180 - angle
    return -angle if dy < 0 else angle
