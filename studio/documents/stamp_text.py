"""A stamp as text for the clipboard, with the assets that it needs in another project."""

from collections.abc import Mapping

from behaviours.assets.files import Document, check_format, document_bytes, parse_document
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Report
from levels.stamp import read_stamp
from runtime.names.id_renaming import files_used
from runtime.project.asset_kinds import ASSET_KINDS, LEVEL, STAMP
from runtime.project.project import Project
from studio.documents.assets import free_file

_SOURCE, _FILE = "the clipboard", f"{STAMP.folder}/.json"  # No stamp of the project can have that name.
_ASSETS = "assets"


def stamp_text(project: Project, stamp: Document) -> str:
    assets = {file: project.documents[file] for file in sorted(_needed(project, stamp))}
    return document_bytes(stamp | {_ASSETS: assets} if assets else stamp, _FILE).decode()


def read_stamp_text(project: Project, text: str) -> tuple[Document, dict[str, Document]]:
    """The stamp, and the assets that it brings and the project lacks. Raises `ValueError`."""
    try:
        stamp = parse_document(text.encode(errors="replace"), _SOURCE)
    except BadInput:
        stamp = {}
    if "size" not in stamp:
        raise ValueError("the clipboard holds no part of a level")
    brought = stamp.pop(_ASSETS, {})
    check_stamp(project, stamp, _SOURCE)
    lacking = _lacking(project, brought) if isinstance(brought, dict) else {}
    needed = _needed(project.edited(lacking), stamp) if lacking else ()
    return stamp, {file: document for file, document in lacking.items() if file in needed}


def check_stamp(project: Project, stamp: Document, file: str) -> None:
    """Raises `ValueError`."""
    if read_stamp(stamp, file, report := Report(), project.overridable) is None:
        raise ValueError(str(report.errors[0]))


def _needed(project: Project, stamp: Document) -> set[str]:
    files = files_used(project.edited({_FILE: stamp}), {_FILE})
    return {file for file in files if file in project.documents and _can_travel(file)}


def _can_travel(file: str) -> bool:
    kind = ASSET_KINDS.get(folder_of(file))
    return bool(kind and kind.can_be_named and kind is not LEVEL)


def _lacking(project: Project, brought: Mapping[str, object]) -> dict[str, Document]:
    found = {}
    for file, document in brought.items():
        try:
            is_new = _can_travel(file) and free_file(project, folder_of(file), asset_name(file)) == file
            if is_new and isinstance(document, dict):
                check_format(document, file)
                found[file] = document
        except (ValueError, BadInput):
            continue  # The project has one of that name, or could not read this one.
    return found
