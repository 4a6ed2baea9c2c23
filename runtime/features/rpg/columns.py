"""The columns that the RPG adds to the table of bodies."""

from runtime.kernels.bodies import REAL, WHOLE, Columns

COLUMNS = Columns(
    traits={
        "mana_regen": REAL,
        "health_regen": REAL,
    },
    state={
        "mana": REAL,
        "max_mana": REAL,
        "statuses": WHOLE,  # A bit for each row of the table.
    },
    posed=("mana", "max_mana", "statuses"),
)
