"""The check of a picture's content. It loads Qt only once there is a picture to check."""

from behaviours.assets.annotations import PICTURES, MediaField
from runtime.lint.media import MediaCheck
from runtime.project.project import Project


def _picture_fault(project: Project, path: str, field: MediaField) -> str:
    from runtime.view.pictures import picture_of

    return picture_of(project, path).fault


MEDIA_CHECKS = (MediaCheck(PICTURES, _picture_fault),)
