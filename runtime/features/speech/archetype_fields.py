"""The sense that tells a tree what has been said."""

from typing import Annotated

import msgspec

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming
from behaviours.senses.declaring import SenseSettings, gets
from behaviours.senses.sight_settings import Whom
from runtime.features.speech.tables import TOPICS


class OverhearingWrites(msgspec.Struct, frozen=True):
    """The keys that are filled when a line is heard."""

    speaker: Annotated[str | None, gets("who said it", "actor"), labelled("Speaker")] = None
    spoken_at: Annotated[str | None, gets("where it was said", "point"), labelled("Speaker's place")] = None
    topic: Annotated[str | None, gets("its topic", "string", name="heard_topic"), labelled("Topic")] = None


class Overhearing(SenseSettings, frozen=True):
    """The sense that notices what is said within reach of its hearing."""

    title = "Hearing speech"

    attitude: Whom = "any"
    topics: Annotated[
        tuple[str, ...],
        naming(TOPICS, "If given, it notices only lines of these topics."),
        labelled("Only these topics"),
    ] = ()
    writes: OverhearingWrites = OverhearingWrites()


class Listener(AddedFields):
    """What an archetype makes of speech."""

    overhearing: Overhearing | None = None
