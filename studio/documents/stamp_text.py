"""A stamp as text for the clipboard, with the assets and media that it needs in another project."""

import sys
from base64 import b64decode, b64encode
from collections.abc import Mapping
from contextlib import suppress

from behaviours.assets.files import Document, check_format, document_bytes, parse_document
from behaviours.assets.kinds import folder_of
from behaviours.assets.library import asset_name
from behaviours.assets.problems import BadInput, Report
from levels.stamp import read_stamp
from runtime.names.id_renaming import files_used
from runtime.names.media_names import media_names, media_used
from runtime.names.naming import as_object
from runtime.project.archive import is_member_name
from runtime.project.asset_kinds import ASSET_KINDS, LEVEL, STAMP, is_document
from runtime.project.media import Content, MediaFile, is_searched, kind_of
from runtime.project.project import Project
from studio.documents.assets import free_file

_SOURCE, _FILE = "the clipboard", f"{STAMP.folder}/.json"  # No stamp of the project can have that name.
_ASSETS, _MEDIA = "assets", "media"
_MOST_MEDIA_BYTES = 8 << 20  # Any more are left out, and Problems names them where they are missed.


def stamp_text(project: Project, stamp: Document) -> str:
    assets, media, room = _assets_for(project, stamp), {}, _MOST_MEDIA_BYTES
    for path in sorted(media_used(project, {_FILE: stamp, **assets})):
        if (file := project.media.get(path)) and file.size <= room:
            with suppress(BadInput):
                media[path], room = b64encode(file.read()).decode(), room - file.size
    extras = {name: files for name, files in ((_ASSETS, assets), (_MEDIA, media)) if files}
    return document_bytes(stamp | extras, _FILE).decode()


def read_stamp_text(project: Project, text: str) -> tuple[Document, dict[str, Content]]:
    """The stamp, and the files that it brings and the project lacks. Raises `ValueError`."""
    try:
        stamp = parse_document(text.encode(errors="replace"), _SOURCE, sys.maxsize)
    except BadInput:
        stamp = {}
    if "size" not in stamp:
        raise ValueError("the clipboard holds no part of a level")
    assets, media = (as_object(stamp.pop(name, None)) for name in (_ASSETS, _MEDIA))
    check_stamp(project, stamp, _SOURCE)
    lacking: dict[str, Content] = {**_lacking_assets(project, assets), **_lacking_media(project, media)}
    if not lacking:
        return stamp, {}
    assets = _assets_for(whole := project.edited(lacking), stamp)
    needed = {*assets, *media_used(whole, {_FILE: stamp, **assets})}
    return stamp, {file: content for file, content in lacking.items() if file in needed}


def check_stamp(project: Project, stamp: Document, file: str) -> None:
    """Raises `ValueError`."""
    try:
        check_format(stamp, file)
    except BadInput as error:
        raise ValueError(str(error)) from None
    if read_stamp(stamp, file, report := Report(), project.overridable) is None:
        raise ValueError(str(report.errors[0]))


def _assets_for(project: Project, stamp: Document) -> dict[str, Document]:
    files = files_used(project.edited({_FILE: stamp}), {_FILE})
    named = {file: project.documents[file] for file in files if file in project.documents}
    looks = (name for name in media_names(project, {_FILE: stamp, **named}) if name.is_asset)
    files |= {project.library.file(name.field.assets, name.text.value) for name in looks}
    return {file: own for file, own in project.documents.items() if file in files and _can_travel(file)}


def _can_travel(file: str) -> bool:
    kind = ASSET_KINDS.get(folder_of(file))
    return bool(kind and kind.can_be_named and kind is not LEVEL)


def _lacking_assets(project: Project, brought: Mapping[str, object]) -> dict[str, Document]:
    found = {}
    for file, document in brought.items():
        try:
            is_asset = _can_travel(file) and is_document(file)
            if is_asset and isinstance(document, dict):
                check_format(document, file)
                # Another project's folders mean nothing in this one.
                found[free_file(project, folder_of(file), asset_name(file))] = document
        except (ValueError, BadInput):
            continue  # The project has one of that name, or could not read this one.
    return found


def _lacking_media(project: Project, brought: Mapping[str, object]) -> dict[str, MediaFile]:
    found = {}
    for path, text in brought.items():
        is_allowed = kind_of(path) and is_member_name(path) and is_searched(project.folder, path)
        # A sheet that was kept among another project's assets could take the place of one here.
        is_allowed = is_allowed and path not in (
            *project.documents,
            *project.library.broken,
            *project.library.unread,
        )
        if is_allowed and isinstance(text, str) and project.media.free_path(path) == path:
            with suppress(ValueError):
                found[path] = MediaFile(b64decode(text, validate=True))
    return found
