"""Takes the pictures that a map names into a project. It changes nothing itself."""

import os
import posixpath
from collections.abc import Callable
from functools import cache
from pathlib import Path

from behaviours.assets.annotations import PICTURES
from behaviours.assets.problems import Problem
from levels.importing.names import safe_name
from levels.importing.sources import TakenPicture
from runtime.names.media_names import media_names
from runtime.project.media import SUFFIXES, Media, MediaFile, are_alike, kind_of, normal_path
from runtime.project.project import Project

Found = tuple[MediaFile | None, tuple[int, int] | None, str]  # With its size, or else why there is none.


def picture_reader() -> Callable[[Path | bytes], Found]:
    """It reads each once, however often an import's choices change."""
    return cache(_read)


class MapPictures:
    """The picture files that one import adds to a project, in a folder named after its level.

    It replaces only those that an earlier import of that level put there, and that nothing else uses.
    """

    def __init__(
        self, project: Project, level: str, map_path: Path, read: Callable[[Path | bytes], Found]
    ) -> None:
        self._project, self._map, self._read = project, map_path, read
        self._folder, file = f"art/{level}", project.library.file("levels", level)
        names = media_names(project) if file in project.documents else []
        own = {
            name.path
            for name in names
            if name.text.file == file and posixpath.dirname(name.path) == self._folder
        }
        own -= {name.path for name in names if name.text.file != file}
        self._kept = {path: one for path, one in project.media.files.items() if path not in own}
        self._taken: dict[Path | bytes, TakenPicture] = {}
        self._outside: list[str] = []
        self.files: dict[str, MediaFile] = {}

    @property
    def notes(self) -> list[Problem]:
        message = "a picture from outside the map's folder is copied into the project"
        return [Problem(str(self._map), (), f"{message}: {path}", "warning") for path in self._outside]

    def take(self, source: Path | bytes) -> TakenPicture:
        if source not in self._taken:
            self._taken[source] = self._take(source)
        return self._taken[source]

    def _take(self, source: Path | bytes) -> TakenPicture:
        file, size, fault = self._read(source)
        name = source if isinstance(source, Path) else Path("embedded.png")
        stem, suffix = safe_name(name.stem, "picture"), name.suffix.lower() if _is_picture(name) else ".png"
        if file and isinstance(source, Path):
            real, folder = Path(os.path.realpath(source)), self._project.folder
            if folder and real.is_relative_to(folder := folder.resolve()):
                inside = normal_path(real.relative_to(folder).as_posix())
                if (there := self._project.media.get(inside)) and inside not in self.files:
                    self._kept[inside] = there
                    return TakenPicture(inside, size, "")
            if not real.is_relative_to(self._map.parent.resolve()):
                self._outside.append(str(real))
        for path, other in self._kept.items():
            if file and posixpath.basename(path).startswith(stem) and are_alike(other, file):
                return TakenPicture(path, size, "")  # Maps that share a tileset share its picture.
        path = Media(lambda: self._kept).free_path(f"{self._folder}/{stem}{suffix}")
        self._kept[path] = file or MediaFile(b"")
        there = self._project.media.get(path)
        if file and not (there and are_alike(there, file)):
            self.files[path] = file
        return TakenPicture(path, size, fault)


def _is_picture(path: Path) -> bool:
    return kind_of(path.name) == PICTURES


def _read(source: Path | bytes) -> Found:
    """A map may name any file, so only what decodes as a picture is taken."""
    from runtime.view.pictures import decode  # Qt is loaded only for a map that has pictures.

    if isinstance(source, Path):
        if not os.path.exists(source):  # noqa: PTH110 - Path.exists raises for a name that is too long.
            return None, None, "is missing"
        if not _is_picture(source):
            return None, None, f"is not taken, since it is none of {', '.join(SUFFIXES[PICTURES])}"
    file = MediaFile(source)
    image, fault = decode(file)
    if fault:
        return None, None, f"is not taken, since {fault}"
    return MediaFile(file.read()), (image.width(), image.height()), ""
