"""Game time, which is counted in frames."""

FRAMES_A_SECOND = 60
NEVER = 1 << 60


def frames(seconds: float) -> int:
    """A duration as a whole number of frames."""
    return round(seconds * FRAMES_A_SECOND)
