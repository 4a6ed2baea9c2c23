"""Editing a timetable and a briefing, with the mouse and keys."""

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
