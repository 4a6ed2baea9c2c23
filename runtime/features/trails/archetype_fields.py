"""The trails that an archetype leaves, and the sense that finds others'."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from behaviours.assets.added_fields import AddedFields
from behaviours.assets.annotations import hex_colour, labelled, naming, number, only_if
from behaviours.senses.declaring import SenseSettings, gets
from behaviours.senses.sight_settings import Whom
from behaviours.senses.suspicion_settings import LEVELS

TRAILS, SURFACES = "trails", "surfaces"  # Kinds of name. A surface is a kind of tile or of ground.


class Trail(msgspec.Struct, frozen=True):
    """A kind of trail that an agent leaves as it walks, such as its scent or its footprints."""

    lasts: Annotated[float, number("How long a mark takes to fade.", "s", 0.1, 3600)] = 30.0
    on: Annotated[
        tuple[str, ...],
        naming(SURFACES, "If given, it is left only on these kinds of tile or ground."),
        labelled("Only on"),
    ] = ()
    steps_after: Annotated[
        int,
        Meta(ge=0, le=1000, description="How many marks it still leaves after it has stepped off those."),
        labelled("Steps after that"),
        only_if(on=True),
    ] = 0
    broken_by: Annotated[
        tuple[str, ...], naming(SURFACES, "It is never left on these, and they wash the feet clean.")
    ] = ("water",)
    crouching: Annotated[
        float,
        number("How long a mark lasts if it crouched, as a multiple; 0 for no mark.", "×", 0, 10),
        labelled("Lasts if crouching"),
    ] = 1.0
    sprinting: Annotated[
        float,
        number("How long a mark lasts if it sprinted, as a multiple; 0 for no mark.", "×", 0, 10),
        labelled("Lasts if sprinting"),
    ] = 1.0
    look: Annotated[
        Literal["wisps", "prints", "drops", "hidden"],
        Meta(description="How it is drawn. The studio shows a hidden one, and players do not see it."),
        labelled("Drawn as"),
    ] = "wisps"
    colour: Annotated[str, hex_colour("Of its marks, as #rrggbb.")] | None = None


class TrackingWrites(msgspec.Struct, frozen=True):
    """The keys that tracking fills."""

    found_at: Annotated[
        str | None, gets("where it found a trail", "point", name="trail_at"), labelled("Trail's place")
    ] = None
    kind: Annotated[
        str | None, gets("the kind of that trail", "string", name="trail_kind"), labelled("Trail's kind")
    ] = None
    left_by: Annotated[str | None, gets("who left it", "actor"), labelled("Who left it")] = None


class Tracking(SenseSettings, frozen=True):
    """The sense that finds the trails of others, by smell or by sight."""

    title = "Finding trails"

    smells: Annotated[tuple[str, ...], naming(TRAILS, "The kinds of trail that it smells.")] = ()
    smell_range: Annotated[
        float,
        number("From how far it smells a mark, with no wall between.", "m", 0, 64),
        labelled("Smells within"),
        only_if(smells=True),
    ] = 2.0
    sees: Annotated[tuple[str, ...], naming(TRAILS, "The kinds of trail that it sees in its cones.")] = ()
    sight_range: Annotated[
        float,
        number("From how far it makes out a mark in full light.", "m", 0, 64),
        labelled("Sees within"),
        only_if(sees=True),
    ] = 5.0
    attitude: Whom = "hostile"
    again_after: Annotated[
        float,
        number("How soon it can report a fresher part of a trail that it has found.", "s", 0, 1e6),
        labelled("Fresher part after"),
    ] = 10.0
    raises_by: Annotated[
        float, number("What its suspicion gains from a find.", "", 0, 1e6), labelled("Raises suspicion by")
    ] = 0.0
    up_to: Annotated[
        str | None,
        naming(LEVELS, "A find raises the meter no further than this level."),
        labelled("No higher than"),
        only_if(raises_by=True),
    ] = None
    writes: TrackingWrites = TrackingWrites()


class TrailFields(AddedFields):
    """An archetype's trails, and its sense for those of others."""

    trails: Annotated[dict[str, Trail | None], Meta(description="Those that it leaves, by kind.")] = (
        msgspec.field(default_factory=dict)
    )
    tracking: Tracking | None = None
