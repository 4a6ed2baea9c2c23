"""Notes on a struct's field, from which its checks, its schema and its row in the inspector come."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from msgspec import Meta

# By the name of another field, what it must hold: a text, one of several values, or whether it is set at all.
Conditions = Mapping[str, str | Container[object] | bool]

PICTURES, SHEETS, SOUNDS = "pictures", "sheets", "sounds"


class MediaField(NamedTuple):
    """What a field that names a file takes: files of these kinds, and these names that need no file."""

    kinds: tuple[str, ...]
    built_in: tuple[str, ...] = ()
    is_music: bool = False  # It is decoded as it plays, so it can be long.
    assets: str = ""  # The folder of a kind of asset whose names it takes too.
    may_be_missing: bool = False  # That is then a warning, and the game can still be exported.


def number(description: str, unit: str, least: float, most: float) -> Meta:
    return Meta(ge=least, le=most, description=description, extra={"unit": unit})


def hex_colour(description: str = "As #rrggbb.") -> Meta:
    return Meta(pattern="^#[0-9a-fA-F]{6}$", description=description, extra={"colour": True})


def naming(kind: str, description: str) -> Meta:
    """For a field that holds the name of something of this kind, such as "archetypes", or several names.

    A kind that no file or table lists, such as "teams", has whichever names are in use.
    """
    return Meta(description=description, extra={"names": kind})


def labelled(title: str = "", section: str = "", choices: Mapping[str, str] = {}) -> Meta:
    """How a form shows a field: its label, the section that it is in, and the words for each stored value."""
    return Meta(extra={"label": title, "section": section, "choice_labels": dict(choices)})


def only_if(*alternatives: Conditions, **conditions: str | Container[object] | bool) -> Meta:
    """For a field that has no effect unless all the conditions hold, or all of one alternative's."""
    return Meta(extra={"only_if": alternatives or (conditions,)})


def media(description: str, *kinds: str, built_in: Iterable[str] = (), assets: str = "") -> Meta:
    """For a text that is the path of a project's file of these kinds, or else one of the `built_in` names.

        look: Annotated[str, media("How it is drawn.", PICTURES, SHEETS, built_in=LOOKS)] = "person"

    The field's check, its picker, renaming and packing all follow from this. It can be at any depth of
    structs, lists, objects and unions in an asset, an agent, project.json or a table's row. Its reader should
    take any text, since the game must run whatever is wrong with the file.
    """
    return Meta(description=description, extra={"media": MediaField(kinds, tuple(built_in), assets=assets)})


def tileset_picture(description: str) -> Meta:
    """As `media`, for a picture that an imported map may have come without."""
    return Meta(description=description, extra={"media": MediaField((PICTURES,), may_be_missing=True)})


def long_sound(description: str) -> Meta:
    """As `media`, for music."""
    return Meta(description=description, extra={"media": MediaField((SOUNDS,), is_music=True)})
