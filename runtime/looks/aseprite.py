"""Reads the JSON that Aseprite writes beside a sprite sheet, as a hash or as an array."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from behaviours.assets.fields import read_struct
from behaviours.assets.problems import Place, Report, quoted
from runtime.looks.document import LONGEST_SIDE
from runtime.looks.poses import is_known, plain_name, pose_and_direction
from runtime.looks.sheet import Clip, Clips, Frame

_FAR = 1 << 20
_MOST_PLAYED = 10_000  # Frames of one tag, with its repeats.
_PIVOT_NAMES = ("pivot", "anchor", "origin", "feet")
_Pixel = Annotated[int, Meta(ge=-_FAR, le=_FAR)]
_Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
_Number = Annotated[int, Meta(ge=0, le=_FAR)]


class _Point(msgspec.Struct):
    x: _Pixel
    y: _Pixel


class _Size(msgspec.Struct):
    w: _Side
    h: _Side


class _Box(_Point):
    w: _Side
    h: _Side


class _Frame(msgspec.Struct, rename="camel"):
    frame: _Box
    filename: str = ""
    rotated: bool = False
    sprite_source_size: _Box | None = None
    source_size: _Size | None = None
    duration: Annotated[float, Meta(gt=0, le=_FAR)] = 100


class _Tag(msgspec.Struct):
    name: str
    first: _Number = msgspec.field(name="from")
    last: _Number = msgspec.field(name="to")
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: _Number | Annotated[str, Meta(pattern=r"^[0-9]{1,6}$")] = 0  # Aseprite writes it as text.


class _SliceKey(msgspec.Struct):
    frame: _Number
    bounds: _Point
    pivot: _Point | None = None


class _Slice(msgspec.Struct):
    name: str = ""
    keys: list[_SliceKey] = []


class _Layer(msgspec.Struct):
    name: str = ""


class _About(msgspec.Struct, rename="camel"):
    frame_tags: list[_Tag] = []
    slices: list[_Slice] = []
    layers: list[_Layer] = []


class _File(msgspec.Struct):
    frames: dict[str, _Frame] | list[_Frame]
    meta: _About


class Export(NamedTuple):
    """What an Aseprite file gives, with the places of its frames, and of the first tag of each pose."""

    frames: list[Frame]
    clips: Clips
    frame_places: list[Place]
    pose_places: dict[str, Place]


def read_aseprite(raw: Any, file: str, report: Report) -> Export | None:
    """None if it has no frames that can be shown. A tag that has an error is left out."""
    found = Report()
    read = read_struct(raw, _File, file, (), found)
    report.add(*found.errors)  # It has many fields that do not matter here.
    if read is None:
        return None
    listed = dict(enumerate(read.frames)) if isinstance(read.frames, list) else _in_order(read.frames)
    places: list[Place] = [("frames", step) for step in listed]
    cels = list(listed.values())
    if fault := _why_unusable(cels, places, read.meta):
        report.error(file, *fault)
        return None
    pivots = _pivots(read.meta.slices, len(cels), file, report)
    export = Export([_frame_of(*pair) for pair in zip(cels, pivots, strict=True)], {}, places, {})
    _read_tags(read.meta.frame_tags, export, file, report)
    return export


def _in_order(frames: dict[str, _Frame]) -> dict[str, _Frame]:
    """By their numbers, if their names differ in nothing else. A tool that sorts keys puts 10 before 2."""
    parts = {name: found.groups() for name in frames if (found := re.search(r"(?<!\d)(\d{1,6})(\D*)$", name))}
    patterns = {(name.removesuffix(number + end), end) for name, (number, end) in parts.items()}
    if len(parts) < len(frames) or len(patterns) > 1:
        return frames
    return {name: frames[name] for name in sorted(frames, key=lambda name: int(parts[name][0]))}


def _why_unusable(cels: list[_Frame], places: list[Place], about: _About) -> tuple[Place, str] | None:
    if not cels:
        return ("frames",), "it has no frames"
    for cel, place in zip(cels, places, strict=True):
        if cel.rotated:
            return (*place, "rotated"), "the frame was packed on its side; export it without rotation"
    names = "\n".join(cel.filename or str(place[1]) for cel, place in zip(cels, places, strict=True))
    if len({layer.name for layer in about.layers if f"({layer.name})" in names}) > 1:
        return ("frames",), "each layer has frames of its own; export it without Split Layers"
    return None


def _frame_of(cel: _Frame, pivot: tuple[int, int] | None) -> Frame:
    box = cel.frame
    kept = cel.sprite_source_size or _Box(0, 0, box.w, box.h)
    canvas = cel.source_size or kept
    # Inner padding is in the frame's box, and not in what was kept of the canvas.
    offset = kept.x - (box.w - kept.w) // 2, kept.y - (box.h - kept.h) // 2
    return Frame((box.x, box.y, box.w, box.h), (canvas.w, canvas.h), offset, cel.duration / 1000, pivot)


def _pivots(slices: list[_Slice], count: int, file: str, report: Report) -> Iterator[tuple[int, int] | None]:
    """A slice's key holds from its frame on, and its pivot is measured from the slice's corner."""
    able = [one for one in slices if any(key.pivot for key in one.keys)]
    named = [one for one in able if plain_name(one.name) in _PIVOT_NAMES]
    if len(able) > 1 and not named:
        message = f"{len(able)} slices have a pivot, and that of {quoted(able[0].name)} is used"
        report.warn(file, ("meta", "slices"), f'{message}; name the right one "pivot"')
    keys = (named or able or [_Slice()])[0].keys
    points = {key.frame: (key.bounds.x + at.x, key.bounds.y + at.y) for key in keys if (at := key.pivot)}
    point = points[min(points)] if points else None
    for frame in range(count):
        yield (point := points.get(frame, point))


def _read_tags(tags: list[_Tag], export: Export, file: str, report: Report) -> None:
    names: dict[tuple[str, str], str] = {}
    title = plain_name(PurePosixPath(file).stem)  # Tags can be exported after it, as "lord_walk" is.
    prefix = "" if is_known(title) else f"{title}_"
    for index, tag in enumerate(tags):
        place = "meta", "frameTags", index
        pose, direction = pose_and_direction(plain_name(tag.name).removeprefix(prefix))
        if tag.first > tag.last:
            report.error(file, (*place, "from"), f"the tag {quoted(tag.name)} begins after its end")
        elif tag.last >= len(export.frames):
            message = f"the tag {quoted(tag.name)} ends at frame {tag.last}, but the last is"
            advice = "export every frame, with Ignore Empty off"
            report.error(file, (*place, "to"), f"{message} {len(export.frames) - 1}; {advice}")
        elif (pose, direction) in names:
            both = f"{quoted(names[pose, direction])} and {quoted(tag.name)}"
            report.error(file, (*place, "name"), f"the tags {both} name the same pose and direction")
        else:
            names[pose, direction], played = tag.name, _played(tag)
            clip = Clip.of(played, [export.frames[one].seconds for one in played], not int(tag.repeat))
            export.clips.setdefault(pose, {})[direction] = clip
            export.pose_places.setdefault(pose, (*place, "name"))


def _played(tag: _Tag) -> list[int]:
    """Each way of a ping-pong counts as a repeat, and the frame that it turns on is shown once."""
    way = list(range(tag.first, tag.last + 1))[:: -1 if tag.direction.endswith("reverse") else 1]
    repeats = min(int(tag.repeat), _MOST_PLAYED // len(way) + 1)
    if not tag.direction.startswith("pingpong") or len(way) == 1:
        return way * max(1, repeats)
    there_and_back = way + way[-2:0:-1]
    return (there_and_back * repeats)[: repeats * (len(way) - 1) + 1] if repeats else there_and_back
