"""Placing a checkpoint."""

from PySide6.QtCore import QPoint


def test_a_zone_is_drawn_and_made_a_checkpoint_and_that_can_be_undone(open_studio, starter):
    studio = open_studio(starter, "build")
    studio.click_level_tool("Draw zone")
    studio.drag((8, 2), (11, 5))
    [own] = studio.world.level.zones
    box = studio.inspector.field("Checkpoint")
    studio.click(box, QPoint(8, box.height() // 2))
    assert studio.world.level.zones[own].checkpoint
    studio.press("Ctrl+Z")
    assert not studio.world.level.zones[own].checkpoint
