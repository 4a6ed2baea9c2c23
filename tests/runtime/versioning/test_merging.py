"""`skulk merge` combines two sides by meaning, and keeps both where it cannot."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from behaviours import BadInput, load_project, load_tree
from behaviours.assets.clashes import CLASHES, clashes_in
from behaviours.assets.files import document_bytes, parse_document, read_document
from behaviours.assets.ids import label_of
from behaviours.trees.document import part_ids
from runtime import World, open_project
from runtime.project.asset_kinds import ASSET_KINDS
from runtime.versioning.documents import layout_of
from runtime.versioning.merging import settle
from studio.documents.level_edits import painted, resized
from tests.support.trees import node

TREE, LEVEL, TABLE = "trees/guard.json", "levels/yard.json", "tables/data.csv"
SAMPLE = Path(__file__).parents[2] / "samples" / "clashes-1"


@pytest.fixture
def merged(skulk, tmp_path):
    """Runs the command on documents or bytes. Gives its status, the document, and what it said."""

    def run(file, *sides):
        paths = [tmp_path / name for name in ("base", "ours", "theirs")]
        for path, side in zip(paths, sides, strict=True):
            path.write_bytes(side if isinstance(side, bytes) else document_bytes(side, file))
        status, _, said = skulk("merge", *paths, "--path", file)
        data = paths[1].read_bytes()
        if data.startswith(b"<<<<<<<"):
            return status, data, said
        document = parse_document(data, file)
        assert data == document_bytes(document, file)
        return status, {name: one for name, one in document.items() if name != "format"}, said

    return run


def wait(own, seconds=1):
    return node("Wait", id=own, seconds=seconds)


def group(own, *children):
    return node("Sequence", *children, id=own)


def tree(*children):
    return {"root": group("top", *children)}


def table(*rows, delimiter=","):
    return {"delimiter": delimiter, "marked": False, "rows": [row.split(",") for row in rows]}


def room(columns=8, rows=6, **fields):
    return {
        "tiles": ["#" * columns, *["#" + "." * (columns - 2) + "#"] * (rows - 2), "#" * columns],
        **fields,
    }


def agent(own, x, y, **fields):
    return {"id": own, "at": [x, y], **fields}


A, B, C, D = map(wait, "abcd")
BOOL = {"type": "bool"}
WALL = [(x, 2) for x in range(2, 6)]
PILLARS = painted(room(), [(2, 2), (3, 2), (5, 3), (2, 4)], "o")


def shifted(level):
    """Two columns and a row more, on the left and at the top."""
    rows = ["##" + row for row in level["tiles"]]
    moved = [one | {"at": [one["at"][0] + 2, one["at"][1] + 1]} for one in level.get("agents", ())]
    return level | {"tiles": ["#" * len(rows[0]), *rows]} | ({"agents": moved} if moved else {})


CLEAN = {
    "a move and an edit of one node": (
        TREE, tree(A, group("g", B)), tree(group("g", B, A)), tree(wait("a", 5), group("g", B)),
        tree(group("g", B, wait("a", 5))),
    ),
    "both reorder": (TREE, tree(A, B, C, D), tree(B, A, C, D), tree(A, B, D, C), tree(B, A, D, C)),
    "a wrapper goes where the other side moved its node": (
        TREE, tree(A, B, C), tree(A, B, group("w", C)), tree(C, A, B), tree(group("w", C), A, B),
    ),
    "nodes with no id, one put before them": (
        TREE, tree(wait(None, 1), wait(None, 2)), tree(node("Stub"), wait(None, 1), wait(None, 2)),
        tree(wait(None, 1), wait(None, 3)), tree(node("Stub"), wait(None, 1), wait(None, 3)),
    ),
    "a node with no id pushed along, and given one": (
        TREE, tree(wait(None)), tree(node("Stub"), wait(None)), tree(A), tree(node("Stub"), A),
    ),
    "the same node added on both sides": (TREE, tree(A), tree(A, B), tree(wait("a", 2), B), tree(wait("a", 2), B)),
    "folding is no reason to keep a deleted node": (TREE, tree(A, B), tree(B), tree(A | {"folded": True}, B), tree(B)),
    "a key renamed, and given a default": (
        "blackboards/a.json", {"keys": {"alert": BOOL}}, {"keys": {"alarm": BOOL}},
        {"keys": {"alert": BOOL | {"default": True}}}, {"keys": {"alarm": BOOL | {"default": True}}},
    ),
    "unknown fields, and tags": (
        "archetypes/a.json", {"x": {"y": 1}, "tags": ["a"]}, {"x": {"y": 1, "z": [2]}, "tags": ["a", "b"]},
        {"x": {"y": True}, "tags": ["c"]}, {"x": {"y": True, "z": [2]}, "tags": ["c", "b"]},
    ),
    "project.json": ("project.json", {}, {"name": "A"}, {"start_level": "b"}, {"name": "A", "start_level": "b"}),
    "two walls in one row": (
        LEVEL, room(20), painted(room(20), [(2, 2)], "#"), painted(room(20), [(16, 2)], "#"),
        painted(room(20), [(2, 2), (16, 2)], "#"),
    ),
    "resized, and painted": (
        LEVEL, room(), resized(room(), 12, 9), painted(room(), [(6, 4)], "~"),
        painted(resized(room(), 12, 9), [(6, 4)], "~"),
    ),
    "widened, and lengthened": (
        LEVEL, room(), painted(resized(room(), 12, 6), [(9, 2)], "~"), painted(resized(room(), 8, 9), [(2, 7)], "~"),
        painted(resized(room(), 12, 9), [(9, 2), (2, 7)], "~"),
    ),
    "shifted, and painted and peopled": (
        LEVEL, PILLARS, shifted(PILLARS), painted(PILLARS, [(4, 4)], "~") | {"agents": [agent("a", 1.5, 1.5)]},
        shifted(painted(PILLARS, [(4, 4)], "~") | {"agents": [agent("a", 1.5, 1.5)]}),
    ),
    "resized, with a wall gone that is like the outer one": (
        LEVEL, painted(room(), WALL, "#"), resized(room(), 12, 9), painted(room(), [*WALL, (1, 4)], "#"),
        painted(resized(room(), 12, 9), [(1, 4)], "#"),
    ),
    "an agent renamed, and moved": (
        LEVEL, {"agents": [agent("a", 1, 1)]}, {"agents": [agent("b", 1, 1)]}, {"agents": [agent("a", 2, 2)]},
        {"agents": [agent("b", 2, 2)]},
    ),
    "the last agent deleted, and another added": (
        LEVEL, {"agents": [agent("a", 1, 1)]}, {}, {"agents": [agent("a", 1, 1), agent("b", 2, 2)]},
        {"agents": [agent("b", 2, 2)]},
    ),
    "two cells of one row": (
        TABLE, table("name,a,b", "x,1,2"), table("name,a,b", "x,5,2"), table("name,a,b", "x,1,6"),
        table("name,a,b", "x,5,6"),
    ),
    "a table sorted, with a new column; and a cell and a row": (
        TABLE, table("name,a", "y,1", "x,2"), table("name,b,a", "x,8,2", "y,9,1"),
        table("name,a", "y,3", "x,2", "z,4"), table("name,b,a", "x,8,2", "y,9,3", "z,,4"),
    ),
    "numbers that a spreadsheet spelled anew, and edits": (
        TABLE, table("name,a", "x,1", "y,2"), table("name,a", "x,1.0", "y, 2"), table("name,a", "x,5"),
        table("name,a", "x,5"),
    ),
    "ranks": (
        TABLE, table("name,rank,a", "x,1,1", "x,2,2"), table("name,rank,a", "x,2,2"),
        table("name,rank,a", "x,1,1", "x,2,7"), table("name,rank,a", "x,2,7"),
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CLEAN)
def test_edits_to_different_things_both_survive_whichever_side_is_ours(merged, case):
    file, base, ours, theirs, wanted = CLEAN[case]
    assert merged(file, base, ours, theirs)[:2] == (0, wanted)
    assert merged(file, base, theirs, ours)[:2] == (0, wanted)


CLASHING = {
    "one value": (TREE, tree(A), tree(wait("a", 2)), tree(wait("a", 3))),
    "true is not 1": ("things/a.json", {"a": 0}, {"a": 1}, {"a": True}),
    "a branch deleted, and edited": (TREE, tree(group("g", A), B), tree(B), tree(group("g", wait("a", 2)), B)),
    "a branch deleted, and added to": (TREE, tree(group("g", A), B), tree(B), tree(group("g", A, C), B)),
    "a node with no id deleted, and edited": (TREE, tree(A, wait(None)), tree(A), tree(A, wait(None, 2))),
    "moves that make a circle": (
        TREE, tree(group("g", A), group("h", B)), tree(group("g", A, group("h", B))),
        tree(group("h", B, group("g", A))),
    ),
    "two new roots": (TREE, tree(A), {"root": group("p", tree(A)["root"])}, {"root": group("q", tree(A)["root"])}),
    "opposite orders": (TREE, tree(A, B, C), tree(B, A, C), tree(A, C, B)),
    "moved by different amounts": (TREE, tree(A, B, C, D), tree(A, D, B, C), tree(D, A, B, C)),
    "retyped, and edited": (TREE, tree(A), tree(node("Stub", id="a")), tree(wait("a", 2))),
    "a key renamed twice": ("blackboards/a.json", {"keys": {"a": BOOL}}, {"keys": {"b": BOOL}}, {"keys": {"c": BOOL}}),
    "a key added twice": ("blackboards/a.json", {}, {"keys": {"a": BOOL}}, {"keys": {"a": {"type": "int", "default": 2}}}),
    "one tile": (LEVEL, room(), painted(room(), [(2, 2)], "#"), painted(room(), [(2, 2)], "~")),
    "one picture": (LEVEL, *({"art": {"layers": [{"name": "A", "cells": [row]}]}} for row in ("a1", "a1 a2", "a1 a3"))),
    "cut off, and painted": (LEVEL, room(12), resized(room(12), 6, 6), painted(room(12), [(9, 2)], "~")),
    "cut off, and peopled": (LEVEL, room(12), resized(room(12), 6, 6), room(12, agents=[agent("a", 9, 2)])),
    "resized twice": (LEVEL, room(), resized(room(), 10, 6), resized(room(), 12, 6)),
    "narrowed onto an edit, and lengthened": (
        LEVEL, room(12), resized(room(12), 8, 6), painted(resized(room(12), 12, 9), [(7, 2)], "~"),
    ),
    "an agent deleted, and moved": (LEVEL, {"agents": [agent("a", 1, 1)]}, {}, {"agents": [agent("a", 2, 1)]}),
    "a waypoint moved twice": (LEVEL, *({"patrols": {"p": {"points": [[1, 1], [x, 2]]}}} for x in (2, 3, 4))),
    "a cell": (TABLE, *(table("name,a", f"x,{cell}", delimiter=";") for cell in "123")),
    "a row deleted, and edited": (TABLE, table("name,a", "x,1", "y,2"), table("name,a", "y,2"), table("name,a", "x,3", "y,2")),
    "a column deleted, and edited": (TABLE, table("name,a,b", "x,1,2"), table("name,b", "x,2"), table("name,a,b", "x,3,2")),
    "a title deleted, and edited": (TABLE, table("A", "name", "x"), table("name", "x"), table("B", "name", "x")),
    "added on both sides": (TREE, b"", tree(wait("a", 2)), tree(wait("a", 3))),
    "a level added on both sides": (LEVEL, b"", room(), room(10)),
    "a table added on both sides": (TABLE, b"", table("name,a", "x,1"), table("name,a", "x,2")),
    "a base that cannot be read": (TREE, b"{", tree(wait("a", 2)), tree(wait("a", 3))),
}  # fmt: skip


@pytest.mark.parametrize("case", CLASHING)
def test_a_clash_gives_1_and_either_side_can_be_had_from_the_file_alone(merged, case):
    file, base, *sides = CLASHING[case]
    for ours, theirs in (sides, sides[::-1]):
        status, document, said = merged(file, base, ours, theirs)
        (clash,) = clashes_in(document, file)
        assert status == 1 and f"{clash.what}: {clash.why}" in said
        for name, wanted in (("ours", ours), ("theirs", theirs)):
            assert json.dumps(settle(file, document, {0: name}), sort_keys=True) == json.dumps(
                wanted, sort_keys=True
            )


def test_a_clash_does_not_hold_up_the_rest_of_the_file(merged):
    _, document, _ = merged(TREE, tree(A), tree(wait("a", 2), B), tree(C, wait("a", 3)))
    assert settle(TREE, document, {0: "theirs"}) == tree(C, wait("a", 3), B)


def test_theirs_is_refused_if_what_it_is_about_has_been_deleted_since(merged):
    _, document, _ = merged(TREE, tree(A, B), tree(wait("a", 2), B), tree(wait("a", 3), B))
    with pytest.raises(ValueError, match="“a” is no longer there"):
        settle(TREE, document | tree(B), {0: "theirs"})


@pytest.mark.parametrize("at", [["<nodes>"], ["<nodes>", "a", "<parent>"], ["<nodes>", "a"]])
def test_a_list_of_clashes_that_was_edited_badly_cannot_damage_the_tree(at):
    clash = {"what": "", "why": "", "ours": [{"at": at}], "theirs": [{"at": at, "value": 3}]}
    with pytest.raises(ValueError, match=r"damaged|a node is an object"):
        settle(TREE, tree(A) | {CLASHES: {"format": 1, "list": [clash]}}, {0: "theirs"})


def test_a_clash_that_was_committed_survives_the_next_merge(merged):
    _, clashed, _ = merged(TREE, tree(A), tree(wait("a", 2)), tree(wait("a", 3)))
    status, document, _ = merged(TREE, tree(A), clashed, tree(A, B))
    assert (status, settle(TREE, document, {0: "theirs"})) == (1, tree(wait("a", 3), B))


def test_two_nodes_that_were_given_one_id_are_both_kept_and_transitions_follow(merged):
    def machine(*states, to=None):
        first = node("Wait", id="idle", on=[node("Transition", id="transition_1", to=to)] if to else [])
        return {"root": node("StateMachine", first, *states, id="top")}

    sides = [machine(wait("wait_1", seconds), to="wait_1") for seconds in (2, 3)]
    status, document, said = merged(TREE, machine(), *sides)
    idle, *states = document["root"]["children"]
    seconds = {state["id"]: state["params"]["seconds"] for state in states}
    assert status == 0 and "theirs is now “wait_2_" in said
    assert [seconds[one["params"]["to"]] for one in idle["decorators"]] == [2, 3]
    assert len(set(part_ids(document).values())) == 6


def test_a_node_with_a_random_id_is_one_node_however_it_came_to_both_sides(merged):
    status, document, _ = merged(
        TREE, tree(A), tree(A, wait("wait_7kq2x", 2)), tree(A, wait("wait_7kq2x", 3))
    )
    assert status == 1 and len(document["root"]["children"]) == 2


def test_two_agents_and_patrols_with_one_id_are_both_kept_with_what_names_them(merged):
    def side(x):
        guard = agent("guard", x, 1, archetype="guard", patrol="beat")
        mission = {"id": f"stop {x}", "kind": "defeat", "targets": ["guard"]}
        return room(agents=[guard], patrols={"beat": {"points": [[x, 2]]}}, missions=[mission])

    status, level, _ = merged(LEVEL, room(), side(2), side(5))
    assert status == 0
    level = json.loads(label_of(json.dumps(level)))
    assert level["agents"][1] == agent("guard_2", 5, 1, archetype="guard", patrol="beat_2")
    assert level["patrols"] == {"beat": {"points": [[2, 2]]}, "beat_2": {"points": [[5, 2]]}}
    assert [one["targets"] for one in level["missions"]] == [["guard"], ["guard_2"]]


def test_either_of_two_widths_keeps_what_both_sides_painted(merged):
    sides = [painted(resized(room(), width, 6), [tile], "~") for width, tile in ((10, (2, 2)), (12, (4, 3)))]
    status, level, _ = merged(LEVEL, room(), *sides)
    for side, width in (("ours", 10), ("theirs", 12)):
        wanted = painted(resized(room(), width, 6), [(2, 2), (4, 3)], "~")
        assert (status, settle(LEVEL, level, {0: side})) == (1, wanted)


@pytest.mark.parametrize("is_pulled", [False, True])
def test_a_later_edit_follows_what_a_merge_gave_another_id(merged, is_pulled):
    def again(file, base, ours, theirs, later):
        once = merged(file, base, ours, theirs)[1]
        status, twice, _ = merged(file, theirs, *((later, once) if is_pulled else (once, later)))
        assert status == 0
        return twice

    new = wait("wait_1", 1)
    twice = again(TREE, tree(A), tree(new, A), tree(A, new), tree(A, wait("wait_1", 7)))
    assert [one["params"]["seconds"] for one in twice["root"]["children"][::2]] == [1, 7]
    sides = [agent("guard", 2, 1), agent("guard", 5, 1), agent("guard", 5, 1, facing=90)]
    twice = again(LEVEL, room(), *(room(agents=[one]) for one in sides))
    assert [one.get("facing") for one in twice["agents"]] == [None, 90]
    # A branch that began from ours means ours.
    turned = room(agents=[agent("guard", 2, 1, facing=45)])
    level = merged(LEVEL, room(agents=sides[:1]), twice, turned)[1]
    assert [one.get("facing") for one in level["agents"]] == [45, 90]


def test_a_character_that_was_given_two_meanings_keeps_both(merged):
    def side(x, name):
        art = {
            "tilesets": {"a": {"picture": f"{name}.png"}},
            "layers": [{"name": "A", "cells": [f".*{x} a7"]}],
        }
        return painted(room(legend={"a": {"name": name}}, art=art), [(x, 2)], "a")

    status, level, _ = merged(LEVEL, room(), side(2, "ice"), side(5, "lava"))
    assert status == 0 and [level["legend"][level["tiles"][2][x]]["name"] for x in (2, 5)] == ["ice", "lava"]
    assert level["art"]["layers"][0]["cells"] == [".*2 a7 .*2 b7"]
    assert level["art"]["tilesets"]["b"] == {"picture": "lava.png"}


def test_a_byte_order_mark_and_windows_line_ends_are_no_change(merged):
    marked = b"\xef\xbb\xbf" + json.dumps(tree(A, B), indent=4).replace("\n", "\r\n").encode()
    assert merged(TREE, tree(A), marked, tree(C, A))[:2] == (0, tree(C, A, B))
    status, found, _ = merged(
        TABLE, b"name,a\nx,1\n", b"\xef\xbb\xbfname;a\r\nx;1\r\ny;2\r\n", b"name,a\nx,3\n"
    )
    assert (status, found) == (0, table("name,a", "x,3", "y,2", delimiter=";") | {"marked": True})


@pytest.mark.parametrize(
    "theirs", [b'{"root": ', b'{"format": 99}', b'{"clashes": {"format": 1, "list": 3}}']
)
def test_a_side_that_cannot_be_read_is_named_and_both_are_kept_as_text(merged, theirs):
    status, data, said = merged(TREE, tree(A), tree(B), theirs)
    assert status == 1 and "trees/guard.json: theirs cannot be read" in said
    assert theirs in data and document_bytes(tree(B), TREE) in data


def test_every_kind_is_merged_by_its_own_layout_wherever_its_project_is(merged):
    assert all(layout_of(f"{folder}/a") == kind.layout for folder, kind in ASSET_KINDS.items())
    sides = [painted(room(), tiles, "#") for tiles in ([], [(2, 2)], [(5, 2)], [(2, 2), (5, 2)])]
    assert merged("games/trees/one/levels/north/a.json", *sides[:3])[:2] == (0, sides[3])


def test_the_sample_of_clashes_is_refused_until_it_is_settled(skulk, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "game")
    files = [file for file, document in open_project(folder).documents.items() if CLASHES in document]
    assert sorted(files) == [
        "archetypes/sentry.json",
        "levels/yard.json",
        "project.json",
        TABLE,
        "trees/sentry.json",
    ]
    clashed = {file: (folder / file).read_bytes() for file in files}

    def settle_file(file):
        document = read_document(folder / file, file)
        choices = dict.fromkeys(range(len(clashes_in(document, file))), "theirs")
        (folder / file).write_bytes(document_bytes(settle(file, document, choices), file))

    with pytest.raises(BadInput, match="unsettled merge clash"):
        load_tree(folder / "trees/sentry.json")
    with pytest.raises(BadInput, match="unsettled merge clash"):
        load_project(folder, object())
    for file in files:
        settle_file(file)
    assert skulk("check", folder)[0] == 0
    for file in files:
        (folder / file).write_bytes(clashed[file])
        for command in (
            ["check"],
            ["run"],
            ["export", "-o", tmp_path / "a.skulk"],
            ["export", "--to", "godot", "-o", tmp_path / "godot"],
        ):
            status, *said = skulk(*command, folder)
            assert status and "unsettled merge clash" in "".join(said), (file, command)
        if file != TABLE:  # Which the game does not read.
            with pytest.raises(BadInput, match="unsettled merge clash"):
                World(open_project(folder))
        settle_file(file)


@pytest.mark.parametrize("rearranged", [lambda row: ["", *row], lambda row: row[::-1]])
def test_a_tables_clashes_outlast_a_spreadsheets_moving_its_columns(rearranged):
    with (SAMPLE / TABLE).open(encoding="utf-8", newline="") as file:
        csv.writer(text := io.StringIO()).writerows(map(rearranged, csv.reader(file)))
    moved, kept = parse_document(text.getvalue().encode(), TABLE), read_document(SAMPLE / TABLE, TABLE)
    assert [one.theirs for one in clashes_in(moved, TABLE)] == [one.theirs for one in clashes_in(kept, TABLE)]
