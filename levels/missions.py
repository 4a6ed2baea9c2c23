"""A level's missions, and the order that they depend on each other in."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import labelled, naming, number, only_if
from behaviours.assets.problems import Report, quoted, unknown

MissionKind = Literal[
    "collect", "craft", "deliver", "reach", "defeat", "loot", "condition", "avoid", "capture", "defend"
]
CONTESTS = ("capture", "defend")  # The kinds whose zone enemies can take.

# The fields that mean something only for some kinds of mission.
ONLY_FOR = (
    {"item": ("collect", "craft", "deliver"), "count": ("collect", "craft", "deliver", "loot")}
    | dict.fromkeys(("zone", "seconds"), ("craft", "deliver", "reach", *CONTESTS))
    | {"targets": ("defeat",), "team": ("defeat", "defend"), "lose_after": CONTESTS}
    | {"makes": ("craft",), "done_when": ("condition",)}
)
CONDITIONS = ("done_when", "fails_when")  # The fields that hold an expression.


class Mission(msgspec.Struct, frozen=True):
    """A task for the player, which can depend on other missions."""

    id: Annotated[str, Meta(min_length=1), Meta(description="What other missions and expressions call it.")]
    kind: Annotated[
        MissionKind,
        Meta(description="What the player must do."),
        labelled(
            choices={
                "reach": "reach a zone",
                "collect": "collect items",
                "craft": "craft an item",
                "deliver": "deliver items",
                "defeat": "defeat enemies",
                "loot": "steal loot",
                "condition": "make something true",
                "avoid": "avoid something",
                "capture": "capture a zone",
                "defend": "defend a zone",
            }
        ),
    ] = "reach"
    title: Annotated[str, Meta(description="Its line in the quest log; by default its id.")] = ""
    text: Annotated[str, Meta(description="What the quest log says of it."), labelled("Description")] = ""
    after: Annotated[
        tuple[str, ...], naming("missions", "It opens once all of these are done."), labelled("Comes after")
    ] = ()
    optional: Annotated[bool, Meta(description="Whether the game can be won without it.")] = False
    item: Annotated[
        str,
        naming("mission_items", "What is collected, used up in crafting, or delivered."),
        only_if(kind=ONLY_FOR["item"]),
    ] = ""
    count: Annotated[
        int,
        Meta(ge=1, le=10**6, description="How many of the item, or what the loot must be worth."),
        labelled("How many"),
        only_if(kind=ONLY_FOR["count"]),
    ] = 1
    makes: Annotated[
        str, naming("mission_items", "The item that crafting makes."), only_if(kind=ONLY_FOR["makes"])
    ] = ""
    zone: Annotated[
        str | None,
        naming("zones", "Where a player must stand to do it, or what must be defended."),
        only_if(kind=ONLY_FOR["zone"]),
    ] = None
    seconds: Annotated[
        float,
        number("How long a player must stay there, or it must be defended.", "s", 0, 1e6),
        labelled("Hold it for"),
        only_if(kind=ONLY_FOR["seconds"]),
    ] = 0.0
    lose_after: Annotated[
        float,
        number(
            "It fails once enemies have had the zone to themselves this long. With 0, never.", "s", 0, 1e6
        ),
        labelled("Lost after"),
        only_if(kind=ONLY_FOR["lose_after"]),
    ] = 10.0
    targets: Annotated[
        tuple[str, ...],
        naming("agents", "The ids of the agents to defeat."),
        labelled("Agents to defeat"),
        only_if(kind=ONLY_FOR["targets"]),
    ] = ()
    team: Annotated[
        str,
        naming("teams", "A team to defeat, to the last."),
        labelled("Team to defeat"),
        only_if(kind=ONLY_FOR["team"]),
    ] = ""
    lights: Annotated[
        str | None, naming("placed_things", "A thing that lights up once it is done."), labelled("Lights up")
    ] = None
    done_when: Annotated[
        str, Meta(description="It is done as soon as this is true."), only_if(kind=ONLY_FOR["done_when"])
    ] = ""
    fails_when: Annotated[
        str, Meta(description="It fails if this is true while it is open. Unless it is optional, that loses.")
    ] = ""
    checkpoint: Annotated[bool, Meta(description="The game is saved when it is done.")] = False


def cycle_in(missions: Mapping[str, Mission]) -> list[str]:
    """Missions that each wait for the next, with the first again at the end; or none."""
    try:
        TopologicalSorter({own: mission.after for own, mission in missions.items()}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def check_order(missions: Mapping[str, Mission], file: str, report: Report) -> None:
    for index, mission in enumerate(missions.values()):
        for name in (name for name in mission.after if name not in missions):
            report.error(file, ("missions", index, "after"), unknown("mission", name, missions))
    if cycle := cycle_in(missions):
        chain = " waits for ".join(map(quoted, cycle))
        place = ("missions", list(missions).index(cycle[0]), "after")
        report.error(file, place, f"a cycle, so none of these can open: {chain}")
