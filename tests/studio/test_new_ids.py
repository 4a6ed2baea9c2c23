"""Ids that two branches cannot share, and mending duplicates."""

import json
import re
import subprocess
import sys

import pytest

from behaviours.assets.files import document_bytes, parse_document
from behaviours.assets.ids import NewIds, label_of, new_id
from behaviours.assets.problems import Report
from behaviours.trees.document import part_ids
from runtime.scenarios.lint import check_with_scenarios
from studio.debugger.timeline.view import name_of
from studio.documents.fixes import fixes_for
from studio.documents.level_edits import free_patrol_name, with_placed
from studio.documents.level_links import ids_in
from studio.documents.level_motion import Motion
from studio.documents.level_parts import Parts, all_places
from studio.documents.level_stamps import LevelEdit, stamp_box
from studio.documents.tree_edits import TreeDraft
from studio.features.missions.edits import with_mission
from tests.support.ids import new_one
from tests.support.rooms import LEVELS, VAULT, YARD, with_rooms

TREE = "trees/moods.json"


@pytest.fixture(scope="module")
def project():
    return with_rooms()


def edit_of(project, name="vault"):
    return LevelEdit(project, project.level(name, Report()))


def stamped(project, name):
    stamp = edit_of(project).copied(Parts(tuple(all_places(LEVELS[VAULT]))))
    return edit_of(project, name).placed(stamp, Motion(stamp_box(stamp), (2, 2)))[0]


def test_the_very_same_edits_made_twice_share_no_id(project):
    def made():
        draft = TreeDraft(tree := project.documents["trees/walker.json"], project.catalog)
        parts = [draft.renewed({"type": "Wait"}), *draft.copies([tree["root"]])]
        level = with_mission(with_placed(stamped(project, "yard"), "zones", "zone", {})[0], "reach", None)
        placed = set().union(*ids_in(level).values()) - set().union(*ids_in(LEVELS[YARD]).values())
        return {*part_ids({"drafts": parts}).values(), *placed, free_patrol_name(level, "round")}

    first, second = made(), made()
    assert first.isdisjoint(second) and set(map(label_of, first)) == set(map(label_of, second))
    assert {"wait", "guard_2", "door", "round_2", "zone", "reach"} < set(map(label_of, first))


def test_two_studios_start_from_different_suffixes():
    command = [
        sys.executable,
        "-c",
        "import runpy; print(runpy.run_path('behaviours/assets/ids.py')['new_id']('a'))",
    ]
    assert subprocess.check_output(command) != subprocess.check_output(command)


def test_labels_are_numbered_and_only_a_suffix_is_left_out():
    ids = NewIds(["guard", new_id("guard_2")])
    assert [label_of(ids.like(own)) for own in (new_id("guard_2"), "guard", "dog")] == [
        "guard_3",
        "guard_4",
        "dog",
    ]
    assert label_of(f"{new_id('dog')}~7") == "dog~7"
    assert all(label_of(own) == own for own in ("guard_north", "guard_20000", "room_2east", "a_2bcdfg"))


def test_a_pasted_id_is_kept_if_the_level_is_waiting_for_it(project):
    waiting = LEVELS[YARD] | {"missions": [{"id": "leave", "kind": "reach", "zone": "lever"}]}
    project = project.edited({"archetypes/spy.json": {"extends": "walker", "keys": {"target": "exit"}}})
    assert "exit" in ids_in(stamped(project, "yard"))["things"]
    assert "lever" in ids_in(stamped(project.edited({YARD: waiting}), "yard"))["zones"]


@pytest.mark.parametrize(
    ("other", "stays"),
    [
        ({}, False),
        ({"patrol": "round"}, True),
        ({"routine": [{"hour": 0, "do": "patrol", "patrol": "round"}]}, True),
    ],
)
def test_a_patrol_goes_with_its_last_user(project, other, stays):
    guard, thief = LEVELS[VAULT]["agents"]
    patrols = LEVELS[VAULT]["patrols"] | {"spare": {"points": [[1.5, 1.5]]}}
    project = project.edited({VAULT: LEVELS[VAULT] | {"agents": [guard, thief | other], "patrols": patrols}})
    left = edit_of(project).removed(Parts((("agents", 0),)))
    assert list(left["patrols"]) == ["round"] * stays + ["spare"]


def mended(project, file, document):
    project = project.edited({file: document})
    problem = next(one for one in check_with_scenarios(project) if "duplicate" in one.message)
    (fix,) = fixes_for(project, problem)
    project = project.edited(fix.changes())
    assert [str(one) for one in check_with_scenarios(project) if one.severity == "error"] == []
    return project.documents[file]


def state(own, to):
    transition = {"type": "Transition", "id": f"leave_{own}", "params": {"to": to, "after": 1}}
    return {"type": "Wait", "id": own, "params": {"seconds": 1}, "decorators": [transition]}


def test_states_that_were_pasted_together_still_lead_to_each_other(project):
    states = [state("a", "b"), state("b", "a")] * 2 + [state("c", "a")]
    tree = mended(project, TREE, {"root": {"type": "StateMachine", "children": states}})
    ids = [one["id"] for one in tree["root"]["children"]]
    targets = [ids.index(one["decorators"][0]["params"]["to"]) for one in tree["root"]["children"]]
    assert ids[:2] == ["a", "b"] and targets == [1, 0, 3, 2, 0]


def test_a_transition_stays_in_its_own_machine(project):
    machines = [{"type": "StateMachine", "children": [state(own, "a"), state("a", own)]} for own in "xy"]
    second = mended(project, TREE, {"root": {"type": "Sequence", "children": machines}})["root"]["children"][
        1
    ]
    assert second["children"][0]["decorators"][0]["params"]["to"] == second["children"][1]["id"] != "a"


def test_a_room_that_was_pasted_as_text_names_its_own_parts(project):
    level = LEVELS[VAULT] | {group: LEVELS[VAULT][group] * 2 for group in ("things", "zones")}
    level["agents"] = [*level["agents"], level["agents"][0]]
    go = {"id": "go", "kind": "reach", "zone": "plate"}
    level["missions"] = [go, go | {"id": "back", "after": ["go"]}] * 2
    level = mended(project, VAULT, level)
    assert [level[group][:2] for group in ("agents", "things", "zones")] == [
        LEVELS[VAULT][group][:2] for group in ("agents", "things", "zones")
    ]
    assert level["agents"][2]["keys"]["target"] == level["things"][2]["id"] != "idol"
    assert level["zones"][3]["opened_by"] == [level["zones"][4]["id"]] != ["plate"]
    assert [one.get("after") for one in level["missions"]] == [
        None,
        ["go"],
        None,
        [level["missions"][2]["id"]],
    ]


def test_a_zone_that_has_a_things_id_takes_its_mentions_with_it(project):
    text = json.dumps(LEVELS[VAULT]).replace('"plate"', '"idol"')
    level = mended(project, VAULT, json.loads(text))
    assert level["zones"][0]["opened_by"] == [level["zones"][1]["id"]] != ["idol"]
    assert level["agents"][0]["keys"]["target"] == level["things"][0]["id"] == "idol"


def test_two_patrols_of_one_name_are_kept_and_each_goes_to_the_nearer_walker(project):
    guard, thief = LEVELS[VAULT]["agents"]
    text = document_bytes(LEVELS[VAULT] | {"agents": [guard, thief | {"patrol": "round"}]}, VAULT).decode()
    text = re.sub(r'( +"round": .*)\n', r'\1,\n    "round": {"points": [[16.5, 10.5]]}\n', text)
    read = parse_document(text.encode(), VAULT)
    assert document_bytes(read, VAULT).decode() == text
    level = mended(project, VAULT, read)
    assert [one["patrol"] for one in level["agents"]] == ["round", new_one(level["patrols"], "round_2")]


def test_a_scenarios_duplicate_agent_is_given_an_id(project):
    agent = {"id": "extra", "archetype": "walker", "at": [12.5, 9.5]}
    scenario = {"level": "vault", "seconds": 1, "agents": [agent, agent]}
    scenario["expect"] = [{"when": "never", "that": [{"type": "zone", "agent": "extra", "zone": "lever"}]}]
    agents = mended(project, "scenarios/two.json", scenario)["agents"]
    assert [label_of(one["id"]) for one in agents] == ["extra", "extra_2"]


def test_one_click_mends_a_duplicate_and_cutting_and_pasting_keeps_an_id(open_studio, qtbot):
    studio, room = open_studio("blank", "build"), "levels/room.json"
    level = studio.workspace.document(room)
    twice = level | {"agents": [*level["agents"], level["agents"][0] | {"at": [6.5, 6.5]}]}
    studio.workspace.edit("Merge", {room: twice})
    studio.workspace.check()
    problems = studio.bring_up("problems")
    studio.click_row(problems, problems.topLevelItem(0).child(0))
    qtbot.waitUntil(lambda: studio.workspace.problems == [])
    studio.window.context.edits.pass_on()
    own = studio.placed("walker_2")
    studio.click_world((6.5, 6.5))
    for keys in ("Ctrl+X", "Ctrl+Shift+V"):
        studio.press(keys)
    assert [one["id"] for one in studio.workspace.document(room)["agents"]] == ["walker", "player", own]
    for _ in range(3):
        studio.press("Ctrl+Z")
    assert studio.workspace.document(room) is twice


def test_why_and_the_timeline_leave_out_a_suffix(open_studio):
    window = open_studio("practice").window
    context, file = window.context, "levels/practice.json"
    level = context.workspace.document(file)
    pair = [
        {"id": "sentry_7kq2x", "archetype": "guard", "at": level["agents"][0]["at"], "facing": 0},
        {
            "id": "thief_9nfpr",
            "team": "thieves",
            "at": [level["agents"][0]["at"][0] + 1, level["agents"][0]["at"][1]],
        },
    ]
    context.workspace.edit("Place", {file: level | {"agents": pair}})
    context.session.restart()
    context.selection.watch("sentry_7kq2x")
    context.session.step(120)
    window.why.refresh()
    assert any("thief_9nfpr" in line.text for line in window.why.lines)
    assert "thief" in window.why.toPlainText() and "9nfpr" not in window.why.toPlainText()
    assert "sentry" in [name_of(row) for row, _ in window.timeline.tops.values()]
