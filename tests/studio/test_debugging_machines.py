"""The debugger's panels and the scenario editor, on a state machine."""

import pytest

from runtime import WriteKey
from runtime.scenarios.series import Series
from tests.support.debugging import banner, frame, marks_of
from tests.support.graph_user import GraphUser
from tests.support.machines import MACHINE_KEYS, guard
from tests.support.scenarios import FILE, expect, finished, runs, scenario
from tests.support.trees import tree


@pytest.fixture
def watching(studio):
    """The gate guard is watched, and has a machine for its tree."""
    keys = studio.workspace.document("trees/guard.json").get("keys", {}) | MACHINE_KEYS
    made = studio.workspace.document("trees/guard.json") | tree(guard(otherwise="wait"), keys)
    studio.workspace.edit("Replace", {"trees/guard.json": made})
    studio.window.context.edits.pass_on()
    studio.window.trees.close_tab()
    studio.window.trees.open_tree("trees/guard.json")
    studio.click_world(studio.world.agents["gate"].at)
    studio.run(1)
    return studio


def test_an_arrow_is_asked_about_broken_on_and_found_on_the_timeline(watching):
    studio, user = watching, GraphUser(watching)
    user.click(("Patrol", "Chase"))
    assert "Not taking Patrol → Chase, because\n“a” is false: a is false." in studio.why()
    studio.press("F9")
    studio.session.send(WriteKey("gate", "a", True))
    studio.run(1)
    assert banner(studio) == "Breakpoint: gate · Patrol → Chase, as “a” held" and frame(studio) == 60
    assert studio.why().index("Leaving Patrol, because") < studio.why().index("Running")
    studio.run(2)
    timeline = studio.bring_up("timeline")
    timeline.refresh()
    lane = timeline.lanes["gate"]
    assert [one.name for one in lane.stretches] == ["Patrol", "Chase"]
    taken, at = next(one for one in marks_of(timeline, "gate") if one[0].kind == "transition")
    studio.click(timeline, at.toPoint())
    assert studio.session.event_reached == taken
    log = studio.bring_up("log")
    log.search.setText("→ chase")
    assert log.table.items == [taken]


def test_f9_on_a_state_stops_as_it_is_entered(watching):
    GraphUser(watching).click("Chase")
    watching.press("F9")
    watching.session.send(WriteKey("gate", "a", True))
    watching.run(1)
    assert banner(watching) == "Breakpoint: gate · Guard enters Chase"
    assert watching.window.context.selection.subject.part == "Chase"


def test_a_state_and_a_transition_are_picked_in_a_scenario(watching):
    studio = watching
    studio.workspace.edit("Add", {FILE: scenario(expect("never", runs("Rest")))})
    studio.window.context.go_to(FILE, ("expect", 0))
    studio.choose("About", "An agent is in a state")
    assert not Series(studio.workspace.project).broken
    studio.choose("State", "Rest")
    studio.choose("What it does", "enters it")
    assert studio.workspace.document(FILE)["expect"][0]["that"] == [
        runs("Rest", type="state", state="enters")
    ]
    studio.choose("About", "A transition is taken")
    studio.choose("Transition", "Patrol → Rest after 9 s")
    assert studio.workspace.document(FILE)["expect"][0]["that"] == [runs("tire", type="transition")]
    studio.window.context.scenario_runner.adopt(finished(studio.workspace.project))
    panel = studio.bring_up("scenarios")
    studio.window.commands["coverage"].trigger()
    assert ("trees/guard.json", "Transitions", "0 of 4 taken") in panel.gaps.items
