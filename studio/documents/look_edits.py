"""Changes to a look's file. Each function gives the new document, or the files that change."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from itertools import count

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from behaviours.assets.annotations import PICTURES
from behaviours.assets.files import Document
from behaviours.projects.archetypes import BUILT_IN_LOOKS
from runtime.looks.assets import LOOK
from runtime.looks.poses import animation_name, plain_name, pose_and_direction
from runtime.names.naming import as_object
from runtime.project.media import kind_of, normal_path
from runtime.project.project import Project
from runtime.view.pictures import picture_of
from studio.documents.assets import free_file

_SMALLEST_FRAME = 8  # Pixels.
_FILLED = 0.7  # The least share of a grid's columns, and of its rows, that hold something.


def new_look(project: Project, path: str) -> tuple[str, Document]:
    """A free name and a look for a picture or a sheet. A picture that is plainly a grid of frames is cut."""
    path = normal_path(path)
    stem = re.sub(r"[^\w -]", "_", posixpath.splitext(posixpath.basename(path))[0])[:40].strip()
    document = LOOK.template | {"picture": path}
    if kind_of(path) == PICTURES and (size := found_frame_size(picture_of(project, path).image)):
        document["frame_size"] = size
    for name in (f"{stem}_{number}" if number > 1 else stem for number in count(1)):
        try:
            free_file(project, LOOK.folder, name)
        except ValueError:
            continue
        if name not in BUILT_IN_LOOKS:
            return name, document
    raise AssertionError


def found_frame_size(image: QImage) -> list[int] | None:
    """Of the finest even grid that cuts through nothing. None if that is the whole picture."""
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    size = [_frame_side(pixels.max(axis) > 0) for axis in (0, 1)]
    return None if size == [image.width(), image.height()] else size


def _frame_side(is_drawn: NDArray[np.bool_]) -> int:
    whole = len(is_drawn)
    for side in (side for side in range(_SMALLEST_FRAME, whole // 2 + 1) if whole % side == 0):
        cells = is_drawn.reshape(-1, side)
        if cells.any(axis=1).mean() >= _FILLED and not (cells[:-1, -1] & cells[1:, 0]).any():
            return side
    return whole


def with_frames(document: Document, pose: str, by_direction: Mapping[str, Sequence[int]]) -> Document:
    """A direction that is given no frames is taken out, and with the last goes the pose's speed."""
    poses = dict(as_object(document.get("poses")))
    for direction, frames in by_direction.items():
        name = entry_of(document, pose, direction) or animation_name(pose, direction)
        if frames:
            poses[name] = list(frames)
        else:
            poses.pop(name, None)
    speeds = as_object(document.get("speeds"))
    if not any(pose_and_direction(name)[0] == pose for name in poses):
        speeds = {name: speed for name, speed in speeds.items() if plain_name(name) != pose}
    changed = document | {"poses": poses, "speeds": speeds}
    return {name: value for name, value in changed.items() if value or name not in ("poses", "speeds")}


def entry_of(document: Document, pose: str, direction: str) -> str | None:
    """The name under which the look's own file gives those frames."""
    names = as_object(document.get("poses"))
    return next((name for name in names if pose_and_direction(name) == (pose, direction)), None)
