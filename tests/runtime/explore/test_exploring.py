import copy
import json
import shutil
from contextlib import closing

import pytest

from behaviours.assets.problems import BadInput
from levels.examples import FOLDER
from runtime import open_project
from runtime.features.explore.exploration import Exploration
from runtime.features.explore.setting import Setting
from runtime.features.explore.trials import Opening, Trial, run_trial
from runtime.scenarios.lint import check_with_scenarios
from runtime.scenarios.processes import Processes
from tests.support import planted
from tests.support.extending import add_code
from tests.support.planted import MISTAKES, RULE, held_stare
from tests.support.pools import PoolHere
from tests.support.scenarios import FILE, all_results, expect, fact, finished, folder_with, practice
from tests.support.trees import node


def explored(project, runs=9, pool=None, level=None, seed=0):
    exploration = Exploration(project, level, seed, runs)
    for _ in exploration.run(pool):
        pass
    return exploration


def first_finding(project):
    exploration = Exploration(project, runs=17)
    return next(exploration.findings[0] for _ in exploration.run() if exploration.findings)


def result_of(project, scenario):
    (result,) = all_results(finished(project.edited({FILE: scenario}), names=["it"]))
    return result


def everything(exploration):
    return (
        exploration.findings,
        exploration.runs_with,
        exploration.agents_with,
        exploration.frames,
        exploration.coverage(),
    )


@pytest.fixture(scope="module")
def stared():
    return explored(held_stare(), 4)


def test_a_mistake_is_one_finding_whose_few_inputs_fail_until_it_is_mended(stared):
    (finding,) = stared.findings
    assert finding.cause == ("frozen", "trees/look_around.json", "turn")
    assert stared.runs_with[finding.cause] > 1 and len(stared.agents_with[finding.cause]) > 1
    assert 1 <= len(finding.inputs) <= 2 and finding.sighting.agent in finding.scenario["only"]
    (failure,) = result_of(held_stare(), finding.scenario).failures
    assert failure.frame == finding.sighting.frame and failure.happened.endswith(finding.sighting.text)
    assert result_of(practice(), finding.scenario).verdict == "passed"


def test_the_results_are_the_same_on_processes(stared):
    with closing(Processes(1)) as pool:
        assert everything(explored(held_stare(), 4, pool)) == everything(stared)


def test_a_sound_level_raises_no_alarm_and_is_covered():
    exploration = explored(practice())
    assert exploration.findings == [] and exploration.is_finished and exploration.done == 9
    assert [one.ran for one in exploration.coverage() if one.file == "trees/search.json"] == [7]


def test_stopping_keeps_what_was_seen_though_it_is_not_shrunk():
    exploration = Exploration(held_stare(), runs=99)
    for _ in exploration.run(PoolHere(), lambda: exploration.done >= 4):
        pass
    (finding,) = exploration.findings
    assert not exploration.is_finished and exploration.done < 9
    assert len(finding.inputs) == finding.inputs_before
    assert result_of(held_stare(), finding.scenario).verdict == "failed"


def test_only_an_expectation_marked_as_an_invariant_is_held_against_any_play(tmp_path):
    sound, broken = planted.MISTAKES[2].projects(tmp_path)
    calm = expect("never", fact("key", "gate", key="target"))
    unmarked = RULE | {"expect": [calm]}
    assert result_of(sound, unmarked).verdict == "passed"
    assert explored(sound.edited({FILE: unmarked}), 4).findings == []
    finding = first_finding(broken)
    assert finding.cause == ("invariant", "scenarios/rule.json", "0")
    assert "Teleport" not in str(finding.inputs) and "invariant" not in finding.scenario["expect"][0]
    assert [result_of(one, finding.scenario).verdict for one in (broken, sound)] == ["failed", "passed"]


@pytest.mark.parametrize(("invariant", "verdict"), [(True, "passed"), (False, "failed")])
def test_a_death_does_not_break_an_invariant_about_the_dead(invariant, verdict):
    stays = expect("always", fact("near", "gate", to="north", distance=99), invariant=invariant)
    kill = {"time": 0.5, "type": "Kill", "agent": "gate"}
    assert result_of(practice(), RULE | {"inputs": [kill], "expect": [stays]}).verdict == verdict


@pytest.mark.parametrize(
    ("fields", "own", "told"),
    [
        ({}, {"when": "eventually"}, 'an "always" or a "never"'),
        ({}, {"within": 1}, 'no "within"'),
        ({"only": ["gate"]}, {}, "the level as it is"),
    ],
)
def test_an_invariant_that_could_not_be_held_is_an_error_and_is_not_passed_over(fields, own, told):
    project = practice().edited({FILE: RULE | fields | {"expect": [RULE["expect"][0] | own]}})
    assert any(
        told in one.message and one.place == ("expect", 0, "invariant")
        for one in check_with_scenarios(project)
    )
    with pytest.raises(BadInput, match=told):
        Exploration(project)


def test_an_exception_that_only_a_projects_own_command_leads_to_is_found(tmp_path):
    folder = folder_with(tmp_path)
    code = '''
        class Wave(Command, frozen=True):
            """Waves."""

            is_input = True
            agent: str

            def apply(self, world):
                world.agents["nobody"]
    '''
    add_code(folder, code)
    project = open_project(folder, trust=True)
    finding = first_finding(project)
    assert finding.cause == ("error", "nodes/mine.py", "line 11") and "KeyError" in finding.sighting.text
    assert finding.inputs[-1]["type"] == "Wave" and len(finding.inputs) <= 2
    assert result_of(project, finding.scenario).verdict == "failed"


def friends_only():
    level = copy.deepcopy(practice().documents["levels/practice.json"])
    level["agents"] = [one for one in level["agents"] if one["id"] != "scout"]
    return practice().edited({"levels/practice.json": level})


@pytest.mark.parametrize(
    ("make", "level", "inputs"),
    [
        (lambda: open_project("courtyard"), "courtyard", {"GiveOrder"}),
        (lambda: open_project("duel"), "duel", {"GoTo", "Use"}),
        (lambda: open_project("arena"), "arena", {"Possess", "GoTo"}),
        (friends_only, "practice", {"Spawn", "GoTo"}),
    ],
)
def test_the_player_uses_each_games_own_controls_and_its_run_is_a_valid_scenario(make, level, inputs):
    setting = Setting(make(), level)
    weights = {"fight": 1000.0, "get_in_the_way": 100.0}
    outcome = run_trial(setting, Trial(1, "a", Opening(0, leaps=False), weights=weights))
    assert inputs <= {one["type"] for one in outcome.inputs}
    seconds = int(outcome.inputs[-1]["time"]) + 1
    scenario = setting.scenario(0, seconds, outcome.inputs, expect("never", {"type": "error"}))
    assert result_of(setting.project, scenario).verdict == "passed"


def test_one_that_roams_when_left_alone_has_no_post_to_go_back_to():
    roams = practice().documents["trees/guard.json"] | {"root": node("Wander", radius=6)}
    level = copy.deepcopy(practice().documents["levels/practice.json"])
    next(one for one in level["agents"] if one["id"] == "west")["tree"] = "roams"
    setting = Setting(
        practice().edited({"trees/roams.json": roams, "levels/practice.json": level}), "practice"
    )
    assert run_trial(setting, Trial(0, "", Opening(0, leaps=False))).keepers == {"north", "gate"}


def test_the_command_saves_a_scenario_that_fails_and_replaces_nothing(skulk, tmp_path):
    folder = folder_with(tmp_path, frozen_look_around_turn=RULE)
    file = "trees/look_around.json"
    (folder / file).write_text(json.dumps(held_stare().documents[file]))
    flags = "--runs", 3, "--jobs", 1, "--save", folder / "scenarios"
    status, out, _ = skulk("explore", folder, *flags)
    saved = folder / "scenarios/frozen_look_around_turn_2.json"
    assert status == 1 and out.startswith(f"1. Frozen: {file} [turn]") and f"Saved as {saved}" in out
    status, out, _ = skulk("explore", folder, *flags, "--json")
    assert status == 1 and json.loads(out)["findings"][0]["scenario"] == json.loads(saved.read_text())
    assert len(list(saved.parent.iterdir())) == 2
    assert json.loads((folder / "scenarios/frozen_look_around_turn.json").read_text()) == RULE
    assert skulk("test", folder, "--scenario", saved.stem)[0] == 1


def test_the_command_tells_a_clean_level_from_unusable_input(skulk, tmp_path):
    status, out, _ = skulk("explore", "blank", "--runs", 2)
    assert status == 0 and "Nothing found in 2 runs" in out
    (tmp_path / "file").write_text("mine")
    empty = shutil.copytree(FOLDER / "blank", tmp_path / "empty")
    for level in (empty / "levels").iterdir():
        level.write_text('{"format": 1, "tiles": ["..."], "agents": [{"at": [1.5, 0.5], "player": true}]}')
    for flags, told in (
        ((empty,), "no agent has a tree"),
        (("blank", "--level", "nowhere"), "nowhere"),
        (("blank", "--save", tmp_path / "file"), "is not a folder"),
    ):
        status, _, error = skulk("explore", *flags)
        assert status == 2 and told in error


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda one: one.title)
def test_each_of_the_benchmarks_mistakes_can_still_be_planted_in_its_example(mistake, tmp_path):
    sound, broken = mistake.projects(tmp_path)
    assert broken.documents != sound.documents
    assert Exploration(broken, mistake.level, 0, 1).done == 0
