"""The fields that bodies add to an ability."""

from typing import Annotated, Literal

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number, only_if

EFFECTS = ("knocks_out",)
_WHOM = {
    "anyone": "anyone",
    "unaware": "the unaware",
    "from_behind": "from behind",
    "unaware_or_from_behind": "unaware or behind",
    "unaware_and_from_behind": "unaware, behind",
}


class Knockout(AddedFields):
    """Whom an ability knocks out, and for how long."""

    knocks_out: (
        Annotated[
            Literal["anyone", "unaware", "from_behind", "unaware_or_from_behind", "unaware_and_from_behind"],
            Meta(description="It does this in place of harm. The unaware are not alert, nor see its user."),
            labelled("Knocks out", "On a hit", _WHOM),
            only_if(aim=("actor", "point", "self")),
        ]
        | None
    ) = None
    unconscious_for: Annotated[
        float,
        number("How long its victim lies there; at 0, until it is woken.", "s", 0, 1e6),
        labelled(section="On a hit"),
        only_if(knocks_out=True),
    ] = 0.0
