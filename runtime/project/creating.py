"""Starts a project as a copy of another."""

import shutil
from pathlib import Path

from behaviours.assets.files import read_document, write_document
from behaviours.assets.problems import BadInput, Problem, unknown
from levels import examples
from runtime.project import settings


def copy_project(source: Path, target: Path) -> None:
    """Copies every file of a project into a folder that is new, or holds only hidden files."""
    try:
        if target.exists() and not target.is_dir():
            raise BadInput(Problem(str(target), (), "that is a file; name a new or empty folder"))
        if target.exists() and any(not path.name.startswith(".") for path in target.iterdir()):
            raise BadInput(Problem(str(target), (), "the folder is not empty; name a new or empty one"))
        if target.resolve().is_relative_to(source) or examples.is_example(target):
            raise BadInput(Problem(str(target), (), "that is inside the project being copied, or an example"))
        for path in sorted(source.rglob("*")):
            inner = path.relative_to(source)
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in inner.parts):
                (target / inner).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target / inner)
    except OSError as error:
        raise BadInput(Problem(str(target), (), f"cannot be written: {error.strerror}")) from None


def new_project(folder: Path, example: str = "blank") -> None:
    if example not in examples.example_names():
        raise BadInput(Problem("", (), unknown("example", example, examples.example_names())))
    copy_project(examples.FOLDER / example, folder)
    document = read_document(folder / settings.FILE, settings.FILE)
    write_document(folder / settings.FILE, document | {"name": folder.resolve().name})
