"""Running the game and watching it."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from runtime import WriteKey
from tests.support.designer import LEFT, PLAIN, RIGHT


def test_it_opens_on_a_guard_whose_tree_lights_up(studio):
    studio.run(2)
    assert studio.window.context.selection.agent == "north"
    assert studio.lit() == ["guard", "calm", "patrol", "walk"]
    assert studio.canvas.nodes["chase"].marks.highlight.refused_by == "sees"
    assert studio.canvas.nodes["next"].marks.highlight.outcome == "success"
    assert studio.keys_shown()["waypoint"] == "(18.5, 1.5)"


def test_a_clicked_guard_shows_its_chase_in_every_panel(studio):
    studio.click_world(studio.world.agents["gate"].at)
    studio.click_world((14.5, 19.5), RIGHT)
    studio.run(4)
    assert studio.lit()[:2] == ["guard", "chase"]
    assert studio.keys_shown().items() >= {"target": "scout", "state": "alert"}.items()
    assert [stretch.name for stretch in studio.window.timeline.lanes["gate"].stretches] == ["Patrol", "Chase"]
    assert ["Chase takes over", "after: target ← scout"] in [
        row[1:] for row in studio.bring_up("log").table.texts()
    ]


def test_keys_steer_the_scout_until_let_go_or_the_focus_leaves(studio):
    scout = studio.world.agents["scout"]
    QTest.keyPress(studio.view, Qt.Key.Key_D)
    studio.run(0.5)
    QTest.keyRelease(studio.view, Qt.Key.Key_D)
    studio.run(0.5)
    assert scout.at == pytest.approx((7.5, 22.5))
    studio.window.context.selection.inspect(None)  # While paused, the arrows would move what is selected.
    QTest.keyPress(studio.view, Qt.Key.Key_Up)
    studio.run(0.25)
    studio.canvas.setFocus()
    studio.run(0.5)
    assert scout.at == pytest.approx((7.5, 21.5))


def test_play_pause_step_and_restart(studio, qtbot):
    studio.click_tool("play")
    qtbot.waitUntil(lambda: studio.world.frame > 5)
    studio.press("Space")
    paused_at = studio.world.frame
    qtbot.wait(80)
    studio.press("F10")
    studio.click_tool("step")
    assert studio.world.frame == paused_at + 2
    studio.click_tool("restart")
    assert (studio.world.frame, studio.world.agents["north"].walked) == (0, 0)


@pytest.mark.parametrize("keys, frames", [("", 30), ("]", 60), ("[", 15)])
def test_speed_scales_the_frames_run_in_half_a_second(studio, monkeypatch, keys, frames):
    now = [0.0]
    monkeypatch.setattr("runtime.player.running.clock.perf_counter", lambda: now[0])
    studio.type(keys)
    studio.session.play()
    for _ in range(8):
        now[0] += 1 / 16
        studio.session._tick()
    assert studio.world.frame == frames


def test_the_studio_runs_the_same_simulation_as_the_command(studio, skulk):
    studio.run(10)
    assert studio.world.state_hash() in skulk("run", "practice", "--json")[1]


def test_a_subtree_opens_in_a_tab_and_is_lit_too(studio):
    studio.session.send(WriteKey("north", "last_seen", [6.5, 1.5]))
    QTest.mouseDClick(studio.canvas.viewport(), LEFT, PLAIN, studio.canvas.position_of("spots"))
    studio.run(0.5)
    assert studio.window.trees.file == "trees/search.json"
    assert studio.lit() == ["search", "visit", "look", "around"]
    assert studio.keys_shown()["search claim (team)"] == "north"


def test_a_cone_is_drawn_up_to_a_wall_and_not_beyond(studio):
    studio.drag(studio.handle("half_angle"), (6.5, 6))
    for name in ("patrols", "labels"):
        studio.window.commands[name].trigger()
    with_cones = studio.view.grab().toImage()
    studio.window.commands["cones"].trigger()
    without = studio.view.grab().toImage()
    lit, shaded = studio.pixel((9, 4)), studio.pixel((10.5, 4.5))
    assert with_cones.pixel(lit) != without.pixel(lit)
    assert with_cones.pixel(shaded) == without.pixel(shaded)


def test_a_crowd_is_drawn(open_studio, starter):
    level = json.loads((starter / "levels/yard.json").read_text())
    level["agents"] += [{"id": f"n{n}", "archetype": "sentry", "at": [2.5, 10.5]} for n in range(200)]
    (starter / "levels/yard.json").write_text(json.dumps(level))
    studio = open_studio(starter)
    assert studio.view.grab().toImage().pixelColor(studio.pixel((2.5, 10.5))).name() == "#f0605d"


def test_wasd_also_steers_while_the_tree_has_the_focus(studio):
    studio.click_node("rest")
    QTest.keyPress(studio.canvas, Qt.Key.Key_D)
    studio.run(0.25)
    QTest.keyRelease(studio.canvas, Qt.Key.Key_D)
    studio.run(0.25)
    assert studio.world.agents["scout"].at == pytest.approx((6.5, 22.5))


def test_in_play_the_tree_is_lit_again_when_its_agent_acts_and_not_in_every_frame(studio, monkeypatch):
    context, told, ticks = studio.window.context, [], iter(range(10**6))
    monkeypatch.setattr("studio.running.watching.monotonic", lambda: next(ticks))
    session, agent = studio.session, context.selection.agent
    session.play()
    context.watching.advanced.connect(lambda: told.append(studio.world.frame - 1))
    for _ in range(300):
        session.run.advance()
        session.advanced.emit()
    assert told == sorted({event.frame for event in studio.world.events(agent)}) and 1 < len(told) < 30
    session.play(False)
    assert told[-1] == 299, "a pause brings it up to date"
