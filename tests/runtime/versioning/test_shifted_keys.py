"""A point in a starting key is never left behind, unsaid, when the other side shifts the map."""

import copy

import pytest

from runtime.versioning.merging import merge, settle

LEVEL = "levels/yard.json"
ROWS = ["########", "#......#", "#.oo...#", "#....o.#", "#.o....#", "########"]


def level(**keys):
    return {"tiles": ROWS, "agents": [{"id": "a", "at": [1.5, 1.5], "keys": {"rank": 2, **keys}}]}


def shifted(**keys):
    tiles = ["#" * 10, *("##" + row for row in ROWS)]
    return {"tiles": tiles, "agents": [{"id": "a", "at": [3.5, 2.5], "keys": {"rank": 2, **keys}}]}


@pytest.mark.parametrize("order", [1, -1])
def test_a_key_that_moved_with_the_map_is_a_point_and_its_new_value_moves_too(order):
    sides = [level(post=[3, 3]), *[shifted(post=[5, 4]), level(post=[4, 1])][::order]]
    before = copy.deepcopy(sides)
    merged = merge(LEVEL, *sides)
    assert (merged.document, merged.clashes) == (shifted(post=[6, 2]), []) and sides == before


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("given", "moved"), [([4, 1], [6, 2]), ([[4, 1], [1, 1]], [[6, 2], [3, 2]])])
def test_any_other_pair_of_numbers_is_a_clash_between_moving_and_staying(order, given, moved):
    merged = merge(LEVEL, level(), *[shifted(), level(post=given)][::order])
    [clash] = merged.clashes
    assert "shifted the map" in clash.why
    settled = [settle(LEVEL, merged.document, {0: side}) for side in ("ours", "theirs")]
    assert settled[::order] == [shifted(post=moved), shifted(post=given)]


def test_a_key_that_cannot_be_a_point_is_no_clash():
    merged = merge(LEVEL, level(), shifted(), level(odds=[1, 2, 3]))
    assert (merged.document, merged.clashes) == (shifted(odds=[1, 2, 3]), [])
