"""The fields of the file of a kind of thing."""

from typing import Annotated, Literal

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
from behaviours.assets.blackboards import KeyFields
from behaviours.projects.placements import Degrees
from runtime.plugins.fields import extensible

Art = Literal[
    "icon",
    "door",
    "open_door",
    "locked_door",
    "lever_off",
    "lever_on",
    "lamp",
    "lit_lamp",
    "torch",
    "lit_torch",
    "hearth",
    "lit_hearth",
    "bell",
    "broken_bell",
    "bench",
    "bed",
    "chest",
    "open_chest",
    "locked_chest",
    "wardrobe",
    "table",
    "portcullis",
    "raised_portcullis",
    "anvil",
    "stall",
    "well",
    "cauldron",
    "flowers",
    "rug",
    "altar",
]
_Offset = Annotated[float, Meta(ge=-8, le=8)]


def expression(purpose: Literal["condition", "script"], description: str) -> Meta:
    """For a field that is written in the expression language, over a thing's keys."""
    return Meta(description=description, extra={"expression": purpose})


class StateLook(msgspec.Struct, frozen=True):
    """How a thing is drawn in one of its states."""

    when: Annotated[str, expression("condition", "A test of its keys. With none, it always fits.")] = ""
    look: Annotated[
        str,
        media("A picture, a sprite sheet or a look that it is drawn as.", PICTURES, SHEETS, assets="looks"),
    ] = ""
    pose: Annotated[str, naming("poses", "The sheet's animation."), only_if(look=True)] = "idle"
    art: Annotated[Art, Meta(description="A built-in drawing."), labelled("Drawing"), only_if(look=False)] = (
        "icon"
    )
    icon: Annotated[
        str, naming("icons", "The icon that it is drawn as."), only_if(look=False, art="icon")
    ] = "cube-outline"
    colour: Annotated[str, hex_colour("Of the drawing or the icon."), only_if(look=False)] | None = None


class Slot(msgspec.Struct, frozen=True):
    """The place of one user."""

    at: Annotated[
        tuple[_Offset, _Offset],
        Meta(description="Metres in front of the thing, and to its right."),
        labelled("Stands at"),
    ] = (0.0, 0.0)
    facing: Annotated[Degrees, Meta(description="How far the user is turned from the thing's facing.")] = 0.0


@extensible("use_fields")
class Use(msgspec.Struct, frozen=True):
    """One thing that can be done with a thing."""

    prompt: Annotated[str, Meta(description="What a player is offered. By default, the use's name.")] = ""
    who: Annotated[
        Literal["anyone", "players", "agents"], Meta(description="Who can do it."), labelled("For")
    ] = "anyone"
    user_tags: Annotated[
        tuple[str, ...],
        naming("tags", "If there are any, its user must have one."),
        labelled("Only with tags"),
    ] = ()
    when: Annotated[str, expression("condition", "It is offered only while this is true.")] = ""
    requires: Annotated[str, expression("condition", "It is offered, but refused, unless this is true.")] = ""
    refusal: Annotated[str, Meta(description="What one who is refused is told."), only_if(requires=True)] = ""
    duration: Annotated[float, number("How long it takes.", "s", 0, 1e6)] = 0.0
    effects: Annotated[str, expression("script", "Assignments that are made once it is done.")] = ""
    reach: Annotated[float, number("How near a user must be.", "m", 0.5, 16)] = 1.4
    noise: Annotated[float, number("How far it is heard once it is done.", "m", 0, 1000)] = 0.0
    noise_kind: Annotated[
        str,
        naming("noises", "What listeners are told it is."),
        labelled("Kind of noise"),
        only_if(noise=True),
    ] = "clatter"
    pose: Annotated[str, naming("poses", "Its user's pose: sit, sleep, or an animation of its sheet.")] = ""
    tree: Annotated[
        str | None,
        naming("trees", "A tree that its user runs, before the effects. Players are not offered it."),
    ] = None
    stays: Annotated[bool, Meta(description="Its user stays on after the effects, until it leaves.")] = False
    hides: Annotated[bool, Meta(description="No one sees its user while it stays."), only_if(stays=True)] = (
        False
    )
    blinds: Annotated[
        bool, Meta(description="Its user sees nothing while it stays, as if asleep."), only_if(stays=True)
    ] = False
    hearing: Annotated[
        float,
        number("The share of the usual distance from which its user hears, while it stays.", "×", 0, 1),
        only_if(stays=True),
    ] = 1.0
    on_leaving: Annotated[
        str, expression("script", "Assignments that are made as its user leaves."), only_if(stays=True)
    ] = ""
    evicts: Annotated[
        bool, Meta(description="It ends everyone else's use."), labelled("Turns others out")
    ] = False
    gives: Annotated[str, Meta(description="Its text key that names an item which the user gets.")] = ""
    takes: Annotated[str, Meta(description="Its text key that names an item which the user gives up.")] = ""
    removes: Annotated[bool, Meta(description="The thing then leaves the world."), labelled("Uses it up")] = (
        False
    )
    clears_the_way: Annotated[
        bool,
        Meta(description="Paths go through the thing for whoever can do this, and they do it on the way."),
    ] = False
    undone_by: Annotated[
        str, Meta(description="The use by which a walker then shuts it again."), only_if(clears_the_way=True)
    ] = ""
    slots: tuple[Slot, ...] = ()  # With none, it has one user at a time, anywhere within reach.


class Blocking(msgspec.Struct, frozen=True):
    """What a thing blocks, on the tiles where it stands."""

    when: Annotated[str, expression("condition", "A test of its keys. With none, it always blocks.")] = ""
    movement: Annotated[bool, Meta(description="No one can walk through it.")] = True
    sight: Annotated[bool, Meta(description="No one can see through it.")] = True
    shots: Annotated[bool, Meta(description="It stops shots.")] = True
    wide: Annotated[
        int, Meta(ge=1, le=16, description="From its left to its right."), labelled("Tiles wide")
    ] = 1
    deep: Annotated[
        int, Meta(ge=1, le=16, description="From its front to its back."), labelled("Tiles deep")
    ] = 1


@extensible("thing_fields")
class ThingKind(msgspec.Struct, frozen=True):
    """A kind of usable thing, with its keys, looks and uses. It can build on another."""

    format: float = 1
    extends: Annotated[
        str | None, naming("things", "The kind that it inherits from."), labelled("Based on")
    ] = None
    description: Annotated[str, Meta(description="A note for other designers.")] = ""
    tags: Annotated[tuple[str, ...], naming("tags", "Words by which agents find it.")] = ()
    radius: Annotated[float, number("Its size.", "m", 0.05, 8)] = 0.4
    fits_in_walls: Annotated[
        bool, Meta(description="Placing one on a wall makes a gap for it, and turns it to fit.")
    ] = False
    keys: dict[str, KeyFields] = {}  # Each placed thing has its own.
    user_keys: dict[str, KeyFields] = {}  # The agent, team and world keys that its uses read and write.
    blocks: Blocking | None = None
    looks: tuple[StateLook, ...] = ()  # The first that fits is drawn.
    uses: dict[str, Use] = {}  # A player is offered those that apply, in this order.
