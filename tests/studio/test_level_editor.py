import pytest
from PySide6.QtTest import QTest

from behaviours.expressions.compiling import compile_expression
from runtime.view.patrol_routes import PatrolRoutes
from studio.documents.level_edits import resized
from tests.support.designer import LEFT, PLAIN
from tests.support.ids import labels

ROOM = "levels/room.json"


@pytest.fixture
def studio(open_studio):
    return open_studio("blank")


def level(studio):
    return studio.workspace.document(ROOM)


def tiles_of(studio, symbol):
    return {
        (x, y) for y, row in enumerate(level(studio)["tiles"]) for x, tile in enumerate(row) if tile == symbol
    }


@pytest.mark.parametrize(
    "key, painted",
    [
        ("b", {(2, 9), (3, 10), (4, 11)}),
        ("l", {(2, 9), (3, 10), (4, 11)}),
        ("r", {(x, y) for x in (2, 3, 4) for y in (9, 10, 11)}),
    ],
)
def test_a_stroke_paints_the_running_world_as_one_undo_step(studio, key, painted):
    studio.type(key)
    studio.pick_option("water")
    studio.drag((2.75, 9.75), (4.75, 11.75))  # So that no step of it lands on the corner of a tile.
    assert tiles_of(studio, "~") == painted
    assert studio.world.grid.solid[10, 3]
    studio.press("Ctrl+Z")
    assert not studio.workspace.unsaved


def test_fill_takes_one_area_and_the_eraser_makes_floor(studio):
    studio.type("f")
    studio.pick_option("crate")
    studio.click_world((8.5, 6.5))
    assert tiles_of(studio, "=") == {(x, y) for x in range(7, 11) for y in (6, 7)}
    studio.type("e")
    studio.drag((7.5, 6.5), (10.5, 6.5))
    assert tiles_of(studio, "=") == {(x, 7) for x in range(7, 11)}


def test_escape_takes_back_a_stroke_and_then_the_tool(studio):
    studio.type("b")
    studio.drag((2.5, 9.5), (6.5, 9.5), release=False)
    studio.press("Esc")
    assert not studio.workspace.history.canUndo()
    studio.press("Esc")
    assert studio.window.commands["Select"].isChecked()


def test_a_wall_painted_over_an_agent_moves_it_and_its_start(studio):
    studio.type("b")
    studio.click_world((3.5, 3.5))
    assert studio.session.trouble == ""
    assert level(studio)["agents"][0]["at"] == list(studio.world.agents["walker"].at) != [3.5, 3.5]


def test_an_agent_is_placed_given_a_patrol_and_walks_it(studio):
    studio.type("g")
    studio.pick_option("walker")
    studio.drag((2.4, 9.6), (2.5, 12))
    studio.type("p")
    for point in ((2.5, 12), (5.5, 12)):
        studio.click_world(point)
    assert labels(level(studio)["agents"][2]) == {
        "id": "walker_2",
        "archetype": "walker",
        "at": [2.5, 9.5],
        "facing": 90,
        "patrol": "walker_2_round",
    }
    studio.run(4)
    assert studio.world.agents[studio.placed("walker_2")].at == pytest.approx((5.5, 12), abs=0.3)


def test_placing_in_a_wall_is_refused_with_the_reason(studio):
    studio.type("g")
    studio.click_world((8.5, 6.5))
    assert studio.window.statusBar().currentMessage() == "Nothing can be placed in a wall tile."


def test_an_agent_is_moved_turned_duplicated_and_deleted(studio):
    studio.drag((9, 11.5), (13.1, 9.9))
    studio.drag((13, 8.6), (16, 10))
    assert studio.world.agents["player"].at == (13, 10)
    assert studio.world.agents["player"].facing == level(studio)["agents"][1]["facing"] == 0
    studio.press("Ctrl+D")
    assert list(studio.world.agents) == ["walker", "player", studio.placed("player_2")]
    studio.press("Del")
    assert list(studio.world.agents) == ["walker", "player"]


def test_waypoints_are_inserted_on_a_leg_and_the_patrol_goes_with_the_last(studio):
    QTest.mouseDClick(studio.view, LEFT, PLAIN, studio.pixel((12.5, 3.5)))
    assert level(studio)["patrols"]["beat"]["points"] == [[3.5, 3.5], [12.5, 3.5], [14.5, 3.5]]
    for point in ((12.5, 3.5), (14.5, 3.5), (3.5, 3.5)):
        studio.click_world(point)
        studio.press("Del")
    assert (level(studio)["patrols"], "patrol" in level(studio)["agents"][0], studio.session.trouble) == (
        {},
        False,
        "",
    )


def test_a_patrol_is_shown_as_it_is_walked_and_a_blocked_leg_is_marked(studio):
    studio.type("l")
    studio.drag((8.5, 1.5), (8.5, 5.5))
    (leg,) = PatrolRoutes().legs(studio.world, "beat")
    assert leg.walkable
    assert max(y for _, y in leg.corners) > 8
    studio.drag((8.5, 8.5), (8.5, 12.5))
    assert [leg.walkable for leg in PatrolRoutes().legs(studio.world, "beat")] == [False]


def test_markers_and_zones_can_be_asked_about(studio):
    studio.type("m")
    studio.click_world((6.5, 3.5))
    studio.type("z")
    studio.drag((5, 5), (2, 2))
    studio.fill("Id", "yard")
    mind = studio.world.agents["walker"].mind
    marker = repr(studio.placed("marker"))
    facts = f"in_zone(self, 'yard') and not in_zone({marker}, 'yard') and distance(self, {marker}) == 3"
    assert compile_expression(facts, "condition", mind.plan.keys).run(mind)
    studio.view.setFocus()
    studio.type("v")
    studio.drag((5, 5), (7, 6))
    assert level(studio)["zones"] == [{"id": "yard", "at": [2, 2], "size": [5, 4]}]


def test_a_level_is_resized_with_its_walls_but_not_over_an_agent(studio):
    studio.click_asset(ROOM)
    studio.fill("Columns", "20")
    assert level(studio)["tiles"][:2] == ["#" * 20, "#" + "." * 18 + "#"]
    studio.fill("Rows", "9")
    assert "would cut off player" in studio.window.statusBar().currentMessage()
    assert (studio.world.grid.columns, studio.world.grid.rows) == (20, 14)


def test_resizing_an_open_level_adds_only_floor():
    assert resized({"tiles": [".,", "~."]}, 3, 3)["tiles"] == [".,.", "~..", "..."]
