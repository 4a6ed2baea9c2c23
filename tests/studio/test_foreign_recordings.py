"""The studio on a recording whose types, events and level this install does not have."""

import pytest

from runtime.debugging.reading import read_recording
from tests.support.debugging import banner
from tests.support.foreign import write_foreign


@pytest.fixture
def viewing(open_studio, tmp_path):
    studio = open_studio("blank")
    studio.window.recordings.view(read_recording(write_foreign(tmp_path / "drones.skulkrec")), "drones")
    studio.click_cell(studio.bring_up("agents").table, 0)
    return studio


def test_its_tree_keys_timeline_log_and_why_work(viewing):
    viewing.scrub(45)
    viewing.bring_up("blackboard")
    assert viewing.lit() == ["root", "hunt"] and viewing.keys_shown()["alarm"] == "true"
    assert "drone's radar set alarm to true" in viewing.why()
    assert [one.name for one in viewing.window.timeline.lanes["drone"].stretches] == ["Hover", "Hunt"]
    log = viewing.bring_up("log")
    assert "ping" in [event.kind for event in log.table.items]
    viewing.click(log.chips["other"])
    assert "ping" not in [event.kind for event in log.table.items]


def test_controls_that_it_cannot_serve_say_why(viewing):
    documents = viewing.workspace.project.documents
    for name in ("resume", "restart", "play_game"):
        assert viewing.window.commands[name].reason == "it has no level to run"
    assert "for viewing only" in banner(viewing) and not viewing.window.run_bar.button.isVisible()
    viewing.click(viewing.view)
    for key in "WGPMZ":
        viewing.press(key)
        viewing.click(viewing.view)
    viewing.press("Ctrl+R")
    viewing.run(2)
    assert viewing.workspace.project.documents == documents
    assert viewing.session.run.is_at_the_end and not viewing.world.has_level
