"""Steering, playing and the world's tools, on keyboards that are not American."""
# ruff: noqa: RUF001

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QLabel

from runtime.player.keyboard.positions import US
from studio.editors.world.installed import POKING_TOOLS, TOOLS
from studio.editors.world.steering import WASD
from studio.editors.world.tool_keys import PLAY, SELECT, tool_key
from tests.support.keyboards import DVORAK, FRENCH, RUSSIAN


@pytest.mark.parametrize(("layout", "shown"), [(FRENCH, "ZQSD"), (DVORAK, ",AOE")])
def test_the_keys_in_the_place_of_wasd_steer_from_the_world_and_the_tree(layout, shown, studio, use_layouts):
    typist, scout = use_layouts(layout), studio.world.agents["scout"]
    assert any(
        f"{shown} or right-click" in label.text() for label in studio.window.world.findChildren(QLabel)
    )
    for widget in (studio.view, studio.canvas):
        widget.setFocus()
        offer = typist.event(QEvent.Type.ShortcutOverride, "W")
        offer.ignore()
        QApplication.sendEvent(widget, offer)
        assert offer.isAccepted()
        start = scout.at
        typist.hold("W", studio.run, 0.1)
        studio.run(0.1)
        assert scout.at == pytest.approx((start[0], start[1] - 0.4))


def test_play_here_follows_a_switch_to_a_layout_with_no_t(studio, use_layouts):
    use_layouts(RUSSIAN, US)
    studio.view.setFocus()
    action = studio.window.commands["Play here"]
    assert (action.shortcut().toString(), "(Е)" in action.toolTip()) == ("Е", True)
    use_layouts(US, RUSSIAN)
    studio.press("T")
    assert studio.view.controls.is_active


@pytest.mark.parametrize(("layout", "moved"), [(US, ""), (FRENCH, "Z"), (DVORAK, "E"), (RUSSIAN, None)])
def test_each_tool_has_a_key_of_its_own_that_does_not_steer(layout, moved, use_layouts):
    use_layouts(layout)
    letters = [PLAY, SELECT, *(tool.key for tool in (*TOOLS, *POKING_TOOLS))]
    keys = [tool_key(letter) for letter in letters]
    free = {plain.upper() for place, (plain, _) in layout.items() if place not in WASD} - set(",.[]")
    assert len(set(keys)) == len(keys) and set(keys) <= free
    if moved is not None:
        assert "".join(letter for letter, key in zip(letters, keys, strict=True) if letter != key) == moved
