"""Adds a tileset to a level."""

from behaviours.assets.annotations import PICTURES, MediaField
from behaviours.assets.problems import Place
from runtime.view.pictures import picture_of
from studio.documents.level_art_edits import with_tileset
from studio.documents.workspace import Workspace

TILESET_PICTURE = MediaField((PICTURES,))


def add_tileset(workspace: Workspace, file: str, picture: str) -> Place:
    """Returns its place. Raises `ValueError`."""
    image = picture_of(workspace.project, picture).image
    level, place = with_tileset(workspace.document(file), picture, (image.width(), image.height()))
    workspace.edit("Add tileset", {file: level})
    return place
