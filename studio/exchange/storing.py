"""Writes an import into a project's folder: all of it, or none."""

import shutil
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from behaviours.assets.files import FORMAT, Document, read_document, write_document
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Problem
from levels.examples import is_example
from runtime.packing.archive import SUFFIX
from runtime.project import settings
from runtime.project.creating import make_folder
from runtime.project.folder import asset_paths, open_project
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
    if main.startswith("levels/"):
        return {settings.FILE: own | {"start_level": asset_name(main)}}
    return {"levels/room.json": room_for(main), settings.FILE: own | {"start_level": "room"}}


def room_for(file: str) -> Document:
    """A level with one agent, which runs that tree."""
    agent = {"id": "agent", "at": [8, 6], "tree": asset_name(file)}
    return {"format": FORMAT, "tiles": _ROOM, "agents": [agent]}


def store(folder: Path, documents: Mapping[str, Document]) -> None:
    """Every file is drafted first, so that only renames are left to fail, and those are taken back."""
    path, paths = folder, dict(asset_paths(folder))
    try:
        with ExitStack() as undo:
            make_folder(folder, undo)
            drafts = Path(tempfile.mkdtemp(prefix=".import-", dir=folder))
            undo.callback(shutil.rmtree, drafts)
            for file, document in documents.items():
                write_document(drafts / file, document)
                read_document(drafts / file, file)  # Refuses what is past a limit once it is written out.
            for number, file in enumerate(documents):
                path = paths.get(file, folder / file)
                make_folder(path.parent, undo)
                if path.is_file():
                    undo.callback(path.replace(drafts / str(number)).replace, path)
                undo.callback((drafts / file).replace(path).unlink)
            undo.pop_all()
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be written: {error.strerror}")) from None
    shutil.rmtree(drafts, ignore_errors=True)
