"""Documents are compared by meaning, and one change can be applied or undone."""

from typing import Any

import pytest

from behaviours.assets.files import Document, document_bytes
from levels import examples
from runtime.project.folder import open_project
from runtime.versioning.changes import Comparison
from runtime.versioning.documents import layout_of, put_together, taken_apart
from runtime.versioning.nodes import NODES

TREE, LEVEL, TABLE = "trees/a.json", "levels/a.json", "tables/a.csv"


def node(own: str, *children: Document, **params: Any) -> Document:
    fields: Document = {"type": "Sequence" if children else "Wait"} | ({"id": own} if own else {})
    return (
        fields | ({"params": params} if params else {}) | ({"children": list(children)} if children else {})
    )


def tree(*children: Document) -> Document:
    return {"root": node("top", *children)}


def table(*rows: str) -> Document:
    return {"rows": [row.split(",") for row in rows]}


def test_every_example_is_put_together_as_it_was() -> None:
    for name in examples.example_names():
        for file, document in open_project(name).documents.items():
            layout = layout_of(file)
            again = put_together(taken_apart(document, layout, taken_apart(document, layout)), layout)
            assert document_bytes(again, file) == document_bytes(document, file), (name, file)
            assert not Comparison(file, document, again).changes


ONE_CHANGE: list[tuple[str, Document, Document, str, tuple[str, ...]]] = [
    (TREE, tree(node("a")), tree(node("a", seconds=2)), "added", (NODES, "a", "params", "seconds")),
    (TREE, tree(node("a", on=1)), tree(node("a", on=True)), "changed", (NODES, "a", "params", "on")),
    (TREE, tree(node("a")), tree(node("b", node("c")), node("a")), "added", (NODES, "b")),
    (TREE, tree(*map(node, "abc")), tree(*map(node, "bca")), "moved", (NODES, "a")),
    (
        TREE,
        tree(node("a"), node("b", node("c"))),
        tree(node("b", node("c"), node("a"))),
        "moved",
        (NODES, "a"),
    ),
    (TREE, tree(node("a")), tree(node("b")), "changed", (NODES, "a", "id")),
    (LEVEL, {"tiles": ["...", "..."]}, {"tiles": [".#.", "..#"]}, "painted", ("tiles",)),
    (LEVEL, {"tiles": ["..", ".."]}, {"tiles": ["..#", "..#", "###"]}, "resized", ("tiles",)),
    (LEVEL, {"terrain": {}}, {"terrain": {"ground": ["gd", "gg"]}}, "painted", ("terrain", "ground")),
    (LEVEL, {}, {"agents": [{"id": "ann", "at": [1, 1]}]}, "added", ("agents", "ann")),
    (
        LEVEL,
        {"things": [{"at": [1, 1]}, {"at": [2, 2]}, {"at": [3, 3]}]},
        {"things": [{"at": [1, 1]}, {"at": [3, 3]}]},
        "removed",
        ("things",),
    ),
    (
        LEVEL,
        {"art": {"layers": [{"name": "Roof", "cells": ["a1*3", ""]}]}},
        {"art": {"layers": [{"name": "Roof", "cells": ["a1 a2h a1", ""]}]}},
        "painted",
        ("art", "layers", "Roof", "cells"),
    ),
    (TABLE, table("name,a", "x,1", "y,2"), table("name,a", "x,1", "y,3"), "changed", ("rows", "y", "a")),
    (TABLE, table("name,a", "x,1"), table("name,b,a", "x,5,1"), "added", ("columns", "b")),
    (TABLE, table("name,a", "x,1"), table("name,b", "x,1"), "changed", ("columns", "a", "heading")),
]


@pytest.mark.parametrize(("file", "before", "after", "kind", "address"), ONE_CHANGE)
def test_an_edit_is_one_change_that_can_be_applied_and_undone(
    file: str, before: Document, after: Document, kind: str, address: tuple[str, ...]
) -> None:
    comparison = Comparison(file, before, after)
    (change,) = comparison.changes
    assert (change.kind, change.address[: len(address)]) == (kind, address)
    assert (comparison.applied(change), comparison.undone(change)) == (after, before)


def test_nodes_with_no_id_are_known_by_their_content_when_one_is_put_before_them() -> None:
    waits = [node("", seconds=seconds) for seconds in (1, 2, 3)]
    (change,) = Comparison(TREE, tree(*waits[1:]), tree(*waits)).changes
    assert (change.kind, change.after_place) == ("added", ("root", "children", 0))


def test_undoing_a_wrapper_gives_back_the_nodes_that_it_held() -> None:
    before = tree(node("a"), node("b"))
    for after in (tree(node("w", node("a")), node("b")), {"root": node("w", before["root"])}):
        comparison = Comparison(TREE, before, after)
        assert comparison.undone(next(one for one in comparison.changes if one.kind == "added")) == before


def test_undoing_one_change_leaves_the_others() -> None:
    comparison = Comparison(LEVEL, {"tiles": ["....."]}, {"tiles": ["#...#"]})
    assert [comparison.undone(one)["tiles"] for one in comparison.changes] == [["....#"], ["#...."]]
