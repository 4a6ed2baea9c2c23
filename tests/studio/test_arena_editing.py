"""The generator's form, and the weapons grid."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from runtime import open_project
from runtime.features.combat.weapons import abilities_of
from tests.support.grids import click_cell, type_in_cell

LEVEL, TABLE = "levels/arena.json", "tables/weapons.csv"


@pytest.fixture
def arena(open_studio):
    return open_studio("arena")


def test_the_world_previews_the_generator_and_a_baked_level_can_be_drawn_on(arena):
    workspace, maps = arena.window.context.workspace, [arena.world.grid.tiles.tobytes()]
    arena.view.setFocus()
    arena.press("B")
    arena.click_world((20.5, 20.5))
    assert "bake it" in arena.window.statusBar().currentMessage() and not workspace.unsaved
    arena.click_asset(LEVEL)
    for change in (lambda: arena.fill("Size", "40"), lambda: arena.click(arena.inspector.button("Seed"))):
        change()
        arena.run(0.05)
        maps.append(arena.world.grid.tiles.tobytes())
    arena.click(arena.inspector.button("Bake to an editable level"))
    arena.run(0.05)
    workspace.check()
    assert len(set(maps)) == 3 and arena.world.grid.tiles.tobytes() == maps[-1] and workspace.problems == []
    assert "generator" not in workspace.document(LEVEL) and len(arena.world.agents) == 5
    arena.click_world((18.5, 18.5))
    assert workspace.document(LEVEL)["tiles"][18][18] == "#"


def test_dragging_a_fighter_leaves_the_level_alone(arena):
    at = arena.world.agents["bot 2"].at
    arena.drag(at, (28, 28))
    assert not arena.window.context.workspace.unsaved and arena.window.context.selection.agent == "bot 2"


def test_a_cell_is_edited_live_marked_when_wrong_undone_and_saved(arena, tmp_path):
    workspace, model = arena.window.context.workspace, arena.window.tables.model
    arena.click_asset(TABLE)
    type_in_cell(arena, "bit_gun", "range", "8,5")
    assert abilities_of(arena.world.agents["bot 1"].spec)["bit_gun"].range == 8.5
    index = type_in_cell(arena, "burst_rifle", "speed", "fast")
    workspace.check()
    assert "expected a number" in model.data(index, 3) and "row 4, column E" in arena.session.trouble
    assert arena.window.tables.hint.text() == 'speed: expected a number, got "fast"'
    arena.press("Ctrl+Z")
    workspace.save_as(tmp_path / "mine")
    assert open_project(tmp_path / "mine").documents[TABLE] == workspace.document(TABLE)
    assert (model.text(1, 3), model.text(3, 4)) == ("8,5", "55")


def test_the_grids_edges_give_each_heading_and_name_wherever_those_are(arena):
    model = arena.window.tables.model
    arena.click_asset(TABLE)
    model.replace("Rearrange", [["Guns"], *(row[::-1] for row in model.rows)])
    last = len(model.rows[1]) - 1
    assert model.headerData(last, Qt.Orientation.Horizontal).endswith("\nname")
    assert model.headerData(2, Qt.Orientation.Vertical) == "3  bit_gun"


def test_rows_and_columns_are_added_pasted_and_deleted(arena):
    editor = arena.window.tables
    arena.click_asset(TABLE)
    editor.columns.aboutToShow.emit()
    next(action for action in editor.columns.actions() if action.text() == "lead").trigger()
    click_cell(arena, "bit_gun", "lead")
    QApplication.clipboard().setText("1\r\n0.5\r\n")
    arena.press("Ctrl+V")
    click_cell(arena, "sonic_guitar", "name")
    arena.press("Ctrl+Del")
    arena.run(0.05)
    abilities = abilities_of(arena.world.agents["bot 1"].spec)
    assert [one.lead for one in abilities.values()] == [1, 0.5, 0, 0, 0]


def test_typing_a_rows_new_name_renames_it_everywhere_in_one_step(arena):
    workspace, editor = arena.window.context.workspace, arena.window.tables
    arena.click_asset(TABLE)
    row = [row[0] for row in editor.model.rows].index("bit_gun")
    editor.model.setData(editor.model.index(row, 0), "pea_gun")
    workspace.check()
    assert "scenarios/better_weapon.json" in workspace.unsaved and not workspace.problems
    workspace.history.undo()
    assert not workspace.unsaved
