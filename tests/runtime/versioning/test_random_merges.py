"""Random runs of the studio's edits on two branches merge to both, and no clash is dropped."""

import random

import pytest

from behaviours.assets.clashes import CLASHES
from behaviours.assets.files import document_bytes, parse_document
from behaviours.trees.document import part_ids
from runtime.versioning.changes import Comparison
from runtime.versioning.documents import layout_of, taken_apart
from runtime.versioning.merging import merge, settle
from runtime.versioning.nodes import NODES
from runtime.versioning.ordering import surely_moved
from runtime.versioning.parts import ABSENT, value_at
from runtime.versioning.setting_up import set_up
from tests.support.branch_edits import LEVEL, TABLE, TREE, Branches, with_all_ids
from tests.support.floor_plans import seeds
from tests.support.repositories import commit, git, start_repository, write_files


def meaning(file, document):
    """Without what the order of two edits decides: which side's new agent or column comes first."""
    if file == TREE:
        return with_all_ids(document)
    if file == TABLE:
        headings, *rows = document["rows"]
        return [dict(zip(headings, row, strict=True)) for row in rows]
    layers = [one | {"cells": "\n".join(one["cells"]).rstrip()} for one in document["art"].get("layers", ())]
    placed = {group: {one["id"]: one for one in document.get(group, ())} for group in ("agents", "things")}
    return document | placed | {"art": (layers, "\n".join(document["art"].get("drawn_for", ())).rstrip())}


def both_made(branches):
    """None if the studio refuses to make them in turn, as when two moves would put a node inside itself."""
    try:
        return branches.after(0, 1)
    except ValueError:
        return None


def test_edits_to_different_things_merge_in_either_order_to_what_making_both_gives():
    tried = 0
    for seed in seeds(60):
        branches = Branches(seed)
        if (wanted := both_made(branches)) is None:
            continue
        tried += 1
        ours, theirs = branches.after(0), branches.after(1)
        for file, base in branches.base.items():
            one, other = (
                merge(file, base, ours[file], theirs[file]),
                merge(file, base, theirs[file], ours[file]),
            )
            assert not one.clashes and not other.clashes, (seed, file)
            assert meaning(file, one.document) == meaning(file, wanted[file]), (seed, file)
            assert not Comparison(file, one.document, other.document).changes, (seed, file)
    assert tried > 0.9 * len(seeds(60))


def saved(documents, folder="game"):
    return {f"{folder}/{file}": document_bytes(document, file) for file, document in documents.items()}


def test_git_merges_them_so_in_either_order(tmp_path):
    """Each seed's files have names of their own, so that one merge takes them all."""
    runs = [one for one in map(Branches, seeds(2)) if both_made(one)]

    def files(*sides):
        return {
            file.replace(".", f"{number}."): document
            for number, run in enumerate(runs)
            for file, document in run.after(*sides).items()
        }

    write_files(tmp_path, saved({"project.json": {}} | files()))
    start_repository(tmp_path)
    set_up(tmp_path / "game")
    start, tips = commit(tmp_path), []
    for side in (0, 1):
        git(tmp_path, "checkout", "-q", start)
        write_files(tmp_path, saved(files(side)))
        tips.append(commit(tmp_path))
    for ours, theirs in (tips, tips[::-1]):
        git(tmp_path, "checkout", "-q", ours)
        git(tmp_path, "merge", "-q", "--no-edit", theirs)
        for file, wanted in files(0, 1).items():
            kind = next(one for one in (TREE, LEVEL, TABLE) if one[:5] == file[:5])
            found = parse_document((tmp_path / "game" / file).read_bytes(), file)
            assert meaning(kind, found) == meaning(kind, wanted), file


def is_move_kept(comparison, move, nodes):
    key, (parent, _, _) = move.address[1], move.after
    if key in nodes and nodes.holder(key)[0] == parent:
        return True
    if move.before[0] != parent:
        return False
    old, new = (side[NODES].lists()[move.after[:2]] for side in (comparison.before, comparison.after))
    # It may have been wrapped; and two neighbours that change places do not show which of them was moved.
    return parent in nodes.ancestors(key) or key not in surely_moved(old, new)


def lost_changes(file, base, side, result):
    """The changes of one side that a result lacks. Only its order among siblings may differ."""
    layout, comparison = layout_of(file), Comparison(file, base, side)
    found = taken_apart(result, layout, comparison.after)
    for change in comparison.changes:
        wanted, there = value_at(comparison.after, change.address), value_at(found, change.address)
        if change.kind == "painted":
            is_kept = all(
                (there.cells(y) + [there.blank] * 99)[x] == new for (x, y), (_, new) in change.cells.items()
            )
        elif change.kind == "resized":
            is_kept = there.size == wanted.size
        elif change.kind == "moved" and file == TREE:
            is_kept = is_move_kept(comparison, change, found[NODES])
        elif change.kind == "moved" or isinstance(wanted, dict):
            is_kept = there is not ABSENT
        else:
            is_kept = there == wanted
        if not is_kept:
            yield change


@pytest.mark.parametrize("file", [TREE, LEVEL, TABLE])
def test_whatever_two_sides_do_each_can_have_all_its_edits_by_settling_the_clashes_its_way(file):
    clashed = 0
    for seed in seeds(60):
        branches = Branches(seed, is_apart=False)
        base, ours, theirs = branches.base[file], branches.after(0)[file], branches.after(1)[file]
        merged = merge(file, base, ours, theirs)
        stored = parse_document(document_bytes(merged.document, file), file)
        assert (CLASHES in stored) == bool(merged.clashes)
        clashed += bool(merged.clashes)
        for name, side in (("ours", ours), ("theirs", theirs)):
            result = settle(file, stored, dict.fromkeys(range(len(merged.clashes)), name))
            assert CLASHES not in result and "drafts" not in result, (seed, name)
            assert not list(lost_changes(file, base, side, result)), (seed, name)
        rng = random.Random(seed)
        for left in range(len(merged.clashes), 0, -1):
            stored = settle(file, stored, {rng.randrange(left): rng.choice(["ours", "theirs"])})
        if file == TREE:
            ids = list(part_ids(stored).values())
            assert len(set(ids)) == len(ids), seed
            assert set(ids) >= set(part_ids(ours).values()) & set(part_ids(theirs).values()), seed
    assert clashed > len(seeds(60)) / 10
