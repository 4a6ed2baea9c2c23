"""Merges two versions of a document that came from one, and settles the clashes that are left."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from behaviours.assets.clashes import Clash, clashes_in, with_clashes
from behaviours.assets.files import Document
from behaviours.assets.layouts import Layout
from behaviours.assets.problems import Place
from runtime.versioning.clash_titles import title_of
from runtime.versioning.documents import layout_of, place_of, put_together, taken_apart
from runtime.versioning.grids import Tile
from runtime.versioning.level_frames import in_one_frame
from runtime.versioning.level_symbols import with_own_symbols
from runtime.versioning.merger import Merger
from runtime.versioning.nodes import NODES
from runtime.versioning.parts import without
from runtime.versioning.steps import cells_of, readdressed, with_steps
from runtime.versioning.table_merger import merged_table
from runtime.versioning.tree_merger import TreeMerger

Side = Literal["ours", "theirs"]


class Merged(NamedTuple):
    """The result of a merge. Its document lists its clashes too."""

    document: Document
    clashes: list[Clash]
    notes: list[str]  # What it had to do besides, to keep both sides.


def merge(file: str, base: Document, ours: Document, theirs: Document) -> Merged:
    """`base` is empty if both sides added the file. Raises `BadInput` if a side's own clashes are damaged."""
    layout = layout_of(file)
    old, mine, others = (clashes_in(side, file) for side in (base, ours, theirs))
    inherited = [one for one in mine if one in others or one not in old]
    inherited += [one for one in others if one not in mine and one not in old]
    documents, merger = [with_clashes(side, []) for side in (base, ours, theirs)], Merger(layout)
    if ("tiles",) in layout.grids:
        documents[2] = with_own_symbols(documents[0], documents[1], documents[2], merger.notes)
        documents = in_one_frame(merger, *documents)
    first = taken_apart(documents[0], layout)
    second = taken_apart(documents[1], layout, first)
    # With no base, what has no id can only be known by comparing the two sides.
    third = taken_apart(documents[2], layout, first if base else second)
    parts = _merged_parts(merger, first, second, third)
    titled = [replace(one, what=title_of(one, parts, layout)) for one in merger.clashes]
    document, clashes = _finished(parts, layout, titled)
    return Merged(with_clashes(document, inherited + clashes), inherited + clashes, merger.notes)


def _merged_parts(merger: Merger, *sides: Document) -> Document:
    if merger.layout.shape == "table":
        return merged_table(merger, *sides)
    if merger.layout.shape != "tree":
        return merger.fields((), *sides)
    fields = merger.fields((), *(without(side, NODES) for side in sides))
    return fields | {NODES: TreeMerger(merger, *(side[NODES] for side in sides)).merged()}


def _finished(parts: Document, layout: Layout, clashes: list[Clash]) -> tuple[Document, list[Clash]]:
    document = put_together(parts, layout)
    return document, clashes and readdressed(clashes, parts, taken_apart(document, layout), layout)


def settle(file: str, document: Document, choices: Mapping[int, Side]) -> Document:
    """With those clashes, by their index, settled. For ours, the file stays as it now is.

    Raises `ValueError` if theirs is about something that has since gone.
    """
    layout, clashes = layout_of(file), clashes_in(document, file)
    parts = taken_apart(with_clashes(document, []), layout)
    taken = [clashes[index] for index, side in sorted(choices.items()) if side == "theirs"]
    steps = [clash.theirs for clash in taken if clash.uses is None]
    left = [clash for index, clash in enumerate(clashes) if index not in choices]
    if not steps:
        return with_clashes(document, left)
    return with_clashes(*_finished(with_steps(parts, layout, steps), layout, left))


class Preview(NamedTuple):
    """A document as one side of a clash would leave it, and where in it the clash is."""

    document: Document
    places: list[Place]  # Of what this side has.
    around: list[Place]  # Of what holds that, or would hold what it lacks.
    tiles: list[Tile]


def preview(file: str, document: Document, index: int, side: Side) -> Preview:
    """Raises `ValueError` as `settle` does."""
    layout, clash = layout_of(file), clashes_in(document, file)[index]
    parts = taken_apart(with_clashes(document, []), layout)
    if side == "theirs" and clash.uses is None:
        parts = with_steps(parts, layout, [clash.theirs])
    settled = put_together(parts, layout)
    fresh = taken_apart(settled, layout)
    (clash,) = readdressed([clash], parts, fresh, layout)
    steps, others = (clash.ours, clash.theirs) if side == "ours" else (clash.theirs, clash.ours)
    own = [(*step.at, key) for step in steps for key in step.order]
    own += [step.at for step in steps if not step.order and not step.removed]
    holders = [(NODES, step.parent[0]) if step.parent else step.at[:-1] for step in (*steps, *others)]
    places, around = (
        [place for at in addresses if at and (place := place_of(fresh, layout, at))]
        for addresses in (own, holders)
    )
    return Preview(settled, places, around, [tile for step in steps for tile in cells_of(step)])
