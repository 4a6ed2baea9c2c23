"""Lighting a blank project's level with the mouse."""

from PySide6.QtCore import Qt

from runtime.lint.checking import check_project
from studio.documents.changes import ABSENT

ROOM = "levels/room.json"


def test_a_lamp_is_placed_the_level_is_lit_and_reaches_are_dragged(open_studio):
    studio = open_studio("blank", "build")
    tabs, swatches = studio.window.swatches.tabs, studio.window.swatches.swatches
    things = next(index for index in range(tabs.count()) if tabs.tabText(index).lower() == "things")
    studio.click(tabs, tabs.tabRect(things).center())
    studio.click_row(swatches, swatches.item([one.name for one in swatches.offered].index("lamp")))
    studio.click_world((4.5, 4.5))
    studio.press("V")
    assert studio.workspace.document(ROOM)["lighting"] == {}
    studio.workspace.set_value("Switch it off", ROOM, ("lighting",), ABSENT)
    studio.click(studio.inspector.button("Turn on the level's lighting"))

    def drag_reach_to(to, *modifier):
        studio.window.context.edits.pass_on()
        studio.drag(
            next(one for one in studio.view.handles() if one.title == "Change reach").at, to, *modifier
        )
        documents = studio.workspace.project.documents
        return documents["things/lamp.json"]["light"]["reach"], documents[ROOM]["things"][0].get(
            "light_reach"
        )

    assert drag_reach_to((8.5, 4.5)) == (4, None)
    assert drag_reach_to((7.5, 4.5), Qt.KeyboardModifier.ShiftModifier) == (4, 3)
    assert drag_reach_to((6.5, 4.5)) == (4, 2)
    assert not check_project(studio.workspace.project)
    for _ in range(4):
        studio.press("Ctrl+Z")
    assert "lighting" not in studio.workspace.document(ROOM)
