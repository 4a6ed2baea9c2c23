"""Unfolding the timeline's lanes, and searching the run."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from runtime import WriteKey
from studio.debugger.timeline import search_bar
from studio.debugger.timeline.painting import name_left
from tests.support.debugging import frame
from tests.support.designer import LEFT, SHIFT


def names(timeline):
    return [row.track.part.title if row.track else row.id.agent for row in timeline.rows]


def place(timeline, name):
    row, top = timeline.tops[timeline.rows[names(timeline).index(name)].id]
    return QPoint(name_left(row) - 8, top + 7)


def test_a_lane_unfolds_by_mouse_and_keys_to_show_each_pass_of_a_loop_inside_a_search(studio):
    timeline = studio.bring_up("timeline")
    studio.session.send(WriteKey("north", "last_seen", list(studio.world.agents["north"].at)))
    studio.run(9)
    timeline.refresh()
    lanes, height = names(timeline), timeline.height()
    studio.click(timeline, place(timeline, "north"))
    assert names(timeline)[lanes.index("north") :][:3] == ["north", "Guard", "Search"]
    for keys in ("Down", "Down", "Return", "Down", "+", "Down"):
        studio.press(keys)
    (loop,) = (row for row in timeline.rows if row.id == timeline.current)
    assert [span.outcome for span in loop.track.spans][:2] == ["success", "success"]
    assert studio.window.context.selection.subject.file == "trees/search.json"
    assert timeline.height() > height and loop.id in timeline.tops
    studio.session.seek_frame(1)
    studio.press("Ctrl+Right")
    assert frame(studio) == loop.track.spans[1].start
    at = QPoint(round(timeline.scale.x(30)), timeline.tops[loop.id][1] + 7)
    QApplication.sendEvent(timeline, QHelpEvent(QEvent.Type.ToolTip, at, timeline.mapToGlobal(at)))
    assert f"Search succeeded<br>frames 0 to {loop.track.spans[0].end}" in QToolTip.text()
    for keys in ("Up", "Up", "Up", "Up", "-"):
        studio.press(keys)
    assert names(timeline) == lanes and timeline.height() == height
    QTest.mouseClick(timeline, LEFT, SHIFT, place(timeline, "north"))
    assert "Look around" in names(timeline)


def test_a_search_goes_from_match_to_match_for_the_watched_agent_or_any(studio, qtbot):
    for agent, seconds in (("north", 1), ("west", 1), ("north", 1)):
        studio.run(seconds)
        studio.session.send(WriteKey(agent, "patience", 9))
        studio.run(0.5)
        studio.session.send(WriteKey(agent, "patience", 1))
    bar, selection = studio.window.timeline.search_bar, studio.window.context.selection
    selection.watch("north")
    studio.press("Ctrl+Shift+F")
    studio.type("patience > 5 and targt is unset")
    studio.press("Return")
    assert bar.status.text().startswith('column 18: unknown key "targt"')
    studio.press("Ctrl+A")
    studio.type("patience > 5 and target is unset")
    for keys, expected in (("Return", 60), ("F3", 240), ("F3", 240), ("Shift+F3", 60)):
        studio.press(keys)
        qtbot.waitUntil(lambda: bar.search.is_done)
        assert frame(studio) == expected and studio.world.agents["north"].keys["patience"] == 9
    assert bar.status.text() == "1 of 2 · frames 60–89"
    studio.click(bar.anyone)
    studio.click(bar.buttons["next"])
    qtbot.waitUntil(lambda: bar.search.is_done)
    assert (frame(studio), selection.agent, len(bar.search.found[""])) == (150, "west", 3)


def test_a_long_search_shows_its_progress_and_can_be_stopped_and_taken_up_again(studio, qtbot, monkeypatch):
    monkeypatch.setattr(search_bar, "_BUDGET", 0.001)
    studio.run(4)
    bar = studio.window.timeline.search_bar
    studio.click(studio.window.timeline.search_button)
    studio.type("time() > 3.5")
    studio.press("Return")
    assert "% · 0 found" in bar.status.text()
    studio.press("Esc")
    reached = bar.search.frame
    qtbot.wait(30)
    assert bar.search.frame == reached < 200 and bar.status.text().startswith("Stopped at")
    studio.click(bar.buttons["first"])
    qtbot.waitUntil(lambda: frame(studio) == 211)
