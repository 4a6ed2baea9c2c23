"""Missions, terrain, daylight and swings, edited with the mouse and keys."""

import pytest
from PySide6.QtCore import Qt

from runtime import Teleport
from runtime.features.missions.progress import quest_log
from runtime.features.senses.perceiving import sight_scale
from tests.support.ids import new_one

RELICS, PRACTICE = "levels/highlands.json", "levels/practice.json"


@pytest.fixture
def relics(open_studio):
    studio = open_studio("relics")
    studio.press("Ctrl+M")
    studio.run(0)
    return studio


def waits(studio):
    missions = studio.window.context.workspace.document(RELICS)["missions"]
    return {mission["id"]: mission.get("after", []) for mission in missions}


def click_card(studio, index):
    graph = studio.window.editors["missions"].graph
    studio.click(graph, graph.layout_now.cards[index].center().toPoint())


def link(studio, before, after):
    graph, left = studio.window.editors["missions"].graph, Qt.MouseButton.LeftButton
    studio.qtbot.mousePress(graph, left, pos=graph.layout_now.port(before).toPoint())
    studio.qtbot.mouseRelease(graph, left, pos=graph.layout_now.cards[after].center().toPoint())


def test_cards_lie_beneath_what_they_wait_for_and_never_overlap(relics):
    graph = relics.window.editors["missions"].graph
    cards = graph.layout_now.cards
    assert graph.isVisible() and len(cards) == 6 and len(graph.layout_now.links) == 3
    assert all(cards[one.before].bottom() < cards[one.after].top() for one in graph.layout_now.links)
    assert not any(cards[a].intersects(cards[b]) for a in cards for b in range(a))
    relics.click(relics.window.editors["missions"].close_button)
    assert relics.window.trees.isVisible()


def test_a_cycle_is_drawn_and_linted_and_its_arrow_can_be_deleted(relics):
    graph, workspace, before = (
        relics.window.editors["missions"].graph,
        relics.window.context.workspace,
        waits(relics),
    )
    link(relics, 2, 0)
    workspace.check()
    assert [problem.severity for problem in workspace.problems if "a cycle" in problem.message] == ["error"]
    assert {(one.before, one.after) for one in graph.layout_now.links if one.is_in_cycle} == {
        (0, 1),
        (1, 2),
        (2, 0),
    }
    back = next(one for one in graph.layout_now.links if one.after == 0)
    relics.click(graph, graph.layout_now.path(back).pointAtPercent(0.5).toPoint())
    relics.press("Del")
    assert waits(relics) == before


def test_a_mission_is_added_renamed_and_deleted_and_the_game_follows(relics):
    before = waits(relics)
    click_card(relics, 0)
    relics.window.commands["add reach"].trigger()
    relics.choose("Zone", "cache")
    relics.run(0.1)
    reach = new_one(waits(relics), "reach")
    assert quest_log(relics.world)[-1].mission.zone == "cache" and waits(relics)[reach] == ["gather"]
    click_card(relics, 0)
    relics.fill("Id", "find")
    assert waits(relics)["forge"] == waits(relics)[reach] == ["find"]
    click_card(relics, 1)
    relics.press("Del")
    assert "forge" not in waits(relics) and waits(relics)["approach"] == ["find"]
    for _ in range(4):
        relics.press("Ctrl+Z")
    assert waits(relics) == before


def test_a_capture_is_added_and_tuned_and_the_game_follows(relics):
    relics.window.commands["add capture"].trigger()
    relics.choose("Zone", "cache")
    relics.fill("Hold it for", "2")
    relics.fill("Lost after", "5")
    relics.run(0.1)
    relics.session.send(Teleport("seeker", quest_log(relics.world)[-1].places[0]))
    relics.run(1)
    quest = quest_log(relics.world)[-1]
    assert (quest.mission.kind, quest.mission.lose_after, quest.stayed) == ("capture", 5, 0.5)


def test_a_card_shows_the_mission_as_it_stood(relics):
    graph, box = (
        relics.window.editors["missions"].graph,
        relics.window.editors["missions"].graph.layout_now.cards[5].toRect(),
    )
    still_open = graph.grab(box).toImage()
    relics.run(0.5)
    relics.session.send(Teleport("seeker", (52, 56)))
    relics.run(0.5)
    assert graph.grab(box).toImage() != still_open
    relics.session.seek_frame(10)
    assert graph.grab(box).toImage() == still_open


def test_renaming_a_zone_keeps_its_mission(relics):
    relics.window.context.go_to(RELICS, ("zones", 0))
    relics.fill("Id", "smithy")
    assert relics.window.context.workspace.document(RELICS)["missions"][1]["zone"] == "smithy"


def test_ground_is_painted_tuned_cleared_and_resized(studio):
    studio.view.setFocus()
    studio.press("R")
    studio.pick_option("ground: forest floor")
    studio.drag((12.5, 19.5), (24.5, 22.5))
    studio.run(0.1)
    terrain = studio.world.grid.terrain
    assert terrain.ground_at(13, 20).name == "forest floor" and terrain.trees[19:23, 12:25].any()
    studio.pick_option("keep clear")
    studio.drag((12.5, 19.5), (24.5, 22.5))
    studio.refocus()
    studio.click_asset(PRACTICE)
    studio.run(0.1)
    studio.fill("Columns", "44")
    studio.click(studio.window.inspector.button("Ground: forest floor"))
    studio.fill("Speed", "0.5")
    studio.run(0.1)
    grid = studio.world.grid
    assert (grid.columns, grid.pace[20, 13]) == (44, 0.5) and not grid.terrain.trees[19:23, 12:25].any()
    for _ in range(4):
        studio.press("Ctrl+Z")
    studio.run(0.1)
    assert studio.world.grid.terrain is None


def test_night_is_switched_on_in_the_level_form(studio):
    studio.refocus()
    studio.click_asset(PRACTICE)
    studio.click(studio.window.inspector.button("Daylight"))
    studio.fill("Start", "1")
    studio.run(0.1)
    assert sight_scale(studio.world) == 0.5


def test_a_swing_has_a_preview_that_follows_its_fields(open_studio):
    studio = open_studio("duel")
    studio.click_asset("abilities/sword.json")
    before = studio.window.inspector.field("Preview").grab().toImage()
    studio.fill("Arc to", "-10")
    assert studio.window.inspector.field("Preview").grab().toImage() != before


def test_a_block_is_tuned_in_the_inspector(open_studio):
    studio = open_studio("duel")
    studio.click_asset(file := "abilities/block.json")
    studio.fill("Parry", "0.3")
    assert studio.workspace.document(file)["parry"] == 0.3
