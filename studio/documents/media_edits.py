"""Importing and renaming pictures, sheets and sounds. Each function returns the files that change."""

import json
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from behaviours.assets.annotations import SHEETS, SOUNDS
from behaviours.assets.library import composed
from behaviours.assets.problems import BadInput, quoted
from runtime.lint.media import fault_of_file
from runtime.names.asset_renaming import with_texts_replaced
from runtime.names.media_names import media_names
from runtime.names.naming import Mention
from runtime.project.media import (
    Content,
    MediaFile,
    is_searched,
    kind_of,
    normal_path,
    picture_beside,
    refusal,
)
from runtime.project.project import Project
from runtime.scenarios.edits import renamed_in_edits_too
from studio.documents.assets import check_file_name

_IMAGE = re.compile(r'("image"\s*:\s*)("(?:[^"\\]|\\.)*")')


class Import(NamedTuple):
    """The outcome of copying files into a project."""

    changes: dict[str, MediaFile]
    paths: list[str]  # Of each file that was taken, in the project.
    refused: list[BadInput]


def is_media(source: Path) -> bool:
    kind = kind_of(f"art/{source.name}")
    return bool(kind) and (kind != SHEETS or MediaFile(source).seems_a_sheet)


def imported(project: Project, sources: Iterable[Path]) -> Import:
    """They go into art/ or sounds/ and overwrite nothing. One that the project has already is not copied."""
    result = Import({}, [], [])
    for source in sources:
        try:
            path, changes = _import(project, source)
            if fault := fault_of_file(after := project.edited(changes), path):
                raise refusal(source.name, fault.removeprefix(f"{path}: "))
        except BadInput as error:
            result.refused.append(error)
        else:
            project = after
            result.changes.update(changes)
            result.paths.append(path)
    return result


def _import(project: Project, source: Path) -> tuple[str, dict[str, MediaFile]]:
    if not (kind := kind_of(f"art/{source.name}")):
        raise refusal(source.name, "it is not a picture, a sound or a sprite sheet's JSON")
    real = source.parent.resolve() / source.name
    is_inside = project.folder and real.is_relative_to(project.folder)
    if (
        is_inside
        and (inner := composed(real.relative_to(project.folder or "").as_posix())) in project.media.files
    ):
        return inner, {}
    file, changes = MediaFile(MediaFile(source).read(source.name)), dict[str, MediaFile]()
    wanted = f"{'sounds' if kind == SOUNDS else 'art'}/{_portable(source.stem)}{source.suffix.lower()}"
    if kind == SHEETS and file.sheet and (beside := picture_beside(source.name, file.sheet)):
        if kind_of(beside) in ("", SHEETS, SOUNDS):
            raise refusal(source.name, f"its meta.image, {quoted(beside)}, is not a picture")
        try:
            picture, changes = _import(project, source.parent / beside)
        except BadInput as error:
            raise refusal(source.name, f"its picture, {error.problems[0]}") from None
        file = _naming(file, wanted, picture)
    path = project.media.free_path(wanted, file)
    return path, changes if path in project.media.files else changes | {path: file}


def _portable(stem: str) -> str:
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", stem).lstrip(".~$")[:60]
    try:
        check_file_name(f"{name}.png")
    except ValueError:
        return f"_{name.encode()[:150].decode(errors='ignore')}"
    return name


def duplicated(project: Project, path: str, typed: str) -> dict[str, Content | None]:
    target, file = _free_target(project, path, typed), _held(project, path)
    picture = project.media.picture_of_sheet(path)
    return {target: MediaFile((_naming(file, target, picture) if picture else file).hold())}


def renamed(project: Project, path: str, typed: str) -> dict[str, Content | None]:
    """`typed` is the new path, which may be in another folder. Raises `ValueError` if it cannot be used."""
    if _with_suffix(path, typed) == path:
        return {}
    media, target, file = (
        project.media,
        _free_target(project.edited({path: None}), path, typed),
        _held(project, path),
    )

    def follow(revision: Project) -> dict[str, dict[str, object]]:
        texts = (name.text for name in media_names(revision) if name.path == path)
        return with_texts_replaced(revision, texts, target)

    sheets = {own: _naming(media.files[own], own, target) for own in _sheets_naming(project, path)}
    if picture := media.picture_of_sheet(path):
        file = _naming(file, target, picture)
    return {target: file, path: None, **sheets, **renamed_in_edits_too(project, follow)}


def uses_of(project: Project, path: str) -> list[Mention]:
    """The fields and the sheets that name a file."""
    fields = [Mention(name.text.file, name.text.place) for name in media_names(project) if name.path == path]
    return fields + [Mention(own, ()) for own in _sheets_naming(project, path)]


def _sheets_naming(project: Project, picture: str) -> list[str]:
    return [own for own in project.media.names(SHEETS) if project.media.picture_of_sheet(own) == picture]


def _held(project: Project, path: str) -> MediaFile:
    try:
        project.media.file(path).hold(path)
    except BadInput as error:
        raise ValueError(f"{error}.") from None
    return project.media.files[path]


def _with_suffix(path: str, typed: str) -> str:
    target, suffix = normal_path(typed) if typed else "", posixpath.splitext(path)[1]
    return target if target.lower().endswith(suffix.lower()) else target + suffix


def _free_target(project: Project, path: str, typed: str) -> str:
    target = _with_suffix(path, typed)
    if target.startswith(("/", "~", "../")):
        raise ValueError("Give a path from the project's folder, such as art/lord.png.")
    for part in target.split("/"):
        check_file_name(part)
    if not kind_of(target) or not is_searched(project.folder, target):
        raise ValueError(f"Skulk would not find it at {quoted(target)}. Choose another folder.")
    parents = {parent.as_posix().casefold() for parent in Path(target).parents}
    if clash := next((one for one in project.media.files if one.casefold() in parents), None):
        raise ValueError(f"{quoted(clash)} is a file, not a folder.")
    assets = map(str.casefold, (*project.documents, *project.library.broken, *project.library.unread))
    if project.media.free_path(target) != target or target.casefold() in assets:
        raise ValueError(f"There is a file called {quoted(target)} already.")
    return target


def _naming(sheet: MediaFile, path: str, picture: str) -> MediaFile:
    """The sheet, to be at `path`, naming that picture. Nothing else in its text changes."""
    assert sheet.sheet is not None
    if picture_beside(path, sheet.sheet) == picture:
        return sheet
    old, data = sheet.sheet["meta"]["image"], sheet.hold()
    new = json.dumps(posixpath.relpath(f"/{picture}", f"/{posixpath.dirname(path)}"), ensure_ascii=False)
    text = data.decode(encoding := json.detect_encoding(data), "surrogatepass")
    text = _IMAGE.sub(lambda found: found[1] + new if json.loads(found[2]) == old else found[0], text)
    return MediaFile(text.encode(encoding, "surrogatepass"))
