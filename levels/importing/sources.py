"""What every kind of map file offers to an import, and what comes of it."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from behaviours.assets import limits
from behaviours.assets.files import Document, read_bytes
from behaviours.assets.problems import BadInput, Problem

Mask = NDArray[np.bool_]


class Option(NamedTuple):
    """Something in a map that the user can take as walls, or as agents."""

    key: str  # What a flag calls it, such as "layer:Ground".
    title: str
    size: int  # In tiles or objects.
    suggested: bool


class Converted(NamedTuple):
    """The result of converting a map: a level, any new archetypes, and notes."""

    level: Document
    archetypes: dict[str, Document]  # Those that its agents need and the project lacks, by name.
    notes: list[Problem]


class TakenPicture(NamedTuple):
    """Where in the project a map's picture will be."""

    path: str
    size: tuple[int, int] | None  # In pixels.
    fault: str  # Why it could not be taken, such as "is missing".


class PictureStore(Protocol):
    """The interface of what takes a map's pictures into a project."""

    def take(self, source: Path | bytes) -> TakenPicture: ...


class MapSource(Protocol):
    """The interface of a map file that is open for import."""

    def wall_options(self) -> list[Option]: ...

    def agent_options(self, archetypes: Collection[str]) -> list[Option]: ...

    def convert(
        self, walls: Sequence[str], agents: Sequence[str], archetypes: Collection[str], pictures: PictureStore
    ) -> Converted:
        """`walls` and `agents` are the keys of options; `archetypes` are the project's."""


def refusal(path: Path, place: str, cause: str) -> BadInput:
    return BadInput(Problem(str(path), (place,) if place else (), cause))


def read_source(path: Path) -> bytes:
    data = read_bytes(path, str(path))
    if not data.strip():
        raise refusal(path, "", "the file is empty")
    return data


def check_size(columns: int, rows: int, path: Path, place: str = "") -> None:
    side = limits.LEVEL_SIDE
    if columns > side or rows > side:
        raise refusal(path, place, f"{columns} × {rows} tiles are past the limit of {side} × {side}")
    if columns < 1 or rows < 1:
        raise refusal(path, place, f"expected a width and a height of 1 or more, got {columns} × {rows}")
