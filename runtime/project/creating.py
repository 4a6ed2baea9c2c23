"""Starts a project as a copy of another: all of it, or none."""

import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from behaviours.assets.files import read_document
from behaviours.assets.problems import BadInput, Problem, unknown
from levels import examples
from runtime.project import settings
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.project.folder import file_paths
from runtime.project.media import Changes, content_bytes


def check_new_project(folder: Path, example: str) -> None:
    """Raises what `new_project` would, as far as that can be told without writing."""
    if example not in examples.example_names():
        raise BadInput(Problem("", (), unknown("example", example, examples.example_names())))
    try:
        _check_target(examples.FOLDER / example, folder)
    except OSError as error:
        raise _unwritable(folder, error) from None


def new_project(folder: Path, example: str = "blank") -> None:
    check_new_project(folder, example)
    document = read_document(examples.FOLDER / example / settings.FILE, settings.FILE)
    document |= {"name": folder.resolve().name, "id": settings.new_id(), settings.ASSETS_IN_FOLDERS: True}
    copy_project(examples.FOLDER / example, folder, {settings.FILE: document})


def copy_project(source: Path, target: Path, changes: Changes) -> None:
    """Copies a project, with these changes, into a folder that is new or holds only hidden files.

    The copy is drafted in a hidden folder, so even a process that is killed leaves no half of a project.
    """
    try:
        _check_target(source, target)
        with ExitStack() as undo:
            make_folder(target.resolve(), undo)
            with tempfile.TemporaryDirectory(prefix=".skulk-", dir=target) as passing:
                draft = Path(passing)
                _draft_copy(source, draft, changes)
                # project.json goes last, since it is what makes the folder a project.
                for path in sorted(draft.iterdir(), key=lambda path: path.name == settings.FILE):
                    moved = path.rename(target / path.name)
                    undo.callback(shutil.rmtree if moved.is_dir() else Path.unlink, moved)
            undo.pop_all()
    except OSError as error:
        raise _unwritable(target, error) from None


def _unwritable(target: Path, error: OSError) -> BadInput:
    return BadInput(Problem(str(target), (), f"cannot be written: {error.strerror}"))


def make_folder(folder: Path, undo: ExitStack) -> None:
    """With any parents that it lacks. `undo` removes those that it made."""
    if not folder.is_dir():
        make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _check_target(source: Path, target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise BadInput(Problem(str(target), (), "that is a file; name a new or empty folder"))
    if target.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise BadInput(Problem(str(target), (), "the folder is not empty; name a new or empty one"))
    if target.resolve().is_relative_to(source) or examples.is_example(target):
        raise BadInput(Problem(str(target), (), "that is inside the project being copied, or an example"))


def _draft_copy(source: Path, draft: Path, changes: Changes) -> None:
    spellings = file_paths(source)
    changed = {spellings.get(file, source / file) for file in changes}
    linked = filter(
        Path.is_symlink, (source / kind for kind in (*ASSET_KINDS, "nodes"))
    )  # rglob passes them over.
    for path in sorted({path for top in (source, *linked) for path in top.rglob("*")} - changed):
        inner = path.relative_to(source)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inner.parts):
            (draft / inner).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, draft / inner)
    for file, document in changes.items():
        if document is not None:
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).write_bytes(content_bytes(document, file))
