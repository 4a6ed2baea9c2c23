"""What exploring finds."""

from typing import NamedTuple

import msgspec

from behaviours.assets.files import Document
from behaviours.keys.types import Point

TITLES = {
    "error": "Error",
    "invariant": "Broken invariant",
    "stuck": "Stuck",
    "frozen": "Frozen",
    "thrashing": "Thrashing",
    "astray": "Never returns",
}


class Cause(NamedTuple):
    """What findings are grouped by: a node of a tree, a line of Python or an expectation of a scenario."""

    kind: str
    file: str
    part: str


class Sighting(msgspec.Struct, frozen=True):
    """One time that something went wrong in a run."""

    cause: Cause
    text: str
    frame: int
    agent: str = ""
    at: Point | None = None
    address: str = ""  # Of the node to blame.


class Finding(msgspec.Struct, frozen=True):
    """One cause, with the shortest way to it that was found."""

    sighting: Sighting  # As the scenario shows it.
    scenario: Document
    inputs_before: int  # How many inputs the run had before it was shrunk.
    repeats: bool = True  # If not, the same inputs played differently the second time.

    @property
    def cause(self) -> Cause:
        return self.sighting.cause

    @property
    def inputs(self) -> list[Document]:
        inputs: list[Document] = self.scenario.get("inputs", [])
        return inputs
