"""The columns that the senses add to the table of bodies."""

from runtime.kernels.bodies import FLAG, REAL, WHOLE, Columns

ALERTNESS = ("idle", "suspicious", "alert")
IDLE, SUSPICIOUS, ALERT = range(3)
_SENSED = ("suspicion", "seen", "alertness", "alert_level", "alert_floor", "range_cut", "rate_cut")

COLUMNS = Columns(
    traits={
        "sight_range": REAL,
        "keep_range": REAL,
        "half_angle": REAL,
        "look_period": WHOLE,  # Frames; 0 for no sight.
        "looks_for": WHOLE,  # Its row in the table of who notices whom,
        "looks_like": WHOLE,  # and its column.
        "near_range": REAL,
        "crouch_range": REAL,  # How far away it sees one who crouches.
        "feels_for": WHOLE,  # Its row in that table for touch; -1 for none.
        "touch_reach": REAL,
        "alert_at": REAL,  # 0 for no suspicion meter.
        "rise": REAL,
        "far_rate": REAL,
        "decay": REAL,
        "calming": REAL,  # Its decay while it is alert.
    },
    state={
        "seen": WHOLE,
        "has_looked": FLAG,
        "touched": WHOLE,
        "forgets_at": WHOLE,  # The frame at which its oldest memory goes; 0 with none.
        "suspicion": REAL,
        "alertness": WHOLE,
        "alert_level": WHOLE,  # Among the levels that its designer named,
        "alert_floor": WHOLE,  # and the lowest that it can calm down to.
        "seen_cone": WHOLE,  # Which of its cones holds the one that it sees.
        # 1 less the factors on how far and how fast it is seen, so that a state without them means 1.
        "range_cut": REAL,
        "rate_cut": REAL,
    },
    posed=_SENSED,
    sensed=_SENSED,
    rows=("seen", "touched"),
)
