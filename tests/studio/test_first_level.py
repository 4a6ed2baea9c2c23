"""The manual's first level, built and tried with the mouse alone."""

import pytest
from PySide6.QtWidgets import QApplication

from runtime import GoTo, Teleport, World, open_project
from runtime.debugging.breakpoints import Breakpoints
from runtime.features.bodies.commands import KnockOut
from runtime.lint.checking import check_project
from runtime.targets.run import Run
from studio.documents.ready_made import ARCHETYPES, ready_made
from tests.support.designer import RIGHT
from tests.support.runs import hits, why

ROOM, LAMP = "levels/room.json", (6.5, 2.5)


def choose_from_menu(studio, at, title):
    studio.click_world(at, RIGHT)
    menu = QApplication.activePopupWidget()
    studio.click(
        menu,
        menu.actionGeometry(next(one for one in menu.actions() if one.text().startswith(title))).center(),
    )
    studio.refocus()


def run_until(studio, has_happened, seconds=30):
    for _ in range(4 * seconds):
        if has_happened():
            return
        studio.session.step(15)
    pytest.fail(f"It did not happen in {seconds} s.")


def test_a_guard_built_by_mouse_goes_through_the_door_relights_the_lamp_and_rings_the_bell(open_studio):
    studio = open_studio("blank", "build")
    blank = studio.workspace.project.documents

    def thing(own, key):
        return studio.world.shared_value(f"/thing/{studio.placed(own)}/{key}")

    def guard():
        return studio.world.agents[studio.placed("guard")]

    choose_from_menu(studio, (3.5, 3.5), "Delete")
    studio.click_level_tool("Line")
    studio.drag((11.5, 1.5), (11.5, 12.5))
    for name, at in (("door", (11.5, 3.5)), ("lamp", LAMP), ("bell", (15.5, 11.5))):
        studio.click_swatch("Things", name)
        studio.click_world(at)
    studio.click_swatch("Agents", "guard")
    offered = [one.name for one in studio.window.swatches.swatches.offered]
    studio.click_world((14.5, 9.5))
    studio.click_swatch("Agents", "guard")
    assert [one.name for one in studio.window.swatches.swatches.offered] == offered
    studio.click_level_tool("Draw patrol")
    studio.click_world((14.5, 11))
    studio.click_world((8.5, 3.5))
    studio.click_level_tool("Select")
    assert [one.message for one in check_project(studio.workspace.project)] == []

    choose_from_menu(studio, LAMP, "Put out: lamp")
    run_until(studio, lambda: not thing("lamp", "lit"))
    studio.click_world((9, 12), RIGHT)
    assert guard().at[0] > 12 and not thing("door", "open")
    run_until(studio, lambda: thing("door", "open"))
    run_until(studio, lambda: thing("lamp", "lit"))
    assert guard().at[0] < 8 and not thing("door", "open") and thing("bell", "rings") == 0

    run_until(studio, lambda: guard().at[0] > 14)
    studio.click_world((7.5, 3.5), RIGHT)
    run_until(studio, lambda: guard().keys["target"] == "player")
    run_until(studio, lambda: thing("bell", "rings") == 1)
    assert guard().at[1] > 10
    run_until(studio, lambda: studio.world.agents["player"].health < 100)

    while studio.window.commands["undo"].isEnabled():
        studio.click_tool("undo")
    assert studio.workspace.project.documents == blank


@pytest.mark.parametrize("source", ["blank", "practice"])
def test_ready_made_archetypes_bring_what_they_need_and_replace_nothing(source):
    project = before = open_project(source)
    for name in ARCHETYPES:
        if name not in project.library.names("archetypes"):
            project = project.edited(ready_made(project, "archetypes", name))
    assert before.documents.items() <= project.documents.items()
    assert [one.message for one in check_project(project)] == []


def world_with(*agents, **fields):
    project = open_project("blank")
    for name in ARCHETYPES:
        project = project.edited(ready_made(project, "archetypes", name))
    return World(project.edited({ROOM: project.documents[ROOM] | {"agents": list(agents)} | fields}), "room")


def test_ready_made_guards_keep_a_routine_walk_abreast_and_wake_each_other():
    world = world_with(
        {
            "id": "ann",
            "archetype": "guard",
            "at": [2.5, 10.5],
            "routine": [{"hour": 0, "do": "go", "to": "post"}],
        },
        {"id": "bob", "archetype": "guard", "at": [2.5, 11.5], "keys": {"partner": "ann"}},
        things=[{"id": "post", "kind": "marker", "at": [14.5, 10.5]}],
    )
    world.step(12 * 60)
    assert world.agents["ann"].at[0] > 13.5 and world.agents["bob"].at[0] > 13
    world.send(KnockOut("ann"))
    world.send(Teleport("bob", (10.5, 10.5)))
    world.step(6)
    assert "ann" in world.out_of_play
    world.step(10 * 60)
    assert "ann" in world.agents


def test_a_ready_made_guard_with_no_routine_is_not_warned_of():
    run = Run(world_with({"id": "ann", "archetype": "guard", "at": [2.5, 10.5]}), Breakpoints(()))
    hits(run, 30 * 60)
    assert "Keep the post" in why(run, "ann") and "Warning" not in why(run, "ann")


def test_the_ready_made_dog_follows_the_thiefs_scent_round_a_corner():
    world = world_with(
        {"id": "thief", "archetype": "thief", "at": [12.5, 9.5]},
        {"id": "dog", "archetype": "dog", "at": [2.5, 9.5], "facing": 180},
    )
    world.send(GoTo("thief", (12.5, 4.5)))
    world.step(2 * 60)
    world.send(GoTo("thief", (9, 5)))
    world.step(2 * 60)
    world.send(Teleport("dog", (12.5, 9)))
    world.step(7 * 60)
    assert world.agents["thief"].health < 100


def test_the_palette_shows_what_the_tool_in_hand_puts_down(open_studio):
    studio = open_studio("blank", "build")
    tabs, shown = studio.window.swatches.tabs, []
    studio.view.setFocus()
    for key in "gr":
        studio.type(key)
        shown.append(tabs.tabText(tabs.currentIndex()))
    assert shown == ["Agents", "Tiles"]
