"""A project's media: its pictures, sounds and sprite sheets, which are shown and never simulated.

To read one, `project.media.file("art/lord.png")` gives a `MediaFile` or raises `BadInput`. Cache what you
make of it by its `version`. To draw one, see `runtime.view.pictures`.

To add, replace or remove one, put a `MediaFile` or None among the changes of an edit, beside any documents:

    workspace.edit("Import", {"levels/keep.json": level, "art/keep/tiles.png": MediaFile(data)})

`Project.edited` takes the same changes, and `Media.free_path` gives a path that overwrites nothing.
"""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import count
from pathlib import Path

from behaviours.assets import limits
from behaviours.assets.annotations import PICTURES, SHEETS, SOUNDS
from behaviours.assets.files import Document, document_bytes
from behaviours.assets.folders import is_sheet
from behaviours.assets.kinds import is_in_subfolder
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, Problem, quoted, unknown
from behaviours.assets.replacing import cause_of
from behaviours.assets.walking import files_under, is_hidden, leads_out
from runtime.project.asset_kinds import is_document

SUFFIXES = {
    PICTURES: (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"),
    SHEETS: (".json",),
    SOUNDS: (".wav", ".ogg"),
}
_KIND_OF_SUFFIX = {suffix: kind for kind, suffixes in SUFFIXES.items() for suffix in suffixes}
_SHEET_START = re.compile(rb'"frames"\s*:\s*[\[{]')
# A folder that holds one of these is a standalone game, a Python environment or another project.
_NOT_THE_PROJECTS = ("_internal", "pyvenv.cfg", "project.json")


class MediaFile:
    """The content of one picture, sound or sheet. Give it bytes, or the path of a file to read when asked."""

    def __init__(self, source: bytes | Path, fault: str = "") -> None:
        self._source, self._fault = source, fault
        self.version: Hashable  # It differs whenever the content may.
        if isinstance(source, bytes):
            self.size, self.version = len(source), self.digest
            return
        try:
            status = source.stat()
            self.size = status.st_size
            self.version = str(source), status.st_ino, status.st_mtime_ns, status.st_ctime_ns, self.size
            if not source.is_file():
                self._fault = "expected a file"
        except OSError as error:
            self.size, self.version, self._fault = 0, str(source), f"cannot be read: {cause_of(error)}"

    def check(self, name: str = "") -> None:
        """Raises `BadInput`, which calls the file `name`, if it is oversized or is no file."""
        if self._fault:
            raise refusal(name, self._fault)
        if self.size > limits.FILE_BYTES:
            raise refusal(name, f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MB")

    def read(self, name: str = "") -> bytes:
        """Raises `BadInput` as `check` does, or if it cannot be read."""
        self.check(name)
        return self.hold(name)

    def hold(self, name: str = "") -> bytes:
        """Reads it whatever its size. From then on it does not depend on the disk."""
        if self._fault:
            raise refusal(name, self._fault)
        if isinstance(self._source, Path):
            try:
                self._source = self._source.read_bytes()
            except OSError as error:
                raise refusal(name, f"cannot be read: {cause_of(error)}") from None
        return self._source

    @property
    def is_held(self) -> bool:
        return isinstance(self._source, bytes)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.hold()).hexdigest()

    @cached_property
    def seems_a_sheet(self) -> bool:
        """It may be damaged. Most JSON is a project's own data, which is not worth keeping or parsing."""
        with suppress(BadInput, OSError):
            self.check()
            data = self._source if isinstance(self._source, bytes) else self._source.read_bytes()
            return _SHEET_START.search(data.replace(b"\0", b"")) is not None
        return False

    @cached_property
    def sheet(self) -> Document | None:
        """Its JSON, if it is a sprite sheet as Aseprite exports one."""
        with suppress(BadInput, ValueError, RecursionError):
            fields = json.loads(self.read()) if self.seems_a_sheet else None
            if isinstance(fields, dict) and is_sheet(fields):
                return fields
        return None


Content = Document | MediaFile
Changes = Mapping[str, Content | None]  # An edit. None deletes a file.


class Media:
    """One revision of a project's media. Every `path` may be as a person typed it in a field."""

    def __init__(self, find: Callable[[], Mapping[str, MediaFile]] = dict) -> None:
        self._find = find

    @cached_property
    def files(self) -> Mapping[str, MediaFile]:
        """By path. It has every loose JSON file, since only reading one tells whether it is a sheet."""
        return self._find()

    def names(self, *kinds: str) -> list[str]:
        """The paths of those of these kinds; by default, of every kind."""
        found = ((path, kind_of(path)) for path in self.files)
        return sorted(
            path
            for path, kind in found
            if kind in (kinds or SUFFIXES) and (kind != SHEETS or self.files[path].seems_a_sheet)
        )

    def get(self, path: str) -> MediaFile | None:
        return self.files.get(path) or self.files.get(normal_path(path))

    def file(self, path: str) -> MediaFile:
        """Raises `BadInput`, with no file or place, if there is none."""
        if found := self.get(path):
            return found
        raise refusal("", self._why_missing(path))

    def read(self, path: str) -> bytes:
        """Raises `BadInput` if it is missing, oversized or cannot be read."""
        return self.file(path).read(normal_path(path))

    def version(self, path: str) -> Hashable:
        """A cheap key for a cache. None if there is no such file."""
        return found.version if (found := self.get(path)) else None

    def picture_of_sheet(self, path: str) -> str:
        """The path in the project of the picture that a sheet names; "" if it names none, or is no sheet."""
        found = self.get(path) if kind_of(path) == SHEETS else None
        return picture_beside(normal_path(path), found.sheet) if found and found.sheet else ""

    def free_path(self, wanted: str, file: MediaFile | None = None) -> str:
        """`wanted`, or that with a number if it is taken. One that holds the same as `file` is not taken."""
        taken = {path.casefold(): path for path in self.files}
        stem, suffix = posixpath.splitext(normal_path(wanted))
        for path in (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1)):
            if (there := taken.get(path.casefold())) is None:
                return path
            if file and are_alike(self.files[there], file):
                return there
        raise AssertionError

    def edited(self, changes: Changes) -> "Media":
        """Documents among the changes are passed over."""
        own = {
            path: new
            for path, new in changes.items()
            if kind_of(path) and (isinstance(new, MediaFile) or (new is None and path in self.files))
        }
        if not own:
            return self
        files = {path: one for path, one in {**self.files, **own}.items() if isinstance(one, MediaFile)}
        return Media(lambda: files)

    def changes_to(self, other: "Media") -> dict[str, MediaFile | None]:
        if other is self:
            return {}
        paths = sorted({path for path, _ in self.files.items() ^ other.files.items()})
        return {path: other.files.get(path) for path in paths if self.version(path) != other.version(path)}

    def _why_missing(self, typed: str) -> str:
        path = normal_path(typed)
        if is_absolute(path):
            return f"{quoted(typed)} is an absolute path; give one from the project's folder"
        if path.split("/")[0] == "..":
            return f"{quoted(typed)} is outside the project; copy the file into it"
        if any(map(is_hidden, path.split("/"))):
            return f"{quoted(typed)} is hidden, and hidden files are never read"
        if twin := next((one for one in self.files if one.casefold() == path.casefold()), None):
            return f"{quoted(typed)} differs by case from the file, which is {quoted(twin)}"
        alike = [one for one in self.files if kind_of(one) == kind_of(path)]
        _, hint, near = unknown("file", path, alike).rpartition("; did you mean")
        return f"{path} is missing{hint and hint + near}"


def refusal(name: str, message: str) -> BadInput:
    return BadInput(Problem(name, (), message))


def kind_of(path: str) -> str:
    """By its name alone: "pictures", "sheets", "sounds", or "" for any other file.

    An asset in a subfolder is named like a sheet, so ask `Project.media_kind` about what may be either.
    """
    kind = _KIND_OF_SUFFIX.get(posixpath.splitext(path)[1].lower(), "")
    return "" if kind == SHEETS and is_document(path) and not is_in_subfolder(path) else kind


def is_media(file: str, path: str | Path) -> bool:
    """Whether what is on disk at `path` is media. Where an asset could be, its content decides."""
    if not (kind := kind_of(file)) or not is_document(file):
        return bool(kind)
    try:
        status = os.stat(path)  # noqa: PTH116  Making a Path for each asset would cost more than this.
    except OSError:
        return False
    return _holds_a_sheet(path, (status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size))


@lru_cache(65536)
def _holds_a_sheet(path: str | Path, version: Hashable) -> bool:
    return MediaFile(Path(path)).sheet is not None


def is_path(text: str) -> bool:
    """Whether a field that takes built-in names too, as `look` does, holds a path."""
    return re.search(r"[./\\]", text) is not None


def is_absolute(path: str) -> bool:
    return re.match(r"[/~]|[A-Za-z]+:", path) is not None


@lru_cache(4096)
def normal_path(typed: str) -> str:
    """With forward slashes, composed accents, and no `.` or needless `..`."""
    return posixpath.normpath(composed(typed).replace("\\", "/"))


def picture_beside(path: str, sheet: Document) -> str:
    """Early releases of Aseprite wrote the picture's whole path on the artist's machine."""
    image = sheet["meta"].get("image")
    if not isinstance(image, str) or not image:
        return ""
    image = normal_path(image)
    relative = posixpath.basename(image) if is_absolute(image) else image
    return normal_path(posixpath.join(posixpath.dirname(path), relative))


def are_alike(one: MediaFile, other: MediaFile) -> bool:
    try:
        return one.version == other.version or (one.size == other.size and one.digest == other.digest)
    except BadInput:
        return False


def content_bytes(content: Content, file: str) -> bytes:
    """What is written to disk for a document or a media file."""
    return content.hold(file) if isinstance(content, MediaFile) else document_bytes(content, file)


def media_paths(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file's path in the project, and on disk, where its accents may be spelled otherwise."""
    found = files_under(folder, partial(_enters, folder))
    return ((composed(file), folder / file) for file in found if is_media(file, f"{folder}/{file}"))


def is_searched(folder: Path | None, path: str) -> bool:
    """Whether `media_paths` would find a file that was saved there."""
    parents = (parent.as_posix() for parent in Path(path).parents[:-1])
    return not any(map(is_hidden, path.split("/"))) and all(
        not folder or _enters(folder, one) for one in parents
    )


def _enters(folder: Path, inner: str) -> bool:
    is_other = any(os.path.lexists(folder / inner / name) for name in _NOT_THE_PROJECTS)
    return (
        not is_other
        and posixpath.basename(inner) != "node_modules"
        and not _why_barred(folder, folder / inner)
    )


def _why_barred(folder: Path, path: Path) -> str:
    """A link must not bring a private file into an exported game."""
    if not os.path.islink(path):  # noqa: PTH114  It does not raise for a name that is too long.
        return ""
    if leads_out(folder, str(path)):
        return "it is a link to a file outside the project"
    is_private = any(map(is_hidden, Path(os.path.realpath(path)).relative_to(folder).parts))
    return "it is a link to a hidden file" if is_private else ""


def media_in(folder: Path) -> Media:
    """The folder is searched only once a file is asked for, which a run with no window never does."""
    return Media(
        lambda: {own: MediaFile(path, _why_barred(folder, path)) for own, path in media_paths(folder)}
    )
