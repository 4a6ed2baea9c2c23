"""Setting up evidence with the mouse and keys."""

from runtime.lint.checking import check_project
from tests.studio.test_things import ROOM, place

GUARD, LAMP = "archetypes/guard.json", "things/lamp.json"


def test_a_reaction_is_added_to_the_sense_and_undone(open_studio):
    studio = open_studio("courtyard")
    studio.window.context.open(GUARD)
    before = studio.workspace.document(GUARD)
    studio.choose("Add a reaction to", "body")
    studio.choose("Noticed once by", "the whole team")
    assert studio.workspace.document(GUARD)["evidence"]["reactions"] == {"body": {"once_for": "team"}}
    assert not check_project(studio.workspace.project)
    studio.press("Ctrl+Z")
    studio.press("Ctrl+Z")
    assert studio.workspace.document(GUARD) == before


def test_a_placed_lamp_overrides_what_is_amiss_and_follows_its_new_name(open_studio):
    studio = open_studio("blank", "build")
    tabs = studio.window.swatches.tabs
    things = next(index for index in range(tabs.count()) if tabs.tabText(index).lower() == "things")
    studio.click(tabs, tabs.tabRect(things).center())
    place(studio, "lamp", (4.5, 9.5))
    studio.choose("lamp_out", "never")
    assert studio.workspace.document(ROOM)["things"][0]["amiss"] == {"lamp_out": False}
    studio.choose("lamp_out", "by its own test")
    studio.fill("When", "lit")
    studio.click(studio.inspector.button("Edit its kind"))
    studio.fill("Name", "dark")
    assert studio.workspace.document(ROOM)["things"][0]["amiss"] == {"dark": "lit"}
    assert not check_project(studio.workspace.project)
    studio.fill("New way to be amiss", "smashed")
    assert list(studio.workspace.document(LAMP)["amiss"]) == ["dark", "smashed"]
