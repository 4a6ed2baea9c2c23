"""The projects that were opened last."""

import hashlib
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QImage

from levels.examples import is_example
from studio.welcome.templates import Entry

LAST_PROJECT = "last_project"
_RECENT, _MOST, _PICTURE_WIDTH = "recent_projects", 8, 560


class RecentProjects:
    """The user's own projects, latest first, each with a picture of its world as it was left."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def folders(self) -> list[Path]:
        """One that is missing stays, since its drive may come back."""
        texts = str(self._settings.value(_RECENT, self._settings.value(LAST_PROJECT, ""))).split("\n")
        return [folder for folder in map(Path, texts) if folder.is_absolute() and not is_example(folder)]

    def entries(self) -> list[Entry]:
        return [Entry(str(one), one.name, str(one.parent), self._picture_of(one)) for one in self.folders]

    def add(self, folder: Path) -> None:
        self._keep(self.folders if is_example(folder) else [folder, *self.folders])
        self._settings.setValue(LAST_PROJECT, str(folder))

    def remove(self, folder: Path) -> None:
        self._keep([one for one in self.folders if one != folder])

    def keep_picture(self, folder: Path, picture: QImage) -> None:
        if folder in self.folders:
            with suppress(OSError):  # Its card then has an icon.
                (path := self._picture_of(folder)).parent.mkdir(parents=True, exist_ok=True)
                picture.scaledToWidth(_PICTURE_WIDTH, Qt.TransformationMode.SmoothTransformation).save(
                    str(path)
                )

    def _keep(self, folders: list[Path]) -> None:
        kept = list(dict.fromkeys(folders))[:_MOST]
        for folder in {*self.folders} - {*kept}:
            with suppress(OSError):
                self._picture_of(folder).unlink()
        self._settings.setValue(_RECENT, "\n".join(map(str, kept)))

    def _picture_of(self, folder: Path) -> Path:
        name = hashlib.sha256(bytes(folder)).hexdigest()[:16]
        return Path(self._settings.fileName()).with_name("pictures") / f"{name}.jpg"
