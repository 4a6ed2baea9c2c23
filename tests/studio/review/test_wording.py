import copy
import os
import random

import pytest

from behaviours.trees.document import walk
from runtime import open_project
from runtime.project.media import MediaFile
from runtime.project.project import Project
from studio.documents import assets, media_edits
from studio.documents.changes import ABSENT, value_at, with_value
from studio.documents.level_ids import id_renamed, patrol_renamed
from studio.review.level_shapes import shape_of
from studio.review.reviewing import Reviewer
from tests.support.machines import machine, to
from tests.support.renames import renames
from tests.support.scenarios import practice
from tests.support.trees import node, tree

TREE, LEVEL, TABLE = "trees/guard.json", "levels/practice.json", "tables/loot.csv"


def review_of(changes, before=None):
    before = before or practice()
    return Reviewer(before).review(before.edited(changes))


def words(changes, before=None):
    return [str(entry) for entry in review_of(changes, before).entries]


def edited_tree(edit):
    document = copy.deepcopy(practice().documents[TREE])
    edit({part.get("id"): part for _, part in walk(document)})
    return {TREE: document}


def with_field(file, place, value, project=None):
    return {file: with_value((project or practice()).documents[file], place, value)}


def table(*rows, **more):
    return {"delimiter": ",", "marked": False, "rows": [row.split(",") for row in rows], **more}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda n: n["sees"]["params"].update(abort="self"), "Chase: abort mode both → self"),
        (lambda n: n["sees"]["params"].pop("abort"), "Chase: abort mode both → none"),
        (lambda n: n["shout"].update(name="Yell"), "Yell: renamed from Shout"),
        (lambda n: n["shout"].update(disabled=True), "Shout: disabled"),
        (lambda n: n["chase"]["children"].append(node("Wait", seconds=2)), "Chase: added Wait (2 s), 3rd"),
        (lambda n: n["guard"]["children"].pop(0), "Guard: removed Chase (Sequence, with 4 more parts)"),
        (
            lambda n: n["search"]["children"].insert(0, n["chase"]["children"].pop(0)),
            "Shout: moved from Chase to Search, 1st",
        ),
        (
            lambda n: n["guard"]["children"].append(n["guard"]["children"].pop(0)),
            "Chase: moved from 1st to 3rd in Guard",
        ),
        (lambda n: n["sees"]["params"].update(abrot="both"), "Chase › Key Test: abrot none → both"),
    ],
)
def test_an_edit_to_a_tree_is_one_sentence_and_reverting_it_gives_the_tree_back(edit, said):
    review = review_of(edited_tree(edit))
    assert [str(entry) for entry in review.entries] == [said]
    assert review.reverted(review.entries[0]) == {TREE: practice().documents[TREE]}


def test_a_transition_is_named_by_its_states():
    def guard(target):
        idle = node("Wait", id="a", name="Idle", on=[to(target, id="go", when="true")], seconds=1)
        return {
            TREE: tree(machine(idle, node("Wait", id="b", name="Hunt"), node("Wait", id="c", name="Rest")))
        }

    [said] = words(guard("c"), practice().edited(guard("b")))
    assert said.startswith("Transition from Idle to Rest: ")
    assert said.endswith("Hunt → Rest")


def test_formatting_folding_and_a_default_that_is_spelled_out_are_no_change():
    def edit(nodes):
        nodes["chase"].update(folded=True, disabled=False, services=[])
        nodes["sees"]["params"] = dict(reversed(nodes["sees"]["params"].items())) | {"notify": "result"}

    before = practice().edited({TABLE: table("name,worth,rare", "gem,1.50,true")})
    changes = (
        edited_tree(edit) | with_field(LEVEL, ("floor",), 0.0) | with_field("project.json", ("$schema",), "x")
    )
    assert (
        words(changes | {TABLE: table("name,worth,rare", "gem,1.5,TRUE", ",,", delimiter=";")}, before) == []
    )


def test_a_field_has_the_label_and_unit_of_its_form_and_one_that_is_left_out_may_be_inherited():
    guard = practice().documents["archetypes/guard.json"]
    assert words(with_field("archetypes/guard.json", ("sight", "range"), 2.5)) == [
        f"sight range {guard['sight']['range']} m → 2.5 m"
    ]
    first = practice().documents[LEVEL]["agents"][0]["id"]
    assert words(with_field(LEVEL, ("agents", 0, "health"), 100)) == [
        f"agent {first}: health inherited → 100"
    ]
    assert words(with_field(LEVEL, ("agents", 0, "mounted"), True)) == [
        f"agent {first}: mounted in place false → true"
    ]


def test_the_first_item_of_a_list_is_added_and_the_last_is_removed():
    bare = {"tiles": ["..."]}
    furnished = bare | {"things": [{"id": "cup", "at": [1, 0.5]}]}
    assert words({LEVEL: furnished}, Project({LEVEL: bare})) == ["added thing cup at (1, 0.5)"]
    assert words({LEVEL: bare}, Project({LEVEL: furnished})) == ["removed thing cup at (1, 0.5)"]


def test_tiles_are_summed_up_by_area_and_each_area_is_reverted_by_itself():
    before = practice().edited({LEVEL: {"tiles": ["." * 8] * 4}})
    review = review_of({LEVEL: {"tiles": ["##......", "#,......", "........", ".......~"]}}, before)
    assert [str(entry) for entry in review.entries] == [
        "4 tiles from (0, 0) to (1, 1): floor → wall (3), floor → mud (1)",
        "1 tile at (7, 3): floor → water",
    ]
    assert review.reverted(review.entries[0])[LEVEL]["tiles"] == [*["." * 8] * 3, ".......~"]


def test_a_thousand_specks_are_a_few_areas_that_hold_them_all():
    before = practice().edited({LEVEL: {"tiles": ["." * 64] * 64}})
    entries = review_of({LEVEL: {"tiles": ["#." * 32, "." * 64] * 32}}, before).entries
    assert len(entries) <= 16
    assert sum(len(entry.change.cells) for entry in entries) == 32 * 32


def test_a_table_is_told_by_row_and_column():
    before = practice().edited({TABLE: table("name,worth", "gem,5", "cup,2", "hat,1")})
    assert words({TABLE: table("name,worth,Weight", "gem,7,1", "hat,1,", "key,3,")}, before) == [
        "row gem: worth 5 → 7",
        "added row key (worth 3)",
        "removed row cup",
        "added column Weight",
    ]


def test_every_rename_that_the_studio_makes_is_one_change_and_is_reverted_whole():
    project = practice()
    patrol = next(iter(project.documents[LEVEL]["patrols"]))
    every = [make() for make in renames(project).values()]
    every += [
        patrol_renamed(project, LEVEL, patrol, "round"),
        id_renamed(project, LEVEL, ("agents", 0), "bob"),
    ]
    for changes in every:
        review = review_of(changes)
        assert [entry.kind for entry in review.entries] == ["renamed"], list(changes)
        assert review.after.edited(review.reverted(review.entries[0])).documents == project.documents


def test_an_edit_beside_a_rename_is_told_and_reverted_under_the_new_name():
    changes = renames(practice())["blackboards/watchful.json key target"]()
    changes |= assets.renamed(practice().edited(changes), TREE, "sentry")
    place = ("root", "children", 0, "decorators", 0)
    changes |= with_field("trees/sentry.json", place[:-1], [], practice().edited(changes))
    review = review_of(changes)
    assert [entry.kind for entry in review.entries] == ["renamed", "renamed", "removed", "removed"]
    back = review.reverted(review.entries[2])["trees/sentry.json"]
    assert value_at(back, (*place, "params", "key")) == "target_zz"


def test_a_use_that_a_rename_by_hand_has_missed_is_pointed_out():
    moved = {"trees/close_in.json": None, "trees/rush.json": practice().documents["trees/close_in.json"]}
    said = words(moved)
    assert "renamed from trees/close_in.json" in said
    assert "Close in: still has the old name, in close_in" in said


def test_a_key_that_goes_with_its_uses_is_not_taken_for_one_that_comes():
    def only(name):
        test = node("KeyTest", id=f"is_{name}", key=name, test="set")
        return {TREE: tree(node("Wait", id="rest", on=[test]), {name: {"type": "bool"}})}

    kinds = [entry.kind for entry in review_of(only("b"), Project(only("a"))).entries]
    assert sorted(kinds) == ["added", "added", "removed", "removed"]


def test_a_move_to_a_subfolder_and_media_are_told_by_name():
    before = practice().edited({"art/a.png": MediaFile(b"a"), "art/b.png": MediaFile(b"b")})
    before = before.edited(with_field("archetypes/guard.json", ("look",), "art/a.png"))
    changes = media_edits.renamed(before, "art/a.png", "art/lord.png")
    changes |= {"art/b.png": MediaFile(b"B"), "hum.wav": MediaFile(b"hum")}
    changes |= {TREE: None, "trees/enemies/guard.json": before.documents[TREE]}
    assert [(entry.file, str(entry)) for entry in review_of(changes, before).entries] == [
        ("art/b.png", "changed picture"),
        ("art/lord.png", "renamed from art/a.png"),
        ("hum.wav", "added sound"),
        ("trees/enemies/guard.json", "moved from trees/guard.json"),
    ]


def places_in(value, place=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, one in inner:
        yield (*place, step)
        yield from places_in(one, (*place, step))


def test_any_edit_to_any_kind_of_asset_is_told_and_can_be_reverted():
    rng = random.Random(25)
    projects = [open_project(name) for name in ("manor", "dungeon", "arena")]
    for _ in range(int(os.environ.get("SKULK_SEEDS", "150"))):
        whole = rng.choice(projects)
        folder = rng.choice(sorted({file.partition("/")[0] for file in whole.documents}))
        file = rng.choice(sorted(file for file in whole.documents if file.startswith(folder)))
        project = Project({file: whole.documents[file]})
        places = [
            one for one in places_in(whole.documents[file]) if one[0] != "format" and "folded" not in one
        ]
        if file.endswith(".csv"):
            place, value = rng.choice([one for one in places if len(one) == 3]), "odd"
        else:
            place, value = (
                rng.choice(places),
                rng.choice(["odd", 7.25, [3, "odd"], {"odd": 1}, [{"odd": 1}], ABSENT]),
            )
        review = review_of(with_field(file, place, value, project), project)
        assert review.entries or value is ABSENT, (file, place, value)
        for _ in range(len(review.entries)):
            if review.entries:
                shape_of(review, review.entries[0])
                review = Reviewer(project).review(review.after.edited(review.reverted(review.entries[0])))
        assert review.entries == [], (file, place, value)
