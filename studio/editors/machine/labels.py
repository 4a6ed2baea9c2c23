"""Words each arrow's label, and finds it a place on its arrow where it covers no box or other label."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from behaviours.assets.wording import shortened
from studio.editors.machine.diagram import Arrow
from studio.editors.machine.geometry import Box, Points, remembered
from studio.editors.tree.cards import ROW
from studio.editors.tree.lettering import SMALL, text_width

_SHARES = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82])  # Of the way along, best first.
_SIDES = np.array([0, 1, -1])[:, None]
PADDING = 6


class Label(NamedTuple):
    """An arrow's label. It has no rows where there is room only for its number."""

    box: Box
    rows: tuple[str, ...]
    is_whole: bool


def number_width(number: int) -> int:
    return text_width(str(number), SMALL, True) + 6 if number else 0


def labels_for(arrows: Sequence[Arrow], lines: Sequence[Points], boxes: Sequence[Box]) -> list[Label | None]:
    """Assignments are left out, unless there is room for every label to be whole with them."""
    if not arrows:
        return []
    texts, briefs = [arrow.text for arrow in arrows], [arrow.brief for arrow in arrows]
    found = _placed(arrows, texts, lines, boxes)
    if texts == briefs or all(label and label.is_whole for label in found):
        return found
    return _placed(arrows, briefs, lines, boxes)


def _placed(
    arrows: Sequence[Arrow], texts: Sequence[str], lines: Sequence[Points], boxes: Sequence[Box]
) -> list[Label | None]:
    """Each says as much as there is room for. Short ones choose first, so that none is crowded out."""
    heads = (Box(line[-1], 7 + 7j) for line in lines)
    taken = Box.of_all([*(box.grown(5) for box in boxes), *heads, *(Box(np.inf, 0j) for _ in lines)])
    starts, ends = (np.concatenate([line[part] for line in lines]) for part in np.s_[:-1, 1:])
    owners = np.repeat(np.arange(len(lines)), [len(line) - 1 for line in lines])
    found: list[Label | None] = [None] * len(arrows)
    for index in sorted(range(len(lines)), key=lambda index: len(texts[index])):
        area = Box.around(lines[index]).grown(170)
        near, is_near = taken.only(taken.overlaps(area)), area.is_cut_by(starts, ends) & (owners != index)
        found[index] = label = _label(
            texts[index], arrows[index].number, lines[index], near, starts[is_near], ends[is_near]
        )
        if label:
            taken.middle[-1 - index], taken.half[-1 - index] = label.box.grown(2)
    return found


@remembered
def _label(text: str, number: int, line: Points, taken: Box, starts: Points, ends: Points) -> Label | None:
    """It lies on its arrow, or has an edge or a corner on it. It keeps off other arrows if it can."""
    lengths = np.append(0, np.cumsum(abs(np.diff(line))))
    on, ahead = (np.interp(_SHARES * lengths[-1] + further, lengths, line) for further in (0, 1))
    aside = 1j * (ahead - on)
    choices = []
    for rank, (rows, is_whole) in enumerate(_wordings(text)):
        width = number_width(number) + max((text_width(row) + 2 * PADDING for row in rows), default=0)
        half = complex(max(width, 16), ROW * max(len(rows), 1) + 4) / 2
        across, down = (np.clip(2.5 * part, -1, 1) for part in (aside.real, aside.imag))
        places = (on + _SIDES * (across * (half.real - 5) + 1j * down * (half.imag - 3))).ravel()
        tried = Box(places[:, None], half)
        costs = np.where(tried.overlaps(taken).any(1), np.inf, (abs(_SHARES - 0.5) * 4 + abs(_SIDES)).ravel())
        costs += (
            5 * tried.grown(2).is_cut_by(starts, ends).any(1)
            + rank / 2
            + 10 * (not is_whole)
            + 10 * (not rows)
        )
        best = int(np.argmin(costs))
        choices.append((costs[best], Label(Box(complex(places[best]), half), rows, is_whole)))
        if costs[best] < 5:
            break
    cost, label = min(choices, key=lambda choice: choice[0])
    return label if cost < np.inf else None


@lru_cache(maxsize=1024)
def _wordings(text: str) -> list[tuple[tuple[str, ...], bool]]:
    """Its rows in each shape, and whether they leave nothing out. Cut rows end in an ellipsis."""
    shapes = []
    for letters, most in ((22, 4), (32, 3), (15, 4), (20, 2), (12, 1)):
        rows = textwrap.wrap(text, letters, break_long_words=False) or [""]
        shown = [shortened(row, letters + 8) for row in rows[:most]]
        if len(rows) > most:
            shown[-1] = " ".join(rows[most - 1 :])[:letters].rstrip() + "…"
        shapes.append((tuple(shown), shown == rows))
    return [*dict.fromkeys(shapes), ((), False)]
