"""Swapping a running agent's tree for an edited one."""

from behaviours.engine.editing import change_tree
from tests.support.trees import Run, compiled, node, stub, when


def edited(before, after, frames=5, then=1, **keys):
    run = Run(before)
    run.step(frames, **keys)
    change_tree(run.mind, compiled(after))
    return run.step(then)


def test_a_running_task_goes_on_when_its_neighbours_change():
    before = node("Sequence", stub("a", 0), stub("b", 10))
    after = node("Sequence", stub("new", 0), stub("b", 10), stub("c"))
    assert edited(before, after, then=5) == []
    assert edited(before, after, then=6) == ["success b", "start c"]


def test_a_task_whose_parameters_change_is_aborted_and_its_parent_starts_again():
    before, after = (node("Sequence", stub("a", 0), stub("b", frames)) for frames in (10, 20))
    assert edited(before, after) == ["abort b", "start a", "success a", "start b"]


def test_a_task_is_aborted_when_a_node_above_it_changes_type():
    before, after = (
        node("Sequence", stub("a", 0), node(kind, stub("b"), id="mid")) for kind in ("Sequence", "Selector")
    )
    assert edited(before, after) == ["abort b", "abort mid", "start a", "success a", "start mid", "start b"]


def test_the_other_side_of_a_parallel_goes_on():
    before, after = (node("Parallel", stub("a"), stub("b", frames)) for frames in (10, 20))
    assert edited(before, after) == ["abort b", "start b"]


def test_a_new_branch_that_is_open_takes_over():
    after = node("Selector", stub("flee", on=[when("a", "both")]), stub("idle"))
    assert edited(node("Selector", stub("idle")), after, a=True) == ["abort idle", "start flee"]


def test_a_new_guard_or_time_limit_applies_to_a_running_task():
    assert edited(stub("go"), stub("go", on=[when("a", "self")])) == ["abort go"]
    limited = stub("go", on=[node("TimeLimit", seconds=0.1)])
    assert (edited(stub("go"), limited, then=6), edited(stub("go"), limited, then=7)) == ([], ["abort go"])


def test_a_cooldown_is_kept():
    before, after = (stub("hit", frames, on=[node("Cooldown", seconds=1)]) for frames in (0, 9))
    assert (edited(before, after, then=55), edited(before, after, then=56)) == ([], ["start hit"])
