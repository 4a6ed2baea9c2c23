"""What the canvas shows for each node. It is read from the raw document, so a broken tree shows too."""

import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from behaviours.assets.files import Document
from behaviours.assets.problems import Place
from behaviours.trees.catalog import Catalog
from behaviours.trees.document import part_ids

WIDTH = 176.0
ROW = 14.0
_LETTERS_ACROSS = 24
_MOST_ROWS = 4
_ABORTS = {
    "none": "tested on entry",
    "self": "aborts self",
    "lower_priority": "aborts lower priority",
    "both": "aborts both",
}


@dataclass(frozen=True)
class Line:
    """The strip of a card that stands for one node, decorator or service."""

    part: str
    place: Place
    kind: str
    icon: str
    title: str
    detail: str
    summary: str
    subtree: str = ""
    slot: str = ""

    @property
    def is_node(self) -> bool:
        return self.kind in ("task", "composite", "unknown")

    @cached_property
    def wrapped(self) -> list[str]:
        """Its settings, which can be a long expression: a node's detail, or a decorator's title."""
        text = self.detail if self.is_node else self.title
        rows = textwrap.wrap(
            text.replace("(", "( "), _LETTERS_ACROSS + 1, max_lines=_MOST_ROWS, placeholder=" …"
        )
        return [row.replace("( ", "(") for row in rows] or [""]

    @property
    def height(self) -> float:
        more = ROW * (len(self.wrapped) - 1)
        if self.is_node:
            return more + (42.0 if self.detail or self.kind == "task" else 32.0)
        return more + (34.0 if self.detail else 24.0)


@dataclass
class Card:
    node: Line
    lines: list[Line]  # Decorators, then the node, then services.
    priority: int
    children: list["Card"] = field(default_factory=list)
    x: float = 0.0
    y: float = 0.0
    stacked: bool = False  # Its children are listed beneath it, not spread in a row.

    @property
    def height(self) -> float:
        return (
            sum(line.height for line in self.lines)
            + 3 * (not self.lines[0].is_node)
            + 3 * (not self.lines[-1].is_node)
        )


def cards_of(tree: Document, catalog: Catalog) -> Card | None:
    ids = part_ids(tree)

    def members(part: Document, place: Place, group: str) -> list[tuple[Document, Place]]:
        items = part[group] if isinstance(part.get(group), list) else []
        return [(item, (*place, group, index)) for index, item in enumerate(items) if isinstance(item, dict)]

    def card(part: Document, place: Place, priority: int) -> Card:
        node = _line(part, place, ids[place], catalog, "unknown")
        above, below = (
            [_line(item, at, ids[at], catalog, kind) for item, at in members(part, place, group)]
            for group, kind in (("decorators", "condition"), ("services", "service"))
        )
        children = [card(item, at, int(at[-1]) + 1) for item, at in members(part, place, "children")]
        return Card(node, [*above, node, *below], priority, children)

    return card(tree["root"], ("root",), 0) if isinstance(tree.get("root"), dict) else None


def _line(part: Document, place: Place, own_id: str, catalog: Catalog, fallback: str) -> Line:
    type_name, name = str(part.get("type", "")), str(part.get("name") or "")
    cls = catalog.get(type_name)
    if cls is None or (cls.kind in ("task", "composite")) != (fallback == "unknown"):
        return Line(own_id, place, fallback, "help", name or type_name, "cannot be used here", "")
    given: dict[str, Any] = part["params"] if isinstance(part.get("params"), dict) else {}
    text = {key: param.text(given.get(key, param.default)) for key, param in cls.params.items()}
    phrase, subtree = cls.phrase(text), ""
    if cls.kind == "service":
        title, detail = (
            f"{name or cls.title()} · {text['interval']}",
            "" if "interval" in cls.label else phrase,
        )
    elif cls.kind in ("task", "composite"):
        title, detail = name or cls.title(), phrase
        if "tree" in cls.params and isinstance(given.get("tree"), str):
            subtree, detail = given["tree"], f"subtree · {phrase}"
    else:
        title, detail = name or phrase or cls.title(), _ABORTS.get(text.get("abort", ""), "")
        detail += " · on value" * (text.get("notify") == "value")
    summary = "\n".join(filter(None, (f"{cls.title()}: {phrase}" if phrase else cls.title(), cls.summary())))
    return Line(own_id, place, cls.kind, cls.icon, title, detail, summary, subtree, text.get("slot", ""))
