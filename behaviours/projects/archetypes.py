"""Kinds of agent, and how one builds on another."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import (
    PICTURES,
    SHEETS,
    hex_colour,
    labelled,
    media,
    naming,
    number,
    only_if,
)
from behaviours.assets.files import Document
from behaviours.senses.declaring import Write, senses_in, written_types

Look = Literal[
    "person",
    "knight",
    "drone",
    "beast",
    "skeleton",
    "mage",
    "brute",
    "slime",
    "goblin",
    "imp",
    "archer",
    "spider",
    "wolf",
    "golem",
    "wraith",
    "bat",
    "beetle",
    "drake",
]

BUILT_IN_LOOKS: tuple[str, ...] = get_args(Look)
WIDEST_LEAPER = 0.5  # The radius of a body that fits on one tile.
_SURE_SHARE = 0.9  # Of its jumps' height. Above that it has too little time to get across.


class Archetype(msgspec.Struct, frozen=True):
    """The fields that an archetype file, or a placed agent, can set."""

    team: Annotated[str, naming("teams", "Other teams are hostile unless the project says not.")] = "agents"
    tree: Annotated[
        str | None, naming("trees", "The behaviour tree that it runs."), labelled("Behaviour tree")
    ] = None
    player: Annotated[bool, Meta(description="Whether a player steers it."), labelled("Player steers it")] = (
        False
    )
    radius: Annotated[
        float, number("The size of its body.", "m", 0.05, 8), labelled(section="Body and look")
    ] = 0.3
    speed: Annotated[float, number("How fast it walks.", "m/s", 0, 100)] = 3.0
    turn_rate: Annotated[
        float, number("How fast it turns.", "°/s", 0, 100_000), labelled("Turning speed", "Movement")
    ] = 360.0
    health: Annotated[float, number("Its health when whole.", "", 0, 1e9)] = 100.0
    tags: Annotated[
        tuple[str, ...],
        naming("tags", "Words that a sense can filter by."),
        labelled(section="Body and look"),
    ] = ()
    crouch_pace: Annotated[
        float,
        number("Its speed when crouching, as a multiple.", "×", 0.05, 1),
        labelled("Crouching speed", "Movement"),
    ] = 0.5
    sprint_pace: Annotated[
        float,
        number("Its speed when sprinting, as a multiple.", "×", 1, 10),
        labelled("Sprinting speed", "Movement"),
    ] = 1.6
    jump_height: Annotated[
        float, number("How high it jumps; 0 if it cannot.", "m", 0, 10), labelled(section="Movement")
    ] = 0.0
    air_jumps: Annotated[
        int,
        Meta(ge=0, le=10, description="How often it can jump again in the air."),
        labelled("Jumps in mid-air", "Movement"),
        only_if(jump_height=True),
    ] = 0
    wall_jump: Annotated[
        bool,
        Meta(description="Whether it can also jump once off a wall."),
        labelled("Jumps off walls", "Movement"),
        only_if(jump_height=True),
    ] = False
    mantle_height: Annotated[
        float,
        number("The highest obstacle that it climbs over.", "m", 0, 2.5),
        labelled("Climbs over", "Movement"),
    ] = 0.0
    leaps_obstacles: Annotated[
        bool,
        Meta(description="Its paths go over obstacles that it can jump or climb, where that is quicker."),
        labelled("Paths go over obstacles", "Movement"),
        only_if({"jump_height": True}, {"mantle_height": True}),
    ] = False
    hovers: Annotated[
        bool,
        Meta(description="The ground does not slow it, and it has no footsteps."),
        labelled(section="Movement"),
    ] = False
    look: Annotated[
        str,
        media(
            "How it is drawn: a built-in look, a picture, a sprite sheet, or one of the project's looks.",
            PICTURES,
            SHEETS,
            built_in=BUILT_IN_LOOKS,
            assets="looks",
        ),
        labelled(section="Body and look"),
    ] = "person"
    colour: (
        Annotated[str, hex_colour("Its own and its team's, as #rrggbb."), labelled(section="Body and look")]
        | None
    ) = None
    keys: dict[str, Any] = {}
    slots: dict[str, str | None] = {}

    @property
    def clears(self) -> float:
        """The highest obstacle that its paths go over; 0 for none."""
        if not self.leaps_obstacles or self.radius > WIDEST_LEAPER:
            return 0.0
        return max(self.mantle_height, _SURE_SHARE * self.jump_height * (1 + self.air_jumps))

    @property
    def writes(self) -> list[Write]:
        return [
            Write(name, field, key, holds, choices and (sense.written_choices() or choices), of)
            for name, kind in senses_in(type(self)).items()
            if (sense := getattr(self, name))
            for field, key in msgspec.structs.asdict(sense.writes).items()
            if key is not None
            for holds, choices, of in [written_types(kind)[field]]
        ]


def merged(base: Document, over: Document) -> Document:
    """Objects merge field by field; anything else, null included, replaces what is inherited."""
    result = dict(base)
    for name, value in over.items():
        both_objects = isinstance(value, dict) and isinstance(base.get(name), dict)
        result[name] = merged(base[name], value) if both_objects else value
    return result
