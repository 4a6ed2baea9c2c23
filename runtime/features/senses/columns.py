"""The columns that the senses add to the table of bodies."""

from runtime.kernels.bodies import FLAG, REAL, WHOLE, Columns

ALERTNESS = ("idle", "suspicious", "alert")
IDLE, SUSPICIOUS, ALERT = range(3)
# A cone's numbers. `CROUCH` is how far away it sees one who crouches.
CONE_NUMBERS = 9
AHEAD, ASIDE, TURN, HALF_ANGLE, RANGE, KEEP, NEAR, CROUCH, RATE = range(CONE_NUMBERS)
_SENSED = ("suspicion", "seen", "alertness", "alert_level", "alert_floor", "range_cut", "rate_cut")

COLUMNS = Columns(
    traits={
        "cone_row": WHOLE,  # In the table of cones,
        "cones": WHOLE,  # and how many it has there.
        "sight_reach": REAL,  # How far from it they may be drawn.
        "sees_all": FLAG,  # It keeps track of more than its target.
        "mounted": FLAG,
        "home_facing": REAL,
        "sweep": REAL,
        "sweep_seconds": REAL,
        "sweep_pause": REAL,
        "follows_target": FLAG,
        "look_period": WHOLE,  # Frames; 0 for no sight.
        "looks_for": WHOLE,  # Its row in the table of who notices whom,
        "looks_like": WHOLE,  # and its column.
        "feels_for": WHOLE,  # Its row in that table for touch; -1 for none.
        "touch_reach": REAL,
        "alert_at": REAL,  # Its highest threshold; 0 for no suspicion meter.
        "rise": REAL,
        "far_rate": REAL,
        "decay": REAL,
        # The thresholds of its present level, of the next, and of the one that it would calm down to.
        "level_at": REAL,
        "next_at": REAL,
        "falls_at": REAL,
        "calming": REAL,  # Its decay beneath the first of those.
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
