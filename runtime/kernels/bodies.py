"""The values of a body's columns, which kernels and Python share."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

# What the move channel is doing.
STANDING, WALKING, STEERED, AWAITING_PATH = range(4)
# What the face channel is doing.
FACE_TRAVEL, FACE_ANGLE, FACE_POINT, FACE_BODY = range(4)
# What must be clear between a walker and its goal. The last is `TO_SEE` for a goal that crouches.
LINES = ("reach", "shoot", "see")
TO_REACH, TO_SHOOT, TO_SEE, TO_SEE_CROUCHING = range(4)
NOBODY = -1
GAITS = ("walk", "crouch", "sprint")
UPRIGHT, CROUCHING, SPRINTING = range(3)
STAGGERS = ("steady", "stagger", "knocked_down", "rising")
STEADY, STAGGERED, DOWN, RISING = range(4)
# Where the act channel is in an ability's timeline.
PHASES = ("", "wind_up", "active", "recovery")
NOT_ACTING, WINDING_UP, ACTIVE, RECOVERING = range(4)

REAL, WHOLE, FLAG = np.float64, np.int32, np.bool_  # The types of columns.


class Columns(NamedTuple):
    """The columns that the core, or a feature, has in the table of bodies, each with its type."""

    traits: Mapping[str, type] = {}  # These follow from the assets, and are not saved.
    state: Mapping[str, type] = {}
    posed: tuple[str, ...] = ()  # Those that a recording keeps for every frame.
    sensed: tuple[str, ...] = ()  # Those of them that change before the trees run.
    rows: tuple[str, ...] = ()  # Those that hold another body's row, or `NOBODY`.
