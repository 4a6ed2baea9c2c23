"""Saves a recording as a file that stands alone, with its project and all that it must declare."""

import re
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from msgspec.structs import replace

from behaviours.assets import limits
from behaviours.assets.annotations import SOUNDS
from behaviours.assets.kinds import TREE
from behaviours.assets.problems import BadInput, Problem
from behaviours.custom.stand_ins import declarations_of, signatures_of
from behaviours.trace.checkpoints import as_json
from behaviours.trace.files import save_trace
from behaviours.trace.header import Declarations, Header
from runtime.packing.choosing import Edits, contents_of_run, media_of
from runtime.project.archive import is_member_name
from runtime.project.media import MediaFile, kind_of
from runtime.project.own_code import built_in_functions, built_in_nodes
from runtime.project.project import Project
from runtime.snapshots.event_kinds import BUILT_IN_KINDS
from runtime.snapshots.recording import Recording


def save_recording(
    path: Path, recording: Recording, state_hash: str, progress: Callable[[int, int], bool] | None = None
) -> int | None:
    """As `save_trace`."""
    return save_trace(path, header_of(recording), recording, state_hash, progress)


def header_of(recording: Recording) -> Header:
    if recording.header:
        return recording.header
    project, edits = recording.project, _edits_of(recording)
    contents, code = contents_of_run(project, edits), project.code
    media = media_of(project, contents.documents, edits)
    trees = [document for file, document in project.documents.items() if TREE.holds(file)]
    # Any word of a tree may name a type or a function. A line break in an expression is written as an escape.
    words = set(re.findall(r"\\.|(\w+)", as_json([trees, list(edits.values())]).decode()))
    named = {name: cls for name, cls in built_in_nodes().items() if name in words and name not in code.nodes}
    called = {name: one for name, one in built_in_functions().items() if name in words}
    return Header(
        release=metadata.version("skulk-studio"),
        level=recording.level,
        seed=recording.seed,
        documents=contents.documents,
        sources={file: data.decode("latin-1") for file, data in contents.files.items()},
        media=_within_limit({file: one for file, one in media.items() if file not in contents.files}),
        features=sorted(recording.features),
        built_in=Declarations(declarations_of(named), signatures_of(called), list(BUILT_IN_KINDS.values())),
        own=Declarations(declarations_of(code.nodes), signatures_of(code.functions), list(code.events)),
    )


def _within_limit(media: dict[str, MediaFile]) -> dict[str, bytes]:
    """Media must never keep a run from being saved. Sounds give way first, and then the largest pictures."""
    kept, room = {}, limits.RECORDED_MEDIA_BYTES
    for file, one in sorted(media.items(), key=lambda pair: (kind_of(pair[0]) == SOUNDS, pair[1].size)):
        with suppress(BadInput):
            if one.size <= room and is_member_name(file):
                kept[file] = one.read()
                room -= one.size
    return kept


def files_refused(project: Project) -> list[Problem]:
    """Warnings of the files that the project needs, and that its recordings cannot hold."""
    return [replace(problem, severity="warning") for problem in contents_of_run(project).refused]


def _edits_of(recording: Recording) -> Edits:
    """A replay needs the first version of each file that was edited, and whatever an edit names."""
    edits: Edits = {}
    sent = (command.get("documents", {}) for _, command in recording.commands(recording.first))
    for changes in (recording.state(0).world["edits"], *sent):
        for file, document in changes.items():
            edits.setdefault(file, []).append(document)
    return edits
