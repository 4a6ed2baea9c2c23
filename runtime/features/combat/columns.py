"""The columns that combat adds to the table of bodies."""

from runtime.kernels.bodies import FLAG, WHOLE, Columns

COLUMNS = Columns(
    state={
        "marked_until": WHOLE,
        "reels_until": WHOLE,
        "fallen": FLAG,  # It died here.
    },
    posed=("marked_until", "fallen"),
)
