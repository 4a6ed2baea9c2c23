import math
import random

import pytest

from behaviours.angles import bearing, direction


def test_a_direction_is_the_cosine_and_sine():
    rng = random.Random(0)
    for degrees in (rng.uniform(-720, 720) for _ in range(5000)):
        exact = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert direction(degrees) == pytest.approx(exact, abs=3e-15)


def test_a_bearing_is_the_arc_tangent():
    rng = random.Random(0)
    for _ in range(5000):
        dx, dy = (rng.uniform(-1, 1) * 10 ** rng.uniform(-3, 3) for _ in range(2))
        assert bearing(dx, dy) == pytest.approx(math.degrees(math.atan2(dy, dx)), abs=1e-13)


def test_the_points_of_the_compass_are_exact():
    compass = [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert [direction(degrees) for degrees in (0, 90, 180, -90)] == compass
    assert [bearing(*way) for way in (*compass, (2, 2), (0, 0))] == [0, 90, 180, -90, 45, 0]
