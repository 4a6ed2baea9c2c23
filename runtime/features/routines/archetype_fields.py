"""The fields that routines add to an archetype."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.projects.placements import Degrees
from levels.daylight import time_of_day

_DOING = {"use": "use a thing", "patrol": "walk a patrol", "go": "go somewhere", "tree": "run a subtree"}
_THEN = {"wait": "wait", "repeat": "do it again", "finish": "wait, and never redo it"}


class Entry(msgspec.Struct, frozen=True):
    """A line of a timetable: what an agent does from one hour until the next entry's."""

    hour: Annotated[float, number("When it begins.", "h", 0, 24), labelled("From")]
    do: Annotated[
        Literal["use", "patrol", "go", "tree"],
        Meta(description="What it does."),
        labelled("Does", choices=_DOING),
    ] = "use"
    name: Annotated[str, Meta(description="What the debugger and scenarios call it.")] = ""
    thing: Annotated[
        str, naming("entities", "With none, the nearest that it can use."), only_if(do="use")
    ] = ""
    tag: Annotated[
        str,
        naming("tags", "Only things with this tag."),
        labelled("With the tag"),
        only_if(do="use", thing=False),
    ] = ""
    use: Annotated[str, naming("uses", "With none, the first that is offered."), only_if(do="use")] = ""
    patrol: Annotated[str, naming("patrols", "With none, its own."), only_if(do="patrol")] = ""
    to: Annotated[
        str,
        naming("entities", "A marker, a thing or an agent. With none, where it started."),
        only_if(do="go"),
    ] = ""
    facing: Annotated[
        Degrees | None,
        Meta(description="Which way it turns there."),
        labelled("Turns to face"),
        only_if(do="go"),
    ] = None
    tree: Annotated[str, naming("trees", "It shares the agent's keys."), only_if(do="tree")] = ""
    pace: Annotated[
        float,
        number("Its speed, as a multiple of the archetype's.", "×", 0, 10),
        labelled("Speed"),
        only_if(do=("use", "patrol", "go")),
    ] = 1.0
    then: Annotated[
        Literal["wait", "repeat", "finish"],
        Meta(
            description="What follows once it is done. One that only waits is redone after an interruption."
        ),
        labelled("When it is done", choices=_THEN),
    ] = "wait"

    @property
    def time(self) -> str:
        return time_of_day(self.hour)

    @property
    def title(self) -> str:
        plain = {
            "use": self.use or f"use {self.thing or self.tag or 'a thing'}",
            "patrol": f"walk {self.patrol or 'its patrol'}",
            "go": f"go to {self.to}" if self.to else "go home",
            "tree": self.tree,
        }
        return self.name or plain[self.do]


class Timetable(AddedFields):
    """What an archetype does through the day."""

    routine: Annotated[tuple[Entry, ...], Meta(max_length=100)] = ()
