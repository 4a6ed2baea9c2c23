"""Editing a timetable and a briefing, with the mouse and keys."""

import pytest

from behaviours.assets.problems import Report
from runtime import open_project
from runtime.view.patrol_routes import PatrolRoutes
from studio.documents.changes import with_value
from studio.documents.level_parts import Parts
from studio.documents.level_stamps import LevelEdit, stamp_box
from tests.support.ids import new_one

ROOM = "levels/room.json"


def test_a_placed_agent_changes_its_archetypes_timetable_for_itself_alone(open_studio):
    studio = open_studio("practice", "build")
    level, file = studio.world.level.file, "archetypes/guard.json"
    studio.click_asset(file)
    studio.click(studio.inspector.button("Add a routine entry"))
    studio.fill("From", "22.5")
    assert studio.inspector.fields[studio.inspector.view.row_at(("routine", 0, "do"))].isVisible()
    studio.choose("Does", "walk a patrol")
    assert studio.workspace.document(file)["routine"] == [{"hour": 22.5, "do": "patrol"}]
    studio.click_world(studio.world.agents["gate"].at)
    studio.fill("From", "7")
    gate = next(one for one in studio.workspace.document(level)["agents"] if one.get("id") == "gate")
    assert gate["routine"] == [{"hour": 7, "do": "patrol"}]
    assert studio.workspace.document(file)["routine"][0]["hour"] == 22.5


def test_a_briefing_is_typed_in_paragraphs(open_studio):
    studio = open_studio("blank", "build")
    studio.click_asset(ROOM)
    studio.fill("Briefing", "Go in.")
    studio.type("Come out.")
    studio.fill("Title", "The yard")
    level = studio.workspace.document(ROOM)
    assert (level["briefing"], level["title"]) == ("Go in.\nCome out.", "The yard")


def test_a_second_patrol_is_drawn_for_a_routine_and_is_shown_by_the_doors_that_its_walker_opens(open_studio):
    studio = open_studio("blank", "build")
    studio.click_level_tool("Line")
    studio.drag((1.5, 9.5), (16.5, 9.5))
    studio.click_swatch("Things", "locked door")
    studio.click_world((4.5, 9.5))
    studio.click_level_tool("Select")
    studio.click_world((3.5, 3.5))
    studio.click_level_tool("Draw patrol")
    studio.pick_option("a new patrol")
    studio.click_world((2.5, 6.5))
    studio.click_world((2.5, 11.5))
    level = studio.workspace.document(ROOM)
    drawn = new_one(level["patrols"], "walker_round")
    assert level["patrols"][drawn]["points"] == [[2.5, 6.5], [2.5, 11.5]]
    assert level["agents"][0]["patrol"] == "beat" and len(level["patrols"]["beat"]["points"]) == 2
    studio.window.context.selection.watch("player")
    assert studio.window.world.tools.choice.currentText() == "this agent's"

    def is_walkable(**fields):
        routine = [{"hour": 0, "do": "patrol", "patrol": drawn}]
        walker = level["agents"][0] | {"tree": "servant", "sight": None, "routine": routine} | fields
        tree = {"format": 1, "root": {"type": "FollowRoutine"}}
        studio.workspace.edit("Edit", {"trees/servant.json": tree, ROOM: level | {"agents": [walker]}})
        studio.window.context.edits.pass_on()
        return PatrolRoutes().legs(studio.world, drawn)[0].walkable

    assert not is_walkable() and is_walkable(carries=["key"])


@pytest.mark.parametrize("is_inherited", [False, True])
def test_a_copys_routine_follows_what_was_copied_with_it(is_inherited):
    project = open_project("blank")
    routine = {
        "routine": [
            {"hour": 6, "do": "go", "to": "post"},
            {"hour": 9, "do": "patrol", "patrol": "beat"},
            {"hour": 12, "do": "go", "to": "player"},
        ]
    }
    room = project.documents[ROOM] | {"things": [{"id": "post", "kind": "marker", "at": [4.5, 4.5]}]}
    file, place = ("archetypes/walker.json", ()) if is_inherited else (ROOM, ("agents", 0))
    project = project.edited({ROOM: room})
    project = project.edited(
        {file: with_value(project.documents[file], (*place, "routine"), routine["routine"])}
    )
    edit = LevelEdit(project, project.level("room", Report()))
    places = ("agents", 0), ("things", 0), ("patrols", "beat", "points", 0), ("patrols", "beat", "points", 1)
    stamp = edit.copied(Parts(places, None))
    level = edit.placed(stamp, edit.shift(stamp_box(stamp), 0, 6))[0]
    original, _, copy = level["agents"]
    assert [one.get("to") or one["patrol"] for one in copy["routine"]] == [
        level["things"][1]["id"],
        new_one(level["patrols"], "beat_2"),
        "player",
    ]
    assert original == project.documents[ROOM]["agents"][0]
