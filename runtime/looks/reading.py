"""Works out the sheet that a `look` field names: a picture, Aseprite's JSON, or a look's file."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from behaviours.assets.annotations import SHEETS
from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report, quoted, unknown
from runtime.looks.aseprite import Export, read_aseprite
from runtime.looks.assets import LOOK
from runtime.looks.document import LookFile
from runtime.looks.poses import NAMES, POSES, animation_name, is_known, plain_name, pose_and_direction
from runtime.looks.sheet import Clip, Clips, Frame, Sheet
from runtime.names.finding import names_in
from runtime.project.media import is_path, kind_of, normal_path
from runtime.project.project import Project

MOST_FRAMES = 10_000
Size = tuple[int, int]


class OwnLook(NamedTuple):
    """A look of the project's own. It has no sheet if it cannot be shown."""

    fields: LookFile
    sheet: Sheet | None = None
    places: Mapping[str, tuple[str, Place]] = {}  # The file and place that give each pose.


def read_look(project: Project, name: str, size_of: Callable[[str], Size | None], report: Report) -> OwnLook:
    """`size_of` measures a picture, unless it is missing or damaged. That is for another check to report."""
    file, fields = "", LookFile(picture=name)
    if not is_path(name):
        file = project.library.file(LOOK.folder, name)
        document = project.documents.get(file)
        if document is None or (read := read_struct(document, LookFile, file, (), report)) is None:
            return OwnLook(LookFile())
        fields = read
    if not fields.picture:
        report.warn(file, ("picture",), "it has no picture yet")
        return OwnLook(fields)
    picture = source = normal_path(fields.picture)
    if is_exported := kind_of(source) == SHEETS:
        picture = project.media.picture_of_sheet(source)
    if not picture or (size := size_of(picture)) is None:
        return OwnLook(fields)
    if is_exported:
        if fields.frame_size:
            report.warn(file, ("frame_size",), f"it is not used, since {source} says where the frames are")
        if (export := read_aseprite(project.media.file(source).sheet, source, report)) is None:
            return OwnLook(fields)
        _warn_of_frames_outside(export, picture, size, source, report)
    else:
        export = Export(_cut(fields, size, file, report), {}, [], {})
    if not export.frames:
        return OwnLook(fields)
    places = {pose: (source, place) for pose, place in export.pose_places.items()}
    clips = _clips(export, fields, places, file, report)
    sheet = Sheet(picture, export.frames, clips, fields.faces, fields.mirror)
    return OwnLook(fields, sheet, places)


def poses_named(project: Project, name: str) -> set[str]:
    """Those that a look or its sheet has a name for. No picture is read."""
    document = (
        {"picture": name} if is_path(name) else project.documents.get(project.library.file(LOOK.folder, name))
    )
    fields = read_struct(document or {}, LookFile, "", (), Report()) or LookFile()
    poses, source = {pose_and_direction(own)[0] for own in fields.poses}, normal_path(fields.picture)
    if kind_of(source) == SHEETS and project.media.picture_of_sheet(source):
        export = read_aseprite(project.media.file(source).sheet, source, Report())
        poses.update(export.clips if export else ())
    return poses | {pose for pose, names in NAMES.items() if not poses.isdisjoint(names)}


def _cut(fields: LookFile, size: Size, file: str, report: Report) -> list[Frame]:
    """Row by row, from the top left."""
    if fields.frame_size is None:
        return [Frame((0, 0, *size), size, seconds=1 / fields.speed)]
    lefts, tops = (
        range(fields.margin, whole - side + 1, side + fields.spacing)
        for whole, side in zip(size, fields.frame_size, strict=True)
    )
    if not (count := len(lefts) * len(tops)):
        message = f"no frame of that size fits in the picture, which is {size[0]} × {size[1]} pixels"
        report.error(file, ("frame_size",), message)
    elif count > MOST_FRAMES:
        report.error(file, ("frame_size",), f"it makes {count:,} frames, past the limit of {MOST_FRAMES:,}")
        return []
    side, seconds = fields.frame_size, 1 / fields.speed
    return [Frame((left, top, *side), side, seconds=seconds) for top in tops for left in lefts]


def _clips(
    export: Export, fields: LookFile, places: dict[str, tuple[str, Place]], file: str, report: Report
) -> Clips:
    """Those of the export, with the look's own over them. `places` is kept to where each pose is named."""
    frames, clips = export.frames, {pose: dict(ways) for pose, ways in export.clips.items()}
    names: dict[tuple[str, str], str] = {}
    for name, given in sorted(fields.poses.items(), key=lambda pair: isinstance(pair[1], str)):
        place, (pose, direction) = ("poses", name), pose_and_direction(name)
        if (first := names.setdefault((pose, direction), name)) != name:
            report.error(file, place, f"{quoted(first)} names the same pose and direction")
            continue
        if isinstance(given, str):
            other, way = pose_and_direction(given)
            ways = clips.get(other, {})
            if way or direction:
                ways = {direction: ways[way]} if way in ways else {}
            if ways:
                places.pop(other, None)
            else:
                known = [animation_name(one, way) for one in clips for way in clips[one]]
                report.error(file, place, unknown("animation", given, known))
        elif (last := max(given)) >= len(frames):
            message = f"frame {last} is outside the picture, whose frames are 0 to {len(frames) - 1}"
            report.warn(file, (*place, given.index(last)), message)
            ways = {}
        else:
            ways = {direction: Clip.of(given, [frames[one].seconds for one in given])}
        if ways:
            clips[pose] = clips.get(pose, {}) | ways
            places.setdefault(pose, (file, place))
    clips = clips or {"idle": {"": Clip.of(range(len(frames)), [one.seconds for one in frames])}}
    for name, speed in fields.speeds.items():
        if (pose := plain_name(name)) not in clips:
            report.warn(file, ("speeds", name), unknown("pose", name, clips))
        for way, clip in clips.get(pose, {}).items():
            clips[pose][way] = Clip.of(clip.frames, [1 / speed] * len(clip.frames), clip.loops)
    return clips


def _warn_of_frames_outside(export: Export, picture: str, size: Size, file: str, report: Report) -> None:
    outside = [
        place
        for (left, top, width, height), place in zip(
            (frame.box for frame in export.frames), export.frame_places, strict=True
        )
        if min(left, top) < 0 or left + width > size[0] or top + height > size[1]
    ]
    if outside:
        which = f"it and {len(outside) - 1} more frames lie" if outside[1:] else "the frame lies"
        message = f"{which} outside {picture}, which is {size[0]} × {size[1]} pixels; export both files again"
        report.warn(file, (*outside[0], "frame"), message)


def warn_of_unused(project: Project, own: OwnLook, report: Report) -> None:
    """Any file may name a pose, so this is no part of reading a look."""
    abilities = {plain_name(name) for name in project.library.names("abilities")}
    last_resort = own.sheet and own.sheet.last_resort
    for pose, where in own.places.items():
        if not (is_known(pose) or pose in abilities or pose == last_resort or _is_named(project, pose)):
            report.warn(*where, f"it is never shown: {unknown('pose', pose, POSES)}")


def _is_named(project: Project, pose: str) -> bool:
    return any("poses" in kinds and plain_name(text.value) == pose for text, kinds, _ in names_in(project))
