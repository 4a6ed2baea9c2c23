"""Inspecting, poking and profiling a run."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from runtime import WriteKey
from tests.support.debugging import frame
from tests.support.designer import LEFT, PLAIN


def double_click_value(studio, label):
    board = studio.window.blackboard
    board.listing.scrollToItem(board.rows[label])
    at = QPoint(board.listing.width() - 40, board.listing.visualItemRect(board.rows[label]).center().y())
    studio.click(board.listing.viewport(), at)
    QTest.mouseDClick(board.listing.viewport(), LEFT, PLAIN, at)


def test_a_key_shows_its_history_and_can_be_typed_over(chased):
    board = chased.window.blackboard
    row = board.listing.visualItemRect(board.rows["target"]).center().y()
    chased.click(board.listing.viewport(), QPoint(40, row))
    assert [board.rows["target"].child(0).text(cell) for cell in (0, 1)] == ["1.8 s · sight", "scout"]
    for text in ("soon", "2,5"):
        double_click_value(chased, "patience")
        chased.press("Ctrl+A")
        chased.type(text + "\r")
        QApplication.processEvents()
    assert chased.world.history[1:] == [(300, WriteKey("gate", "patience", 2.5))]
    assert "patience was not changed: Type a number" in chased.window.statusBar().currentMessage()


def test_a_key_that_holds_a_name_is_poked_from_a_list_of_those_that_exist(chased):
    for label, offered, chosen in (
        ("target", {"none", *chased.world.entities}, "west"),
        ("target", {"none", *chased.world.entities}, "none"),
        ("state", set(chased.window.context.tree_snapshot.keys["state"].spec.type.values), "calm"),
    ):
        double_click_value(chased, label)
        listing = QApplication.activePopupWidget().listing
        assert {listing.topLevelItem(row).text(0) for row in range(listing.topLevelItemCount())} == offered
        chased.pick_exactly(chosen)
    assert [command for _, command in chased.world.history[1:]] == [
        WriteKey("gate", "target", "west"),
        WriteKey("gate", "target", None),
        WriteKey("gate", "state", "calm"),
    ]


def test_an_actor_that_is_not_in_the_world_is_not_poked_in(chased):
    chased.window.blackboard.poke("target", "nobody")
    assert "there is no nobody in the world" in chased.window.statusBar().currentMessage()
    assert not chased.world.history[1:]


def test_pokes_are_recorded_commands_and_leave_the_project_alone(studio, monkeypatch):
    studio.view.setFocus()
    studio.press("C")
    studio.drag(studio.world.agents["west"].at, (3.5, 5.5))
    studio.press("N")
    studio.click_world((8.5, 1.5))
    studio.press("X")
    studio.drag((10.5, 16.5), (16.5, 16.5))
    monkeypatch.setattr(QDialog, "exec", lambda dialog: True)
    studio.window.commands["spawn_many"].trigger()
    assert (
        studio.world.agents["west"].at == pytest.approx((3.5, 5.5), abs=0.1)
        and len(studio.world.agents) == 29
    )
    studio.run(0.1)
    assert "north heard the noise" in studio.why()
    studio.press("F4")
    QTest.keyPress(studio.view, Qt.Key.Key_A)
    studio.run(0.5)
    QTest.keyRelease(studio.view, Qt.Key.Key_A)
    assert studio.lit() == [] and studio.world.agents["north"].at[0] < 6
    studio.press("F4")
    studio.run(0.1)
    assert studio.lit() != []
    studio.window.commands["kill"].trigger()
    studio.run(0.1)
    assert "north" not in studio.world.agents and not studio.workspace.unsaved
    hashed, end = studio.world.state_hash(), frame(studio)
    studio.session.seek_frame(0)
    studio.session.resume()
    studio.session.step(end)
    assert studio.world.state_hash() == hashed


def test_the_agents_list_and_the_log_are_filtered(chased):
    agents = chased.bring_up("agents")
    chased.click(agents.search)
    chased.type("guard search")
    assert agents.table.texts() == [["west", "Search › Move To"]]
    chased.click_cell(agents.table, 0)
    log = chased.bring_up("log")
    for name in ("nodes", "all agents"):
        chased.click(log.chips[name])
    chased.click(log.search)
    chased.type("shout")
    assert [row[1] for row in log.table.texts()][:2] == [
        "gate: shout fires, with (12.2, 20.3)",
        "west: uses up shout",
    ]
    chased.click_cell(log.table, 0)
    assert (frame(chased), chased.window.context.selection.agent) == (106, "gate")


def test_a_condition_that_is_tested_again_and_again_does_not_flood_the_log(studio):
    studio.run(20)
    assert sum("refuses" in row[1] for row in studio.bring_up("log").table.texts()) == 3


def test_a_run_time_mistake_is_listed_in_problems_and_leads_to_its_frame(studio):
    studio.run(2)
    studio.workspace.set_value("Wall", "levels/practice.json", ("patrols", "keep", "points", 1), [0.5, 0.5])
    studio.run(1)
    studio.window.context.analysis.catch_up()
    problems = studio.bring_up("problems")
    row = problems.topLevelItem(problems.topLevelItemCount() - 1)
    assert row.text(1).startswith("north gets nowhere: Move To has failed 5 times")
    studio.click_row(problems, row)
    assert frame(studio) == 129 and studio.why().startswith("Warning")


def test_a_click_on_a_spike_goes_to_its_frame(studio, monkeypatch):
    studio.run(1)
    clock = iter(range(99))
    with monkeypatch.context() as patched:
        patched.setattr("runtime.world.world.work_clock", lambda: next(clock))
        studio.session.step()
    studio.run(2)
    stats = studio.window.stats
    assert stats.worst_frame == 60 and all(
        float(figure.text().split()[1]) > 0 for figure in stats.figures[:5]
    )
    studio.click(stats.plot, stats.plot.middle_of(stats.frames.index(60)).toPoint())
    assert frame(studio) == 60


def test_the_node_profile_counts_times_sorts_and_heats_without_changing_the_run(studio, skulk):
    profile = studio.bring_up("profile")
    studio.run(10)
    studio.window.context.analysis.catch_up()
    rows = {row[0]: row[1:] for row in profile.table.texts()}
    walks = [event for event in studio.world.events() if (event.kind, event.subject) == ("start", "walk")]
    assert rows["Move To · guard"][0] == str(len(walks)) and float(rows["Move To · guard"][-1]) > 0
    titles = profile.table.header()
    studio.click(titles.viewport(), QPoint(titles.sectionViewportPosition(5) + 20, 5))
    assert profile.table.texts()[0][5] == "3"
    studio.click(profile.heat)
    assert (studio.canvas.nodes["chase"].marks.heat, studio.canvas.nodes["walk"].marks.heat) == (1, 0)
    assert studio.world.state_hash() in skulk("run", "practice", "--json")[1]
    studio.click(profile.heat)
    assert studio.canvas.nodes["chase"].marks.heat == 0


@pytest.mark.parametrize("overlay", ["walk grid", "tasks"])
def test_an_overlay_is_drawn_in_the_past_too(chased, overlay):
    chased.scrub(200)
    before = chased.view.grab().toImage()
    chased.window.commands[overlay].trigger()
    assert chased.view.grab().toImage() != before


def test_the_answer_that_is_chosen_in_why_stays_in_view_while_looking_back(chased):
    why = chased.bring_up("why")

    def in_view():
        why.refresh()
        start, end = (
            why.cursorForPosition(at).position() for at in (QPoint(), why.viewport().rect().bottomRight())
        )
        return chased.why()[start:end]

    chased.scrub(40)
    assert "Cannot see scout" not in in_view()
    chased.choose_in(why.contents, "Cannot see scout")
    assert "Cannot see scout" in in_view()
    chased.scrub(20)
    assert "Cannot see scout" in in_view()
