"""Brings three versions of a level to one size and origin, when a side has resized or shifted it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from behaviours.assets.files import Document
from behaviours.assets.layouts import Layout
from runtime.versioning.documents import put_together, taken_apart
from runtime.versioning.grids import Grid, RaggedGrid, Tile, changed_cells
from runtime.versioning.level_symbols import changed_at
from runtime.versioning.merger import Merger
from runtime.versioning.parts import ABSENT, Address, Items, same, value_at
from runtime.versioning.shifted_keys import with_keys_shifted
from runtime.versioning.steps import value_step

_SHEETS = ("tiles", "size", "mask", "legend", "terrain", "art")
_PLACED = ("agents", "things", "zones", "patrols")
_POINTS = (
    *((group, "*", "at") for group in _PLACED[:3]),
    ("patrols", "*", "points", "*"),
    ("patrols", "*", "points", "*", "at"),
    ("art", "layers", "*", "decals", "*", "at"),
)
# The tiles that must have moved alike for a shift to be believed, and how many an entity counts as.
_LEAST_EVIDENCE, _ENTITY = 4, 3


class _Frame(NamedTuple):
    """A version's size, and how far what the base had has moved in it."""

    size: Tile
    shift: Tile = (0, 0)

    def moved(self, point: Any) -> Any:
        if not _is_point(point):
            return point
        return [round(one + by, 9) for one, by in zip(point, self.shift, strict=True)]


def in_one_frame(merger: Merger, base: Document, ours: Document, theirs: Document) -> list[Document]:
    """The three documents. If that would cut off what a side did, the whole map is one clash."""
    sides, layout = [base, ours, theirs], merger.layout
    if not all(map(_size, sides)):
        return sides
    frames = [_frame(base, side) for side in sides]
    if frames[0] == frames[1] == frames[2]:
        return sides
    leader = 1 if frames[1] != frames[0] else 2
    frame, follower = frames[leader], 3 - leader
    with suppress(ValueError):  # From a picture layer that cannot be read.
        if frames[follower] == frame:
            return [_reframed(base, frame, {}, layout), ours, theirs]
        if frames[follower] == frames[0] and not _loses_work(base, sides[follower], frame, layout):
            for index in (0, follower):
                sides[index] = _reframed(sides[index], frame, sides[leader], layout)
            return with_keys_shifted(merger, sides, leader, frame.moved) if any(frame.shift) else sides
    if frames[follower] != frames[0] and (fitted := _resized_by_both(sides, frames, layout)):
        if fitted.is_agreed:
            return fitted.ours
        # Only the size is to be chosen, so each choice has the other's edits, as far as they fit.
        ours = ours | _merged_sheets(layout, *fitted.ours)
        theirs = theirs | _merged_sheets(layout, fitted.theirs[0], fitted.theirs[2], fitted.theirs[1])
        sides = [base, ours, theirs]
    why = "both sides resized it"
    if frames[follower] == frames[0]:
        names = ("ours", "theirs") if leader == 1 else ("theirs", "ours")
        why = "{} resized it, and cut off what {} changed".format(*names)
    is_moved = any(one.shift != (0, 0) for one in frames)
    is_cut = any(_is_cut_off(base, sides[index], frames[3 - index]) for index in (1, 2))
    fields = (*_SHEETS, *(_PLACED if is_moved or is_cut else ()))
    tied = [name for name in fields if not same(ours.get(name), theirs.get(name))]
    merger.clash(why, *([value_step((name,), side.get(name, ABSENT)) for name in tied] for side in sides[1:]))
    own = {name: ours[name] for name in fields if name in ours}
    return [
        {name: one for name, one in side.items() if name not in fields or name in own} | own for side in sides
    ]


class _Fitted(NamedTuple):
    """The three documents at the size that ours would have, and at the size that theirs would."""

    ours: list[Document]
    theirs: list[Document]
    is_agreed: bool


def _resized_by_both(sides: list[Document], frames: list[_Frame], layout: Layout) -> _Fitted | None:
    """Resizes each as the studio would. None unless that moves the same walls, and loses nothing."""
    from levels.resizing import stretched  # It needs numpy.

    if any(one.shift != (0, 0) for one in frames) or any("mask" in side or "size" in side for side in sides):
        return None
    if len(set(map(_walled_edges, sides))) > 1:
        return None
    old, mine, other = (one.size for one in frames)
    sizes = [
        (own[0] if own[0] != old[0] else rival[0], own[1] if own[1] != old[1] else rival[1])
        for own, rival in ((mine, other), (other, mine))
    ]
    with suppress(ValueError, TypeError, LookupError, AttributeError):  # From malformed art or ground.
        for side, own, size in zip(sides[1:], (mine, other), sizes, strict=True):
            # Where it shrinks, its last line gives way to the wall.
            room = size[0] - (size[0] < own[0]), size[1] - (size[1] < own[1])
            if _loses_work(stretched(sides[0], *own), side, _Frame(room), layout):
                return None
        ours, theirs = ([stretched(side, *size) for side in sides] for size in sizes)
        return _Fitted(ours, theirs, sizes[0] == sizes[1])
    return None


def _walled_edges(level: Document) -> tuple[bool, ...]:
    rows = level["tiles"]
    edges = (rows[0], rows[-1], *([row[end : end + 1 or None] for row in rows] for end in (0, -1)))
    return tuple(set(edge) == {"#"} for edge in edges)


def _merged_sheets(layout: Layout, *sides: Document) -> Document:
    """Where they clash, the second has its way."""
    base, *others = ({name: side[name] for name in _SHEETS if name in side} for side in sides)
    first = taken_apart(base, layout)
    parts = Merger(layout).fields((), first, *(taken_apart(side, layout, first) for side in others))
    return put_together(parts, layout)


def _size(level: Document) -> Tile | None:
    rows = level.get("tiles")
    if (
        isinstance(rows, list)
        and rows
        and all(isinstance(row, str) and len(row) == len(rows[0]) for row in rows)
    ):
        return len(rows[0]), len(rows)
    return None


def _is_point(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(one) in (int, float) for one in value)


def _positions(level: Document) -> dict[tuple[str, str], list[float]]:
    return {
        (group, str(one.get("id", index))): one["at"]
        for group in _PLACED[:3]
        if isinstance(level.get(group), list)
        for index, one in enumerate(level[group])
        if isinstance(one, dict) and _is_point(one.get("at"))
    }


def _frame(base: Document, side: Document) -> _Frame:
    """It has shifted if most of what was inside its outer wall is found so far off, and little in place."""
    size = len(side["tiles"][0]), len(side["tiles"])
    if size == _size(base):
        return _Frame(size)
    from runtime.versioning.shifts import Landmarks  # It needs numpy.

    old, new, landmarks = _positions(base), _positions(side), Landmarks(base["tiles"], side["tiles"])
    moves = Counter((new[key][0] - x, new[key][1] - y) for key, (x, y) in old.items() if key in new)
    growth = size[0] - len(base["tiles"][0]), size[1] - len(base["tiles"])
    shifts = [(0, 0), landmarks.likeliest_shift()]
    for move, _ in moves.most_common(1):
        if all(
            by % 1 == 0 and min(0, most) <= by <= max(0, most) for by, most in zip(move, growth, strict=True)
        ):
            shifts.append((int(move[0]), int(move[1])))
    counts = {shift: landmarks.found(shift) for shift in shifts}
    scores = {shift: found + _ENTITY * moves[shift] for shift, (found, _) in counts.items()}
    best = max(scores, key=scores.__getitem__)
    possible = counts[best][1] + _ENTITY * moves.total()
    is_shifted = scores[best] >= max(_LEAST_EVIDENCE, 0.6 * possible) and scores[best] > 1.25 * scores[0, 0]
    return _Frame(size, best) if is_shifted else _Frame(size)


def _grids(parts: Any, address: Address = ()) -> Iterator[tuple[Address, Grid]]:
    if isinstance(parts, Grid):
        yield address, parts
    elif isinstance(parts, dict) and address[:1] not in [(group,) for group in _PLACED]:
        for name, one in parts.items():
            yield from _grids(one, (*address, name))


def _holds(frame: _Frame, point: Any) -> bool:
    return all(0 <= one + by < side for one, by, side in zip(point, frame.shift, frame.size, strict=True))


def _is_cut_off(base: Document, side: Document, frame: _Frame) -> bool:
    old = _positions(base)
    return any(at != old.get(key) and not _holds(frame, at) for key, at in _positions(side).items())


def _loses_work(base: Document, side: Document, frame: _Frame, layout: Layout) -> bool:
    before = taken_apart(base, layout)
    for address, grid in _grids(taken_apart(side, layout, before)):
        old = value_at(before, address)
        if not isinstance(old, Grid) and not grid.blank:
            continue
        changed = changed_cells(old if isinstance(old, Grid) else type(grid)((), grid.blank), grid)
        if not all(_holds(frame, tile) for tile in changed):
            return True
    return _is_cut_off(base, side, frame)


def _reframed(level: Document, frame: _Frame, leader: Document, layout: Layout) -> Document:
    """What it lacks is as the leader has it, and so counts as no change."""
    for path in _POINTS if frame.shift != (0, 0) else ():
        level = changed_at(level, path, frame.moved)
    parts = taken_apart(level, layout)
    others = taken_apart(leader, layout, parts)
    for address, grid in list(_grids(parts)):
        if grid.rows:
            other = value_at(others, address)
            holder: Items = value_at(parts, address[:-1])
            holder[address[-1]] = _fitted(grid, frame, other if isinstance(other, Grid) else None)
    return put_together(parts, layout)


def _fitted(grid: Grid, frame: _Frame, other: Grid | None) -> Grid:
    (columns, height), (right, down), rows = frame.size, frame.shift, []
    blank = [grid.blank or "."] * columns
    for y in range(height):
        is_filled = other is not None and not isinstance(grid, RaggedGrid)
        cells = [*(other.cells(y) if other and is_filled else ()), *blank][:columns]
        own = grid.cells(y - down)[max(0, -right) : max(0, columns - right)]
        cells[max(0, right) : max(0, right) + len(own)] = own
        rows.append(grid.text(cells))
    return type(grid)(tuple(rows), grid.blank)
