"""The checks of a project's sounds. They load SDL only once there is a sound to check."""

from collections.abc import Iterator

from behaviours.assets.annotations import SOUNDS, MediaField
from behaviours.assets.problems import Problem, Report, unknown
from runtime.lint.media import MediaCheck
from runtime.player.sound.sound_files import facts_of
from runtime.project import settings
from runtime.project.project import Project


def _sound_fault(project: Project, path: str, field: MediaField) -> str:
    return facts_of(project.media.file(path)).fault_as(field.is_music)


def _unknown_effects(project: Project, documents: object) -> Iterator[Problem]:
    if names := project.settings(Report()).sounds:
        from runtime.player.sound.soundtrack import EFFECTS

        for name in (name for name in names if name not in EFFECTS):
            yield Problem(settings.FILE, ("sounds", name), unknown("sound effect", name, EFFECTS))


LINTS = (_unknown_effects,)
MEDIA_CHECKS = (MediaCheck(SOUNDS, _sound_fault),)
