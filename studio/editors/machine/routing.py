"""Finds the line of each arrow: clear of the boxes, and apart from others between the same two."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from studio.editors.machine.geometry import Box, Points, crosses, remembered

_ALONG = np.linspace(0, 1, 21)
_LANE = 52  # Between the middles of two arrows that join one pair.
_SWERVES = np.array([0, 25, -25, 50, -50, 80, -80, 115, -115])
_LOOP_SIDES = ((-1j, 0), (1, 0), (1j, 0), (-1, 0), (-1j, -0.6), (1j, 0.6), (1j, -0.6))  # And how far along.
_CLEAR = 7  # How near a box an arrow may pass.


def routes(boxes: Mapping[str, Box], ends: Sequence[tuple[str, str]], scale: float = 1) -> list[Points]:
    """The points of each, from the edge of its source to that of its target. `scale` tightens the curves."""
    names, everything = np.array(list(boxes)), Box.of_all(boxes.values())
    counts = Counter(frozenset(two) for two in ends)
    bows: defaultdict[frozenset[str], list[float]] = defaultdict(list)
    found: dict[int, Points] = {}
    for index, (source, target) in enumerate(ends):
        if source == target:
            continue
        pair, (first, last) = frozenset((source, target)), sorted((source, target))
        others, used = everything.only((names != source) & (names != target)), bows[pair]
        lane = (len(used) - (counts[pair] - 1) / 2) * _LANE * scale
        free = [bow for bow in lane + _SWERVES * scale if all(abs(bow - one) > 20 * scale for one in used)]
        one, other = boxes[first].middle, boxes[last].middle
        half = complex(abs(other.real - one.real), abs(other.imag - one.imag)) / 2
        reach = Box((one + other) / 2, half).grown(abs(lane) + _SWERVES.max() + _CLEAR)
        line, bow = _curve(boxes[first], boxes[last], others.only(others.overlaps(reach)), free)
        if line is None:
            line, bow = _detour(boxes[first], boxes[last], others, used.count(np.inf), index % 3), np.inf
        used.append(bow)
        found[index] = _clipped(line if first == source else line[::-1], boxes[source], boxes[target])
    loops: Counter[tuple[str, int]] = Counter()
    for index, (source, target) in enumerate(ends):
        if source == target:
            found[index] = _loop(source, boxes[source], everything.only(names != source), found, loops, scale)
    return [found[index] for index in range(len(ends))]


@remembered
def _curve(first: Box, last: Box, others: Box, bows: Sequence[float]) -> tuple[Points | None, float]:
    """The first that is clear. A bow is how far its middle is to the side."""
    way = last.middle - first.middle
    aside, bow = 1j * way / abs(way), np.array(bows)[:, None]
    at_ends = np.clip(bow / 4, -7, 7)
    lines = first.middle + way * _ALONG + aside * (at_ends + (bow - at_ends) * 4 * _ALONG * (1 - _ALONG))
    for line, own in zip(lines, bows, strict=True):
        if not others.grown(_CLEAR).is_cut_by(line[:-1, None], line[1:, None]).any():
            return line, own
    return None, 0


def _detour(first: Box, last: Box, others: Box, lane: int, stagger: int) -> Points:
    """The shortest way by the corners of whatever boxes it meets. `stagger` parts it from other ways."""
    is_met, solid, margin = np.zeros(len(others.middle), bool), others.grown(4), 9 + 5 * lane + 2 * stagger
    shift = 1j * np.exp(1j * np.angle(last.middle - first.middle)) * (9 + lane // 2 * 8) * (-1) ** lane
    line = np.array([first.middle, last.middle]) + complex(
        np.clip(shift.real, -25, 25), np.clip(shift.imag, -9, 9)
    )
    while (met := solid.is_cut_by(line[:-1, None], line[1:, None]).any(0) & ~is_met).any():
        is_met |= met
        wide = others.only(is_met).grown(margin)
        corners = (
            wide.middle + side for side in (wide.half, -wide.half, wide.half.conj(), -wide.half.conj())
        )
        stops = np.concatenate([line[:1], line[-1:], *corners])
        is_shut = solid.only(is_met).is_cut_by(stops[:, None, None], stops[:, None]).any(2)
        line = stops[_shortest(abs(stops[:, None] - stops) + 20 + 1e6 * is_shut)]
    rounded, along = [line[:1]], _ALONG[::5]
    for before, corner, after in zip(line, line[1:], line[2:], strict=False):
        start, end = (corner + (one - corner) * min(0.5, 12 / abs(one - corner)) for one in (before, after))
        rounded.append((1 - along) ** 2 * start + 2 * along * (1 - along) * corner + along**2 * end)
    return np.concatenate([*rounded, line[-1:]])


def _shortest(lengths: Points) -> list[int]:
    """The stops from the first to the second."""
    left = lengths[:, 1].copy()
    left[1] = 0
    while ((shorter := np.minimum(left, (lengths + left).min(1))) < left).any():
        left = shorter
    path = [0]
    while path[-1] != 1:
        path.append(int(np.argmin(lengths[path[-1]] + left)))
    return path


@remembered
def _clipped(line: Points, source: Box, target: Box) -> Points:
    for box in (source, target.grown(2)):
        is_inside = box.overlaps(Box(line[:-1], 0j))
        last = int(np.flatnonzero(is_inside)[-1]) if is_inside.any() else 0
        line = np.append(box.edge_towards(line[last], line[last + 1]), line[last + 1 :])[::-1]
    return line


def _loop(
    name: str,
    box: Box,
    others: Box,
    lines: Mapping[int, Points],
    loops: Counter[tuple[str, int]],
    scale: float,
) -> Points:
    """On whichever side of the box is clearest. Each further loop there goes round the last."""
    starts, ends = (
        np.concatenate([[0j], *(line[part] for line in lines.values())]) for part in np.s_[:-1, 1:]
    )
    is_near = box.grown(90).is_cut_by(starts, ends)
    starts, ends = starts[is_near], ends[is_near]
    choices = []
    for is_tight, (side, (out, shift)) in product((False, True), enumerate(_LOOP_SIDES)):
        earlier, depth = loops[name, side], box.half.imag if out.imag else box.half.real
        foot = box.middle + out * (depth + 1) + shift * box.half.real
        angles, wide = np.pi * _ALONG, min(14, box.half.imag - 4) + 6 * earlier
        reach = 12 + 6 * earlier if is_tight else 34 * scale + 14 * earlier
        line = foot + out * (reach * np.sin(angles) - 1j * wide * np.cos(angles) * (1 + np.sin(angles) / 2))
        cost = (
            20 * others.grown(3).is_cut_by(line[:-1, None], line[1:, None]).any() + 3 * earlier + 6 * is_tight
        )
        cost += crosses(line[:-1, None], line[1:, None], starts, ends).sum() * 2
        cost += Box(foot + out * (reach + 15), 40 + 12j).is_cut_by(starts, ends).any()
        choices.append((cost, side, line))
        if not cost:
            break
    _, side, line = min(choices, key=lambda choice: choice[:2])
    loops[name, side] += 1
    return np.asarray(line)
