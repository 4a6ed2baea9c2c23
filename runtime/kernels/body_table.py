"""Every entity's body, as one row of a numpy table. A row is never used twice."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from runtime.kernels.bodies import FLAG, NOBODY, REAL, WHOLE, Columns
from runtime.plugins.discovery import modules_named

_TRAITS = {
    "radius": REAL,
    "speed": REAL,
    "turn_rate": REAL,
    "collides": FLAG,
    "visibility": REAL,  # How soon others notice it, as a multiple.
    "hovers": FLAG,
    "born_health": REAL,  # Its archetype's.
    "footing": REAL,  # What the ground does to its speed, in the frame being run.
    "side": WHOLE,  # Its team, as a number.
}
_STATE = {
    "present": FLAG,
    "x": REAL,
    "y": REAL,
    "vx": REAL,
    "vy": REAL,
    "facing": REAL,
    "health": REAL,
    "walked": REAL,
    "moving": WHOLE,
    "pace": REAL,
    "aim_x": REAL,  # The corner that it walks to, or the direction that it is steered in.
    "aim_y": REAL,
    "has_next": FLAG,
    "next_x": REAL,  # The corner after that.
    "next_y": REAL,
    "goal_body": WHOLE,
    "goal_x": REAL,  # The goal; for a body, where it was when the path was planned.
    "goal_y": REAL,
    "within": REAL,
    "line": WHOLE,
    "partial": FLAG,
    "detours": FLAG,  # Its path goes round agents that cannot be moved, or round a crowd at its goal.
    "settled": FLAG,  # It has arrived at that goal, a point, and has not set off since.
    "stopped_by": WHOLE,  # The body that it then stopped behind, short of the goal.
    "tries": WHOLE,  # What it has spent on finding a better place in the crowd there.
    "falls_short": FLAG,
    "path_asked": FLAG,
    "lingers": WHOLE,  # The frame after a task last found it at that goal already, while it stays; or 0.
    "swerve": REAL,  # Degrees to the right of its path, to get round others,
    "swerve_to": REAL,  # and what it is bringing that to.
    "glance": REAL,  # The degrees that swerving has turned it from its path.
    "brake": REAL,  # The share of its speed that it gives up for them.
    "blocker": WHOLE,  # Whom it would meet first if it kept to its path.
    "waits": FLAG,  # For its turn at the body that it is after.
    "held": REAL,  # Seconds for which it has been held up, less what it has made up since.
    "stalled": WHOLE,  # Frames for which nothing that it can do has helped.
    "turning": WHOLE,
    "face_body": WHOLE,
    "face_x": REAL,  # The point to face; or the angle, in `face_x`.
    "face_y": REAL,
    "face_within": REAL,  # Negative to keep facing.
    "gait": WHOLE,
    "reeling": WHOLE,  # One of `STAGGERS`. Unless it is steady, it cannot walk or turn.
    "phase": WHOLE,
    "lunge_x": REAL,  # Metres a second at which an attack carries it, in place of its own walk.
    "lunge_y": REAL,
    "z": REAL,  # Its height off the ground.
    "vz": REAL,
    "air_jumps": WHOLE,  # Those left until it lands.
    "wall_jumps": WHOLE,
    "mantling": FLAG,
    "mantle_x": REAL,  # Where it is clambering to, and over what height.
    "mantle_y": REAL,
    "mantle_top": REAL,
    "max_health": REAL,  # 0 for its archetype's.
}
_POSED = (
    *("x", "y", "facing", "health", "aim_x", "aim_y", "moving", "gait", "reeling", "phase", "max_health"),
    *("z", "present", "mantling", "waits"),
)
_ALL: list[Columns] = [
    Columns(_TRAITS, _STATE, _POSED, rows=("goal_body", "face_body", "stopped_by", "blocker")),
    *(module.COLUMNS for module in modules_named("columns")),
]
TRAITS = {name: kind for columns in _ALL for name, kind in columns.traits.items()}
STATE = {name: kind for columns in _ALL for name, kind in columns.state.items()}
POSE = tuple(name for columns in _ALL for name in columns.posed)
SENSED = tuple(name for columns in _ALL for name in columns.sensed)
_ROWS = {name: NOBODY for columns in _ALL for name in columns.rows}
_LINE = 64  # The bytes that a processor fetches at once.
# What every frame reads, a line to each pair of rows here. The first is what neighbours read of a body.
_BUSIEST = (
    *("x", "y", "radius", "speed", "vx", "vy"),
    *("moving", "lingers", "goal_body", "present", "collides", "waits", "has_next"),
    *("aim_x", "aim_y", "held", "pace", "footing", "z", "facing"),
    *("reeling", "blocker"),
    *("swerve", "swerve_to", "brake", "glance", "lunge_x", "lunge_y", "turn_rate"),
    *("turning", "phase"),
    *("goal_x", "goal_y", "within", "walked", "next_x", "next_y"),
    *("line", "stalled", "gait", "hovers", "mantling", "falls_short", "detours"),
)


def _body_type() -> Any:
    kinds = TRAITS | STATE
    posed = sorted(set(POSE) - set(_BUSIEST), key=lambda name: (-np.dtype(kinds[name]).itemsize, name))
    rest = sorted(kinds.keys() - {*_BUSIEST, *posed}, key=lambda name: (np.dtype(kinds[name]).itemsize, name))
    names = [*_BUSIEST, *posed, *rest]
    fields: Any = {"names": names, "formats": [kinds[name] for name in names]}
    return np.dtype(
        fields | {"itemsize": -(-np.dtype(fields, align=True).itemsize // _LINE) * _LINE}, align=True
    )


BODY: np.dtype[np.void] = _body_type()


def _blank_rows(count: int) -> NDArray[Any]:
    """Each starts on a line."""
    memory = np.zeros(count * BODY.itemsize + _LINE, np.uint8)
    return memory[-memory.ctypes.data % _LINE :][: count * BODY.itemsize].view(BODY)


class Bodies:
    """The table of all entities' bodies, with a row for each.

    `bodies["x"]` is a column, and `bodies.cells["x"][row]` one value; `bodies.rows` is the whole table.
    """

    def __init__(self) -> None:
        self._store = np.zeros(0, BODY)
        self.moves = 0  # It changes whenever a body may have come or moved.
        self.resize(0)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column]

    def __len__(self) -> int:
        return len(self.rows)

    def note_moves(self) -> None:
        """Call it after writing `x` or `y` other than by `set`."""
        self.moves += 1

    def resize(self, count: int) -> None:
        self.moves += 1
        if count > len(self._store) or not len(self._store):
            grown = _blank_rows(max(16, 2 * count))
            grown[: len(self._store)] = self._store
            self._store = grown
            self._columns = {name: grown[name] for name in (*TRAITS, *STATE)}
            # The same columns, for one value at a time, which these read and write in half the time.
            self.cells: dict[str, Any] = {name: column.data for name, column in self._columns.items()}
            # Its memory as rows of numbers of each size, which numba takes far sooner than so many fields.
            self.raw = [grown.view(kind).reshape(len(grown), -1) for kind in (REAL, WHOLE, np.uint8)]
        self.rows: NDArray[Any] = self._store[:count]

    def reserve(self, more: int) -> None:
        """Makes room for so many more rows at once."""
        count = len(self)
        self.resize(count + more)
        self.resize(count)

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
        self.moves += "x" in values or "y" in values

    def position(self, row: int) -> tuple[float, float]:
        return self.cells["x"][row], self.cells["y"][row]

    def save(self) -> dict[str, list[Any]]:
        return {name: self.rows[name].tolist() for name in STATE}

    def load(self, saved: dict[str, list[Any]]) -> None:
        for name in STATE:
            self.rows[name] = saved.get(name, _ROWS.get(name, 0))
        self.moves += 1
