"""The fields of a tree file, and the ids of its nodes."""

from collections.abc import Iterator
from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.keys.declarations import KeyFields

# The lists that a node can hold, with the letter that marks each in a derived id.
GROUPS = {"decorators": "d", "services": "s", "children": ""}


class TreeFile(msgspec.Struct, frozen=True):
    root: Any
    format: float = 1
    description: str = ""
    blackboard: str | None = None
    keys: dict[str, KeyFields] = {}


class AttachmentFields(msgspec.Struct, frozen=True):
    type: str
    id: str | int | None = None
    name: str = ""
    comment: str = ""
    params: dict[str, Any] = {}


class NodeFields(AttachmentFields, frozen=True):
    decorators: list[Any] = []
    services: list[Any] = []
    children: list[Any] = []
    position: tuple[float, float] | None = None


def walk(tree: Document) -> Iterator[tuple[Place, Document]]:
    """Every node, decorator and service in reading order, passing over whatever is malformed."""
    waiting: list[tuple[Place, Any]] = [(("root",), tree.get("root"))]
    while waiting:
        place, part = waiting.pop()
        if isinstance(part, dict):
            yield place, part
            for group in reversed(GROUPS):
                if isinstance(items := part.get(group), list):
                    waiting += [
                        ((*place, group, index), items[index]) for index in reversed(range(len(items)))
                    ]


def written_id(part: Document) -> str | None:
    written = part.get("id")
    return str(written) if isinstance(written, str | int) and written != "" else None


def part_ids(tree: Document) -> dict[Place, str]:
    """Each part's id. One that is not written is its parent's and its position: "root.2.d0"."""
    parts = list(walk(tree))
    taken = {written_id(part) for _, part in parts}
    ids: dict[Place, str] = {}
    for place, part in parts:
        own = written_id(part)
        if own is None:
            own = "root" if len(place) == 1 else f"{ids[place[:-2]]}.{GROUPS[str(place[-2])]}{place[-1]}"
            while own in taken:
                own += "'"
            taken.add(own)
        ids[place] = own
    return ids
