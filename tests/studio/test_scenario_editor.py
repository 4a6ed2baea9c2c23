import copy
import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog

from runtime import open_project
from runtime.scenarios.inputs import input_types, inputs_among, inputs_for
from runtime.scenarios.lint import check_with_scenarios
from studio.documents.selection import Subject
from studio.editors.scenario.suggestions import offered_facts
from tests.support.damage import damaged
from tests.support.extending import add_code
from tests.support.scenarios import (
    FILE,
    expect,
    fact,
    finished,
    runs,
    scenario,
)

CHASES = scenario(expect("eventually", runs("chase")))
STAYS_CALM = scenario(
    expect("never", runs("chase")), stubs=[{"tree": "guard", "node": "close_in", "seconds": 9}]
)


@pytest.fixture
def named(monkeypatch):
    return lambda name: monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (name, True))


def opened(studio, document):
    studio.workspace.edit("Add", {FILE: document})
    studio.click_asset(FILE)
    return studio.window.scenario_editor


def with_results(studio, **options):
    studio.window.context.scenario_runner.adopt(finished(studio.workspace.project, maps=True, **options))


def add(studio, *path):
    studio.window.commands["add_to_scenario"].trigger()
    menu = popup = QApplication.activePopupWidget()
    for title in path:
        action = next(one for one in menu.actions() if one.text() == title)
        menu = action.menu()
    action.trigger()
    popup.close()
    studio.refocus()


def test_a_scenario_is_made_in_forms_undone_and_saved(studio, named, tmp_path):
    named("it")
    studio.window.commands["new scenarios"].trigger()
    editor = studio.window.scenario_editor
    assert editor.isVisible() and not studio.canvas.isVisible()
    studio.fill("Seconds", "4")
    studio.choose("Only", "north")
    studio.choose("Only", "scout")
    assert list(studio.world.agents) == ["north", "scout"]
    add(studio, "Input", "Make noise")
    studio.fill("Point", "10, 1.5")
    add(studio, "Expectation", "An agent notices something")
    studio.choose("Stimulus", "heard")
    studio.choose("When", "in this order")
    studio.click(studio.inspector.button("When"))
    studio.choose("About", "key")
    studio.choose("Key", "state")
    studio.choose("Test", "==")
    studio.choose("Value", "searching")
    assert editor.steps.texts() == [
        ["set-up", "4 s in practice, with only north and scout"],
        ["at 0 s", "Make noise: (10, 1.5)"],
        ["never", "north is dead"],
        ["in this order", "north hears a noise"],
        ["then", "north's state is searching"],
    ]
    studio.refocus()
    studio.click_cell(editor.steps, 4)
    studio.press("Del")
    assert len(editor.steps.items) == 4
    studio.press("Ctrl+Z")
    studio.workspace.save_as(tmp_path / "saved")
    assert finished(open_project(tmp_path / "saved")).passed == (1, 1)


def test_an_rpg_has_inputs_of_its_own_that_start_out_valid(open_studio):
    studio = open_studio("dungeon")
    commands = opened(studio, scenario(expect("never", fact("dead", "hero")), level="town")).commands
    offered = set(inputs_for(studio.workspace.project))
    assert input_types(studio.workspace.project).keys() - offered == {
        "BringRound",
        "CarryIn",
        "ChooseSquad",
        "KnockOut",
        "LootBody",
        "PickUp",
        "PutDown",
        "SetWeather",
        "WakeUp",
    }  # They are of features that it does not use.
    for kind in sorted(offered.difference(inputs_for(open_project("blank")))):
        commands.add_input(kind)
        assert len(studio.inspector.fields) > 2, kind
    assert len(studio.workspace.project.documents["scenarios/it.json"]["inputs"]) == 23
    assert check_with_scenarios(studio.workspace.project) == []


def test_a_projects_own_input_starts_out_valid_and_has_a_plain_row_for_each_field(open_studio, starter):
    add_code(
        starter, "class Bribe(Command):\n    value: int\n    tree: str = ''\n    def apply(self, world): pass"
    )
    studio = open_studio(starter)
    studio.workspace.take_code(open_project(starter, trust=True).code)
    opened(studio, scenario(expect("never", fact("dead", "thief")), level=None)).commands.add_input("Bribe")
    assert studio.workspace.project.documents[FILE]["inputs"] == [{"time": 0, "type": "Bribe", "value": 0}]
    assert len(studio.inspector.fields) == len(("time", "type", "value", "tree"))
    assert check_with_scenarios(studio.workspace.project) == []


def test_every_kind_of_row_starts_out_valid_and_has_a_form(open_studio):
    studio = open_studio("courtyard")
    commands = opened(studio, scenario(level="courtyard", only=["scout", "north"])).commands
    assert {"SetThingKey", "ChooseSquad"}.isdisjoint(
        inputs_among(commands.company)
    )  # Its later levels' only.
    adding = [
        *((commands.add_expectation, kind) for kind in offered_facts(commands.company)),
        *((commands.add_input, kind) for kind in inputs_among(commands.company)),
    ]
    for run, *arguments in [
        *adding,
        (commands.add_agent,),
        (commands.add_agent, "gate"),
        (commands.add_stub,),
    ]:
        run(*arguments)
        assert len(studio.inspector.fields) > 2, arguments
    assert check_with_scenarios(studio.workspace.project) == []


def test_a_damaged_scenario_can_still_be_shown(studio):
    whole = STAYS_CALM | {
        "expect": [
            expect(
                "in_order",
                runs("chase"),
                fact("key", key="searches", test=">", value=1),
                fact("near", to=[3, 3]),
            )
        ]
    }
    editor = opened(studio, whole)
    for seed in range(6):
        damaged(document := copy.deepcopy(whole), random.Random(seed))
        studio.workspace.edit("Damage", {FILE: document})
        for row in list(editor.steps.items):
            studio.window.context.selection.inspect(Subject(FILE, row))
        assert editor.steps.texts() and studio.window.scenario_editor.layer.pins()


def test_dragging_a_place_is_one_step_and_restarts_the_scenario(studio, qtbot):
    opened(studio, CHASES)
    steps = studio.workspace.history.count()
    studio.drag((2.5, 4.5), (5, 7))
    assert studio.workspace.document(FILE)["agents"][0]["at"] == pytest.approx([5, 7], abs=0.11)
    assert studio.workspace.history.count() == steps + 1
    qtbot.waitUntil(lambda: studio.world.agents["guard"].at == pytest.approx((5, 7), abs=0.11))


def test_running_leaves_the_window_live_and_stopping_keeps_what_has_finished(
    studio, qtbot, monkeypatch, tmp_path
):
    monkeypatch.setattr("studio.running.scenario_runner.worth_starting", lambda frames: 1)
    opened(studio, CHASES)
    scenario_runner, panel = studio.window.context.scenario_runner, studio.bring_up("scenarios")
    panel.seeds.setValue(100_000)
    studio.press("F7")
    assert scenario_runner.is_running and not studio.window.commands["run_scenarios"].isEnabled()
    qtbot.waitUntil(lambda: scenario_runner.series.done > 1, timeout=120_000)
    studio.window.commands["stop_scenarios"].trigger()
    qtbot.waitUntil(lambda: not scenario_runner.is_running, timeout=30_000)
    assert "not run" in panel.summary.text() and panel.table.texts()[0][1].startswith("100%")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "runs.csv"), ""))
    studio.window.commands["export_runs"].trigger()
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == scenario_runner.series.done + 1
    studio.workspace.set_value("Edit", "archetypes/guard.json", ("speed",), 1)
    studio.workspace.check()
    assert panel.table.texts()[0][1] == "out of date"


def test_a_failure_opens_in_the_debugger_at_its_frame_and_edits_keep_its_set_up(studio, qtbot):
    editor = opened(studio, STAYS_CALM)
    with_results(studio, seeds=2, first_seed=5)
    assert "Expected never: guard runs Chase" in editor.verdict.toPlainText()
    editor.tabs.setCurrentIndex(1)
    studio.click_cell(editor.runs, 1)
    result = editor.runs.current
    studio.click(editor.debug)
    qtbot.waitUntil(lambda: not studio.session.playing)
    assert (studio.session.seed, studio.world.frame) == (6, result.failures[0].frame + 1)
    assert studio.canvas.isVisible() and studio.window.context.selection.subject.part == "chase"
    studio.session.step(result.frames - studio.world.frame)
    assert studio.world.state_hash() == result.state_hash
    studio.workspace.set_value("Edit", "archetypes/guard.json", ("speed",), 1)
    guard = studio.world.agents["guard"]
    assert guard.spec.archetype.speed == 1 and guard.spec.plan.parts["close_in"].cls.__name__ == "Stub"
    studio.window.commands["leave_scenario"].trigger()
    assert "north" in studio.world.agents


def test_coverage_is_shaded_on_the_tree(studio):
    opened(studio, CHASES | {"inputs": []})
    with_results(studio)
    panel = studio.bring_up("scenarios")
    studio.window.commands["coverage"].trigger()
    QApplication.processEvents()
    studio.click_cell(panel.gaps, panel.gaps.texts().index(["guard", "4 of 13 ran"]) + 1)
    assert dict(studio.canvas.nodes["chase"].marks.gaps) == {"chase": "never ran", "sees": "never true"}
    assert studio.canvas.isVisible() and not studio.canvas.nodes["calm"].marks.gaps
    studio.window.commands["coverage"].trigger()
    assert not studio.canvas.nodes["chase"].marks.gaps


def test_a_sweep_is_chosen_plotted_and_mapped(studio):
    editor, scenario_runner = opened(studio, CHASES), studio.window.context.scenario_runner
    studio.click(studio.bring_up("scenarios").sweep)
    studio.pick("guard sight.range")
    studio.window.scenarios.values.setText("3, 6")
    QTest.keyClick(studio.window.scenarios.values, Qt.Key.Key_Return)
    assert scenario_runner.sweep == ("archetypes/guard:sight.range", (3, 6))
    with_results(studio, seeds=2, sweep=scenario_runner.sweep)
    editor.tabs.setCurrentIndex(2)
    assert [values.tolist() for values in editor.plots.passes.plot.listDataItems()[0].getData()] == [
        [3, 6],
        [0, 100],
    ]

    def colour_where_it_is_spotted():
        return studio.view.grab().toImage().pixelColor(studio.pixel((7.5, 4.2)))

    studio.choose_in(editor.maps, "Where someone was spotted")
    unseen = colour_where_it_is_spotted()
    studio.choose_in(editor.values, "at 6")
    assert colour_where_it_is_spotted().lightness() > unseen.lightness() + 50


def test_expectations_follow_a_node_through_a_designers_edits(studio, named):
    studio.workspace.edit("Add", {FILE: CHASES})
    studio.click_node("chase")
    studio.fill("Name", "Hunt")
    studio.window.trees.commands.extract("hunt")
    for file, name in (("trees/hunt.json", "pursuit"), ("archetypes/guard.json", "sentry")):
        studio.click_asset(file)
        named(name)
        studio.window.commands["rename"].trigger()
    assert studio.workspace.document(FILE)["expect"][0]["that"] == [runs("chase", "pursuit")]
    assert finished(studio.workspace.project).passed == (1, 1)


def test_naming_a_node_writes_its_id_into_its_tree(studio):
    walk = {
        "format": 1,
        "root": {"type": "Sequence", "children": [{"type": "Wait", "params": {"seconds": 1}}]},
    }
    studio.workspace.edit("Add", {"trees/walk.json": walk})
    editor = opened(studio, scenario(agents=[{"id": "walker", "tree": "walk", "at": [2, 2]}], inputs=[]))
    editor.commands.add_expectation("node")
    assert studio.workspace.document("trees/walk.json")["root"]["children"][0]["id"] == "root.0"
    assert check_with_scenarios(studio.workspace.project) == []


def test_renaming_a_scenarios_agent_follows_it_through_the_scenario(studio):
    editor = opened(studio, scenario(expect("eventually", fact("stimulus", of="scout"))))
    studio.click_cell(editor.steps, 2)
    studio.fill("Id", "thief")
    assert editor.steps.texts()[-1] == ["eventually", "guard spots thief"]
    assert check_with_scenarios(studio.workspace.project) == []
