"""The fields of a tree file, and the ids of its nodes."""

from collections import deque
from collections.abc import Iterator, Mapping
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
    drafts: list[Any] = []  # Nodes that are not connected to the root, and do not run.


class AttachmentFields(msgspec.Struct, frozen=True):
    type: str
    id: str | int | None = None
    name: str = ""
    comment: str = ""
    disabled: bool = False
    params: dict[str, Any] = {}


class NodeFields(AttachmentFields, frozen=True):
    decorators: list[Any] = []
    services: list[Any] = []
    children: list[Any] = []
    folded: bool = False
    position: tuple[float, float] | None = None


def walk(tree: Document) -> Iterator[tuple[Place, Document]]:
    """Every node, decorator and service in reading order, drafts last. What is malformed is passed over."""
    drafts = tree["drafts"] if isinstance(tree.get("drafts"), list) else []
    waiting: list[tuple[Place, Any]] = [(("root",), tree.get("root"))]
    waiting = [*((("drafts", index), drafts[index]) for index in reversed(range(len(drafts)))), *waiting]
    while waiting:
        place, part = waiting.pop()
        if isinstance(part, dict):
            yield place, part
            for group in ("children", "services", "decorators"):
                if group in part and isinstance(items := part[group], list):
                    waiting += [
                        ((*place, group, index), items[index]) for index in reversed(range(len(items)))
                    ]


def written_id(part: Document) -> str | None:
    written = part.get("id")
    if type(written) is str:
        return written or None
    return str(written) if isinstance(written, int) else None


def part_ids(tree: Document) -> Mapping[Place, str]:
    """Each part's id. One that is not written is its parent's and its position: "root.2.d0"."""
    for known, ids in _latest:
        if known is tree:
            return ids
    _latest.append((tree, ids := _find_ids(tree)))
    return ids


# The studio asks many times about each revision. Documents never change, so the answer cannot go stale.
_latest: deque[tuple[Document, Mapping[Place, str]]] = deque(maxlen=4)


def _find_ids(tree: Document) -> Mapping[Place, str]:
    parts = [(place, written_id(part)) for place, part in walk(tree)]
    taken = {own for _, own in parts}
    ids: dict[Place, str] = {}
    for place, own in parts:
        if own is None:
            is_top = len(place) <= 2
            own = (
                ".".join(map(str, place))
                if is_top
                else f"{ids[place[:-2]]}.{GROUPS[str(place[-2])]}{place[-1]}"
            )
            while own in taken:
                own += "'"
            taken.add(own)
        ids[place] = own
    return ids
