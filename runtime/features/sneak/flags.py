"""What can be wrong with being at a point during a tick, as bits; and what each gait must keep clear of."""

from runtime.kernels.bodies import CROUCHING, SPRINTING, UPRIGHT

TICK = 6  # Frames between two looks at the guards.

SEEN, SEEN_CROUCHING, HEARD_WALKING, HEARD_SPRINTING = 1, 2, 4, 8
BUMPED = 16  # A body is there, or within touch of it.
SHUT = 32  # A door or a gate is.
USE_NOTICED = 64  # Only at a thing: its noise would be heard; or for a door, the doorway is watched.
SMELT = 128
THREATS = 255 - SHUT - SMELT

_ALWAYS = BUMPED | SHUT | SMELT
AVOIDED = {
    UPRIGHT: _ALWAYS | SEEN | HEARD_WALKING,
    CROUCHING: _ALWAYS | SEEN_CROUCHING,
    SPRINTING: _ALWAYS | SEEN | HEARD_SPRINTING,
}
WAITING = AVOIDED[CROUCHING]  # Nothing is safer than to crouch, so one always does to wait.
