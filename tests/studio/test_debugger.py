"""Moving through a run: the timeline, breakpoints, stepping and Why."""

import json
import shutil

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from runtime import GoTo
from runtime.debugging.breakpoints import Breakpoint
from tests.support.debugging import banner, click_text, frame, marks_of
from tests.support.designer import LEFT, PLAIN, RIGHT
from tests.support.worlds import SAMPLES


def test_scrubbing_moves_the_world_tree_keys_and_senses_together(chased):
    now = chased.world.agents["gate"].at
    chased.scrub(60)
    assert abs(frame(chased) - 60) <= 2 and banner(chased).startswith("Looking back 4.0 s")
    assert chased.world.agents["gate"].at == (20.5, 18.5) != now
    assert chased.lit()[:2] == ["guard", "calm"] and chased.keys_shown()["target"] == "none"
    assert chased.bring_up("senses").table.texts() == []
    chased.scrub(166)
    assert chased.window.pages["Senses"].table.texts() == [["sees scout", "for 1.0 s"]]
    chased.bring_up("blackboard")
    assert chased.lit()[:2] == ["guard", "chase"] and chased.keys_shown()["target"] == "scout"
    chased.press("Ctrl+End")
    assert chased.session.run.is_live and chased.world.agents["gate"].at == now and banner(chased) == ""


def test_playing_from_the_past_plays_it_back_and_then_goes_on_live(chased):
    live = chased.world
    chased.scrub(280)
    chased.run(1)
    assert chased.world is live and frame(chased) in range(338, 343) and chased.session.run.ghost is None


def test_a_mark_on_the_timeline_goes_to_its_event_and_a_clicked_key_is_plotted(chased):
    timeline = chased.window.timeline
    assert timeline.plot.values == [(0, 0), (106, 2)], "the enum, from calm to alert"
    chased.click(
        chased.window.blackboard.listing.viewport(),
        QPoint(
            40,
            chased.window.blackboard.listing.visualItemRect(chased.window.blackboard.rows["patience"])
            .center()
            .y(),
        ),
    )
    assert timeline.plot.values == [(0, 0.6)]
    marks = marks_of(timeline, "gate")
    chased.click(timeline, next(at for mark, at in marks if mark.kind == "saw").toPoint())
    assert (frame(chased), banner(chased)) == (106, "gate · sees scout")
    assert "Sees scout" in chased.why()


def test_a_breakpoint_set_before_starting_stops_at_its_node_and_is_remembered(open_studio, qtbot):
    first = open_studio()
    first.click_node("chase")
    first.press("F9")
    assert first.canvas.nodes["chase"].marks.stops == (("chase", True),)
    studio = open_studio()
    studio.session.send(GoTo("scout", (14.5, 19.5)))
    studio.session.set_speed(8)
    studio.click_tool("play")
    qtbot.waitUntil(lambda: not studio.session.playing)
    assert (frame(studio), banner(studio)) == (106, "Breakpoint: gate · Chase starts")
    assert studio.window.context.selection.agent == "gate" and studio.lit() == ["guard", "chase"]
    assert studio.keys_shown()["shout (team)"] == "not yet", "Shout fires later in this frame"
    assert studio.bring_up("breakpoints").table.texts() == [["", "Chase starts · guard", "everyone", "1 hit"]]
    qtbot.wait(60)
    assert studio.session.run.recording.end == 107, "no timer runs on while paused"


def test_a_breakpoint_is_narrowed_disabled_and_removed_in_its_panel(studio):
    studio.click_node("next")
    studio.press("F9")
    panel, points = studio.bring_up("breakpoints"), studio.window.context.breakpoints
    studio.choose_in(panel.moment, "success")
    studio.choose_in(panel.who, "every lookout")
    for field, text in ((panel.condition, "waypont"), (panel.from_hit, "2")):
        studio.click(field)
        studio.press("Ctrl+A")
        studio.type(text + "\r")
    assert 'did you mean "waypoint"' in panel.table.texts()[0][2]
    studio.click(panel.condition)
    studio.press("Ctrl+A")
    studio.type("waypoint\r")
    assert points.points == [Breakpoint("success", "next", "trees/guard.json", "", "lookout", "waypoint", 2)]
    studio.run(9)
    assert banner(studio) == "Breakpoint: gate · Next Waypoint succeeds" and 120 < frame(studio) < 300
    studio.click_cell(panel.table, 0, 0)
    studio.run(9)
    assert studio.session.run.is_live and studio.canvas.nodes["next"].marks.stops == (("next", False),)
    studio.refocus()
    studio.press("Del")
    assert points.points == []


def test_breakpoints_follow_renames_and_those_of_format_1_still_load(open_studio, starter, monkeypatch):
    studio = open_studio(starter)
    points = studio.window.context.breakpoints
    points.path.parent.mkdir()
    shutil.copy(SAMPLES / "breakpoints-1.json", points.path)
    studio.window.files.reload()
    assert [(one.on, one.from_hit) for one in points.points] == [("entry", 1), ("key", 3), ("stimulus", 1)]
    monkeypatch.setattr(QInputDialog, "getText", lambda *arguments, **more: ("watch", True))
    studio.click_asset("trees/sentry.json")
    studio.press("F2")
    assert points.points[0].file == "trees/watch.json"
    studio.press("Ctrl+Z")
    assert json.loads(points.path.read_text())["breakpoints"][0]["file"] == "trees/sentry.json"


def test_stepping_node_by_node_both_ways_shows_the_keys_at_each(chased):
    chased.session.seek_frame(106)
    steps = []
    for _ in range(7):
        chased.press("F11")
        steps.append((banner(chased).removeprefix("gate · "), chased.keys_shown()["state"]))
    assert steps == [
        ("Chase takes over", "calm"),
        ("Next Waypoint is aborted", "calm"),
        ("Walk round is aborted", "calm"),
        ("Patrol is aborted", "calm"),
        ("Chase starts", "alert"),
        ("Shout starts", "alert"),
        ("Shout succeeds", "alert"),
    ]
    assert frame(chased) == 106 and [line.part for line in chased.canvas.selected()] == ["shout"]
    for expected in reversed(steps[:-1]):
        chased.press("Shift+F11")
        assert (banner(chased).removeprefix("gate · "), chased.keys_shown()["state"]) == expected


def test_stepping_by_frame_and_by_decision_both_ways(studio, qtbot):
    decisions = []
    for _ in range(3):
        studio.press("F8")
        qtbot.waitUntil(lambda: not studio.session.playing)
        decisions.append((frame(studio), studio.world.agents["north"].task))
    assert [task for _, task in decisions] == ["Wait", "Move To", "Wait"]
    assert decisions[2][0] > 400, "it ran on until there was one"
    for expected in reversed(decisions[:-1]):
        studio.press("Shift+F8")
        assert (frame(studio), studio.world.agents["north"].task) == expected
    studio.press("F10")
    studio.press("F10")
    studio.press("Ctrl+F10")
    assert frame(studio) == decisions[0][0] + 1


def test_why_links_to_the_frame_the_node_and_the_place_and_back(chased):
    assert "gate saw scout, 8.5 m away" in chased.why()
    click_text(chased, "Chase took over")
    assert frame(chased) == 106 and [line.part for line in chased.canvas.selected()] == ["chase"]
    click_text(chased, "Back to frame 300")
    assert chased.session.run.is_live
    chased.click_node("rest")
    assert chased.why().startswith("Not running Wait, because\nIt is inside Patrol.")
    chased.click_world(chased.world.agents["north"].at)
    before = chased.view.grab().toImage()
    click_text(chased, "The wall tile at")
    assert chased.view.grab().toImage() != before


def test_right_clicking_an_agent_asks_why_it_is_not_seen(studio):
    studio.run(1)
    studio.click_world(studio.world.agents["west"].at, RIGHT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(menu.actions()[0]).center())
    assert studio.why().startswith("Cannot see west, because\nwest is on the team guards, which is friendly")


def test_names_stay_text_in_why(studio):
    studio.click_node("calm")
    studio.fill("Name", "<b>x</b> &lt;")
    studio.run(1)
    assert "<b>x</b> &lt; was the first branch" in studio.why()
