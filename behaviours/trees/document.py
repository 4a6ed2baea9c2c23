"""The fields of a tree file, and the ids of its nodes."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from behaviours.assets.blackboards import KeyFields
from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.engine.pausing import give_way

# The lists that a node can hold, with the letter that marks each in a derived id.
GROUPS = {"decorators": "d", "services": "s", "children": ""}
_GROUP_NAMES = frozenset(GROUPS)
# A branch whose place is longer than this is read whole, which bounds the recursion and what is kept.
_LONGEST_KEPT_PLACE = 24


class TreeFile(msgspec.Struct, frozen=True):
    """A behaviour tree: its root node, its keys, and any nodes that are not connected yet."""

    root: Any
    format: float = 1
    description: str = ""
    blackboard: str | None = None
    keys: dict[str, KeyFields] = {}
    drafts: list[Any] = []  # Nodes that are not connected to the root, and do not run.
    xml: Any = None  # What an export needs to give an imported file back.


class AttachmentFields(msgspec.Struct, frozen=True):
    """A decorator or a service in a tree file. A node has these fields too."""

    type: str
    id: str | int | None = None
    name: str = ""
    comment: str = ""
    disabled: bool = False
    params: dict[str, Any] = {}
    xml: Any = None


class NodeFields(AttachmentFields, frozen=True):
    """A task or a composite in a tree file, with its decorators, services and children."""

    decorators: list[Any] = []
    services: list[Any] = []
    children: list[Any] = []
    folded: bool = False
    position: tuple[float, float] | None = None


def members(part: Document, group: str) -> list[tuple[int, Document]]:
    """The parts in one of a node's lists, each with its index. What is malformed is passed over."""
    items = part.get(group)
    return [one for one in enumerate(items) if isinstance(one[1], dict)] if isinstance(items, list) else []


def walk(tree: Document) -> Iterator[tuple[Place, Document]]:
    """Every node, decorator and service in reading order, drafts last. What is malformed is passed over."""
    return _walk(_tops(tree))


def _tops(tree: Document) -> list[tuple[Place, Document]]:
    root: list[tuple[Place, Document]] = (
        [(("root",), tree["root"])] if isinstance(tree.get("root"), dict) else []
    )
    return root + [(("drafts", index), draft) for index, draft in members(tree, "drafts")]


def _held(place: Place, part: Document) -> list[tuple[Place, Document]]:
    return [
        ((*place, group, index), item)
        for group in GROUPS
        if group in part
        for index, item in members(part, group)
    ]


def _walk(tops: list[tuple[Place, Document]]) -> Iterator[tuple[Place, Document]]:
    waiting = tops[::-1]
    while waiting:
        give_way()
        yield (found := waiting.pop())
        if not _GROUP_NAMES.isdisjoint(found[1]):
            waiting += reversed(_held(*found))


def written_id(part: Document) -> str | None:
    written = part.get("id")
    if type(written) is str:
        return written or None
    return str(written) if isinstance(written, int) else None


def part_ids(tree: Document) -> Mapping[Place, str]:
    """Each part's id, in reading order. One not written is its parent's and its position: "root.2.d0"."""
    return _revision(tree).ids


def derived_ids(tree: Document) -> Mapping[Place, str]:
    """Those of `part_ids` that are not written."""
    return _revision(tree).derived


class _Branch(NamedTuple):
    """The ids written in one branch of a document, cached for as long as the branch is unchanged."""

    part: Document
    written: dict[Place, str]  # For it and all beneath it; "" where no id is written.
    inner: dict[Place, "_Branch"]


class _Revision(NamedTuple):
    """The ids of all the parts in one revision of a tree."""

    whole: _Branch
    ids: Mapping[Place, str]
    derived: Mapping[Place, str]


# The studio asks many times about each revision, and the next one shares most of its branches.
# Documents never change, so the answers cannot go stale.
_latest: deque[_Revision] = deque(maxlen=4)


def _revision(tree: Document) -> _Revision:
    for known in _latest:
        if known.whole.part is tree:
            return known
    whole = _read_into(_Branch(tree, {}, {}), _tops(tree), [known.whole for known in _latest])
    derived = _derive(whole.written)
    _latest.append(revision := _Revision(whole, whole.written | derived, derived))
    return revision


def _read_into(branch: _Branch, held: list[tuple[Place, Document]], earlier: Sequence[_Branch]) -> _Branch:
    """`earlier` is what stood at the same place in other revisions."""
    for place, part in held:
        if _GROUP_NAMES.isdisjoint(part):
            branch.written[place] = written_id(part) or ""
        elif len(place) > _LONGEST_KEPT_PLACE:
            branch.written.update((at, written_id(one) or "") for at, one in _walk([(place, part)]))
        else:
            olds = [old.inner[place] for old in earlier if place in old.inner]
            inner = next((old for old in olds if old.part is part), None) or _read_into(
                _Branch(part, {place: written_id(part) or ""}, {}), _held(place, part), olds
            )
            branch.inner[place] = inner
            branch.written.update(inner.written)
    return branch


def _derive(written: Mapping[Place, str]) -> dict[Place, str]:
    taken = set(written.values())
    derived: dict[Place, str] = {}
    for place in [place for place, own in written.items() if not own]:
        if len(place) <= 2:
            own = ".".join(map(str, place))
        else:
            parent = place[:-2]
            own = f"{written[parent] or derived[parent]}.{GROUPS[str(place[-2])]}{place[-1]}"
        while own in taken:
            own += "'"
        taken.add(own)
        derived[place] = own
    return derived
