"""Where in a level each change is."""

from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import msgspec
import numpy as np

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.projects.placements import Position
from runtime.names.naming import as_object
from studio.documents.changes import value_at
from studio.documents.level_parts import Area, Box
from studio.review.entries import Entry
from studio.review.level_words import box_of
from studio.review.reviewing import Review


class Figure(NamedTuple):
    """An agent, a thing, a zone or a waypoint; or a whole patrol, with a box for each of its points."""

    boxes: tuple[Box, ...] = ()
    route: tuple[tuple[float, float], ...] = ()  # Of the patrol, if it is of one.


class Shape(NamedTuple):
    """What to draw for one change."""

    entry: Entry
    kind: str  # Of the change to what is drawn: an agent that has gained a field has changed.
    before: Figure = Figure()
    after: Figure = Figure()
    area: Area | None = None
    name: str = ""

    @property
    def bounds(self) -> Box:
        boxes = [self.area.box] if self.area else [*self.before.boxes, *self.after.boxes]
        return Box.around(corner for box in boxes for corner in box.corners)


def shape_of(review: Review, entry: Entry) -> Shape | None:
    """None for a change that is nowhere in particular."""
    if (change := entry.change) is None:
        return None
    if change.cells:
        left, top, right, bottom = box_of(change)
        mask = np.zeros((bottom - top + 1, right - left + 1), bool)
        columns, rows = np.fromiter(chain.from_iterable(change.cells), int).reshape(-1, 2).T
        mask[rows - top, columns - left] = True
        return Shape(entry, "changed", area=Area(left, top, mask))
    group, depth = change.address[0], 4 if change.address[2:3] == ("points",) and change.address[3:] else 2
    if group not in ("agents", "things", "zones", "patrols") or len(change.address) < 2:
        return None
    sides = ((review.before, change.before_place), (review.after, change.after_place))
    before, after = (
        _figure(one.documents[entry.file], place[:depth]) if place else Figure() for one, place in sides
    )
    if not (before.boxes or after.boxes):
        return None
    kind = (
        "added"
        if not before.boxes
        else "removed"
        if not after.boxes
        else "changed"
        if before.boxes == after.boxes
        else "moved"
    )
    level, place = sides[bool(after.boxes)][0].documents[entry.file], sides[bool(after.boxes)][1] or ()
    name = str(place[1] if group == "patrols" else value_at(level, (*place[:2], "id")) or group[:-1])
    return Shape(entry, kind, before, after, name=f"waypoint of {name}" if depth == 4 else name)


def _figure(level: Document, place: Place) -> Figure:
    item = value_at(level, place)
    if place[0] != "patrols":
        return Figure(_boxes([item]))
    points = value_at(level, (*place[:2], "points"))
    every = _boxes(points if isinstance(points, list) else [])
    return Figure(_boxes([item]) if place[2:] else every, tuple(box[:2] for box in every))


def _boxes(items: list[Any]) -> tuple[Box, ...]:
    """What is malformed is passed over."""
    boxes = []
    for item in items:
        with suppress(msgspec.ValidationError):
            at = msgspec.convert(item.get("at") if isinstance(item, dict) else item, Position)
            boxes.append(Box(*at, *msgspec.convert(as_object(item).get("size", (0, 0)), Position)))
    return tuple(boxes)
