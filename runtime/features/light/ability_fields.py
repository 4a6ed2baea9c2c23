"""The field by which an ability puts lights out."""

from typing import Annotated

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, number, only_if

EFFECTS = ("douses",)


class Dousing(AddedFields):
    """What an ability does to lamps and torches."""

    douses: Annotated[
        float,
        number("It puts out the lights within this of where it lands, or of a shot's line.", "m", 0, 256),
        labelled("Douses within", "On a hit"),
        only_if(aim=("actor", "point", "self")),
    ] = 0.0
