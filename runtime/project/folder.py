"""A project as a folder of files."""

import os
import re
from pathlib import Path

from behaviours.assets.files import Document, read_document, write_document
from behaviours.assets.library import composed, suffix_of
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.custom.loading import code_files, load_nodes
from levels import examples
from runtime.packing.archive import SUFFIX, unpack_archive
from runtime.project import settings
from runtime.project.project import KINDS, OwnCode, Project, built_in_nodes


def open_project(source: str | os.PathLike[str], trust: bool = False) -> Project:
    """Reads a folder, an exported game or an example. A broken asset is reported by whatever needs it.

    The Python in its `nodes` folder is run only with `trust`.
    """
    folder = _find(source)
    documents = {settings.FILE: read_document(folder / settings.FILE, str(folder / settings.FILE))}
    broken: dict[str, tuple[Problem, ...]] = {}
    first_spelling: dict[str, str] = {}
    for file, path in asset_paths(folder):
        try:
            twin = first_spelling.setdefault(file.casefold(), file)
            if twin != file or file in documents:
                message = f"its name differs from {twin} only by case, so Windows and macOS would lose one"
                raise BadInput(Problem(file, (), f"{message}; rename it"))
            if not Path(os.path.realpath(path)).is_relative_to(folder):
                raise BadInput(Problem(file, (), "it is a link to a file outside the project"))
            documents[file] = read_document(path, file)
        except BadInput as error:
            broken[file] = error.problems
    return Project(documents, broken, folder, own_code(folder, trust))


def own_code(folder: Path, trust: bool) -> OwnCode:
    code, report = folder / "nodes", Report()
    if not code_files(code) or not trust:
        return OwnCode({}, (), awaits_trust=bool(code_files(code)))
    nodes = load_nodes(code, built_in_nodes(), report)
    files = (path for path in sorted(code.glob("*.py")) if path.is_file())
    # Latin-1 maps each byte to a character and back, whatever encoding the file declares.
    sources = {f"nodes/{path.name}": path.read_bytes().decode("latin-1") for path in files}
    return OwnCode(nodes, tuple(report.problems), awaits_trust=False, sources=sources)


def is_project_file(file: str) -> bool:
    """Whether a name from a packed project is one of a project's files, and so stays inside its folder."""
    asset = "|".join(rf"{kind}/[^/\\:\0]+\{suffix_of(kind)}" for kind in KINDS)
    return file == settings.FILE or re.fullmatch(rf"{asset}|nodes/[^/\\:\0]+\.py", file) is not None


def unpack_project(project: Project, folder: Path) -> None:
    """Writes out a project that was read from some other file."""
    for file, document in {settings.FILE: {}, **project.documents}.items():
        if not is_project_file(file):
            raise BadInput(Problem(file, (), "that is no file of a project"))
        write_document(folder / file, document)
    for file, text in project.code.sources.items():
        (folder / "nodes").mkdir(exist_ok=True)
        (folder / file).write_bytes(text.encode("latin-1", "replace"))


def asset_paths(folder: Path) -> list[tuple[str, Path]]:
    """Each asset's name in the project, and its path. Hidden files are editors' and systems' leavings."""
    paths = (path for kind in KINDS for path in sorted((folder / kind).glob("*")))
    return [
        (f"{path.parent.name}/{composed(path.stem)}{path.suffix.lower()}", path)
        for path in paths
        if path.suffix.lower() == suffix_of(path.parent.name) and not path.name.startswith((".", "~$"))
    ]


def save_document(path: Path, document: Document | None) -> None:
    """Writes the file, or deletes it if the document is None."""
    if document is not None:
        write_document(path, document)
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(Problem(str(path), (), f"cannot be deleted: {error.strerror}")) from None


def _find(source: str | os.PathLike[str]) -> Path:
    path = Path(source)
    try:
        if path.suffix.lower() == SUFFIX and not path.is_dir():
            if not path.is_file():
                raise BadInput(Problem(str(source), (), "the file does not exist"))
            return unpack_archive(path)
        if path.name == settings.FILE and path.is_file():
            path = path.parent
        if (path / settings.FILE).exists():
            return path.resolve()
        if str(source) in examples.example_names():
            return examples.FOLDER / str(source)
        if path.is_dir():
            message = "the file does not exist, so this folder is not a project; `skulk new` starts one"
            raise BadInput(Problem(str(path / settings.FILE), (), message))
        cause = f"expected a project's folder or a {SUFFIX} file" if path.exists() else "no such folder"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    raise BadInput(
        Problem(str(source), (), f"{cause}; the examples are {', '.join(examples.example_names())}")
    )
