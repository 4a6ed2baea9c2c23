"""Writes an import into a project's folder: all of it, or none."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from behaviours.assets.files import FORMAT, Document, read_document, write_bytes
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem
from behaviours.assets.replacing import delete_file, replacing
from levels.examples import is_example
from runtime.project import settings
from runtime.project.archive import SUFFIX
from runtime.project.asset_kinds import LEVEL
from runtime.project.creating import make_folder
from runtime.project.folder import asset_paths, open_project
from runtime.project.media import Content, content_bytes
from runtime.project.project import Project

_ROOM = ["#" * 16, *["#" + "." * 14 + "#"] * 10, "#" * 16]


def open_target(folder: Path) -> Project:
    """The project there. If the folder is new, or holds only hidden files, one with no documents."""
    if folder.name == settings.FILE:
        folder = folder.parent
    try:
        if is_example(folder) or (folder.suffix.lower() == SUFFIX and not folder.is_dir()):
            cause = "examples and exported games are never changed; name a project's folder, or a new one"
            raise BadInput(Problem(str(folder), (), cause))
        if not folder.exists() or (folder.is_dir() and not any(folder.glob("[!.]*"))):
            return Project({}, folder=folder.resolve())
    except OSError as error:
        raise BadInput(Problem(str(folder), (), f"cannot be read: {error.strerror}")) from None
    return open_project(folder)


def founding(name: str, documents: Mapping[str, Document]) -> dict[str, Document]:
    """What a new project needs besides the import, so that it runs at once."""
    main = next(iter(documents))
    own: Document = {"format": FORMAT, "name": name, "id": settings.new_id()}
    if LEVEL.holds(main):
        return {settings.FILE: own | {"start_level": asset_name(main)}}
    return {"levels/room.json": room_for(main), settings.FILE: own | {"start_level": "room"}}


def room_for(file: str) -> Document:
    """A level with one agent, which runs that tree."""
    agent = {"id": "agent", "at": [8, 6], "tree": asset_name(file)}
    return {"format": FORMAT, "tiles": _ROOM, "agents": [agent]}


def store(folder: Path, files: Mapping[str, Content]) -> None:
    """Every file is drafted first, so that only renames are left to fail, and those are taken back."""
    path, paths = folder, dict(asset_paths(folder))
    try:
        with ExitStack() as undo:
            with ExitStack() as drafts:
                for file, content in files.items():
                    path = paths.get(file, folder / file)
                    if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
                        raise BadInput(Problem(str(path), (), "it is a link to a file outside the project"))
                    make_folder(path.parent, undo)
                    draft = drafts.enter_context(_replacing_undoably(path, undo))
                    draft.write_bytes(content_bytes(content, file))
                    if isinstance(content, dict):
                        read_document(draft, file)  # Refuses what is past a limit once it is written out.
            undo.pop_all()
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be written: {error.strerror}")) from None


@contextmanager
def _replacing_undoably(path: Path, undo: ExitStack) -> Iterator[Path]:
    old = path.read_bytes() if path.is_file() else None
    with replacing(path) as draft:
        yield draft
    if old is None:
        undo.callback(delete_file, path.resolve())
    else:
        undo.callback(write_bytes, path, old)
