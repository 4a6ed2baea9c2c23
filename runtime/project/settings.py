"""The fields of project.json."""

import secrets
from typing import Annotated

import msgspec
from msgspec import Meta

from behaviours.assets.annotations import SOUNDS, labelled, long_sound, media, naming
from behaviours.projects.attitudes import Attitude, Relation, attitude_among
from runtime.plugins.fields import extensible

FILE = "project.json"
LABELS = ("name", "id", "include")  # The fields whose text names no asset.
ASSETS_IN_FOLDERS = "assets_in_folders"
_NEW = "new-"
_ID = "What the game's saves are kept by. It stays the same when the game is renamed or updated."
_INCLUDE = "Files, folders and patterns to pack besides those that the assets and the Python name."
_IN_FOLDERS = "Whether everything in subfolders is in use. Otherwise, what nothing names may be a backup."


def new_id(is_new_game: bool = True) -> str:
    return f"{_NEW if is_new_game else ''}{secrets.token_hex(10)}"


def is_id_of_new_game(given: str) -> bool:
    """Such a game has never been played without its id, so no earlier saves are its own."""
    return given.startswith(_NEW)


@extensible("project_fields")
class Settings(msgspec.Struct, frozen=True):
    """A project's settings, as project.json holds them."""

    format: float = 1
    name: Annotated[str, Meta(description="The game's title.")] = ""
    id: Annotated[str, msgspec.Meta(description=_ID), labelled("Game id")] = ""
    description: Annotated[str, Meta(description="What the game is about.")] = ""
    credits: Annotated[str, Meta(description="Who made it.")] = ""
    start_level: str | None = None
    include: Annotated[
        tuple[str, ...], msgspec.Meta(description=_INCLUDE), labelled("Extra files to export")
    ] = ()
    assets_in_folders: Annotated[bool, Meta(description=_IN_FOLDERS)] = False
    attitudes: tuple[Relation, ...] = ()
    music: Annotated[
        str | None,
        long_sound("It loops on the title screen, and in a level that has none."),
        labelled(section="Music"),
    ] = None
    tense_music: Annotated[
        str | None, long_sound("It takes over while there is danger."), labelled(section="Music")
    ] = None
    sounds: Annotated[
        dict[str, Annotated[str, media("What is heard in place of this built-in effect.", SOUNDS)]],
        naming("effects", "Files to play in place of built-in sound effects."),
        labelled("Effects", "Sound effects"),
    ] = {}

    def attitude(self, team: str, other: str | None) -> Attitude:
        return attitude_among(self.attitudes, team, other)
