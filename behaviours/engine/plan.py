"""A compiled tree. It is checked, immutable, and shared by all the agents that run it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.library import Library
from behaviours.assets.problems import Place
from behaviours.engine.declaring import Param
from behaviours.engine.events import PREVIOUS, Record
from behaviours.keys.declarations import KeySpec

if TYPE_CHECKING:
    from behaviours.engine.part import Part

EVERY_KEY = -1  # As a mask.


class PartPlan(msgspec.Struct, kw_only=True, eq=False):
    """A node, decorator or service. Keys are named by their labels."""

    cls: type[Part]
    address: str
    name: str
    file: str
    place: Place
    values: dict[str, Any] = {}  # Parameters given a value, or left at their default.
    bound: dict[str, tuple[Param, str]] = {}  # Parameters bound to a key.
    keys: dict[str, str] = {}  # Parameters that name a key.
    scope: Mapping[str, KeySpec] = {}  # All the keys that it could name.
    uses: tuple[str, ...] = ()  # Every key that it names or reads.
    writes: tuple[str, ...] = ()
    gives: dict[str, Any] = {}  # What a subtree's keys are set to on entry.
    mask: int = 0  # The bits of the keys that it reads for as long as it is active.
    entry_mask: int = 0  # Those, and the keys that it reads only on entry.
    decorators: tuple[PartPlan, ...] = ()
    services: tuple[PartPlan, ...] = ()
    children: tuple[PartPlan, ...] = ()
    started: Record = ("", "", None, None)
    succeeded: Record = ("", "", None, None)
    failed: Record = ("", "", None, None)

    def __post_init__(self) -> None:
        self.started = ("start", self.address, None, PREVIOUS)
        self.succeeded = ("success", self.address, None, PREVIOUS)
        self.failed = ("failure", self.address, None, PREVIOUS)

    @property
    def title(self) -> str:
        """The name that it was given, or else its type in words."""
        return self.cls.title() if self.name == self.cls.__name__ else self.name

    def walk(self) -> Iterator[PartPlan]:
        """This part and all beneath it, in reading order."""
        waiting = [self]
        while waiting:
            part = waiting.pop()
            yield part
            waiting += reversed((*part.decorators, *part.services, *part.children))

    def same_settings(self, other: PartPlan) -> bool:
        return (self.values, self.bound, self.keys) == (other.values, other.bound, other.keys)


Path = tuple[PartPlan, ...]  # From the root down to a node.


class TreePlan(msgspec.Struct, kw_only=True, eq=False):
    """A tree with its subtrees expanded."""

    name: str
    root: PartPlan
    keys: dict[str, KeySpec]
    bits: dict[str, int]  # One bit for each key that something can wait on.
    parts: dict[str, PartPlan]
    sources: dict[str, Document]  # What it was compiled from, by file.
    slots: dict[str, str]
    # For each node with `subtrees_from`: its class, its values, and the trees that it then had.
    asked: list[tuple[Any, Mapping[str, Any], list[str]]] = []
    _by_type: dict[str, list[PartPlan]] = {}  # As far as it has been asked.

    def has_subtrees_of(self, library: Library) -> bool:
        return all(cls.subtrees(library, values) == names for cls, values, names in self.asked)

    def parts_of_type(self, name: str) -> list[PartPlan]:
        """Of a built-in type, and not of a project's own that has taken its name."""
        if name not in self._by_type:
            parts = self.parts.values()
            self._by_type[name] = [one for one in parts if one.cls.__name__ == name and not one.cls.is_own]
        return list(self._by_type[name])

    def same_as(self, other: TreePlan) -> bool:
        return self is other or self._identity == other._identity

    @property
    def _identity(self) -> tuple[object, ...]:
        declared = {part.cls for part in self.parts.values() if part.cls.is_declared}
        return self.name, self.slots, self.sources, [names for _, _, names in self.asked], declared
