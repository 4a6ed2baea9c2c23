"""When each node ran, as the timeline's unfolded lanes show it."""

import os
import random

import pytest

from behaviours.trees.catalog import catalog_of
from runtime import EditAssets
from runtime.debugging.lanes import Lane
from runtime.debugging.spans import WAITING, Tracks, in_order
from runtime.project.own_code import OwnCode
from runtime.project.project import Project
from tests.support.random_trees import OWN_NODES, RichTreeMaker
from tests.support.runs import play, run_of
from tests.support.trees import node, stub, tree
from tests.support.worlds import project, room


def flat(tracks, parent=None, depth=0):
    for track in in_order(tracks, parent):
        yield depth, track
        yield from flat(track.below, track, depth + 1)


def spans_of(run):
    tracks = Tracks(run.event_index, "a0")
    tracks.catch_up()
    return [
        (" " * depth + track.part.title + "†" * track.is_gone, [(one.start, one.end, one.outcome) for one in track.spans])
        for depth, track in flat(tracks.roots)
    ]  # fmt: skip


def run_with(root, until, commands=(), **extra):
    return play(run_of(project([{"at": [2, 2]}], root=root, extra=extra)), until, commands)


def test_each_pass_of_a_loop_in_a_subtree_shows_beside_a_parallel_branch():
    look = tree(stub("Look", 10, "success", "success", "failure", on=[node("Loop", count=5)]))
    both = node("Parallel", stub("Hum"), node("RunSubtree", name="Search", tree="look"), name="Both")
    assert spans_of(run_with(both, 33, **{"trees/look.json": look})) == [
        ("Both", [(0, 32, "failure")]),
        (" Hum", [(0, 32, "aborted")]),
        (" Search", [(0, 32, "failure")]),
        ("  Look", [(0, 10, "success"), (11, 21, "success"), (22, 32, "failure")]),
    ]


def test_a_lane_names_each_parallel_branch_that_is_running():
    lane = Lane(run_with(node("Parallel", stub("Long"), stub("Short", 10)), 30).event_index, "a0")
    lane.catch_up()
    assert [(one.name, one.start, one.end) for one in lane.stretches] == [
        ("Long + Short", 0, 10),
        ("Long", 10, None),
    ]


def test_a_node_that_an_edit_moves_keeps_its_old_spans_where_it_was():
    moved = node("Sequence", node("Sequence", stub("Walk"), id="in", name="Inner"), id="top", name="Top")
    edit = EditAssets({"trees/main.json": tree(moved)})
    assert spans_of(run_with(node("Sequence", stub("Walk"), id="top", name="Old"), 30, [(20, edit)])) == [
        ("Top", [(0, None, "running")]),
        (" Inner", [(20, None, "running")]),
        ("  Walk", [(20, None, "running")]),
        (" Walk†", [(0, 20, "aborted")]),
    ]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SKULK_SEEDS", 15))))
def test_spans_cover_just_the_frames_in_which_the_nodes_of_any_tree_were_running(seed):
    documents = {
        f"trees/{name}.json": one for name, one in RichTreeMaker(random.Random(seed)).trees().items()
    }
    documents["archetypes/a.json"] = {"tree": "main", "slots": {"filled": "sub"}}
    documents["levels/here.json"] = {
        "tiles": room(),
        "agents": [{"id": "a0", "archetype": "a", "at": [2, 2]}],
    }
    run = run_of(Project(documents, code=OwnCode(catalog_of(OWN_NODES), (), False)))
    tracks, running = Tracks(run.event_index, "a0"), []
    for frame in range(120):
        play(run, frame + 1)
        tracks.catch_up()
        snapshot = run.tree_snapshot("a0")
        running.append({own for own, part in snapshot.plan.parts.items() if snapshot.is_running(part)})
    covered = [set() for _ in running]
    for _, track in flat(tracks.roots):
        for span, later in zip(track.spans, [*track.spans[1:], None], strict=True):
            assert span.outcome in ("running", WAITING, "success", "failure", "aborted")
            assert span.outcome != "running" or span.end is None
            for frame in range(span.start, 120 if span.end is None else span.end):
                covered[frame].add(track.part.address)
            if later and later.start == span.end + 1 and track.part.address in running[span.end]:
                covered[span.end].add(track.part.address)  # It was between two passes.
    assert covered == running
