"""A project as a folder of files."""

import os
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from behaviours.assets.files import Document, document_bytes, read_document
from behaviours.assets.folders import list_assets
from behaviours.assets.kinds import folder_of
from behaviours.assets.problems import BadInput, Problem, Report
from behaviours.assets.walking import leads_out
from behaviours.custom.sources import Sources, node_files, read_sources
from levels import examples
from runtime.project import settings
from runtime.project.archive import SUFFIX, is_member_name, unpack_archive
from runtime.project.asset_kinds import ASSET_KINDS, is_document
from runtime.project.media import media_in, media_paths
from runtime.project.own_code import OwnCode, loaded
from runtime.project.project import Project
from runtime.project.reading import read_assets


def open_project(source: str | os.PathLike[str], trust: bool = False) -> Project:
    """Reads a folder, an exported game or an example. A broken asset is reported by whatever needs it.

    The Python in its `nodes` folder is run only with `trust`.
    """
    folder = _find(source)
    fields = read_document(folder / settings.FILE, str(folder / settings.FILE))
    documents, broken, unread = read_assets(folder, fields)
    code = own_code(folder, trust)
    return Project({settings.FILE: fields, **documents}, broken, folder, code, media_in(folder), unread)


def own_code(folder: Path, trust: bool) -> OwnCode:
    report = Report()
    sources = read_sources(folder, report)
    for file in node_files(sources):
        if leads_out(folder, file):
            report.warn(file, (), "it is a link to a file outside the project, so it cannot be packed")
    code = OwnCode({}, tuple(report.problems), bool(sources), sources, folder)
    return loaded(code, folder) if trust else code


def is_project_file(file: str) -> bool:
    """Whether a name from a packed project stays inside its folder."""
    is_node = re.fullmatch(r"nodes/[^/\\:\0]+\.py", file) is not None
    return is_node or is_document(file) or is_member_name(file)


def packed_files(documents: Mapping[str, Document], files: Sources) -> dict[str, bytes]:
    everything = {settings.FILE: {}, **documents}
    return {**files, **{file: document_bytes(document, file) for file, document in everything.items()}}


def unpack_project(documents: Mapping[str, Document], files: Sources, folder: Path) -> None:
    """Writes out a project that was read from some other file."""
    for file, data in packed_files(documents, files).items():
        if not is_project_file(file):
            raise BadInput(Problem(file, (), "that is no file of a project"))
        try:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(data)
        except OSError as error:
            raise BadInput(Problem(file, (), f"cannot be unpacked: {error.strerror}")) from None


def asset_paths(folder: Path) -> list[tuple[str, Path]]:
    """Each asset's name in the project, and its path. Hidden files are editors' and systems' leavings."""
    return [(file, Path(path)) for file, path in list_assets(folder, ASSET_KINDS.values()).assets]


def file_paths(folder: Path) -> dict[str, Path]:
    """Where each asset and each media file is."""
    return dict((*asset_paths(folder), *media_paths(folder)))


def document_paths(folder: Path, files: Collection[str]) -> dict[str, Path]:
    """Where those of them are that exist. Only their kinds' folders are listed."""
    kinds = (ASSET_KINDS[kind] for kind in set(map(folder_of, files)) & ASSET_KINDS.keys())
    return {file: Path(path) for file, path in list_assets(folder, kinds).assets if file in files}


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
