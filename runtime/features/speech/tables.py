"""The table of lines."""

from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import SOUNDS, media, naming, number
from behaviours.assets.kinds import Table

LINES = "lines"
TOPICS = "topics"  # The kind of name.


class LineRow(msgspec.Struct, frozen=True):
    """One row of the table of lines."""

    topic: Annotated[str, naming(TOPICS, "What a Say node asks for. Any number of lines can share one.")]
    text: Annotated[
        str, Meta(max_length=300, description="What is said. {key} quotes one of the speaker's keys.")
    ]
    who: Annotated[
        tuple[str, ...], Meta(description="The archetypes that may say it, with commas. With none, any.")
    ] = ()
    tags: Annotated[tuple[str, ...], Meta(description="If given, the speaker needs one of these tags.")] = ()
    when: Annotated[str, Meta(description="A condition on the speaker's keys, such as searches > 2.")] = ""
    answer: Annotated[str, naming(TOPICS, "The topic with which someone who hears it answers.")] = ""
    seconds: Annotated[float, number("How long it takes. By default, by its length.", "s", 0, 60)] = 0.0
    sound: Annotated[str, media("The path of its recording. With none, it is a murmur.", SOUNDS)] = ""


_TEMPLATE = (
    ("name", "topic", "text", "who", "when", "answer"),
    ("quiet", "small_talk", "Quiet night.", "", "", "agree"),
    ("cold", "small_talk", "Cold, isn't it?", "", "", "agree"),
    ("aye", "agree", "Aye, it is.", "", "", ""),
    ("too", "agree", "Too much so for my liking.", "", "", ""),
)
TABLES = (Table(LINES, LineRow, node="Say", groups={"topic": TOPICS, "answer": TOPICS}, template=_TEMPLATE),)
