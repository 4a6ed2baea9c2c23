"""Every entity's body, as one row of a numpy table. A row is never used twice."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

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
ALERTNESS = ("idle", "suspicious", "alert")
IDLE, SUSPICIOUS, ALERT = range(3)
STAGGERS = ("steady", "stagger", "knocked_down", "rising")
STEADY, STAGGERED, DOWN, RISING = range(4)
# Where the act channel is in an ability's timeline.
PHASES = ("", "wind_up", "active", "recovery")
NOT_ACTING, WINDING_UP, ACTIVE, RECOVERING = range(4)

_REAL, _WHOLE, _FLAG = np.float64, np.int32, np.bool_

# These come from the archetype, and are not saved.
_TRAITS = {
    "radius": _REAL,
    "speed": _REAL,
    "turn_rate": _REAL,
    "collides": _FLAG,
    "sight_range": _REAL,
    "keep_range": _REAL,
    "half_angle": _REAL,
    "look_period": _WHOLE,  # Frames; 0 for no sight.
    "looks_for": _WHOLE,  # Its row in the table of who notices whom,
    "looks_like": _WHOLE,  # and its column.
    "near_range": _REAL,
    "crouch_range": _REAL,  # How far away it sees one who crouches.
    "feels_for": _WHOLE,  # Its row in that table for touch; -1 for none.
    "touch_reach": _REAL,
    "alert_at": _REAL,  # 0 for no suspicion meter.
    "rise": _REAL,
    "far_rate": _REAL,
    "decay": _REAL,
    "calming": _REAL,  # Its decay while it is alert.
    "visibility": _REAL,
    "hovers": _FLAG,
    "born_health": _REAL,  # Its archetype's.
    "mana_regen": _REAL,
    "health_regen": _REAL,
    "footing": _REAL,  # What the ground does to its speed, in the frame being run.
    "side": _WHOLE,  # Its team, as a number.
}
STATE = {
    "present": _FLAG,
    "x": _REAL,
    "y": _REAL,
    "vx": _REAL,
    "vy": _REAL,
    "facing": _REAL,
    "health": _REAL,
    "walked": _REAL,
    "moving": _WHOLE,
    "pace": _REAL,
    "aim_x": _REAL,  # The corner that it walks to, or the direction that it is steered in.
    "aim_y": _REAL,
    "has_next": _FLAG,
    "next_x": _REAL,  # The corner after that.
    "next_y": _REAL,
    "goal_body": _WHOLE,
    "goal_x": _REAL,  # The goal; for a body, where it was when the path was planned.
    "goal_y": _REAL,
    "within": _REAL,
    "line": _WHOLE,
    "partial": _FLAG,
    "detours": _FLAG,  # Its path goes round agents that cannot be moved, or round a crowd at its goal.
    "settled": _FLAG,  # It has arrived at that goal, a point, and has not set off since.
    "stopped_by": _WHOLE,  # The body that it then stopped behind, short of the goal.
    "tries": _WHOLE,  # What it has spent on finding a better place in the crowd there.
    "falls_short": _FLAG,
    "path_asked": _FLAG,
    "lingers": _WHOLE,  # The frame after a task last found it at that goal already, while it stays; or 0.
    "swerve": _REAL,  # Degrees to the right of its path, to get round others,
    "swerve_to": _REAL,  # and what it is bringing that to.
    "glance": _REAL,  # The degrees that swerving has turned it from its path.
    "brake": _REAL,  # The share of its speed that it gives up for them.
    "blocker": _WHOLE,  # Whom it would meet first if it kept to its path.
    "waits": _FLAG,  # For its turn at the body that it is after.
    "held": _REAL,  # Seconds for which it has been held up, less what it has made up since.
    "stalled": _WHOLE,  # Frames for which nothing that it can do has helped.
    "turning": _WHOLE,
    "face_body": _WHOLE,
    "face_x": _REAL,  # The point to face; or the angle, in `face_x`.
    "face_y": _REAL,
    "face_within": _REAL,  # Negative to keep facing.
    "seen": _WHOLE,
    "has_looked": _FLAG,
    "touched": _WHOLE,
    "forgets_at": _WHOLE,  # The frame at which its oldest memory goes; 0 with none.
    "suspicion": _REAL,
    "alertness": _WHOLE,
    "gait": _WHOLE,
    "marked_until": _WHOLE,
    "reeling": _WHOLE,
    "reels_until": _WHOLE,
    "phase": _WHOLE,
    "lunge_x": _REAL,  # Metres a second at which an attack carries it, in place of its own walk.
    "lunge_y": _REAL,
    "z": _REAL,  # Its height off the ground.
    "vz": _REAL,
    "air_jumps": _WHOLE,  # Those left until it lands.
    "wall_jumps": _WHOLE,
    "mantling": _FLAG,
    "mantle_x": _REAL,  # Where it is clambering to, and over what height.
    "mantle_y": _REAL,
    "mantle_top": _REAL,
    "max_health": _REAL,  # These four are the RPG's, and otherwise 0.
    "mana": _REAL,
    "max_mana": _REAL,
    "statuses": _WHOLE,  # A bit for each row of the table.
    "fallen": _FLAG,  # It died here.
}
_ROWS = dict.fromkeys(("goal_body", "face_body", "seen", "touched", "stopped_by", "blocker"), NOBODY)
BODY = np.dtype(
    sorted((_TRAITS | STATE).items(), key=lambda column: -np.dtype(column[1]).itemsize), align=True
)


class Bodies:
    """The table of all entities' bodies, with a row for each.

    `bodies["x"]` is a column, and `bodies.cells["x"][row]` one value; `bodies.rows` is the whole table.
    """

    def __init__(self) -> None:
        self._store = np.zeros(0, BODY)
        self.resize(0)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column]

    def __len__(self) -> int:
        return len(self.rows)

    def resize(self, count: int) -> None:
        if count > len(self._store) or not len(self._store):
            grown = np.zeros(max(16, 2 * count), BODY)
            grown[: len(self._store)] = self._store
            self._store = grown
            self._columns = {name: grown[name] for name in (*_TRAITS, *STATE)}
            # The same columns, for one value at a time, which these read and write in half the time.
            self.cells: dict[str, Any] = {name: column.data for name, column in self._columns.items()}
        self.rows: NDArray[Any] = self._store[:count]
        # Its memory as rows of numbers of each size, which numba takes far sooner than so many fields.
        self.raw = [
            self._store.view(kind).reshape(len(self._store), -1) for kind in (_REAL, _WHOLE, np.uint8)
        ]

    def add(self) -> int:
        row = len(self)
        self.resize(row + 1)
        self._store[row] = 0
        self.set(row, present=True, **_ROWS)
        return row

    def set(self, row: int, **values: Any) -> None:
        cells = self.cells
        for name, value in values.items():
            cells[name][row] = value

    def position(self, row: int) -> tuple[float, float]:
        return self.cells["x"][row], self.cells["y"][row]

    def save(self) -> dict[str, list[Any]]:
        return {name: self.rows[name].tolist() for name in STATE}

    def load(self, saved: dict[str, list[Any]]) -> None:
        for name in STATE:
            self.rows[name] = saved.get(name, _ROWS.get(name, 0))
