"""Remembers how a file wrote a node, wherever an export would write it another way.

A part's `xml` field holds the element as it was `read`, and the `plain` one that an export made of the part
at that time. Whatever an export still makes the same has not been edited, and is written as it was read.
"""

from dataclasses import replace
from typing import Any

import msgspec

from behaviours.assets.files import Document
from behaviours.btcpp.markup import Element
from behaviours.btcpp.vocabulary import SHARING, id_of, ports_of


class Spelling(msgspec.Struct):
    """A node's element as its file wrote it, and as an export would write it by default."""

    read: Element
    plain: Element


class Origin(msgspec.Struct):
    """The record of the XML file that a tree was imported from, kept in the tree's `xml` field."""

    source: str  # The same for all the trees of one import.
    index: int
    name: str  # The asset's, at the time.
    format: int
    tree: Element  # Without its first node.
    was_empty: bool = False
    layout: Element | None = None  # Only the main tree has these two.
    includes: list[str] = []


def origin_of(tree: Document) -> Origin | None:
    try:
        return msgspec.convert(tree.get("xml"), Origin)
    except msgspec.ValidationError:
        return None


def comment_from(comments: list[str]) -> str:
    return "\n".join(filter(None, map(str.strip, comments)))


def spelling_data(read: Element, plain: Element) -> dict[str, Any] | None:
    """None if they are the same. `read` holds only those children that did not become nodes."""
    data = read.as_data()
    if data == plain.as_data() and list(read.attributes) == list(plain.attributes):
        return None
    return {"read": data, "plain": Element(plain.tag, plain.attributes).as_data()}


def respelled(now: Element, data: object, same_format: bool) -> tuple[Element, list[str]]:
    """The element to write, and the names of the attributes that it had to leave out."""
    try:
        spelling = msgspec.convert(data, Spelling)
    except msgspec.ValidationError:
        return now, []
    read, plain = spelling.read, spelling.plain
    if comment_from(read.before) != comment_from(now.before):
        read.before = now.before
    if same_format and (now.tag, now.attributes) == (plain.tag, plain.attributes):
        return read, []
    only_read = [name for name in ports_of(read) if name not in plain.attributes]
    is_reworded = (read.tag != plain.tag and id_of(read) != plain.tag) or (
        only_read and any(name not in read.attributes for name in plain.attributes)
    )
    if same_format and now.tag == plain.tag and not is_reworded:
        merged = {}
        for name in read.attributes | now.attributes:
            is_unedited = now.attributes.get(name) == plain.attributes.get(name)
            if (text := (read if is_unedited else now).attributes.get(name)) is not None:
                merged[name] = text
        return replace(read, attributes=merged), []
    asides = {
        name: text
        for name, text in read.attributes.items()
        if name[0] == "_" and name not in plain.attributes and name not in SHARING
    }
    left_out = only_read if id_of(read) == plain.tag else []
    return replace(
        now, attributes=asides | now.attributes, before=read.before, closing=read.closing
    ), left_out
