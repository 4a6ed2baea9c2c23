"""`skulk sneak`, and what a scenario can expect of sneaking."""

import json

import pytest

from tests.support.scenarios import all_results, expect, fact, finished
from tests.support.sneaking import PASSAGE, drawn

AWAY, DOWN = {"facing": 270}, {"facing": 90}
ASKED = ("--agent", "thief", "--to", "11.5,5.5", "--seconds", 10)


WARMTH = """
from runtime import Sense, system


class Warmth(Sense):
    '''Feels any enemy within 2.5 m.'''

    @system("senses", every=0.1)
    def feel(self):
        for agent, _ in self.owners():
            for other in self.world.agents_near(agent.at, 2.5):
                if agent.is_hostile_to(other.id):
                    self.notice(agent, other, other.at)
"""


def folder_of(tmp_path, guard, picture=PASSAGE):
    for file, document in drawn(picture, [guard])[0].documents.items():
        (tmp_path / "game" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "game" / file).write_text(json.dumps(document))
    return tmp_path / "game"


def failures(guard, *expectations, **fields):
    document = {"level": "here", "seconds": 1, **fields, "expect": list(expectations)}
    series = finished(drawn(PASSAGE, [guard], files={"scenarios/it.json": document})[0])
    if series.broken:
        return [str(problem) for problem in series.broken["it"]]
    (result,) = all_results(series)
    assert not result.error
    return [failure.happened for failure in result.failures]


def route(**fields):
    return fact("route", "thief", **{"to": [11.5, 5.5], "seconds": 10} | fields)


def test_a_route_is_told_step_by_step_with_the_measures(skulk, tmp_path):
    status, told, _ = skulk("sneak", folder_of(tmp_path, AWAY), *ASKED)
    assert status == 0 and told.startswith("thief can get to (11.5, 5.5) unnoticed.")
    assert "walk to" in told and "Starting times that work: 100%" in told


def test_with_no_route_it_says_how_far_it_got_and_who_stopped_it_and_claims_no_more(skulk, tmp_path):
    status, told, _ = skulk("sneak", folder := folder_of(tmp_path, DOWN), *ASKED)
    assert status == 1
    assert (
        "It got as far as (4.5, 5.5)" in told and "stopped by guard1" in told and "may still be one" in told
    )
    status, told, _ = skulk("sneak", folder, *ASKED, "--json")
    data = json.loads(told)
    assert (status, data["found"], data["inputs"], data["blocked"]["by"]) == (1, False, None, ["guard1"])


def test_the_inputs_pass_when_they_are_pasted_into_a_scenario(skulk, tmp_path):
    folder = folder_of(tmp_path, AWAY)
    data = json.loads(skulk("sneak", folder, *ASKED, "--json")[1])
    unheeded = [
        expect("never", fact("stimulus", "guard1", stimulus=one)) for one in ("saw", "heard", "touched")
    ]
    arrives = expect("eventually", fact("near", "thief", to=[11.5, 5.5], distance=0.2))
    (folder / "scenarios").mkdir()
    pasted = {"seconds": 10, "inputs": data["inputs"], "expect": [*unheeded, arrives]}
    (folder / "scenarios/pasted.json").write_text(json.dumps(pasted))
    (folder / "scenarios/whole.json").write_text(json.dumps(data["scenario"]))
    status, told, _ = skulk("test", folder, "--jobs", 1)
    assert status == 0 and "2 of 2 runs passed" in told


def test_it_learns_to_keep_clear_of_a_project_s_own_sense(skulk, tmp_path):
    picture = " ".join(["#" * 13, *["#...........#"] * 4, "#S....1....G#", "#" * 13])
    folder = folder_of(tmp_path, {"sight": None, "hearing": None, "warmth": {}}, picture)
    (folder / "nodes").mkdir()
    (folder / "nodes/warmth.py").write_text(WARMTH)
    status, told, said = skulk("sneak", folder, *ASKED, "--trust", "--json")
    assert status == 0, told + said
    assert min(step["to"][1] for step in json.loads(told)["quickest"]["steps"]) < 3


@pytest.mark.parametrize("point", ["3", "a,b", "1,2,3", "nan,2", "inf,1", "0.5,0.5"])
def test_a_goal_that_is_no_place_is_unusable_input(skulk, tmp_path, point):
    status, told, said = skulk("sneak", folder_of(tmp_path, AWAY), "--agent", "thief", "--to", point)
    assert (status, told) == (2, "") and ("expected two numbers" in said or "is in a wall" in said)


def test_a_scenario_can_expect_that_a_route_exists():
    assert failures(AWAY, expect("eventually", route())) == []
    (told,) = failures(DOWN, expect("eventually", route()))
    assert "none was found. It got as far as (4.5, 5.5)" in told and "stopped by guard1" in told


def test_a_scenario_can_expect_that_none_is_found_or_none_so_quick():
    assert failures(DOWN, expect("never", route())) == []
    assert failures(AWAY, expect("never", route(seconds=2.5))) == []
    (told,) = failures(AWAY, expect("never", route(seconds=4)))
    assert "there is one of 2.7 s" in told and "walk to" in told


def test_the_search_starts_from_how_the_scenario_stands_when_it_is_first_asked():
    inputs = [{"time": 0.5, "type": "Remove", "entity": "guard1"}]
    assert failures(DOWN, expect("never", route()), expect("always", route(), after=0.6), inputs=inputs) == []


def test_the_goal_can_be_an_agent_and_must_be_a_place_to_stand():
    assert failures(DOWN, expect("never", route(to="guard1"))) == []
    (told,) = failures(DOWN, expect("never", route(to=[0.5, 0.5])))
    assert "the point is in a wall tile" in told


def test_being_heard_is_being_noticed_but_another_s_noise_is_not():
    noticed = expect("never", fact("noticed", "thief"))
    running = [
        {"time": 0, "type": "SetGait", "agent": "thief", "gait": "sprint"},
        {"time": 0, "type": "Steer", "agent": "thief", "direction": [1, 0]},
    ]
    (told,) = failures(AWAY, noticed, inputs=running, seconds=2)
    assert "guard1 heard it (footsteps)" in told
    assert (
        failures(
            AWAY, noticed, inputs=[{"time": 0, "type": "MakeNoise", "point": [1.5, 5.5], "loudness": 30}]
        )
        == []
    )
