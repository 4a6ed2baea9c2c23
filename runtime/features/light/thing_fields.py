"""The field that makes a kind of thing a lamp."""

from typing import Annotated

from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled
from runtime.features.light.shining import Shine

TESTS = (("light", "when"), ("light", "doused_key"))  # Where a rename of a key is followed.


class Light(Shine, frozen=True):
    """The light that it gives, in a level with lighting."""

    when: Annotated[
        str,
        Meta(
            description="A test of its keys. With none, it always shines.", extra={"expression": "condition"}
        ),
        labelled("Shines when"),
    ] = ""
    doused_key: Annotated[
        str,
        Meta(description="Its bool key that an ability which douses sets to false. With none, it cannot be."),
        labelled("Dousing clears"),
    ] = ""


class Lamp(AddedFields):
    """The light of a kind of thing."""

    light: Light | None = None
