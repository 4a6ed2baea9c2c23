"""A level's missions, and the order that they depend on each other in."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import naming, number
from behaviours.assets.problems import Report, quoted, unknown

MissionKind = Literal["collect", "craft", "deliver", "reach", "defeat"]


class Mission(msgspec.Struct, frozen=True):
    """A task for the player, which can depend on other missions."""

    id: Annotated[str, Meta(min_length=1)]
    kind: Annotated[MissionKind, Meta(description="What the player must do.")] = "reach"
    title: Annotated[str, Meta(description="Its line in the quest log; by default its id.")] = ""
    text: Annotated[str, Meta(description="What the quest log says of it.")] = ""
    after: Annotated[tuple[str, ...], Meta(description="It opens once all of these are done.")] = ()
    optional: Annotated[bool, Meta(description="Whether the game can be won without it.")] = False
    item: Annotated[str, Meta(description="What is collected, used up in crafting, or delivered.")] = ""
    count: Annotated[int, Meta(ge=1, le=10**6, description="How many of the item.")] = 1
    makes: Annotated[str, Meta(description="The item that crafting makes.")] = ""
    zone: Annotated[str | None, naming("zones", "Where a player must stand to do it.")] = None
    seconds: Annotated[float, number("How long a player must stay there.", "s", 0, 1e6)] = 0.0
    targets: Annotated[tuple[str, ...], Meta(description="The ids of the agents to defeat.")] = ()
    team: Annotated[str, Meta(description="A team to defeat, to the last.")] = ""
    lights: Annotated[str | None, naming("things", "A thing that lights up once it is done.")] = None


# The fields that mean something only for some kinds of mission.
ONLY_FOR = (
    dict.fromkeys(("item", "count"), ("collect", "craft", "deliver"))
    | dict.fromkeys(("zone", "seconds"), ("craft", "deliver", "reach"))
    | dict.fromkeys(("targets", "team"), ("defeat",))
    | {"makes": ("craft",)}
)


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
