"""What a feature adds to a game's stored files, with a `SaveHooks` in its `player/storage.py`."""

from pathlib import Path

from runtime.plugins.discovery import classes_of
from runtime.project.project import Project
from runtime.world.world import World


class SaveHooks:
    """The base of a feature's part in saving."""

    folders: tuple[str, ...] = ()  # Those that it keeps in a game's folder.

    def own_files(self, folder: Path, project: Project) -> list[Path]:
        """Its files that could be this game's, in a folder that several games have shared."""
        return []

    def as_played(self, project: Project, saved: Project, level: str) -> Project:
        """The project with what the player had chosen, which would otherwise look like an undone edit."""
        return project

    def checkpoints(self, world: World) -> dict[str, str]:
        """Those that the players are at now: for each, a lasting id and a title. Each saves once in a run."""
        return {}


def save_hooks() -> list[SaveHooks]:
    return [kind() for kind in classes_of("player.storage", SaveHooks)]
