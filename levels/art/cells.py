"""A picture layer's rows as text and as numbers.

A row is words such as `a12`: a tileset's key and a cell's number. Any of `d`, `h` and `v` may follow, which
flip it on its diagonal, then left to right, then top to bottom. A dot is an empty tile, `*3` repeats a word,
and a row may stop early. As a number, which is called a code, an empty tile is 0.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.problems import quoted
from levels.art.fields import CELLS

Codes = NDArray[np.uint32]
DIAGONAL, DOWN, ACROSS = 1, 2, 4
FLIPS = DIAGONAL | DOWN | ACROSS
KEYS = ["".join(letters) for count in (1, 2) for letters in product(ascii_lowercase, repeat=count)]

_PLACES = {key: place for place, key in enumerate(KEYS, 1)}
_LETTERS = {"d": DIAGONAL, "h": ACROSS, "v": DOWN}
_CELL = re.compile(r"([a-z]{1,2})([0-9]{1,6})([dhv]{0,3})")


class Cell(NamedTuple):
    """A cell of a tileset, and how it is flipped."""

    tileset: str
    number: int
    flips: int = 0

    @classmethod
    def of(cls, code: int) -> "Cell":
        place, number = divmod(code >> 3, CELLS)
        return cls(KEYS[place - 1], number, code & FLIPS)

    @classmethod
    def parse(cls, word: str) -> "Cell":
        """Raises `ValueError`."""
        found = _CELL.fullmatch(word)
        if not found or int(found[2]) >= CELLS:
            raise ValueError(f'{quoted(word)} is not a cell, as "a12" and "a12h" are')
        return cls(found[1], int(found[2]), sum(_LETTERS[letter] for letter in set(found[3])))

    @property
    def code(self) -> int:
        return (_PLACES[self.tileset] * CELLS + self.number) << 3 | self.flips

    def __str__(self) -> str:
        flips = "".join(letter for letter, flip in _LETTERS.items() if self.flips & flip)
        return f"{self.tileset}{self.number}{flips}"


@lru_cache(maxsize=4096)
def decoded_row(row: str) -> Codes:
    """It is shared, so it must not be changed. Raises `ValueError`."""
    codes, counts = np.array([*map(_run, row.split())], np.int64).reshape(-1, 2).T
    if counts.sum() > limits.LEVEL_SIDE:
        raise ValueError(f"the row is past the limit of {limits.LEVEL_SIDE} cells")
    return np.repeat(codes, counts).astype(np.uint32)


def decoded(rows: Sequence[str], shape: tuple[int, ...], faults: dict[int, str] | None = None) -> Codes:
    """Cut or padded to the shape. A row that cannot be read is empty, and `faults` is told why."""
    codes = np.zeros(shape, np.uint32)
    for index, row in enumerate(rows[: shape[0]]):
        try:
            own = decoded_row(row)[: shape[1]]
            codes[index, : len(own)] = own
        except ValueError as error:
            if faults is not None:
                faults[index] = str(error)
    return codes


def encoded_row(codes: Codes) -> str:
    if not (filled := np.flatnonzero(codes)).size:
        return ""
    codes = codes[: filled[-1] + 1]
    starts = np.flatnonzero(np.append(True, codes[1:] != codes[:-1]))
    return " ".join(map(_word, codes[starts].tolist(), np.diff(starts, append=len(codes)).tolist()))


def encoded(codes: Codes) -> list[str]:
    return [encoded_row(row) for row in codes]


@lru_cache(maxsize=1 << 16)
def _run(word: str) -> tuple[int, int]:
    cell, star, count = word.partition("*")
    if star and not re.fullmatch("[0-9]{1,9}", count):
        raise ValueError(f"expected a number after the star in {quoted(word)}")
    return 0 if cell == "." else Cell.parse(cell).code, int(count or 1)


@lru_cache(maxsize=1 << 16)
def _word(code: int, count: int) -> str:
    cell = str(Cell.of(code)) if code else "."
    return cell if count == 1 else f"{cell}*{count}"
