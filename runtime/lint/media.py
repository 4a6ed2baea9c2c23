"""Checks the pictures, sheets and sounds that a project names. The game runs whatever is wrong with them."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import NamedTuple

from behaviours.assets.annotations import PICTURES, SHEETS, SOUNDS, MediaField
from behaviours.assets.files import Document
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name, composed
from behaviours.assets.problems import BadInput, Problem, quoted, unknown
from behaviours.assets.walking import leads_out
from runtime.names.media_names import media_names
from runtime.plugins.discovery import declared
from runtime.project.archive import is_member_name
from runtime.project.asset_kinds import is_document
from runtime.project.media import SUFFIXES, is_path, kind_of, normal_path
from runtime.project.project import Project

NOUNS = {PICTURES: "picture", SHEETS: "sprite sheet", SOUNDS: "sound"}
_A_PICTURE = MediaField((PICTURES,))


class MediaCheck(NamedTuple):
    """A check of the content of one kind of file. The layers that can decode one list it in `media_checks`.

    `fault` gets the project, the file's path and the field that names it, and gives what is wrong, or "".
    """

    kind: str
    fault: Callable[[Project, str, MediaField], str]


def check_media(project: Project, documents: Mapping[str, Document] | None = None) -> list[Problem]:
    """Of those documents; by default, of all. Each problem is at the field that names the file."""
    fault_of = cache(partial(media_fault, project))

    def is_excused(path: str, field: MediaField) -> bool:
        return field.may_be_missing and project.media.get(path) is None

    found = [
        Problem(text.file, text.place, fault, "warning" if is_excused(text.value, field) else "error")
        for text, field in media_names(project, documents)
        if (fault := fault_of(text.value, field))
    ]
    lints, documents = declared("media_checks", "LINTS", "runtime"), documents or project.documents
    return found + [one for lint in lints for one in lint(project, documents)]


def media_fault(project: Project, typed: str, field: MediaField) -> str:
    """Why that field cannot use that text, or ""."""
    if (field.built_in or field.assets) and not is_path(typed):
        names = (*field.built_in, *(project.library.names(field.assets) if field.assets else ()))
        return "" if composed(typed) in names else unknown("name", typed, names)
    path = normal_path(typed)
    if field.assets and is_document(path) and folder_of(path) == field.assets and not project.media.get(path):
        return f"give it by its name alone, as {quoted(asset_name(path))}"
    if (kind := kind_of(path)) not in field.kinds:
        suffixes = ", ".join(suffix for kind in field.kinds for suffix in SUFFIXES[kind])
        return f"{quoted(typed)} is not a {' or a '.join(map(NOUNS.__getitem__, field.kinds))} ({suffixes})"
    try:
        project.media.file(typed).check(path)
    except BadInput as error:
        if project.folder and is_member_name(path) and leads_out(project.folder, path):
            return f"{path}: a link leads to it, outside the project; copy the file in"
        return str(error.problems[0])
    if not is_member_name(path):
        return f'{path}: its name is not allowed on every system; avoid < > : " | ? *'
    if kind == SHEETS and (fault := _fault_of_sheet(project, path)):
        return f"{path}: {fault}"
    checks: list[MediaCheck] = declared("media_checks", "MEDIA_CHECKS", "runtime")
    faults = (check.fault(project, path, field) for check in checks if check.kind == kind)
    return next((f"{path}: {fault}" for fault in faults if fault), "")


def fault_of_file(project: Project, path: str) -> str:
    """Why no field could use it, or ""."""
    return media_fault(project, path, MediaField((kind_of(path),), is_music=True))


def _fault_of_sheet(project: Project, path: str) -> str:
    if project.media.file(path).sheet is None:
        return "the file is damaged, or is not a sprite sheet's JSON as Aseprite exports it"
    if not (picture := project.media.picture_of_sheet(path)):
        return "it names no picture in meta.image"
    return media_fault(project, picture, _A_PICTURE)
